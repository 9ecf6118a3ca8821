//! Friction, tipping, and the walls that bodies rest on.

use std::f32::consts::{FRAC_PI_2, PI};

use carom::{Body, Obstacle, Vec2};

use super::{block, tilted};
use crate::check::{at_least, at_most, each, greatest, near, near_point};
use crate::scene::Scene;

#[test]
fn a_box_holds_on_a_slope_or_slides_as_friction_says() {
    let slope = 30_f32.to_radians().tan();
    let held = tilted(slope)
        .sleepless()
        .throw(block([40.0, 235.0], [30.0, 10.0]).with_friction(0.62), 10.0);
    near(held.position().x, 40.0, 0.05);
    let slid = tilted(slope).throw(block([40.0, 235.0], [30.0, 10.0]).with_friction(0.3), 1.0);
    near(
        slid.velocity().x,
        500.0 * (0.5 - 0.3 * 0.75_f32.sqrt()),
        0.5,
    );
}

#[test]
fn a_sliding_box_stops_where_friction_says() {
    let end = Scene::falling().throw(
        block([40.0, 235.0], [30.0, 10.0])
            .with_friction(0.4)
            .with_velocity([200.0, 0.0]),
        2.0,
    );
    near(end.position().x, 140.0, 0.5);
}

#[test]
fn a_disc_rolls_down_a_slope_at_two_thirds_of_its_pull() {
    let end = tilted(0.2).throw(Body::circle([20.0, 230.0], 10.0), 1.0);
    near(end.velocity().x, 2.0 / 3.0 * 100.0 / 1.04_f32.sqrt(), 0.1);
    near(end.spin() * 10.0, end.velocity().x, 0.1);
}

#[test]
fn a_tall_box_topples_past_its_tipping_slope_unless_its_angle_is_locked() {
    each(
        [
            (0.22, false, 0.0),
            (0.28, false, FRAC_PI_2),
            (0.6, true, 0.0),
        ],
        |(slope, is_locked, angle)| {
            let tall = block([60.0, 220.0], [10.0, 40.0])
                .with_friction(1.0)
                .with_locked_angle(is_locked);
            near(tilted(slope).throw(tall, 4.0).angle(), angle, 0.01);
        },
    );
}

#[test]
fn a_box_over_a_ledge_falls_only_if_its_centre_of_mass_is() {
    each(
        [
            (158.5, 0.0, false),
            (161.5, 0.0, true),
            (170.0, -12.0, false),
        ],
        |(x, shift, falls)| {
            let mut scene = Scene::falling();
            scene.build(Obstacle::rect([80.0, 150.0], [160.0, 20.0]));
            let end = scene.throw(
                block([x, 135.0], [40.0, 10.0]).with_centre_of_mass([x + shift, 135.0]),
                5.0,
            );
            assert_eq!(end.position().y > 150.0, falls);
        },
    );
}

/// A floor at y = 200, with a seam every 16 px: of obstacles' tiles, of a chain, or of bodies.
fn seamed(kind: &str) -> Scene {
    let mut scene = Scene::falling();
    let points: Vec<_> = (0..21)
        .map(|index| Vec2::new(16.0 * index as f32, 200.0))
        .collect();
    for point in &points[..20] {
        match kind {
            "tiles" => _ = scene.build(Obstacle::rect(*point + Vec2::new(8.0, 8.0), [16.0, 16.0])),
            "bodies" => {
                _ = scene
                    .put(Body::rect(*point + Vec2::new(8.0, 20.0), [16.0, 40.0]).with_friction(0.0))
            }
            _ => {}
        }
    }
    if kind == "chain" {
        scene.build(Obstacle::chain(&points));
    }
    scene
}

#[test]
fn nothing_catches_on_seams() {
    let shapes = [
        block([26.0, 194.0], [12.0, 12.0]),
        Body::circle([26.0, 194.0], 6.0),
        Body::capsule([20.0, 197.0], [32.0, 197.0], 3.0),
    ];
    let cases = ["tiles", "chain", "bodies"].into_iter().flat_map(|kind| {
        (0..3).flat_map(move |shape| [5.0, 120.0, 900.0].map(|speed| (kind, shape, speed)))
    });
    each(cases, |(kind, shape, speed)| {
        let (mut scene, seconds) = (seamed(kind), f32::min(240.0 / speed, 4.0));
        let id = scene.put(
            shapes[shape]
                .with_mass(1.0)
                .with_friction(0.0)
                .with_velocity([speed, 0.0]),
        );
        let track = scene.follow(id, seconds);
        near(scene.read(id).position().x, 26.0 + speed * seconds, 0.5);
        at_most(
            greatest(track.iter().map(|body| {
                body.angle().abs() + (body.position().y - track[0].position().y).abs() / 10.0
            })),
            0.01,
        );
    });
}

