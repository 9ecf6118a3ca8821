//! Every image, as users flash it, on a model of its board.

use std::collections::{BTreeSet, HashSet};
use std::iter::zip;
use std::path::Path;

use anyhow::{Result, bail};
use carom_demos::App;
use carom_emulator::{Frame, Picture, Program, Run, Script, draw_on_host};
use carom_flash::{Board, Image, Panel};
use carom_game::Button;
use embedded_graphics::prelude::*;

/// The first core may step on this far while the second sends a whole frame to the slowest panel.
const LONGEST_LAG: usize = 24;
/// A frame of 16.7 ms, at 1.5 cycles an instruction.
const MOST_BUSY_MS: f64 = 11.0;

const BODY_DEMOS: [&str; 3] = ["topple", "hill-climb", "merge"];

fn demos_of(board: Board) -> impl Iterator<Item = &'static str> + Clone {
    let names = App::demos().map(|demo| demo.0);
    names.filter(move |name| board == Board::Pico2 || !BODY_DEMOS.contains(name))
}

fn boot(image: Image) -> Result<Run> {
    let program = Program::build(image)?;
    let symbols = program.symbols()?;
    let is_of_a_heap = |name: &str| name.contains("rust_alloc") || name.contains("5alloc");
    assert_eq!(symbols.iter().find(|symbol| is_of_a_heap(symbol.0)), None);
    Run::boot(&program)
}

/// Checks that each frame is the host's picture of a step just before it, never an earlier step
/// than the last frame's. Returns what the frames showed, with `None` for the menu.
fn compare_with_host(
    image: Image,
    script: &Script,
    frames: &[Frame],
) -> Result<Vec<Option<&'static str>>> {
    let host = draw_on_host(image, script);
    let (mut shown, mut earliest) = (Vec::new(), 0);
    // A driver may clear the panel before the first step.
    for frame in frames.iter().filter(|frame| frame.steps > 0) {
        let steps = frame.steps.min(host.len());
        let mut candidates = earliest.max(steps.saturating_sub(LONGEST_LAG))..steps;
        let Some(step) = candidates.find(|&step| host[step].1 == frame.picture) else {
            let path =
                |whose| Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{image}-{whose}.png"));
            frame.picture.save(&path("panel"))?;
            host[steps - 1].1.save(&path("host"))?;
            bail!(
                "at step {steps}, {:?} differs from {:?}",
                path("panel"),
                path("host")
            );
        };
        earliest = step;
        shown.push(host[step].0);
    }
    shown.dedup();
    Ok(shown)
}

fn assert_stack_room(run: &Run) -> Result<()> {
    for stack in run.stacks()? {
        assert!(stack.used > 0 && 2 * stack.used <= stack.size, "{stack:?}");
    }
    Ok(())
}

/// The key leads through every demo, and the stick and buttons play them and work the menu.
fn plays_every_demo(board: Board, megahertz: [f64; 2]) -> Result<Run> {
    let (image, script) = (Image::usual(board), Script::every_demo());
    let mut run = boot(image)?;
    let shown = compare_with_host(image, &script, &run.play(&script)?)?;
    let everything = demos_of(board).map(Some).chain([None]);
    assert_eq!(BTreeSet::from_iter(shown), everything.collect());
    assert_eq!(run.clocks(), megahertz.map(|clock| clock * 1e6));
    assert_stack_room(&run)?;
    Ok(run)
}

fn assert_second_core_draws_by_dma(run: &Run) {
    let [sent, by_dma] = run.bytes_sent();
    assert_eq!(run.drawing_core(), Some(1));
    assert!(by_dma > sent / 4 * 3, "{by_dma} of {sent} bytes");
}

#[test]
fn the_pico_2_plays_every_demo() -> Result<()> {
    assert_second_core_draws_by_dma(&plays_every_demo(Board::Pico2, [150.0, 62.5])?);
    Ok(())
}

#[test]
fn the_pico_plays_every_demo() -> Result<()> {
    assert_second_core_draws_by_dma(&plays_every_demo(Board::Pico, [125.0, 62.5])?);
    Ok(())
}

