//! Hinges, sliders, welds, wheels and springs.

use std::f32::consts::{FRAC_PI_2, TAU};

use carom::{Body, BodyId, Edges, Joint, Obstacle, Vec2};

use super::{block, in_the_air};
use crate::check::{at_most, each, greatest, near, near_point};
use crate::scene::{Scene, dead, period};

/// Links of 3 × 10 that lie from (160, 20) along `direction`, each hinged to the last.
fn chain(scene: &mut Scene, count: usize, direction: Vec2) -> BodyId {
    let at = |length: f32| Vec2::new(160.0, 20.0) + direction * length;
    let links = (0..count).fold(None, |last, index| {
        let link = scene
            .put(block(at(5.0 + 10.0 * index as f32), [10.0, 3.0]).with_angle(direction.angle()));
        scene.fit(Joint::hinge(link, last, at(10.0 * index as f32)));
        Some(link)
    });
    links.unwrap()
}

#[test]
fn a_hinged_bar_swings_with_its_period_and_keeps_its_swing() {
    each([30.0, 60.0, 120.0], |rate| {
        let (mut scene, start) = (Scene::falling().with_rate(rate), 5_f32.to_radians());
        let bar = scene.put(
            block(
                Vec2::new(160.0, 20.0) + Vec2::new(0.0, 50.0).rotate(start),
                [4.0, 100.0],
            )
            .with_angle(start),
        );
        scene.fit(Joint::hinge(bar, None, [160.0, 20.0]));
        let angles: Vec<_> = scene.follow(bar, 24.0).iter().map(Body::angle).collect();
        near(
            period(&angles, rate),
            TAU * f32::sqrt((10_016.0 / 12.0 + 2500.0) / 25_000.0),
            0.003,
        );
        near(
            greatest(angles[scene.steps_in(21.0)..].iter().copied()) / start,
            1.0,
            0.01,
        );
    });
}

#[test]
fn a_double_pendulum_keeps_its_energy() {
    let mut scene = in_the_air();
    let [upper, lower] = [25.0, 75.0].map(|x| scene.put(block([x, 0.0], [50.0, 4.0])));
    scene.fit(Joint::hinge(upper, None, [0.0, 0.0]));
    scene.fit(Joint::hinge(lower, upper, [50.0, 0.0]));
    // It would give up 50,000 by hanging down.
    at_most(
        greatest(scene.record(30.0, |scene| scene.energy().abs())),
        0.02 * 50_000.0,
    );
}

#[test]
fn a_motor_gives_no_more_than_its_torque() {
    let mut scene = Scene::walled();
    // Its inertia is 400, so it gains 1 rad/s each second.
    let wheel = scene.put(Body::circle([160.0, 120.0], 20.0).with_mass(2.0));
    let axle = scene.fit(Joint::hinge(wheel, None, [160.0, 120.0]).with_motor(3.0, 400.0));
    scene.run_for(1.0);
    near(scene.read(wheel).spin(), 1.0, 1e-3);
    near(scene.joint(axle).unwrap().torque(), 400.0, 0.1);
    scene.run_for(4.0);
    near(scene.read(wheel).spin(), 3.0, 1e-3);
    near(scene.joint(axle).unwrap().angle(), 4.5 + 6.0, 0.01);
    scene.set_motor(axle, 0.0, 1200.0).unwrap();
    scene.run_for(0.5);
    near(scene.read(wheel).spin(), 1.5, 1e-3);
}

#[test]
fn a_brake_holds_a_heavy_arm_only_if_it_is_strong_enough() {
    each(
        [(1.01, 0.0), (0.5, f32::acos(0.5))],
        |(share, least_angle)| {
            let mut scene = in_the_air();
            let [arm, load] = [
                block([50.0, 0.0], [100.0, 4.0]),
                block([100.0, 0.0], [8.0, 8.0]).with_mass(100.0),
            ]
            .map(|body| scene.put(body));
            scene.fit(Joint::weld(load, arm, [100.0, 0.0]));
            scene
                .fit(Joint::hinge(arm, None, [0.0, 0.0]).with_motor(0.0, share * 500.0 * 10_050.0));
            scene.run_for(5.0);
            assert!(scene.read(arm).is_asleep());
            at_most(
                (scene.read(arm).angle() - FRAC_PI_2).abs(),
                FRAC_PI_2 - least_angle + 1e-3,
            );
            assert_eq!(scene.read(arm).angle().abs() < 1e-3, share > 1.0);
        },
    );
}

