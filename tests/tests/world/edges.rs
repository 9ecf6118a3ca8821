//! The sides of the world: walls, gaps and wrapping.

use carom::{Axis, Ball, Edges, Obstacle, Side, Vec2};

use crate::check::{at_most, each, near, near_point, seeds};
use crate::draw::Draw;
use crate::scene::{SIDES, SIZE, Scene, dead, elastic};

#[test]
fn a_ball_is_where_its_straight_path_folds_or_wraps_to() {
    seeds(100, |random| {
        let (size, radius) = (
            Vec2::new(random.uniform(64.0, 900.0), random.uniform(64.0, 900.0)),
            random.scale(0.5, 20.0),
        );
        let velocity = random.direction() * random.scale(10.0, 10_000.0);
        let edges = random.pick(&[
            Edges::Bounce,
            Edges::Wrap,
            Edges::Bounce.with_wrap(Axis::X),
            Edges::Bounce.with_wrap(Axis::Y),
        ]);
        let mut scene = Scene::open()
            .with_bounds(size, edges)
            .with_rate(random.step_rate());
        let (end, straight) = (
            scene.launch(elastic(size / 2.0, radius).with_velocity(velocity), 2.0),
            size / 2.0 + velocity * 2.0,
        );
        let bring_in = |value: f32, length: f32, axis| {
            let room = length - 2.0 * radius;
            if edges.wraps(axis) {
                value.rem_euclid(length)
            } else {
                length - radius - ((value - radius).rem_euclid(2.0 * room) - room).abs()
            }
        };
        near_point(
            end.position(),
            [
                bring_in(straight.x, size.x, Axis::X),
                bring_in(straight.y, size.y, Axis::Y),
            ],
            0.1,
        );
    });
}

#[test]
fn a_ball_aimed_at_a_corner_comes_straight_back() {
    each([60.0, 600.0, 5400.0], |speed| {
        let mut scene = Scene::open().with_bounds([100.0, 100.0], Edges::Bounce);
        let end = scene.launch(
            elastic([50.0, 50.0], 5.0).with_velocity([speed, speed]),
            90.0 / speed,
        );
        near_point(end.position(), [50.0, 50.0], 0.01);
        near_point(end.velocity(), [-speed, -speed], 0.01);
    });
}

#[test]
fn one_side_can_be_open_and_the_walls_go_on_past_it() {
    let ways = [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]].map(Vec2::from);
    each(SIDES.into_iter().zip(ways), |(side, way)| {
        let mut scene = Scene::open().with_bounds([100.0, 100.0], Edges::Bounce.with_open(side));
        let (centre, velocity) = (
            Vec2::new(50.0, 50.0),
            way * -300.0 + way.perpendicular() * 90.0,
        );
        let end = scene.launch(elastic(centre, 5.0).with_velocity(velocity), 1.0);
        near_point(end.position(), centre + way * (300.0 - 90.0), 0.01);
    });
}

#[test]
fn opening_or_walling_one_side_ends_the_wrap_of_its_axis() {
    let edges = Edges::Wrap.with_bounce(Side::Left);
    assert_eq!(
        SIDES.map(|side| edges.bounces(side)),
        [true, false, false, false]
    );
    assert!(!edges.wraps(Axis::X) && edges.wraps(Axis::Y));
    assert_eq!(
        edges.with_open(Side::Left).with_open(Side::Top),
        Edges::default()
    );
}

#[test]
fn balls_collide_far_outside_an_open_world() {
    each([-700.0, 5000.0, -100_000.0], |far| {
        let mut scene = Scene::open().with_bounds(SIZE, Edges::Open);
        let target = scene.add(elastic([far + 50.0, far], 5.0));
        scene.launch(elastic([far, far], 5.0).with_velocity([120.0, 0.0]), 1.0);
        near_point(scene.position(target), [far + 130.0, far], 0.1);
    });
}

#[test]
fn a_ball_that_wraps_hits_what_is_on_the_other_side_in_the_same_step() {
    let mut scene = Scene::open().with_bounds(SIZE, Edges::Wrap);
    let target = scene.add(elastic([30.0, 50.0], 5.0));
    scene.build(Obstacle::segment([25.0, 90.0], [25.0, 110.0]));
    let [a, b] =
        [50.0, 100.0].map(|y| scene.add(elastic([310.0, y], 5.0).with_velocity([2400.0, 0.0])));
    scene.step();
    for (ball, x) in [(a, 20.0), (target, 40.0), (b, 10.0)] {
        near(scene.position(ball).x, x, 0.01);
    }
}

#[test]
fn a_ball_rolls_smoothly_round_a_cylinder() {
    let mut scene = Scene::open()
        .with_bounds(SIZE, Edges::Bounce.with_wrap(Axis::X))
        .with_gravity([0.0, 500.0]);
    let id = scene.add(
        Ball::new([100.0, 230.0], 10.0)
            .with_velocity([200.0, 0.0])
            .with_spin(20.0),
    );
    scene
        .track(id, 10.0)
        .iter()
        .for_each(|ball| near(ball.position().y, 230.0, 0.05));
    near(scene.position(id).x, 2100.0 % 320.0, 0.5);
}

#[test]
fn the_next_step_brings_in_a_ball_that_is_outside_and_keeps_its_velocity() {
    let places = [
        ([-900.0, 100.0], [5.0, 100.0]),
        ([100.0, 1e5], [100.0, 235.0]),
        ([400.0, -3.0], [315.0, 5.0]),
    ];
    each(places, |(outside, inside)| {
        let end = Scene::walled().launch(elastic(outside, 5.0), 1.0 / 60.0);
        assert_eq!(
            (end.position(), end.velocity()),
            (inside.into(), Vec2::ZERO)
        );
    });
    let mut scene = Scene::walled();
    let id = scene.add(dead([300.0, 200.0], 5.0));
    scene.run(60);
    scene.set_bounds([128.0, 64.0], Edges::Wrap).unwrap();
    scene.step();
    near_point(scene.position(id), [300.0 - 256.0, 200.0 - 192.0], 1e-3);
}

#[test]
fn the_friction_of_the_edges_overrides_the_ball() {
    each(
        [
            (Some(0.0), 0.5, 150.0),
            (Some(0.5), 0.0, 100.0),
            (None, 0.5, 100.0),
        ],
        |(edge, own, speed)| {
            let mut scene = Scene::walled().with_gravity([0.0, 500.0]);
            scene.set_edge_friction(edge).unwrap();
            let end = scene.launch(
                dead([20.0, 230.0], 10.0)
                    .with_velocity([150.0, 0.0])
                    .with_friction(own),
                1.0,
            );
            near(end.velocity().x, speed, 0.5);
            at_most(end.velocity().y.abs(), 0.01);
        },
    );
}
