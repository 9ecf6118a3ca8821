//! Listing a whole world.

use std::f32::consts::PI;

use carom::{Ball, BallId, Edges, Link, Obstacle, ObstacleState, Vec2, World, WorldView};
use carom_display::{Camera, Disc, Error, Line, Polygon, Ring, Shapes, WorldStyle};
use embedded_graphics::{
    pixelcolor::{BinaryColor, Rgb565},
    prelude::*,
};

use crate::panel::{Colour, Screen};

type Small = World<4, 4, 4>;

pub fn screen_of<C: Colour>(world: &WorldView, camera: Camera, style: WorldStyle<C>) -> Screen<C> {
    let mut screen = Screen::new(100, 100);
    screen.shapes.add_world(world, camera, &style).unwrap();
    screen
}

#[track_caller]
pub fn assert_alike(mut listed: Screen<Rgb565>, expected: &mut Screen<Rgb565>) {
    assert_eq!(listed.lit(), expected.lit());
    assert!(listed.panel.pixels == expected.panel.pixels);
}

#[test]
fn everything_goes_through_the_camera_in_its_colour() -> Result<(), carom::Error> {
    let mut world = Small::new();
    let ball = world.add_ball(Ball::new([30.0, 30.0], 4.0).with_angle(1.0))?;
    world.add_link(Link::rope(ball, [30.0, 10.0], 20.0))?;
    world.add_link(Link::spring(ball, [10.0, 30.0], 20.0, 1.0, 0.0))?;
    world.add_link(Link::rod(ball, [50.0, 30.0], 20.0))?;
    world.add_obstacle(Obstacle::circle([50.0, 50.0], 3.0))?;
    world.add_obstacle(Obstacle::capsule([15.0, 15.0], [20.0, 20.0], 2.0))?;
    world.add_obstacle(Obstacle::rect([20.0, 50.0], [10.0, 4.0]))?;
    world.add_obstacle(Obstacle::circle([40.0, 40.0], 9.0).with_tag(1))?;

    let [red, green, blue] = [Rgb565::RED, Rgb565::GREEN, Rgb565::BLUE];
    let ball_colour = |_: BallId, _: Ball| red;
    let obstacle_colour = |_, state: ObstacleState| (state.tag() == 0).then_some(green);
    let style = WorldStyle::new()
        .with_ball_colours(&ball_colour)
        .with_obstacle_colours(&obstacle_colour)
        .with_link_colour(blue)
        .with_marks(Rgb565::WHITE);
    let camera = Camera::new().with_offset([10.0, 10.0]).with_scale(2.0);
    let corners = [[10.0, 76.0], [30.0, 76.0], [30.0, 84.0], [10.0, 84.0]];
    assert_alike(
        screen_of(&world, camera, style),
        Screen::new(100, 100)
            .add(Disc::new([80.0, 80.0], 6.0, green))
            .add(Line::new([10.0, 10.0], [20.0, 20.0], green).with_width(8.0))
            .add(Polygon::new(corners, green))
            .add(Line::new([40.0, 40.0], [40.0, 0.0], blue))
            .add(Line::new([40.0, 40.0], [0.0, 40.0], blue).with_dashes(3.0))
            .add(Line::new([40.0, 40.0], [80.0, 40.0], blue).with_width(2.0))
            .add(Disc::new([40.0, 40.0], 8.0, red).with_mark(1.0, Rgb565::WHITE)),
    );
    Ok(())
}

#[test]
fn a_round_wall_is_a_ring_about_its_radius_that_turns_with_it() -> Result<(), carom::Error> {
    let (centre, white) = ([30.0, 30.0], Rgb565::WHITE);
    let camera = Camera::new().with_offset([5.0, 5.0]).with_scale(2.0);
    let ring = Ring::new([50.0, 50.0], 40.5, white);
    let arc = |start, sweep| Obstacle::arc(centre, 20.0, start, sweep);
    for (wall, expected) in [
        (Obstacle::hollow_circle(centre, 20.0), ring),
        (arc(0.0, PI), ring.with_arc(0.0, PI)),
        (arc(1.0, 0.1), ring.with_arc(1.0, 0.1)),
        (arc(1.0, -5.0), ring.with_arc(-4.0, 5.0)),
        (arc(0.0, 2.0).with_angle(1.0), ring.with_arc(1.0, 2.0)),
        (arc(1.0, 2.0 * PI), ring),
    ] {
        let mut world = Small::new();
        world.add_obstacle(wall)?;
        let style = WorldStyle::plain(white);
        let mut wanted = Screen::new(100, 100);
        assert_alike(screen_of(&world, camera, style), wanted.add(expected));

        let mut wanted = Screen::new(100, 100);
        wanted.shapes.set_smooth(true);
        let listed = screen_of(&world, camera, style.with_smooth_edges());
        assert_alike(listed, wanted.add(expected));
    }
    Ok(())
}

