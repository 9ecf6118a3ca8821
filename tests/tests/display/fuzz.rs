//! Random films on panels of any shape and place, and worlds through any camera.
//!
//! `CAROM_SECONDS=600 cargo test --test display fuzz -- --ignored` tries new ones for ten minutes.

use std::time::Instant;

use carom::{Ball, BallId, Body, BodyId, Edges, Joint, Link, Obstacle, Part, Vec2, World};
use carom_display::{Camera, Look, WorldStyle};
use embedded_graphics::{
    pixelcolor::{BinaryColor, Gray4, Rgb565},
    prelude::*,
    primitives::Rectangle,
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, TestRunner},
};

use crate::{
    frames::play,
    panel::{Panel, SLOTS, Screen},
    scene::{Edit, Item, film, number, sprite},
};

/// A film, and a panel that shows some of it.
fn showing() -> impl Strategy<Value = (Vec<Vec<Item>>, Rectangle)> {
    let size = prop_oneof![
        12 => (1..140u32, 1..110u32),
        1 => (1..3u32, 1..16_384u32),
        1 => (1..16_384u32, 1..3u32),
        1 => (300..700u32, 200..300u32),
    ];
    let place = || select(&[-16_384, -8200, -30, 0, 0, 0, 8150, 16_384]);
    (film(), size, place(), place()).prop_map(|(mut film, (width, height), x, y)| {
        let corner = Point::new(x.min(16_384 - width as i32), y.min(16_384 - height as i32));
        for items in &mut film {
            Edit::MoveAllAfter(corner.x as f32, corner.y as f32).apply(items, 0);
        }
        (film, Rectangle::new(corner, Size::new(width, height)))
    })
}

/// Adds each kind of part and of joint, some across the edges. Gives a lopsided body.
fn add_machine(world: &mut carom::WorldView, ball: BallId) -> Result<BodyId, carom::Error> {
    let needle = [[70.0, 2.0], [95.0, 4.0], [70.0, 5.0]].map(Vec2::from);
    let parts = [
        Part::rect([30.0, 55.0], [24.0, 3.0]),
        Part::circle([44.0, 55.0], 6.0),
        Part::capsule([18.0, 55.0], [18.0, 64.0], 1.0),
    ];
    // They meet nothing, so that they keep turning.
    let mut add = |body: Body<_>| world.add_body(body.with_spin(7.0).with_mask(0));
    let hammer = add(Body::compound(&parts))?;
    let wheel = add(Body::circle([2.0, 30.0], 5.0))?;
    let dart = add(Body::polygon(&needle))?;
    let plank = add(Body::rect([40.0, 20.0], [30.0, 0.5]))?;
    let lopsided = add(Body::rect([60.0, 30.0], [20.0, 6.0]).with_centre_of_mass([52.0, 30.0]))?;
    for joint in [
        Joint::hinge(hammer, None, [30.0, 55.0]),
        Joint::wheel(wheel, dart, [2.0, 30.0], [0.0, 1.0]),
        Joint::slider(plank, lopsided, [45.0, 20.0], [1.0, 1.0]),
        Joint::rope(dart, [72.0, 3.0], hammer, 60.0),
        Joint::spring(plank, [26.0, 20.0], ball, 10.0, 2.0, 0.1),
    ] {
        world.add_joint(joint)?;
    }
    Ok(lopsided)
}

/// Lists one world through each camera, at each fraction. A camera that knows its panel lists less,
/// and must show the same.
fn watch_world(views: &[[f32; 4]], is_smooth: bool) -> Result<(), carom::Error> {
    let mut world = <World![balls: 3, obstacles: 20, links: 1, bodies: 7, joints: 6]>::new();
    world.set_bounds([80.0, 60.0], Edges::Wrap)?;
    let points = [[20.0, 20.0], [60.0, 10.0], [40.0, 50.0]].map(Vec2::from);
    let shapes = [
        Obstacle::circle(points[0], 9.0),
        Obstacle::capsule(points[1], points[2], 4.0),
        Obstacle::polygon(&points),
        Obstacle::chain(&points),
        Obstacle::closed_chain(&points),
        Obstacle::hollow_circle(points[1], 25.0),
        Obstacle::arc(points[2], 14.0, 1.0, 4.0),
    ];
    for obstacle in shapes
        .into_iter()
        .flat_map(|shape| [shape, shape.into_sensor()])
    {
        world.add_obstacle(obstacle.with_spin(3.0).with_velocity([60.0, 0.0]))?;
    }
    let small = world.add_ball(Ball::new([10.0, 40.0], 3.0).with_velocity([90.0, 20.0]))?;
    let large = world.add_ball(Ball::new([70.0, 40.0], 15.0).with_spin(9.0))?;
    world.add_link(Link::rod(small, large, 60.0))?;
    let pictured = world.add_ball(Ball::new([5.0, 5.0], 8.0).with_spin(40.0))?;
    let sprite = Look::Sprite(sprite());
    let look = |id: BallId, _| if id == pictured { sprite } else { Look::Plain };
    let pictured_body = add_machine(&mut world, small)?;
    let body_look = |id, _| {
        if id == pictured_body {
            sprite
        } else {
            Look::Plain
        }
    };

    let mut screen = Screen::<Rgb565>::new(80, 60);
    screen.shapes.set_smooth(is_smooth);
    for &[x, y, scale, fraction] in views {
        world.step();
        let camera = Camera::new().with_offset([x, y]).with_scale(scale);
        let style = WorldStyle::new()
            .with_marks(Rgb565::BLACK)
            .with_outlines(Rgb565::BLUE)
            .with_shading()
            .with_ball_looks(&look)
            .with_body_looks(&body_look)
            .with_ground_colours(&|_, _| Some(Rgb565::GREEN))
            .with_fraction(fraction);
        screen.shapes.add_world(&world, camera, &style).unwrap();
        let fresh = Panel::fresh(&screen.shapes, Rgb565::BLACK, screen.panel.bounds);
        screen.shapes.clear();
        let camera = camera.with_panel([80.0, 60.0]);
        screen.shapes.add_world(&world, camera, &style).unwrap();
        screen.show();
        assert!(screen.panel.pixels == fresh.pixels);
    }
    Ok(())
}

fn run(config: Config) {
    let view = [-90.0..90.0, -70.0..70.0, 0.0..4.0, 0.0..1.0].map(number);
    let cases = (showing(), 0..700usize, vec(view, 1..9), any::<bool>());
    let outcome =
        TestRunner::new(config).run(&cases, |((film, bounds), spare, views, is_smooth)| {
            match spare % 4 {
                0 => play::<BinaryColor, SLOTS>(&film, bounds, spare / 100),
                1 => play::<Gray4, 19>(&film, bounds, spare),
                _ => play::<Rgb565, SLOTS>(&film, bounds, spare),
            }
            Ok(watch_world(&views, is_smooth)?)
        });
    outcome.unwrap();
}

#[test]
fn nothing_panics_and_the_panel_stays_right() {
    run(crate::seeded());
}

#[test]
#[ignore = "it runs for as long as CAROM_SECONDS says"]
fn new_cases_hold_too() {
    let seconds = std::env::var("CAROM_SECONDS").map_or(60, |text| text.parse().unwrap());
    let (start, mut cases) = (Instant::now(), 0);
    while start.elapsed().as_secs() < seconds {
        let config = Config {
            failure_persistence: None,
            ..Config::default()
        };
        cases += config.cases;
        run(config);
    }
    println!("{cases} cases");
}