#[test]
fn a_hinges_limit_may_lie_past_half_a_turn() {
    each([(3.0, 4.5), (-3.0, -1.0), (60.0, 4.5)], |(speed, limit)| {
        let mut scene = Scene::walled();
        let arm = scene.put(block([180.0, 120.0], [40.0, 6.0]));
        let hinge = scene.fit(
            Joint::hinge(arm, None, [160.0, 120.0])
                .with_limits(-1.0, 4.5)
                .with_motor(speed, 20_000.0),
        );
        scene.run_for(4.0);
        near(scene.joint(hinge).unwrap().angle(), limit, 0.002);
        near_point(
            scene.read(arm).position(),
            Vec2::new(160.0, 120.0) + Vec2::from_angle(limit, 20.0),
            0.05,
        );
    });
}

#[test]
fn a_slider_runs_down_its_rail_and_stops_at_its_limit() {
    let mut scene = Scene::falling();
    let cart = scene.put(block([60.0, 50.0], [30.0, 10.0]));
    let rail =
        scene.fit(Joint::slider(cart, None, [50.0, 50.0], [8.0, 6.0]).with_limits(0.0, 100.0));
    let track = scene.follow(cart, 3.0);
    near(track[30].velocity().length(), 150.0, 0.1);
    near_point(scene.read(cart).position(), [140.0, 110.0], 0.05);
    near(scene.joint(rail).unwrap().travel(), 100.0, 0.05);
    at_most(greatest(track.iter().map(|cart| cart.angle().abs())), 1e-3);
}

#[test]
fn a_sliders_axis_turns_with_the_body_that_it_is_on() {
    let mut scene = Scene::open();
    let [arm, bead] = [
        block([0.0, 0.0], [200.0, 4.0]),
        block([10.0, 0.0], [4.0, 4.0]),
    ]
    .map(|body| scene.put(body.with_spin(2.0)));
    scene.set_velocity(bead, [0.0, 20.0]).unwrap();
    scene.fit(Joint::hinge(arm, None, [0.0, 0.0]).with_motor(2.0, 1e9));
    scene.fit(Joint::slider(bead, arm, [10.0, 0.0], [1.0, 0.0]));
    scene.run_for(1.0);
    near_point(
        scene.read(bead).position(),
        Vec2::from_angle(2.0, 10.0 * 2_f32.cosh()),
        0.1,
    );
}

#[test]
fn a_welded_beam_stays_straight_and_tells_what_it_bears() {
    let mut scene = Scene::falling();
    let (mut last, mut welds) = (None, Vec::new());
    for index in 0..5 {
        let piece = scene.put(block([60.0 + 20.0 * index as f32, 100.0], [20.0, 8.0]));
        welds.push(scene.fit(Joint::weld(
            piece,
            last.replace(piece),
            [50.0 + 20.0 * index as f32, 100.0],
        )));
    }
    scene.run_for(5.0);
    near_point(scene.read(last.unwrap()).position(), [140.0, 100.0], 0.05);
    let root = scene.joint(welds[0]).unwrap();
    near_point(root.force(), [0.0, -2500.0], 1.0);
    near(root.torque(), -2500.0 * 50.0, 50.0);
}

#[test]
fn a_weld_that_is_given_a_spring_sags_and_one_that_loses_it_is_straight_again() {
    let mut scene = in_the_air();
    let beam = scene.put(block([20.0, 0.0], [40.0, 4.0]));
    let weld = scene.fit(Joint::weld(beam, None, [0.0, 0.0]));
    let mut angle_with = |frequency| {
        scene.run(1);
        let settings = scene.joint(weld).unwrap().with_spring(frequency, 1.0);
        scene.set_joint(weld, settings).unwrap();
        scene.run_for(3.0);
        scene.read(beam).angle()
    };
    assert!(angle_with(2.0) > 0.1);
    near(angle_with(0.0), 0.0, 1e-3);
}

