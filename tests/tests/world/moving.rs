//! Obstacles that move and turn: paddles, lifts, flippers, drums and presses.

use std::f32::consts::PI;

use carom::{Obstacle, Vec2};

use crate::check::{at_least, at_most, greatest, near, near_point, seeds};
use crate::draw::{Draw, Frame};
use crate::scene::{Scene, dead, elastic};

#[test]
fn an_obstacle_goes_as_told_whatever_it_meets() {
    seeds(20, |random| {
        let (velocity, spin) = (random.point(300.0), random.uniform(-10.0, 10.0));
        let mut scene = Scene::walled().with_rate(random.step_rate());
        let id = scene.build(
            Obstacle::rect([160.0, 120.0], [40.0, 10.0])
                .with_velocity(velocity)
                .with_spin(spin),
        );
        scene.launch(
            dead(Vec2::new(160.0, 120.0) + velocity.normalise() * 50.0, 10.0).with_mass(1e9),
            2.0,
        );
        let centre = Vec2::new(160.0, 120.0) + velocity * 2.0;
        near_point(scene.obstacle(id).unwrap().position(), centre, 0.02);
        near_point(
            scene.obstacle_points(id).unwrap().next().unwrap(),
            centre + Vec2::new(-20.0, -5.0).rotate(2.0 * spin),
            0.03,
        );
    });
}

#[test]
fn a_moved_obstacle_arrives_in_one_step_the_short_way_round_and_stops() {
    let mut scene = Scene::open();
    let id = scene.build(Obstacle::rect(Vec2::ZERO, [40.0, 10.0]).with_angle(3.0));
    scene.move_obstacle(id, [7.0, -2.0], -3.0).unwrap();
    near(
        scene.obstacle(id).unwrap().spin(),
        (2.0 * PI - 6.0) * 60.0,
        1e-3,
    );
    for _ in 0..2 {
        scene.step();
        let state = scene.obstacle(id).unwrap();
        near_point(state.position(), [7.0, -2.0], 1e-4);
        near(state.angle(), -3.0, 1e-4);
        assert_eq!((state.velocity(), state.spin()), (Vec2::ZERO, 0.0));
    }
}

#[test]
fn a_paddle_of_any_shape_hands_a_ball_its_speed() {
    seeds(100, |random| {
        let (frame, radius, speed) = (
            Frame::any(random),
            random.scale(1.0, 20.0),
            random.scale(10.0, 20_000.0),
        );
        let (restitution, own) = (
            random.pick(&[0.0, 0.5, 1.0]),
            random.pick(&[0.0, 0.5]) * speed,
        );
        let mut scene = frame.scene(random, 0.0);
        let paddle = frame.floor(&mut scene, random, 60.0, |floor| {
            floor.with_restitution(restitution)
        });
        let id = scene.add(frame.ball(random, [5.0, -radius - 0.043 * speed], radius, [0.0; 2]));
        scene.run_for(random.pick(&[0.0, 1.0]));
        if own > 0.0 {
            scene.set_velocity(id, frame.vector([0.0, own])).unwrap();
        }
        scene
            .set_obstacle_velocity(paddle, frame.vector([0.0, -speed]))
            .unwrap();
        scene.run_for(0.2);
        near_point(
            frame.velocity(scene.get(id)),
            [0.0, -speed - restitution * (speed + own)],
            0.01 * speed,
        );
    });
}

#[test]
fn a_paddle_that_follows_a_pointer_bats_a_ball_in_its_way() {
    seeds(40, |random| {
        let (frame, radius, jump) = (
            Frame::any(random),
            random.scale(2.0, 10.0),
            random.scale(5.0, 200.0),
        );
        let mut scene = frame.scene(random, 0.0);
        let paddle = frame.floor(&mut scene, random, 30.0, |floor| floor);
        let id = scene.add(frame.ball(random, [0.0, -radius - 0.4 * jump], radius, [0.0; 2]));
        scene.run_for(1.0);
        scene
            .move_obstacle(paddle, frame.point([0.0, -jump]), frame.angle)
            .unwrap();
        scene.step();
        near_point(
            frame.velocity(scene.get(id)) / scene.step_rate(),
            [0.0, -2.0 * jump],
            0.01 * jump,
        );
        near_point(
            frame.position(scene.get(id)),
            [0.0, -radius - 1.6 * jump],
            0.01 * jump,
        );
    });
}

