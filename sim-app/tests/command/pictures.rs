//! PNGs, GIFs and the bytes on the wire.

use std::collections::HashSet;
use std::fs::File;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Circle;
use embedded_graphics_simulator::SimulatorDisplay;

use crate::desk::*;

fn png(scene: &str, options: &str) -> SimulatorDisplay<Rgb888> {
    let desk = Desk::with_scene(scene);
    desk.succeed(&format!("run scene.toml --png p.png {options}"));
    SimulatorDisplay::load_png(desk.path("p.png")).unwrap()
}

fn colours(picture: &SimulatorDisplay<Rgb888>) -> HashSet<Rgb888> {
    let points = picture.bounding_box().points();
    points.map(|point| picture.get_pixel(point)).collect()
}

/// What a viewer shows at the end, and each frame's delay.
fn play_gif(scene: &str, options: &str) -> (SimulatorDisplay<Rgb888>, Vec<u16>) {
    let desk = Desk::with_scene(scene);
    desk.succeed(&format!("run scene.toml --gif a.gif {options}"));
    let mut decoding = gif::DecodeOptions::new();
    decoding.set_color_output(gif::ColorOutput::RGBA);
    let mut gif = decoding
        .read_info(File::open(desk.path("a.gif")).unwrap())
        .unwrap();
    let mut screen = SimulatorDisplay::new(Size::new(gif.width().into(), gif.height().into()));
    let mut delays = Vec::new();
    while let Some(frame) = gif.read_next_frame().unwrap() {
        delays.push(frame.delay);
        let (corner, width) = (
            Point::new(frame.left.into(), frame.top.into()),
            i32::from(frame.width),
        );
        for (i, rgba) in (0..)
            .zip(frame.buffer.chunks(4))
            .filter(|(_, rgba)| rgba[3] > 0)
        {
            let color = Rgb888::new(rgba[0], rgba[1], rgba[2]);
            Pixel(corner + Point::new(i % width, i / width), color)
                .draw(&mut screen)
                .unwrap();
        }
    }
    (screen, delays)
}

#[test]
fn a_png_shows_the_last_step_in_the_scenes_colours() {
    let shelf =
        "[[obstacle]]\nshape = 'rect'\nposition = [50, 200]\nsize = [40, 20]\ncolor = 'lime'";
    let scene =
        format!("{WORLD}background = 'blue'\n{BALL}color = 'red'\nvelocity = [60, 0]\n{shelf}");
    let picture = png(&scene, "--steps 60 --crisp");
    assert_eq!(picture.size(), Size::new(320, 240));
    assert_eq!(picture.get_pixel(Point::new(215, 120)), Rgb888::RED);
    assert_eq!(picture.get_pixel(Point::new(160, 120)), Rgb888::BLUE);
    assert_eq!(picture.get_pixel(Point::new(50, 200)), Rgb888::GREEN);
}

#[test]
fn the_world_is_fitted_to_the_display_and_then_scaled() {
    let picture = png(
        &format!("{WORLD}{BALL}color = 'red'"),
        "--steps 0 --display 200x120 --scale 3 --crisp",
    );
    assert_eq!(picture.size(), Size::new(600, 360));
    assert_eq!(picture.get_pixel(Point::new(290, 180)), Rgb888::RED);
    assert_ne!(picture.get_pixel(Point::new(280, 180)), Rgb888::RED);
    assert_eq!(
        png("[world]\nsize = [50000, 25000]", "--steps 0").size(),
        Size::new(2048, 1024)
    );
}

#[test]
fn an_edge_that_bounces_shows_only_where_the_panel_goes_past_it() {
    let scene = format!("{WORLD}background = 'black'\nedges = {{ right = 'open' }}");
    let lit = |options| -> Vec<Point> {
        let picture = png(&scene, options);
        let points = picture.bounding_box().points();
        points
            .filter(|&point| picture.get_pixel(point) != Rgb888::BLACK)
            .collect()
    };
    assert_eq!(lit("--steps 0"), []);
    let left_edge: Vec<_> = (0..240).map(|y| Point::new(39, y)).collect();
    assert_eq!(lit("--steps 0 --display 400x240"), left_edge);
    // The world starts at 39.5, and the line still takes one column.
    assert_eq!(lit("--steps 0 --display 399x240").len(), 240);
}

#[test]
fn spin_is_marked_if_the_scene_asks() {
    let beside_centre = |setting| {
        let scene = format!("{WORLD}background = 'blue'\n{setting}\n{BALL}color = 'red'");
        let picture = png(&scene, "--steps 0 --crisp");
        [119, 120].map(|y| picture.get_pixel(Point::new(165, y)))
    };
    assert_eq!(beside_centre(""), [Rgb888::RED; 2]);
    assert!(beside_centre("spin_marks = true").contains(&Rgb888::BLUE));
}