#[test]
fn a_hanging_chain_bears_a_heavy_load() {
    each([20.0, 200.0, 2000.0], |mass| {
        let mut scene = Scene::falling();
        let last = chain(&mut scene, 12, Vec2::new(0.0, 1.0));
        let load = scene.put(
            block([160.0, 150.0], [20.0, 20.0])
                .with_mass(mass)
                .with_velocity([100.0, 0.0]),
        );
        scene.fit(Joint::hinge(load, last, [160.0, 140.0]));
        let before = scene.energy();
        let reaches = scene.record(10.0, |scene| {
            at_most(scene.energy() - before, 0.02 * 5000.0 * mass);
            scene
                .read(load)
                .to_world([0.0, -10.0])
                .distance([160.0, 20.0].into())
        });
        at_most(greatest(reaches), 120.0 * 1.01);
    });
}

#[test]
fn a_chain_that_whips_holds_together() {
    each([1.0, 50.0], |mass| {
        let mut scene = in_the_air();
        let last = chain(&mut scene, 12, Vec2::new(1.0, 0.0));
        let heavier = scene.read(last).with_mass(mass);
        scene.set_body(last, heavier).unwrap();
        let before = scene.energy();
        at_most(
            greatest(scene.record(10.0, |scene| scene.widest_joint())),
            0.5,
        );
        at_most(scene.energy() - before, 0.02 * 500.0 * 120.0 * (mass + 5.0));
    });
}

#[test]
fn a_seesaw_follows_the_law_of_the_lever() {
    each([(2.0, 0.0), (2.4, -1.0), (1.6, 1.0)], |(mass, lean)| {
        let loads = [
            dead([130.0, 142.0], 5.0).with_mass(mass),
            dead([220.0, 142.0], 5.0),
        ];
        let mut scene = Scene::falling().with_balls(loads.map(|ball| ball.with_friction(1.0)));
        let plank = scene.put(block([160.0, 150.0], [160.0, 6.0]).with_friction(1.0));
        scene.fit(Joint::hinge(plank, None, [160.0, 150.0]));
        scene.run(20);
        let inertia = (160.0 * 160.0 + 36.0) / 12.0 + mass * 900.0 + 3600.0;
        near(
            scene.read(plank).angle(),
            lean * 6000.0 / inertia / 18.0,
            0.003,
        );
    });
}

#[test]
fn a_car_drives_at_the_speed_of_its_wheels() {
    let mut scene = Scene::falling().with_bounds([1000.0, 240.0], Edges::Bounce);
    let hull = scene.put(block([60.0, 218.0], [50.0, 10.0]).with_mass(4.0));
    for x in [42.0, 78.0] {
        let wheel = scene.put(
            Body::circle([x, 232.0], 8.0)
                .with_mass(1.0)
                .with_friction(1.0),
        );
        scene.fit(
            Joint::wheel(wheel, hull, [x, 232.0], [0.0, 1.0])
                .with_spring(6.0, 0.7)
                .with_motor(10.0, 3000.0),
        );
    }
    scene.run_for(4.0);
    near(scene.read(hull).velocity().x, 80.0, 0.5);
    near(scene.read(hull).angle(), 0.0, 0.005);
    // Each spring bears half of the hull, and has the stiffness of a mass of 0.8.
    near(
        scene.read(hull).position().y,
        218.0 + 1000.0 / (0.8 * (6.0 * TAU).powi(2)),
        0.1,
    );
}

#[test]
fn a_spring_swings_at_its_frequency() {
    type Spring = fn(BodyId) -> Joint;
    type Measure = fn(&Body) -> f32;
    let springs: [(Spring, Measure); 3] = [
        (
            |id| Joint::hinge(id, None, [0.0, -20.0]).with_spring(2.0, 0.0),
            |body| body.angle(),
        ),
        (
            |id| Joint::slider(id, None, [0.0, 0.0], [1.0, 0.0]).with_spring(2.0, 0.0),
            |body| body.position().x,
        ),
        (
            |id| Joint::spring(id, [0.0, 0.0], [-50.0, 0.0], 50.0, 2.0, 0.0),
            |body| body.position().x,
        ),
    ];
    each(0..3, |kind| {
        let (mut scene, (spring, measure)) = (Scene::open(), springs[kind]);
        let id = scene.put(block([0.0, 0.0], [10.0, 10.0]).with_velocity([20.0, 0.0]));
        scene.fit(spring(id));
        let values: Vec<_> = scene.follow(id, 10.0).iter().map(measure).collect();
        near(period(&values, 60.0), 0.5, 0.005);
        near(
            greatest(values[540..].iter().copied()) / greatest(values[..60].iter().copied()),
            1.0,
            0.02,
        );
    });
}