#[test]
fn a_lift_carries_a_ball_up_and_down_without_a_rattle() {
    seeds(60, |random| {
        let (frame, radius, speed) = (
            Frame::any(random),
            random.scale(2.0, 20.0),
            random.sign() * random.scale(0.2, 200.0),
        );
        let (mut scene, is_one_way) = (frame.scene(random, 500.0), random.chance(0.3));
        frame.floor(&mut scene, random, 60.0, |floor| {
            let lift = floor.with_velocity(frame.vector([0.0, speed]));
            if is_one_way {
                lift.with_one_way([0.0, -1.0])
            } else {
                lift
            }
        });
        let id = scene.add(
            frame
                .ball(random, [0.0, -radius], radius, [0.0, speed])
                .with_restitution(0.8),
        );
        for (step, ball) in scene.track(id, 3.0).into_iter().enumerate() {
            near(
                frame.position(ball).y,
                speed * step as f32 / scene.step_rate() - radius,
                0.25,
            );
        }
        assert_eq!(scene.hits(), []);
    });
}

#[test]
fn a_turning_bat_hits_with_the_speed_that_it_has_there() {
    seeds(80, |random| {
        let (frame, radius, arm) = (
            Frame::any(random),
            random.scale(2.0, 10.0),
            random.uniform(30.0, 90.0),
        );
        let (spin, restitution) = (random.scale(2.0, 40.0), random.pick(&[0.5, 1.0]));
        let mut scene = frame.scene(random, 0.0);
        // It is level at the moment of the blow.
        let wound_up = Frame {
            angle: frame.angle + 0.4,
            ..frame
        };
        wound_up.floor(&mut scene, random, 100.0, |bat| {
            bat.with_spin(-spin).with_restitution(restitution)
        });
        scene.add(frame.ball(random, [arm, -radius], radius, [0.0; 2]));
        let hits = scene
            .record(0.4 / spin + 0.05, |scene| scene.hits())
            .concat();
        near(hits[0].closing_speed(), spin * arm, 0.02 * spin * arm);
        near_point(hits[0].normal(), frame.vector([0.0, -1.0]), 0.02);
        near(
            hits[0].impulse() / scene.all()[0].mass(),
            (1.0 + restitution) * spin * arm,
            0.04 * spin * arm,
        );
    });
}

#[test]
fn a_flipper_of_any_shape_never_passes_through_a_ball() {
    seeds(150, |random| {
        let (frame, radius, arm) = (
            Frame::any(random),
            random.scale(2.0, 10.0),
            random.uniform(20.0, 55.0),
        );
        let (mut scene, spin) = (frame.scene(random, 500.0), random.scale(8.0, 60.0));
        let flipper = frame.floor(&mut scene, random, 60.0, |floor| floor);
        let ball = frame
            .ball(random, [arm, -radius], radius, [0.0; 2])
            .with_friction(random.pick(&[0.0, 0.3]));
        let id = scene.add(ball.with_restitution(random.pick(&[0.0, 0.4, 0.8])));
        scene.run_for(random.pick(&[0.1, 1.0]));
        scene.set_obstacle_spin(flipper, -spin).unwrap();
        scene.record(1.0 / spin + 0.017, |scene| {
            let local = Frame {
                angle: scene.obstacle(flipper).unwrap().angle(),
                ..frame
            }
            .position(scene.get(id));
            assert!(
                local.y < -0.7 * radius || local.length() > 60.0,
                "{local:?}"
            );
        });
        let speed = scene.velocity(id).length();
        at_least(speed, 0.8 * spin * arm);
        at_most(speed, 2.2 * spin * 60.0);
    });
}

#[test]
fn a_plough_pushes_a_crowd_ahead_of_it() {
    seeds(10, |random| {
        let speed = random.scale(30.0, 300.0);
        let mut scene = Scene::walled()
            .with_rate(random.step_rate())
            .with_gravity([0.0, random.pick(&[0.0, 400.0])]);
        let plough =
            scene.build(Obstacle::segment([0.0, -20.0], [0.0, 260.0]).with_velocity([speed, 0.0]));
        for place in 0..60 {
            let position = Vec2::new(
                20.0 + 20.0 * (place % 12) as f32,
                150.0 + 20.0 * (place / 12) as f32,
            );
            scene.add(
                elastic(position + random.point(3.0), 6.0)
                    .with_restitution(0.3)
                    .with_friction(0.2),
            );
        }
        scene.record(220.0 / speed, |scene| {
            let blade = scene.obstacle(plough).unwrap().position().x;
            at_most(
                greatest(scene.all().iter().map(|ball| blade - ball.position().x)),
                -3.0,
            );
        });
    });
}