#[test]
fn a_mono_picture_has_two_colours() {
    let picture = png(
        &format!("{WORLD}{BALL}color = 'black'"),
        "--steps 0 --mono --display 128x64 --scale 4",
    );
    assert_eq!(picture.size(), Size::new(512, 256));
    assert_eq!(colours(&picture).len(), 2);
}

#[test]
fn a_scenes_ball_is_smooth_and_lit_from_the_upper_left_unless_crisp_is_given() {
    let scene = format!("{WORLD}background = 'black'\n{BALL}color = 'red'");
    let crisp = colours(&png(&scene, "--steps 0 --crisp"));
    assert_eq!(crisp, HashSet::from([Rgb888::BLACK, Rgb888::RED]));

    let smooth = png(&scene, "--steps 0");
    let [lit, shaded, edge] =
        [[156, 116], [164, 124], [152, 112]].map(|point| smooth.get_pixel(point.into()).r());
    assert!(lit > shaded, "{lit} and {shaded}");
    // That pixel's centre is 10.6 from the ball's, and only its corner is inside.
    assert!(edge < shaded / 4, "{edge}");
}

#[test]
fn a_demo_is_smooth_unless_crisp_is_given() {
    let count = |options| {
        let desk = Desk::empty();
        desk.succeed(&format!("run tumble --steps 9 --png p.png {options}"));
        colours(&SimulatorDisplay::load_png(desk.path("p.png")).unwrap()).len()
    };
    // Six for the balls, and a few for the background, the walls and the text.
    assert!(count("--crisp") < 16);
    assert!(count("") > 6 * 16);
    assert_says(
        &Desk::empty().fail("run tumble --steps 0 --crisp --smooth"),
        "--smooth",
    );
}

#[test]
fn a_round_panel_shows_its_circle_and_is_sent_nothing_else() {
    let in_a_corner = "[[ball]]\nposition = [20, 20]\nradius = 9\nvelocity = [30, 0]";
    let scene = format!("{WORLD}background = 'blue'\n{BALL}{in_a_corner}");
    let glass = Circle::new(Point::new(40, 0), 240);
    for look in ["", "--mono"] {
        let whole = png(&scene, &format!("--steps 9 {look}"));
        let round = png(&scene, &format!("--steps 9 {look} --round"));
        let bezel = round.get_pixel(Point::zero());
        assert!(!colours(&whole).contains(&bezel));
        for point in whole.bounding_box().points() {
            let shown = glass.contains(point).then(|| whole.get_pixel(point));
            assert_eq!(round.get_pixel(point), shown.unwrap_or(bezel), "{point}");
        }
    }
    let desk = Desk::with_scene(scene);
    let [whole, round] =
        ["", "--round"].map(|panel| desk.succeed(&format!("run scene.toml --steps 9 {panel}")));
    assert_ne!(stat(&whole, "wire_bytes_worst"), "0");
    assert_eq!(stat(&round, "wire_bytes_worst"), "0");
}

#[test]
fn a_gif_of_too_many_colours_leaves_no_trails_and_stays_near_them() {
    let scene = format!("{WORLD}[[scatter]]\ncount = 150\nradius = [3, 9]\nspeed = 90");
    let (screen, _) = play_gif(&scene, "--steps 30");
    let exact = png(&scene, "--steps 30");
    assert!(colours(&exact).len() > 256);
    let background = png(WORLD, "--steps 0").get_pixel(Point::zero());
    for point in exact.bounding_box().points() {
        let [shown, wanted] = [&screen, &exact].map(|picture| picture.get_pixel(point));
        // Three steps of a channel of five bits.
        let most = if wanted == background { 0 } else { 25 };
        for channel in [Rgb888::r, Rgb888::g, Rgb888::b] {
            let error = channel(&shown).abs_diff(channel(&wanted));
            assert!(error <= most, "{shown:?} for {wanted:?} at {point}");
        }
    }
}

#[test]
fn a_gif_ends_as_the_png_does_and_plays_in_real_time() {
    let scene = format!("{WORLD}[[scatter]]\ncount = 30\nradius = [3, 9]\nspeed = 90");
    let (screen, delays) = play_gif(&scene, "--steps 60 --crisp");
    assert!(screen == png(&scene, "--steps 60 --crisp"));
    assert_eq!((delays.len(), delays[..30].iter().sum::<u16>()), (31, 100));
    assert_eq!(play_gif(&scene, "--steps 60 --every 30").1, [50, 50, 50]);
}

#[test]
fn only_what_moves_goes_on_the_wire() {
    let bytes = |settings, name| -> u32 {
        let stats = Desk::with_scene(format!("{WORLD}{BALL}{settings}"))
            .succeed("run scene.toml --steps 30 --stats");
        stat(&stats, name).parse().unwrap()
    };
    assert_eq!(bytes("", "wire_bytes_worst"), 0);
    // At least a pixel at each end of 20 rows; at most one window of 22 by 22.
    assert!(
        (11 + 2 * 40..=11 + 2 * 22 * 22).contains(&bytes("velocity = [60, 0]", "wire_bytes_mean"))
    );
}
