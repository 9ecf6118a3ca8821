//! What a change costs on the wire, at 11 bytes a window and 2 a pixel.

use std::f32::consts::TAU;

use carom::{Ball, Edges, Vec2, World};
use carom_display::{Camera, Disc, Ground, Label, Line, Polygon, Rect, Ring, WorldStyle};
use embedded_graphics::{mono_font::ascii::FONT_6X10, pixelcolor::Rgb565, prelude::*};

use crate::panel::Screen;

const DISC: usize = 11 + 2 * 6 * 6;

fn screen() -> Screen<Rgb565> {
    Screen::new(320, 240)
}

/// Shows these of a grid of touching discs, all of one colour, in this order.
fn show_discs(screen: &mut Screen<Rgb565>, numbers: impl IntoIterator<Item = u16>) -> usize {
    for number in numbers {
        let centre = [number % 50, number / 50].map(|place| 3.0 + 6.0 * f32::from(place));
        screen.add(Disc::new(centre, 3.0, Rgb565::RED));
    }
    screen.show()
}

#[test]
fn a_shape_that_vanishes_or_appears_costs_only_itself() {
    let mut screen = screen();
    show_discs(&mut screen, 0..1000);
    assert_eq!(
        show_discs(&mut screen, (0..1000).filter(|&n| n != 300)),
        DISC
    );
    assert_eq!(
        show_discs(&mut screen, (0..1000).filter(|&n| n != 720)),
        2 * DISC
    );
    assert_eq!(show_discs(&mut screen, 0..1000), DISC);
    assert!(show_discs(&mut screen, (0..100).chain(400..1000)) <= 300 * DISC);
}

#[test]
fn a_shape_that_changes_its_place_in_the_order_does_not_repaint_the_others() {
    let mut screen = screen();
    show_discs(&mut screen, 0..1000);
    assert!(show_discs(&mut screen, (1..1000).chain([0])) <= 2 * DISC);
    assert!(show_discs(&mut screen, 0..1000) <= 2 * DISC);
}

#[test]
fn a_trail_of_overlapping_discs_costs_only_its_ends() {
    let mut screen = screen();
    let mut show = |first: u8| {
        for number in first..first + 100 {
            screen.add(Disc::new(
                [10.0 + 2.0 * f32::from(number), 48.0],
                3.0,
                Rgb565::RED,
            ));
        }
        screen.show()
    };
    show(0);
    assert_eq!(show(1), 2 * DISC);
    assert!(show(4) <= 6 * DISC);
}

#[test]
fn a_move_within_a_pixel_costs_nothing_and_a_step_costs_one_box() {
    let mut screen = screen();
    let mut show = |x| screen.add(Disc::new([x, 48.0], 3.0, Rgb565::RED)).show();
    show(48.0);
    assert_eq!([show(48.4), show(49.0)], [0, 11 + 2 * 7 * 6]);
}

#[test]
fn only_the_characters_that_change_are_sent() {
    let mut screen = screen();
    let mut show = |score| {
        let text = format!("the score is {score} so far");
        screen
            .add(Label::new([3.0, 3.0], text, &FONT_6X10, Rgb565::WHITE))
            .show()
    };
    show(1234);
    assert_eq!(show(1235), 11 + 2 * 6 * 10);
}

#[test]
fn a_growing_bar_costs_its_new_end() {
    let mut screen = screen();
    let mut show = |length| {
        screen
            .add(Rect::from_corner([0.0, 0.0], [length, 10.0], Rgb565::RED))
            .show()
    };
    show(200.0);
    assert_eq!(show(203.0), 11 + 2 * 3 * 10);
}

#[test]
fn a_long_line_or_a_large_ring_costs_a_small_part_of_its_bounds() {
    let mut screen = screen();
    screen.show();
    for y in [239.0, 237.0] {
        assert!(
            screen
                .add(Line::new([0.0, 0.0], [319.0, y], Rgb565::RED))
                .show()
                < 2 * 320 * 240 / 15
        );
    }
    screen.show();
    for x in [160.0, 162.0] {
        assert!(screen.add(Ring::new([x, 120.0], 100.0, Rgb565::RED)).show() < 2 * 200 * 200 / 5);
    }
}