#[test]
fn joined_bodies_collide_only_if_they_are_asked_to() {
    each([false, true], |collides| {
        let mut scene = Scene::open();
        let [a, b] = [0.0, 30.0]
            .map(|x| scene.put(block([x, 0.0], [10.0, 10.0]).with_velocity([30.0 - 2.0 * x, 0.0])));
        scene.fit(Joint::slider(a, b, [0.0, 0.0], [1.0, 0.0]).with_collisions(collides));
        scene.run_for(1.0);
        near(
            scene.read(a).position().x,
            if collides { 10.0 } else { 30.0 },
            0.1,
        );
    });
}

#[test]
fn a_hub_with_more_spokes_than_fit_one_block_holds() {
    let mut scene = in_the_air();
    let hub = scene.put(Body::circle([0.0, 0.0], 30.0).with_mass(10.0));
    scene.fit(Joint::hinge(hub, None, [0.0, 0.0]).with_motor(1.0, 1e9));
    for index in 0..40 {
        let anchor = Vec2::from_angle(TAU * index as f32 / 40.0, 30.0);
        let spoke = scene.put(
            block(anchor * 1.3, [18.0, 2.0])
                .with_angle(anchor.angle())
                .with_mask(0),
        );
        scene.fit(Joint::hinge(spoke, hub, anchor));
    }
    at_most(
        greatest(scene.record(5.0, |scene| scene.widest_joint())),
        0.2,
    );
    near(scene.read(hub).spin(), 1.0, 0.05);
}

#[test]
fn joints_that_contradict_each_other_gain_no_speed() {
    let mut scene = Scene::open();
    let id = scene.put(block([0.0, 0.0], [20.0, 10.0]));
    scene.fit(Joint::rod(id, [-10.0, 0.0], [-50.0, 0.0], 10.0));
    scene.fit(Joint::rod(id, [10.0, 0.0], [50.0, 1.0], 10.0));
    scene.fit(Joint::hinge(id, None, [0.0, 0.0]).with_far_anchor([0.0, 30.0]));
    at_most(greatest(scene.record(5.0, |scene| scene.top_speed())), 1e-3);
    at_most(scene.read(id).position().length(), 50.0);
}

#[test]
fn a_spring_between_two_free_bodies_swings_at_its_frequency() {
    each(
        [(0.0, 1.0), (20.0, 1.0), (25.0, 1.0), (25.0, 4.0)],
        |(arm, mass)| {
            let mut scene = Scene::open();
            let left = scene.put(block([-arm, 0.0], [40.0, 10.0]).with_mass(mass));
            let right = scene.put(block([arm, 0.0], [40.0, 10.0]).with_spin(0.5));
            let hinge = scene.fit(Joint::hinge(right, left, [0.0, 0.0]).with_spring(2.0, 0.0));
            let angles = scene.record(5.0, |scene| scene.joint(hinge).unwrap().angle());
            near(period(&angles, 60.0), 0.5, 0.005);
        },
    );
}

#[test]
fn a_hinge_stops_dead_at_its_limit_wherever_its_anchor_is() {
    each([0.0, 0.5, 5.0], |anchor| {
        each([5.0, 10.0, 20.0, 50.0], |spin| {
            let mut scene = Scene::open();
            let dial = scene.put(block([0.0, 0.0], [40.0, 10.0]).with_spin(spin));
            scene.fit(Joint::hinge(dial, None, [anchor, 0.0]).with_limits(-1.0, 1.0));
            scene.run_for(1.0);
            near(scene.read(dial).angle(), 1.0, 0.01);
            near(scene.read(dial).spin(), 0.0, 0.01);
        });
    });
}

#[test]
fn a_post_that_is_welded_in_the_ground_stays_there_and_sleeps() {
    each([0.3, 3.0, 10.0], |depth| {
        each([0.0, 10.0], |lift_speed| {
            let mut scene = in_the_air();
            scene.build(Obstacle::rect([0.0, 20.0], [200.0, 40.0]));
            scene.build(Obstacle::rect([500.0, 0.0], [20.0, 4.0]).with_velocity([0.0, lift_speed]));
            let post = scene.put(block([0.0, depth - 20.0], [6.0, 40.0]));
            scene.fit(Joint::weld(post, None, [0.0, 0.0]));
            scene.run_for(2.0);
            near_point(scene.read(post).position(), [0.0, depth - 20.0], 0.05);
            assert!(scene.read(post).is_asleep());
        });
    });
}