#[test]
fn a_box_is_pushed_from_rest_over_a_seam() {
    each(["tiles", "chain", "bodies"], |kind| {
        let mut scene = seamed(kind);
        let id = scene.put(block([24.0, 192.0], [16.0, 16.0]).with_friction(0.0));
        scene.run_for(1.0);
        scene.record(1.0, |scene| scene.apply_force(id, [20.0, 0.0]).unwrap());
        near(scene.read(id).velocity().x, 20.0, 0.2);
    });
}

#[test]
fn a_conveyor_and_a_lift_carry_a_box() {
    let mut scene = Scene::open().with_gravity([0.0, 500.0]);
    scene.build(Obstacle::rect([0.0, 10.0], [400.0, 10.0]).with_surface_speed(40.0));
    near_point(
        scene.throw(block([0.0, 0.0], [10.0, 10.0]), 2.0).velocity(),
        [40.0, 0.0],
        0.05,
    );

    let mut scene = Scene::open().with_gravity([0.0, 500.0]);
    let lift = scene.build(Obstacle::rect([0.0, 10.0], [100.0, 10.0]));
    let id = scene.put(block([0.0, 0.0], [10.0, 10.0]));
    scene.run_for(1.0);
    assert!(scene.read(id).is_asleep());
    scene.set_obstacle_velocity(lift, [0.0, -30.0]).unwrap();
    scene.run_for(2.0);
    near_point(scene.read(id).position(), [0.0, -60.0], 0.1);
}

#[test]
fn a_paddle_hands_its_speed_to_a_box() {
    each([100.0, 3000.0], |speed| {
        let mut scene = Scene::open();
        scene.build(
            Obstacle::rect([-40.0, 0.0], [2.0, 60.0])
                .with_velocity([speed, 0.0])
                .with_restitution(1.0),
        );
        near_point(
            scene.throw(block([0.0, 0.0], [10.0, 10.0]), 0.5).velocity(),
            [2.0 * speed, 0.0],
            speed / 1000.0,
        );
    });
}

#[test]
fn a_plank_rests_on_its_corners_in_a_bowl_and_across_its_rim() {
    each(
        [(60.0, 95.0, 40.0), (120.0, -20.0, 0.0)],
        |(length, start, depth)| {
            let mut scene = Scene::open().with_gravity([0.0, 500.0]);
            scene.build(Obstacle::arc([0.0, 0.0], 50.0, 0.0, PI));
            let end = scene.throw(block([0.0, f32::min(start, 20.0)], [length, 4.0]), 3.0);
            near_point(end.position(), [0.0, depth - 2.0], 0.2);
            assert!(end.is_asleep());
        },
    );
}

#[test]
fn a_body_that_is_placed_across_an_arc_comes_out_on_the_side_of_its_middle() {
    let shapes = [
        Body::circle([0.0, 0.0], 14.0),
        Body::capsule([-8.0, 0.0], [8.0, 0.0], 12.0),
        Body::rect([0.0, 0.0], [20.0, 24.0]),
    ];
    each(
        (0..3).flat_map(|shape| [86.0, 98.0].map(|distance| (shape, distance))),
        |(shape, distance)| {
            let mut scene = Scene::open();
            scene.build(Obstacle::arc([0.0, 0.0], 92.0, -0.3, 3.74));
            let end = scene.throw(
                shapes[shape].with_position(Vec2::from_angle(1.4, distance)),
                1.0,
            );
            at_least(
                (end.position().length() - 92.0) * (distance - 92.0).signum(),
                9.5,
            );
        },
    );
}

#[test]
fn a_hollow_circle_keeps_fast_bodies_in_and_out() {
    each([300.0, 1000.0, 5000.0], |speed| {
        let mut scene = Scene::walled();
        scene.build(Obstacle::hollow_circle([160.0, 120.0], 70.0));
        let bouncy = |body: Body<_>| {
            body.with_restitution(0.9)
                .with_velocity([speed, 0.3 * speed])
                .with_spin(9.0)
        };
        let [inner, outer] = [[150.0, 90.0], [30.0, 60.0]]
            .map(|centre| scene.put(bouncy(block(centre, [16.0, 5.0]))));
        for [inner, outer] in scene.record(5.0, |scene| {
            [inner, outer].map(|id| scene.read(id).position().distance([160.0, 120.0].into()))
        }) {
            at_most(inner, 70.0);
            at_least(outer, 70.0);
        }
    });
}