#[test]
fn a_ring_or_a_frame_that_jumps_leaves_its_holes_alone() {
    for number in 0..4 {
        let mut screen = screen();
        screen.shapes.set_smooth(number % 2 == 1);
        for x in [80.0, 240.0] {
            if number < 2 {
                screen.add(Ring::new([x, 120.0], 70.0, Rgb565::RED));
            } else {
                screen.add(Rect::from_centre([x, 120.0], [140.0; 2], Rgb565::RED).with_border(1.0));
            }
            screen.show();
        }
        let is_in_a_hole = |&(at, _): &(usize, Rgb565)| {
            Vec2::new((at % 160) as f32, (at / 320) as f32).distance([80.0, 120.0].into()) < 50.0
        };
        assert!(!screen.panel.writes.iter().any(is_in_a_hole), "{number}");
    }
}

#[test]
fn a_large_disc_that_moves_a_pixel_sends_its_edges_whatever_its_trim() {
    let (white, blue) = (Rgb565::WHITE, Rgb565::BLUE);
    let trims: [&dyn Fn(Disc<Rgb565>) -> Disc<Rgb565>; 3] =
        [&|disc| disc, &|disc| disc.with_outline(white), &|disc| {
            disc.with_mark(0.7, blue)
        }];
    for number in 0..2 * trims.len() {
        let (mut screen, trim) = (screen(), trims[number / 2]);
        screen.shapes.set_smooth(number % 2 == 1);
        let mut show = |x: u8| {
            let disc = Disc::new([x.into(), 120.0], 43.0, Rgb565::RED);
            screen.add(trim(disc)).show()
        };
        show(160);
        // Sixteen steps take it through every place in a tile.
        let most = (161..=176).map(show).max().unwrap();
        println!("form {number}: at most {most}");
        assert!(most <= 6000, "form {number} takes {most}");
    }
}

#[test]
fn a_turning_box_leaves_its_middle_alone() {
    let (mut screen, centre) = (screen(), Vec2::new(160.0, 120.0));
    for frame in 0..80u8 {
        // The larger box is the smaller one's outline.
        for (reach, colour) in [(100.0, Rgb565::WHITE), (98.0, Rgb565::RED)] {
            let angle = |corner: f32| 0.02 * f32::from(frame) + corner * TAU / 4.0;
            let corners =
                [0.0, 1.0, 2.0, 3.0].map(|at| centre + Vec2::from_angle(angle(at), reach));
            screen.add(Polygon::new(corners, colour));
        }
        screen.show();
        // The sides are 69 pixels from the centre, and a tile's hull adds at most half a diagonal.
        let is_in_the_middle = |&(at, _): &(usize, Rgb565)| {
            Vec2::new((at % 320) as f32, (at / 320) as f32).distance(centre) < 69.0 - 2.0 - 12.0
        };
        assert!(frame == 0 || !screen.panel.writes.iter().any(is_in_the_middle));
    }
}

#[test]
fn a_gauge_that_grows_sends_its_new_end() {
    for is_smooth in [false, true] {
        let mut screen = screen();
        screen.shapes.set_smooth(is_smooth);
        let mut show = |step: u8| {
            let ring = Ring::new([160.0, 120.0], 100.0, Rgb565::RED).with_width(8.0);
            screen
                .add(ring.with_arc(2.0, 0.02 * f32::from(step)))
                .show()
        };
        show(1);
        // The end moves 2 pixels, and a square of 4 on each side of it may go too.
        let most = (2..=250).map(&mut show).max().unwrap();
        assert!(most <= 4 * 11 + 2 * 16 * 16, "{most}");
    }
}

