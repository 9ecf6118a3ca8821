//! Pace, debouncing, the meter and errors.

use carom::Quantity;
use carom_display::{Label, Renderer, Shapes, ShapesView};
use carom_game::{Console, Error, Game, Reading, Script, slots};
use embedded_graphics::mono_font::iso_8859_1::FONT_5X7;
use embedded_graphics::pixelcolor::BinaryColor::{self, Off, On};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;

use crate::walker::{PANEL, Walker};

const SLOTS: usize = slots::<Walker>();
type Picture = SimulatorDisplay<BinaryColor>;

/// Takes one step for each of the script's, from a clock that has not started.
fn play(console: &mut Console<Walker>, script: &str) {
    console.advance(Reading::default, || 0);
    for (step, reading) in (1..).zip(Script::new(script).unwrap()) {
        assert!(console.advance(|| reading, || step * 16_667));
        console.count_frame(2000);
    }
}

fn picture(list: impl FnOnce(&mut ShapesView<BinaryColor>) -> BinaryColor) -> Picture {
    let (mut shapes, mut panel) = (Shapes::<_, SLOTS>::new(), Picture::new(PANEL));
    let background = list(&mut shapes);
    let mut renderer = Renderer::<_, SLOTS>::new();
    (renderer.present(&shapes, background, &mut [Off; 128], &mut panel)).unwrap();
    panel
}

fn write(shapes: &mut ShapesView<BinaryColor>, top: f32, text: &str) {
    (shapes.add(Label::new([1.0, top], text, &FONT_5X7, On))).unwrap();
}

fn message(lines: &[&str]) -> Picture {
    picture(|shapes| {
        for (row, line) in lines.iter().enumerate() {
            write(shapes, 1.0 + 8.0 * row as f32, line);
        }
        Off
    })
}

#[test]
fn it_keeps_its_pace_down_to_30_frames_a_second_and_then_slows() {
    for (micros_a_frame, steps) in [(1000, 60), (25_000, 60), (100_000, 20)] {
        let mut game = Walker::default();
        let mut console = Console::new(Ok(&mut game), PANEL);
        for time in (0..=1_000_000u32).step_by(micros_a_frame) {
            console.advance(Reading::default, || time.wrapping_sub(500_000));
        }
        assert_eq!(game.steps, steps);
    }
}

#[test]
fn a_chattering_contact_is_one_press() {
    let mut game = Walker::default();
    let mut console = Console::new(Ok(&mut game), PANEL);
    play(&mut console, "2; 1 a; 1; 5 a; 1; 1 a; 5");
    assert_eq!(game.presses, 1);
}

#[test]
fn each_press_shows_or_hides_the_meter_however_long_it_is_held() {
    for (script, is_shown) in [("70 meter", true), ("30 meter; 10; 30 meter", false)] {
        let mut game = Walker::default();
        let mut console = Console::new(Ok(&mut game), PANEL);
        play(&mut console, script);
        let shown = picture(|shapes| console.list(shapes));
        let expected = picture(|shapes| {
            game.draw(shapes).unwrap();
            if is_shown {
                // The sixtieth frame is finished only after the second has ended.
                write(shapes, 56.0, "59fps step 0.0 draw 2.0ms");
            }
            Off
        });
        assert!(shown == expected, "{script}");
    }
}

#[test]
fn an_error_in_a_step_stops_the_game_and_is_spelt_out_on_the_panel() {
    let mut game = Walker::default();
    let mut console = Console::new(Ok(&mut game), PANEL);
    play(&mut console, "5; 5 b; 10");
    let refusal = carom::Error::OutOfRange(Quantity::Radius);
    assert_eq!(console.game().err(), Some(Error::World(refusal)));
    let lines = ["radius must be a number", "from 0.05 to 100000"];
    assert!(picture(|shapes| console.list(shapes)) == message(&lines));
    assert_eq!(game.steps, 5);
}

#[test]
fn a_full_list_stops_the_game_and_says_what_to_raise() {
    let mut game = Walker::default();
    let mut console = Console::new(Ok(&mut game), PANEL);
    console.list(&mut Shapes::<BinaryColor, 0>::new());
    let lines = ["the list of shapes is", "full; raise Game::SLOTS"];
    assert!(picture(|shapes| console.list(shapes)) == message(&lines));
}

#[test]
fn a_long_reason_for_not_starting_is_cut_at_a_letter_on_a_panel_of_any_size() {
    let mut error = Error::Game("é".repeat(200).leak());
    for width in [0, 1, u32::MAX] {
        let mut console = Console::<Walker>::new(Err(&mut error), Size::new_equal(width));
        picture(|shapes| console.list(shapes));
    }
    let mut console = Console::<Walker>::new(Err(&mut error), PANEL);
    let lines = [25, 25, 14].map(|letters| "é".repeat(letters));
    let lines = lines.each_ref().map(String::as_str);
    assert!(picture(|shapes| console.list(shapes)) == message(&lines));
}