#[test]
fn a_round_wall_is_listed_only_if_it_may_be_in_view() -> Result<(), carom::Error> {
    let camera = Camera::new().with_panel([100.0, 100.0]);
    for (x, slots) in [(135.0, 3), (145.0, 0)] {
        let mut world = Small::new();
        world.add_obstacle(Obstacle::hollow_circle([x, 50.0], 40.0))?;
        let screen = screen_of::<Rgb565>(&world, camera, WorldStyle::new());
        assert_eq!(screen.shapes.len(), slots);
    }
    Ok(())
}

#[test]
fn a_link_that_reaches_across_a_wrapping_edge_leads_out_and_back_in() -> Result<(), carom::Error> {
    let mut world = Small::new();
    world.set_bounds([50.0, 50.0], Edges::Wrap)?;
    let ball = world.add_ball(Ball::new([40.0, 30.0], 2.0))?;
    world.add_link(Link::rope(ball, [5.0, 30.0], 20.0))?;

    let white = Rgb565::WHITE;
    assert_alike(
        screen_of(
            &world,
            Camera::new().with_scale(2.0),
            WorldStyle::plain(white),
        ),
        Screen::new(100, 100)
            .add(Line::new([80.0, 60.0], [110.0, 60.0], white))
            .add(Line::new([-20.0, 60.0], [10.0, 60.0], white))
            .add(Disc::new([80.0, 60.0], 4.0, white)),
    );
    Ok(())
}

#[test]
fn a_style_colours_each_link_or_hides_it() -> Result<(), carom::Error> {
    let mut world = Small::new();
    let ball = world.add_ball(Ball::new([40.0, 30.0], 2.0))?;
    let shown = world.add_link(Link::rope(ball, [5.0, 30.0], 40.0))?;
    world.add_link(Link::rope(ball, [40.0, 5.0], 40.0))?;
    let colour = |id, _| (id == shown).then_some(Rgb565::RED);
    let style = WorldStyle::plain(Rgb565::WHITE).with_link_colours(&colour);
    assert_alike(
        screen_of(&world, Camera::new(), style),
        Screen::new(100, 100)
            .add(Line::new([40.0, 30.0], [5.0, 30.0], Rgb565::RED))
            .add(Disc::new([40.0, 30.0], 2.0, Rgb565::WHITE)),
    );
    Ok(())
}

#[test]
fn a_fraction_shows_everything_part_way_through_the_step() -> Result<(), carom::Error> {
    let mut world = Small::new();
    let ball = Ball::new([10.0, 10.0], 8.0).with_velocity([600.0, 0.0]);
    world.add_ball(ball.with_spin(60.0))?;
    world.add_obstacle(Obstacle::circle([80.0, 30.0], 3.0).with_velocity([0.0, 600.0]))?;
    let hand = Obstacle::segment([20.0, 50.0], [50.0, 50.0]).with_pivot([20.0, 50.0]);
    world.add_obstacle(hand.with_spin(60.0 * PI / 3.0))?;
    world.step();

    let (white, red) = (Rgb565::WHITE, Rgb565::RED);
    let style = WorldStyle::plain(white).with_marks(red).with_fraction(0.5);
    let tip = Vec2::new(20.0, 50.0) + Vec2::from_angle(PI / 6.0, 30.0);
    let mut listed = screen_of(&world, Camera::new(), style);
    let mut expected = Screen::new(100, 100);
    expected
        .add(Disc::new([15.0, 10.0], 8.0, white).with_mark(0.5, red))
        .add(Disc::new([80.0, 35.0], 3.0, white));
    let (lit, wanted) = (listed.lit(), expected.lit());
    let is_hand = |point: &Point| point.y >= 45;
    assert!(lit.iter().filter(|point| !is_hand(point)).eq(&wanted));
    assert!(
        wanted
            .iter()
            .all(|&point| listed.panel.at(point) == expected.panel.at(point))
    );
    let last = lit.last().unwrap();
    assert!(Vec2::new(last.x as f32, last.y as f32).distance(tip) < 1.5);
    Ok(())
}

