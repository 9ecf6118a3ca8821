//! Bodies and joints under far more than their own weight.

use std::convert::identity;

use carom::{Body, BodyId, Joint, Obstacle, Vec2};

use super::block;
use crate::check::{at_least, at_most, each, greatest, near, seeds};
use crate::draw::Draw;
use crate::scene::Scene;

/// Planks 20 px long in a straight line from the origin, each hinged to the last, and the first to
/// the world. Gives the last.
fn planks(scene: &mut Scene, count: u32, thickness: f32, tune: fn(Joint) -> Joint) -> BodyId {
    let last = (0..count).fold(None, |last, index| {
        let left = 20.0 * index as f32;
        let plank = scene.put(Body::rect([left + 10.0, 0.0], [20.0, thickness]));
        scene.fit(tune(Joint::hinge(plank, last, [left, 0.0])));
        Some(plank)
    });
    last.unwrap()
}

#[test]
fn a_straight_bridge_stops_a_crate_and_stays_shut() {
    seeds(12, |random| {
        let mut scene = Scene::open()
            .with_gravity([0.0, 400.0])
            .with_rate(random.step_rate());
        let (count, side) = (8 + random.below(23), random.uniform(20.0, 40.0));
        let last = planks(&mut scene, count, 4.0, identity);
        scene.fit(Joint::hinge(last, None, [20.0 * count as f32, 0.0]));
        let start = Vec2::new(20.0 * count as f32 * random.uniform(0.3, 0.7), -60.0);
        let falling = scene.put(Body::rect(start, [side; 2]));
        for (gap, height) in scene.record(4.0, |scene| {
            (scene.widest_joint(), scene.read(falling).position().y)
        }) {
            at_most(gap, 0.5);
            at_least(height, start.y);
            at_most(height, 0.0);
        }
    });
}

#[test]
fn a_boom_that_its_limits_hold_out_stays_whole_under_a_crate() {
    let mut scene = Scene::open().with_gravity([0.0, 400.0]);
    planks(&mut scene, 13, 6.0, |hinge| hinge.with_limits(-0.02, 0.02));
    scene.put(Body::rect([245.0, -45.0], [24.0; 2]).with_mass(1500.0));
    at_most(
        greatest(scene.record(2.0, |scene| scene.widest_joint())),
        0.5,
    );
}

#[test]
fn two_rods_in_a_line_stop_a_box_that_moves_across_them() {
    let mut scene = Scene::open().with_gravity([0.0, 400.0]);
    let held = scene.put(block(Vec2::ZERO, [20.0; 2]).with_velocity([0.0, 200.0]));
    for x in [-200.0, 200.0] {
        scene.fit(Joint::rod(held, Vec2::ZERO, Vec2::new(x, 0.0), 200.0));
    }
    scene.run_for(3.0);
    assert!(scene.read(held).is_asleep());
}

#[test]
fn two_welded_bars_keep_a_fast_spin() {
    let mut scene = Scene::open();
    let [left, right] = [-15.0, 15.0].map(|x| {
        let bar = block([x, 0.0], [30.0, 6.0]);
        scene.put(bar.with_spin(40.0).with_velocity([0.0, 40.0 * x]))
    });
    scene.fit(Joint::weld(left, right, Vec2::ZERO));
    scene.run_for(2.0);
    near(scene.read(left).spin() / 40.0, 1.0, 0.01);
}

#[test]
fn a_press_pushes_no_body_through_a_floor() {
    let shapes = [
        Body::rect([0.0, -10.0], [20.0; 2]),
        Body::circle([0.0, -10.0], 10.0),
    ];
    each([5.0, 20.0, 100.0], |speed| {
        each(shapes, |shape| {
            let mut scene = Scene::open().with_gravity([0.0, 400.0]);
            scene.build(Obstacle::segment([-5000.0, 0.0], [5000.0, 0.0]));
            scene.build(Obstacle::rect([0.0, -32.0], [100.0, 20.0]).with_velocity([0.0, speed]));
            let crushed = scene.put(shape);
            let track = scene.follow(crushed, 50.0 / speed);
            at_most(greatest(track.iter().map(|body| body.position().y)), -9.5);
        });
    });
}

#[test]
fn a_slow_motor_runs_on_and_a_stalled_one_sleeps() {
    let mut scene = Scene::open().with_gravity([0.0, 400.0]);
    let [free, stalled] = [0.0, 100.0].map(|x| scene.put(block([x, 0.0], [20.0, 4.0])));
    scene.fit(Joint::hinge(free, None, Vec2::ZERO).with_motor(0.01, 1000.0));
    let blocked = Joint::hinge(stalled, None, [100.0, 0.0]).with_limits(-1.0, 0.0);
    scene.fit(blocked.with_motor(0.01, 1000.0));
    scene.run_for(10.0);
    near(scene.read(free).angle(), 0.1, 0.001);
    assert!(scene.read(stalled).is_asleep());
}
