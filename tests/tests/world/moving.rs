//! Obstacles that move and turn: paddles, lifts, flippers, drums and presses.

use std::f32::consts::PI;

use carom::{Ball, Link, Obstacle, Vec2};

use crate::check::{at_least, at_most, greatest, near, near_point, seeds};
use crate::draw::{Draw, Frame, ring};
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
fn a_ball_on_a_smooth_turning_rod_slides_out_as_a_cosh() {
    seeds(20, |random| {
        let (frame, spin) = (Frame::any(random), random.uniform(1.0, 3.0));
        let mut scene = frame.scene(random, 0.0);
        frame.floor(&mut scene, random, 300.0, |rod| rod.with_spin(-spin));
        // It starts at rest on the rod.
        let ball = frame
            .ball(random, [20.0, -3.0], 3.0, [-3.0 * spin, -20.0 * spin])
            .with_restitution(0.0);
        let end = scene.launch(ball, 1.0);
        let local = Frame {
            angle: frame.angle - spin,
            ..frame
        }
        .position(end);
        near(local.x / (20.0 * spin.cosh()), 1.0, 0.1);
        near(local.y, -3.0, 0.3 * 3.0);
    });
}

#[test]
fn a_drum_keeps_its_balls_and_gives_them_no_wild_speed() {
    seeds(16, |random| {
        let (corners, spin) = (
            random.pick(&[3, 4, 6, 24]),
            random.sign() * random.scale(0.5, 10.0),
        );
        let mut scene = Scene::open()
            .with_rate(random.step_rate())
            .with_gravity([0.0, 400.0]);
        let drum = scene.build(
            Obstacle::closed_chain(&ring(corners, 100.0))
                .with_pivot(Vec2::ZERO)
                .with_spin(spin),
        );
        for place in 0..36 {
            let position = Vec2::new((place % 6) as f32 - 2.5, (place / 6) as f32 - 2.5) * 11.0;
            scene.add(
                Ball::new(position, random.uniform(3.0, 5.0))
                    .with_restitution(0.3)
                    .with_friction(0.4),
            );
        }
        scene.record(5.0, |scene| {
            let outline: Vec<_> = scene.obstacle_points(drum).unwrap().collect();
            for ball in scene.all() {
                at_least(crate::geometry::depth_in(&outline, ball.position()), 0.0);
            }
            at_most(scene.top_speed(), 400.0 + 2.0 * spin.abs() * 100.0);
        });
    });
}

#[test]
fn a_crushed_ball_stays_on_its_side_of_a_still_wall_and_is_not_shot_out() {
    seeds(150, |random| {
        let (frame, radius, speed) = (
            Frame::any(random),
            random.scale(2.0, 20.0),
            random.scale(20.0, 1000.0),
        );
        let gravity = random.pick(&[0.0, 500.0]);
        let mut scene = frame.scene(random, gravity);
        frame.floor(&mut scene, random, 2000.0, |floor| floor);
        let press = Frame {
            origin: frame.point([0.0, -2.0 * radius - 10.0]),
            angle: frame.angle + PI,
        };
        press.floor(&mut scene, random, 60.0, |press| {
            press.with_velocity(frame.vector([0.0, speed]))
        });
        let ball = frame
            .ball(random, [3.0, -radius], radius, [0.0; 2])
            .with_friction(random.pick(&[0.0, 0.3]));
        let id = scene.add(ball.with_restitution(random.pick(&[0.0, 0.5, 1.0])));
        for ball in scene.track(id, (10.0 + 2.0 * radius) / speed + 0.3) {
            at_most(frame.position(ball).y, -0.7 * radius);
            at_most(ball.velocity().length(), 2.0 * speed + gravity / 10.0 + 1.0);
        }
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
                0.0,
            );
        });
    });
}

#[test]
fn a_paddle_from_any_side_crushes_no_ball_through_an_edge() {
    seeds(60, |random| {
        let (radius, speed, count) = (
            random.scale(3.0, 12.0),
            random.scale(30.0, 2000.0),
            1 + random.below(4),
        );
        let frame = Frame {
            origin: Vec2::new(150.0, 150.0),
            angle: random.below(4) as f32 * PI / 2.0,
        };
        let mut scene = frame
            .scene(random, 0.0)
            .with_bounds([300.0, 300.0], carom::Edges::Bounce);
        frame.floor(&mut scene, random, 60.0, |paddle| {
            paddle.with_velocity(frame.vector([0.0, -speed]))
        });
        for place in 0..count {
            scene.add(dead(
                frame.point([0.0, -130.0 + 2.5 * radius * place as f32]),
                radius,
            ));
        }
        scene.record(200.0 / speed, |scene| {
            at_most(
                greatest(scene.all().iter().map(|&ball| -frame.position(ball).y)),
                150.5 - radius,
            );
            // A row may buckle, and squeeze a ball out faster.
            if count == 1 {
                at_most(scene.top_speed(), 2.0 * speed);
            }
        });
    });
}