#[test]
fn ground_that_scrolls_sends_its_surface() {
    for is_smooth in [false, true] {
        let mut screen = screen();
        screen.shapes.set_smooth(is_smooth);
        for frame in 0..40u8 {
            // Points come into the list and leave it, as they do when a camera picks them.
            let points = (frame / 20..frame / 20 + 18 + frame % 2).map(f32::from);
            let points =
                points.map(|at| [20.0 * at - f32::from(frame) - 0.5, 100.0 + 9.0 * at.sin()]);
            screen.add(Ground::new(points, Rgb565::GREEN)).show();
            let is_near = |&(at, _): &(usize, Rgb565)| (90..=110).contains(&(at / 320));
            assert!(frame == 0 || screen.panel.writes.iter().all(is_near));
        }
    }
}

/// The mean and the most bytes a frame in a scene of the benchmark, after its first frame.
fn bytes_of(count: u16, tumbles: bool, is_smooth: bool) -> Result<[usize; 2], carom::Error> {
    const FRAMES: usize = 480;
    let mut world = Box::new(World::<1000>::new());
    world.set_bounds([320.0, 240.0], Edges::Bounce)?;
    world.set_sleep(!tumbles);
    let (restitution, friction) = if tumbles { (0.3, 0.3) } else { (1.0, 0.0) };
    for number in 0..count {
        let [column, row, shift] = [number % 40, number / 40, number / 40 % 2].map(f32::from);
        let ball = Ball::new([8.0 + 7.7 * column + 0.5 * shift, 8.0 + 7.7 * row], 3.0)
            .with_velocity(Vec2::from_angle(2.399_963 * f32::from(number), 60.0))
            .with_restitution(restitution)
            .with_friction(friction);
        world.add_ball(ball.with_mass(1.0))?;
    }
    let (mut screen, mut bytes) = (screen(), Vec::new());
    screen.shapes.set_smooth(is_smooth);
    for frame in 0..=FRAMES {
        screen
            .shapes
            .add_world(&world, Camera::new(), &WorldStyle::new().with_shading())
            .unwrap();
        bytes.push(screen.show());
        if tumbles {
            world.set_gravity(Vec2::new(0.0, 360.0).rotate(-TAU * frame as f32 / FRAMES as f32))?;
        }
        world.step();
    }
    Ok([
        bytes[1..].iter().sum::<usize>() / FRAMES,
        bytes[1..].iter().copied().max().unwrap(),
    ])
}

#[test]
fn the_benchmarks_scenes_keep_to_their_budgets() -> Result<(), carom::Error> {
    for (name, count, budget) in [
        ("gas", 100, 8000),
        ("tumble", 100, 11_000),
        ("gas", 1000, 78_000),
        ("tumble", 1000, 70_000),
        ("smooth gas", 100, 14_000),
        // No worse than the gas, whose balls never rest.
        ("smooth tumble", 100, 14_000),
        // With the time that each window takes, its boxes are as dear as a whole frame.
        ("smooth gas", 1000, 11 + 2 * 320 * 240),
        ("smooth tumble", 1000, 110_000),
    ] {
        let [mean, most] = bytes_of(count, name.ends_with("tumble"), name.starts_with("smooth"))?;
        println!("{name} {count}: mean {mean}, most {most}");
        assert!(mean <= budget, "{name} {count} takes {mean}");
        assert!(most <= 11 + 2 * 320 * 240, "{name} {count} takes {most}");
    }
    Ok(())
}

#[test]
fn twenty_moving_balls_of_radius_8_cost_under_16_000() {
    let mut screen = screen();
    for frame in 0..30u8 {
        for number in 0..20u8 {
            let start = Vec2::new(f32::from(number % 5), f32::from(number / 5)) * 50.0
                + Vec2::new(50.0, 50.0);
            let centre = start + Vec2::from_angle(number.into(), 2.0 * f32::from(frame));
            screen.add(Disc::new(centre, 8.0, Rgb565::RED));
        }
        assert!(screen.show() < 16_000 || frame == 0);
    }
}