#[test]
fn left_to_itself_each_demo_keeps_to_the_busy_time_on_the_pico() -> Result<()> {
    /// The steps to leave out while the panel is repainted, and the steps to time.
    const STEPS: [usize; 2] = [60, 120];
    let mut run = boot(Image::usual(Board::Pico))?;
    let tour = demos_of(Board::Pico).cycle();
    let tour = tour.skip_while(|&name| name != "tumble");
    let (mut script, mut too_slow) = (Script::default(), Vec::new());
    for name in tour.take(demos_of(Board::Pico).count()) {
        let [start, end] = STEPS.map(|steps| -> Result<_> {
            script = script.clone().wait(steps);
            run.play(&script)?;
            Ok(run.busy_seconds())
        });
        let mean = |(start, end)| 1e3 * (end - start) / STEPS[1] as f64;
        let cores: Vec<f64> = zip::<Vec<f64>, _>(start?, end?).map(mean).collect();
        println!("{name}: {cores:.1?} ms");
        if cores.iter().any(|&busy| busy > MOST_BUSY_MS) {
            too_slow.push((name, cores));
        }
        script = script.tap(Button::Key);
    }
    assert!(too_slow.is_empty(), "{too_slow:.1?}");
    Ok(())
}

#[test]
fn with_no_fpu_a_board_s_balls_keep_to_the_busy_time() -> Result<()> {
    let mut times = Vec::new();
    for board in [Board::Round, Board::Pico, Board::Esp32c6] {
        let mut run = boot(Image::usual(board))?;
        times.extend(run.time_its_balls(board)?);
        println!("{board:?}: {times:.1?} ms, {:?}", run.stacks()?);
    }
    assert!(
        times.iter().all(|&busy| busy <= MOST_BUSY_MS),
        "{times:.1?}"
    );
    Ok(())
}

#[test]
fn only_the_pico_2_links_smooth_shapes_and_the_demos_of_bodies() -> Result<()> {
    for board in [
        Board::Pico2,
        Board::Pico,
        Board::BlackPill,
        Board::Esp32c6,
        Board::Round,
    ] {
        let program = Program::build(Image::usual(board))?;
        for mangled in ["6smooth4disc", "6topple", "10hill_climb", "5rigid6passes"] {
            let is_linked = (program.symbols()?.iter()).any(|symbol| symbol.0.contains(mangled));
            assert_eq!(is_linked, board == Board::Pico2, "{board:?}: {mangled}");
        }
    }
    Ok(())
}

#[test]
fn the_picos_run_one_step_and_the_renderer_from_ram() -> Result<()> {
    let steps = ["5carom7integer4step", "5carom4step"];
    for (board, [own, other]) in [(Board::Pico, steps), (Board::Pico2, [steps[1], steps[0]])] {
        let program = Program::build(Image::usual(board))?;
        let mut in_ram = program.symbols()?;
        in_ram.retain(|&(_, address)| address >= 0x2000_0000);
        assert!(!in_ram.iter().any(|symbol| symbol.0.contains(other)));
        for mangled in [own, "13carom_display", "draw_forever"] {
            assert!(
                in_ram.iter().any(|symbol| symbol.0.contains(mangled)),
                "{board:?}: {mangled}"
            );
        }
    }
    Ok(())
}

#[test]
fn the_black_pill_plays_every_demo() -> Result<()> {
    plays_every_demo(Board::BlackPill, [100.0, 6.25]).map(drop)
}

#[test]
fn the_esp32_c6_plays_every_demo() -> Result<()> {
    plays_every_demo(Board::Esp32c6, [160.0, 40.0]).map(drop)
}

#[test]
fn the_round_board_follows_its_tilt_and_a_shake_changes_its_demo() -> Result<()> {
    let (image, script) = (Image::usual(Board::Round), Script::both_tilted_demos());
    let mut run = boot(image)?;
    let frames = run.play(&script)?;
    assert!(
        frames.len() > script.steps().len() * 3 / 4,
        "{} frames",
        frames.len()
    );
    let shown = compare_with_host(image, &script, &frames)?;
    assert_eq!(shown, [Some("bowl"), Some("hourglass")]);
    let [sent, by_dma] = run.bytes_sent();
    assert!(by_dma > sent / 4 * 3, "{by_dma} of {sent} bytes");
    assert_eq!(run.clocks(), [125e6, 62.5e6]);
    assert_stack_room(&run)
}

