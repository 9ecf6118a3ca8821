//! A camera that knows its panel: what it lists, and how it follows.

use carom::{Obstacle, Vec2, World, overlap::Rect};
use carom_display::{Camera, Ground, WorldStyle};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};

use crate::panel::Screen;

const PANEL: Vec2 = Vec2::new(320.0, 240.0);

#[test]
fn long_ground_takes_slots_only_for_what_is_in_view() -> Result<(), carom::Error> {
    let points = (0..200u8)
        .map(f32::from)
        .map(|at| Vec2::new(22.0 * at, 180.0 + 30.0 * at.sin()));
    let points: Vec<_> = points.collect();
    let mut world = Box::new(World::<1, 200>::new());
    world.add_obstacle(Obstacle::chain(&points))?;
    let camera = Camera::new().with_offset([1103.0, 0.0]).with_panel(PANEL);
    let (green, grey) = (|_, _| Some(Rgb565::GREEN), WorldStyle::plain(Rgb565::WHITE));

    // The view is from 1,103 to 1,423, so it has the segments from 1,100 to 1,430.
    let mut listed = Screen::smooth(320, 240);
    listed.shapes.add_world(&world, camera, &grey).unwrap();
    assert_eq!(listed.shapes.len(), 2 * 15);

    listed.shapes.clear();
    let filled = grey
        .with_ground_colours(&green)
        .with_obstacle_colours(&|_, _| None);
    listed.shapes.add_world(&world, camera, &filled).unwrap();
    assert_eq!(listed.shapes.len(), 1 + 16);
    listed.show();
    let mut expected = Screen::smooth(320, 240);
    let all = points.iter().map(|&point| camera.to_screen(point));
    expected.add(Ground::new(all, Rgb565::GREEN)).show();
    assert!(listed.panel.pixels == expected.panel.pixels);
    Ok(())
}

#[test]
fn a_camera_stays_still_until_its_target_leaves_the_slack() {
    let start = Camera::new().with_scale(2.0).with_panel(PANEL);
    let shown_at = |target: [f32; 2]| start.following(target, [40.0, 0.0]).to_screen(target);
    assert_eq!(start.following([95.0, 60.0], [40.0, 0.0]), start);
    assert_eq!(shown_at([500.0, 500.0]), Vec2::new(200.0, 120.0));
    assert_eq!(shown_at([-500.0, 61.0]), Vec2::new(120.0, 120.0));
    assert_eq!(start.following([f32::NAN; 2], [0.0, 0.0]), start);
}

#[test]
fn limits_hold_the_view_in_or_centre_it() {
    let limits = Rect::from_corner([-100.0, 10.0], [1000.0, 100.0]);
    let camera = Camera::new().with_scale(2.0).with_panel(PANEL);
    for (x, left) in [(-900.0, -100.0), (300.0, 300.0), (5000.0, 740.0)] {
        let view = camera.with_offset([x, 77.0]).within(limits).view();
        assert_eq!(view, Rect::from_corner([left, 0.0], [160.0, 120.0]));
    }
}

#[test]
fn a_fitted_camera_knows_its_panel() {
    assert_eq!(Camera::fit([100.0, 100.0], PANEL).panel(), Some(PANEL));
}