#[test]
fn a_fraction_shows_where_an_obstacle_has_been_and_not_where_it_is_going()
-> Result<(), carom::Error> {
    #[track_caller]
    fn assert_half_way_at(world: &WorldView, x: f32) {
        let style = WorldStyle::plain(Rgb565::WHITE).with_fraction(0.5);
        assert_alike(
            screen_of(world, Camera::new(), style),
            Screen::new(100, 100).add(Disc::new([x, 50.0], 3.0, Rgb565::WHITE)),
        );
    }
    let mut world = Small::new();
    let paddle = world.add_obstacle(Obstacle::circle([20.0, 50.0], 3.0))?;
    world.move_obstacle(paddle, [40.0, 50.0], 0.0)?;
    assert_half_way_at(&world, 20.0);
    world.step();
    assert_half_way_at(&world, 30.0);
    world.step();
    assert_half_way_at(&world, 40.0);

    world.set_obstacle_velocity(paddle, [600.0, 0.0])?;
    world.step();
    world.set_obstacle_velocity(paddle, [-600.0, 0.0])?;
    assert_half_way_at(&world, 45.0);
    world.place_obstacle(paddle, [80.0, 50.0], 0.0)?;
    assert_half_way_at(&world, 80.0);
    Ok(())
}

#[test]
#[rustfmt::skip]
fn in_one_bit_touching_balls_are_parted_and_the_wall_under_them_is_whole() -> Result<(), carom::Error> {
    let mut world = Small::new();
    world.add_ball(Ball::new([3.0, 3.0], 3.0))?;
    world.add_ball(Ball::new([9.0, 3.0], 3.0))?;
    world.add_obstacle(Obstacle::segment([0.0, 6.0], [12.0, 6.0]))?;
    let mut screen = Screen::<BinaryColor>::new(12, 7);
    screen.shapes.add_world(&world, Camera::new(), &WorldStyle::new()).unwrap();
    screen.assert_picture(&[
        ".####..####.",
        "#####.######",
        "#####.######",
        "#####.######",
        "#####.######",
        ".####..####.",
        "############",
    ]);
    Ok(())
}

#[test]
fn each_obstacle_takes_the_slots_promised_and_a_sensor_lights_half_as_much() {
    let points = [[20.0, 20.0], [80.0, 20.0], [80.0, 80.0]].map(Vec2::from);
    for (obstacle, slots) in [
        (Obstacle::circle(points[0], 15.0), [1, 3]),
        (Obstacle::capsule(points[0], points[2], 15.0), [2, 11]),
        (Obstacle::polygon(&points), [4, 4]),
        (Obstacle::chain(&points), [4, 4]),
        (Obstacle::closed_chain(&points), [6, 6]),
        (Obstacle::hollow_circle([50.0, 50.0], 40.0), [3, 3]),
        (Obstacle::arc([50.0, 50.0], 40.0, 0.0, PI), [4, 4]),
    ] {
        let mut screens = [obstacle, obstacle.into_sensor()].map(|obstacle| {
            let mut world = Small::new();
            world.add_obstacle(obstacle).unwrap();
            screen_of::<BinaryColor>(&world, Camera::new(), WorldStyle::new())
        });
        assert_eq!(screens.each_ref().map(|screen| screen.shapes.len()), slots);
        let [solid, sensor] = screens.each_mut().map(|screen| screen.lit().len() as f32);
        assert!((sensor / solid - 0.5).abs() < 0.03, "{obstacle:?}");
    }
}

#[test]
fn a_world_that_does_not_fit_leaves_the_list_as_it_was() -> Result<(), carom::Error> {
    let mut world = Small::new();
    world.add_ball(Ball::new([3.0, 3.0], 3.0))?;
    world.add_ball(Ball::new([9.0, 3.0], 3.0))?;
    let mut shapes = Shapes::<Rgb565, 3>::new();
    let mut add = || shapes.add_world(&world, Camera::new(), &WorldStyle::new());
    assert_eq!([add(), add()], [Ok(()), Err(Error::ListFull)]);
    assert_eq!(shapes.len(), 2);
    Ok(())
}