#[test]
fn the_round_board_plays_on_while_its_sensor_does_not_answer_and_finds_it_again() -> Result<()> {
    let script = Script::default().wait(20).tilt([1.0, 0.0], 20);
    let (image, script) = (
        Image::usual(Board::Round),
        script.wait(20).tilt([-1.0, 0.0], 20),
    );
    let frames = boot(image)?.play(&script)?;
    assert!(frames.len() > 60, "{} frames", frames.len());
    compare_with_host(image, &script, &frames).map(drop)
}

#[test]
fn on_the_picos_other_panels_the_buttons_change_the_demo() -> Result<()> {
    let script = Script::default().wait(20).tap(Button::Key).wait(20);
    let script = script
        .tap(Button::Menu)
        .wait(20)
        .tap(Button::Down)
        .tap(Button::A)
        .wait(30);
    for image in Image::all().filter(|image| image.panel().is_some()) {
        let mut run = boot(image)?;
        let shown = compare_with_host(image, &script, &run.play(&script)?)?;
        assert!(
            matches!(shown[..], [Some(_), Some(_), None, Some(_)]),
            "{image}: {shown:?}"
        );
        assert_stack_room(&run)?;
    }
    Ok(())
}

#[test]
fn a_slow_panel_costs_frames_and_not_steps() -> Result<()> {
    let mut run = boot(Image::new(Board::Pico, Some(Panel::Ili9341))?)?;
    let settled = Script::default().wait(4).tap(Button::Key).wait(20);
    run.play(&settled)?;
    let start = run.seconds();
    // Opening the menu repaints most of the panel.
    let frames = run.play(&settled.tap(Button::Menu).wait(52))?;
    assert!(frames.iter().any(|frame| frame.steps > 0));
    assert!(
        (run.seconds() - start - 1.0).abs() < 0.02,
        "60 steps took {} s",
        run.seconds() - start
    );
    Ok(())
}

#[test]
fn left_alone_a_board_tours_the_demos() -> Result<()> {
    let (image, script) = (
        Image::usual(Board::BlackPill),
        Script::default().wait(11 * 60),
    );
    let shown = compare_with_host(image, &script, &boot(image)?.play(&script)?)?;
    assert!(matches!(shown[..], [Some("tumble"), Some(_)]), "{shown:?}");
    Ok(())
}

#[test]
fn a_button_lays_the_measured_figures_over_the_demo_and_takes_them_away() -> Result<()> {
    let image = Image::usual(Board::Pico);
    let shown = Script::default().wait(70).tap(Button::Meter);
    let hidden = shown.clone().tap(Button::Meter);
    let later = hidden.clone().wait(10);
    let mut run = boot(image)?;
    let with_figures = run.play(&shown)?.pop().expect("frames were drawn");
    run.play(&hidden)?;
    compare_with_host(image, &later, &run.play(&later)?)?;

    // Only a line at the bottom differs from one of the host's pictures.
    let above_the_line = |picture: &Picture| picture.pixels()[..220 * 240].to_vec();
    let host = draw_on_host(image, &later);
    let mut pictures = host.iter().map(|step| &step.1);
    let plain =
        pictures.find(|plain| above_the_line(plain) == above_the_line(&with_figures.picture));
    assert!(plain.is_some_and(|plain| *plain != with_figures.picture));
    Ok(())
}

#[test]
fn the_minimal_firmware_shows_balls_that_fall() -> Result<()> {
    let mut run = boot(Image::usual(Board::Minimal))?;
    let frames = run.watch(40)?;
    let lit_rows = |frame: &Frame| -> Vec<usize> {
        let pixels = frame.picture.pixels().iter().enumerate();
        pixels
            .filter(|pixel| *pixel.1 != RgbColor::BLACK)
            .map(|pixel| pixel.0 / 240)
            .collect()
    };
    let mean = |rows: &[usize]| rows.iter().sum::<usize>() / rows.len();
    // The first is of the panel's noise, once it is awake.
    let (first, last) = (&frames[1], &frames[39]);
    let colours: HashSet<_> = first.picture.pixels().iter().collect();
    assert_eq!(colours.len(), 1 + 6, "black, and the default style's balls");
    assert!(mean(&lit_rows(last)) > mean(&lit_rows(first)) + 50);
    assert_stack_room(&run)
}