#[test]
fn a_lift_with_a_ball_on_it_changes_nothing_elsewhere() {
    let play = |has_lift: bool| {
        let mut scene = Scene::open().with_gravity([0.0, 360.0]);
        let belt = Obstacle::segment([0.0, 900.0], [900.0, 900.0]).with_surface_speed(300.0);
        scene.build(belt.with_friction(10.0));
        let places = [[100.0, 0.0], [200.0, 0.0], [500.0, 300.0], [450.0, 890.0]];
        let balls = places.map(|place| scene.add(dead(place, 10.0)));
        scene.tie(Link::rod(balls[0], [0.0, 0.0], 100.0));
        scene.tie(Link::rod(balls[1], balls[0], 100.0));
        scene.tie(Link::spring(balls[2], [500.0, 400.0], 10.0, 2.0, 0.0));
        if has_lift {
            let lift = Obstacle::segment([-900.0, 0.0], [-800.0, 0.0]);
            scene.build(lift.with_velocity([0.0, -5.0]));
            scene.add(dead([-850.0, -10.0], 10.0));
        }
        scene
            .record(1.0, |scene| balls.map(|ball| scene.position(ball)))
            .concat()
    };
    for (with, without) in play(true).into_iter().zip(play(false)) {
        near_point(with, without, 0.01);
    }
}

#[test]
fn a_spring_on_a_lift_swings_in_full() {
    for rise in [1.0, 20.0, 100.0] {
        let mut scene = Scene::open().with_gravity([0.0, 500.0]);
        let lift = Obstacle::segment([-450.0, 0.0], [450.0, 0.0]);
        scene.build(lift.with_velocity([0.0, -rise]));
        let [a, b] =
            [-40.0, 40.0].map(|x| scene.add(dead([x, -8.0], 8.0).with_velocity([0.0, -rise])));
        scene.tie(Link::spring(a, b, 60.0, 2.0, 0.0));
        scene.run_for(1.5);
        let lengths = scene.record(0.5, |scene| scene.position(a).distance(scene.position(b)));
        near(greatest(lengths), 80.0, 0.5);
    }
}

#[test]
fn a_light_ball_bears_a_heavy_one_on_a_fast_lift() {
    for (mass, rise) in [(25.0, 40.0), (25.0, 100.0), (100.0, 40.0), (100.0, -60.0)] {
        let mut scene = Scene::open().with_gravity([0.0, 500.0]);
        let lift = Obstacle::segment([-50.0, 0.0], [50.0, 0.0]);
        scene.build(lift.with_velocity([0.0, -rise]));
        let [_, heavy] = [(-4.0, 4.0, 1.0), (-28.0, 20.0, mass)].map(|(y, radius, mass)| {
            scene.add(
                Ball::new([0.0, y], radius)
                    .with_mass(mass)
                    .with_velocity([0.0, -rise]),
            )
        });
        scene.run_for(3.0);
        for ball in scene.track(heavy, 2.0) {
            near_point(ball.velocity(), [0.0, -rise], 0.5);
        }
    }
}

#[test]
fn a_paddle_pushes_a_row_of_dead_balls_along_whatever_settings_a_far_ball_has() {
    let far = dead([900.0, 0.0], 8.0).with_velocity([1.0, 0.0]);
    for far in [far, far.with_speed_limit(500.0), far.with_drag(0.01)] {
        let mut scene = Scene::open().with_balls([far]);
        scene.build(Obstacle::rect([-20.0, 0.0], [8.0, 200.0]).with_velocity([60.0, 0.0]));
        let row: Vec<_> = (0..10)
            .map(|place| scene.add(dead([16.0 * place as f32, 0.0], 8.0)))
            .collect();
        scene.run_for(1.5);
        near_point(scene.velocity(row[9]), [60.0, 0.0], 0.5);
    }
}

#[test]
fn a_flipper_flings_a_dead_ball_as_a_turning_rod_does_a_bead() {
    seeds(20, |random| {
        let (spin, arm) = (random.uniform(6.0, 15.0), random.uniform(12.0, 25.0));
        let mut scene = Scene::open();
        let flipper = Obstacle::capsule([0.0, 0.0], [80.0, 0.0], 4.0).with_pivot([0.0, 0.0]);
        scene.build(flipper.with_spin(-spin));
        let end = scene.launch(dead([arm, -9.0], 5.0), 4.0 / 60.0);
        // Its distance s along the flipper obeys s″ = ω²·s, and its centre is 9 off that line.
        let turn = spin * 4.0 / 60.0;
        let along = arm * turn.sinh() + 9.0 * turn.cosh() - 9.0;
        let across = arm * turn.cosh() + 9.0 * turn.sinh();
        let right = Vec2::new(along, -across).rotate(-turn) * spin;
        near_point(end.velocity(), right, 0.03 * right.length());
    });
}
