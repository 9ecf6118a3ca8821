//! One ball that meets nothing: gravity, drag, forces and its own settings.

use std::f32::consts::PI;

use carom::{Ball, Obstacle, Vec2};

use crate::check::{at_most, near, near_point, seeds};
use crate::draw::{Draw, Frame};
use crate::scene::{Scene, elastic};

#[test]
fn flight_is_a_parabola_under_any_gravity_and_scale() {
    seeds(60, |random| {
        let (gravity, start, velocity) = (
            random.point(2000.0),
            random.point(300.0),
            random.point(900.0),
        );
        let scale = random.pick(&[1.0, 1.0, 0.0, -0.5, 2.25]);
        let rate = random.pick(&[1.0, 7.0, 33.0, 60.0, 500.0]);
        let ball = elastic(start, random.scale(0.05, 500.0))
            .with_velocity(velocity)
            .with_gravity_scale(scale);
        let end = Scene::open()
            .with_rate(rate)
            .with_gravity(gravity)
            .launch(ball, 1.0);
        near_point(
            end.position(),
            start + velocity + gravity * (scale / 2.0),
            0.1,
        );
        near_point(end.velocity(), velocity + gravity * scale, 0.1);
    });
}

#[test]
fn drag_of_the_world_and_of_the_ball_add_up_and_are_exact() {
    seeds(60, |random| {
        let (gravity, velocity) = (random.point(600.0), random.point(900.0));
        let (shared, own) = (
            random.scale(0.1, 60.0),
            random.pick(&[0.0, 0.25, 3.0, 40.0]),
        );
        let mut scene = Scene::open()
            .with_rate(random.pick(&[1.0, 10.0, 60.0, 240.0]))
            .with_gravity(gravity);
        scene.set_drag(shared).unwrap();
        let end = scene.launch(
            elastic(Vec2::ZERO, 4.0)
                .with_velocity(velocity)
                .with_spin(20.0)
                .with_drag(own),
            1.0,
        );
        let drag = shared + own;
        let (terminal, kept) = (gravity / drag, (-drag).exp());
        near_point(
            end.velocity(),
            terminal + (velocity - terminal) * kept,
            0.05,
        );
        near_point(
            end.position(),
            terminal + (velocity - terminal) * ((1.0 - kept) / drag),
            0.05,
        );
        near(end.spin(), 20.0 * kept, 0.01);
    });
}

#[test]
fn spin_turns_a_ball_and_its_angle_wraps() {
    seeds(40, |random| {
        let (angle, spin) = (
            random.uniform(-20.0, 20.0),
            random.sign() * random.scale(0.01, 300.0),
        );
        let ball = elastic(Vec2::ZERO, 4.0).with_angle(angle).with_spin(spin);
        let end = Scene::open()
            .with_rate(random.step_rate())
            .launch(ball, 3.0);
        at_most(end.angle().abs(), PI);
        near_point(
            Vec2::from_angle(end.angle(), 1.0),
            Vec2::from_angle(angle + 3.0 * spin, 1.0),
            0.002,
        );
    });
}

#[test]
fn an_impulse_acts_at_once_and_forces_add_up_for_one_step() {
    seeds(30, |random| {
        let (mass, rate) = (random.scale(0.01, 1e4), random.step_rate());
        let [kick, first, second] = [100.0, 900.0, 900.0].map(|reach| random.point(reach));
        let mut scene = Scene::open().with_rate(rate);
        let id = scene.add(elastic(Vec2::ZERO, 4.0).with_mass(mass));
        scene.apply_force(id, first * mass).unwrap();
        scene.apply_impulse(id, kick * mass).unwrap();
        scene.apply_force(id, second * mass).unwrap();
        near_point(scene.velocity(id), kick, 1e-3);
        scene.run(3);
        let gain = (first + second) / rate;
        near_point(scene.velocity(id), kick + gain, 1e-3);
        near_point(scene.position(id), (kick * 3.0 + gain * 2.5) / rate, 1e-3);
    });
}

#[test]
fn a_field_ignores_mass_and_where_it_is_nan_does_nothing() {
    let balls = [(0.0, 1.0), (100.0, 1.0), (-100.0, 500.0)];
    let mut scene =
        Scene::open().with_balls(balls.map(|(x, mass)| elastic([x, 0.0], 4.0).with_mass(mass)));
    scene.apply_field(|position| position * (-600.0 / position.length()));
    scene.run(2);
    for (ball, speed) in scene.all().into_iter().zip([0.0, -10.0, 10.0]) {
        near_point(ball.velocity(), [speed, 0.0], 1e-3);
    }
}

#[test]
fn a_steady_force_moves_a_resting_ball_as_its_mass_allows() {
    seeds(30, |random| {
        let (frame, push) = (Frame::any(random), random.uniform(5.0, 200.0));
        let mut scene = frame.scene(random, 500.0);
        frame.floor(&mut scene, random, 300.0, |floor| floor);
        let ball = frame
            .ball(random, [0.0, -6.0], 6.0, [0.0; 2])
            .with_restitution(0.5);
        let id = scene.add(ball);
        let path = scene.record(1.0, |scene| {
            scene
                .apply_force(id, frame.vector([push * ball.mass(), 0.0]))
                .unwrap();
            frame.position(scene.get(id))
        });
        near_point(*path.last().unwrap(), [push / 2.0, -6.0], 0.2 + 0.01 * push);
    });
}

#[test]
fn no_step_ends_over_the_speed_limit() {
    seeds(30, |random| {
        let limit = random.uniform(20.0, 400.0).round();
        let (rate, down) = (random.step_rate(), random.direction());
        let mut scene = Scene::walled().with_rate(rate).with_gravity(down * 900.0);
        scene.build(Obstacle::circle([160.0, 120.0], 30.0).with_restitution(3.0));
        scene.add(
            elastic([260.0, 60.0], 20.0)
                .with_mass(50.0)
                .with_velocity(random.point(900.0)),
        );
        let id = scene.add(
            elastic([60.0, 60.0], 8.0)
                .with_speed_limit(limit)
                .with_velocity(down * 2000.0),
        );
        let path = scene.track(id, 3.0);
        near(path[1].velocity().length(), limit, 0.01);
        path[1..]
            .iter()
            .for_each(|ball| at_most(ball.velocity().length(), limit + 0.01));
    });
}

#[test]
fn rolling_resistance_stops_a_ball_on_a_table() {
    seeds(30, |random| {
        let (velocity, braking) = (
            random.direction() * random.uniform(20.0, 300.0),
            random.uniform(50.0, 400.0).round(),
        );
        let ball = Ball::new(Vec2::ZERO, 6.0)
            .with_velocity(velocity)
            .with_rolling_resistance(braking);
        let seconds = velocity.length() / braking;
        let end = Scene::open()
            .with_rate(random.step_rate())
            .launch(ball, seconds + 1.0);
        near_point(end.position(), velocity * (seconds / 2.0), 0.1);
        assert!(end.is_asleep());
    });
}

#[test]
fn rolling_resistance_acts_on_the_ground_and_not_in_the_air() {
    seeds(30, |random| {
        let (frame, radius) = (Frame::any(random), random.scale(2.0, 20.0));
        let (speed, braking) = (
            random.uniform(50.0, 150.0),
            random.uniform(30.0, 100.0).round(),
        );
        let mut scene = frame.scene(random, 500.0);
        frame.floor(&mut scene, random, 500.0, |floor| {
            floor.with_friction(0.8).with_restitution(0.3)
        });
        let [rolling, flying] = [-radius, -2000.0].map(|y| {
            let ball = frame.ball(random, [0.0, y], radius, [speed, 0.0]);
            scene.add(
                ball.with_spin(speed / radius)
                    .with_rolling_resistance(braking),
            )
        });
        scene.run_for(1.0);
        near(frame.velocity(scene.get(flying)).x, speed, 0.01);
        scene.remove_ball(flying).unwrap();
        scene.run_for(speed / braking);
        let distance = speed * speed / (2.0 * braking);
        near(
            frame.position(scene.get(rolling)).x,
            distance,
            0.03 * distance + speed / scene.step_rate(),
        );
        assert!(scene.get(rolling).is_asleep());
    });
}

#[test]
fn rolling_resistance_holds_a_ball_on_a_gentler_slope_and_slows_it_on_a_steeper() {
    seeds(30, |random| {
        let (frame, radius) = (Frame::any(random), random.scale(2.0, 20.0));
        let (downhill, share) = (random.uniform(60.0, 240.0), random.pick(&[0.5, 1.2, 10.0]));
        let mut scene = frame.scene(random, 0.0);
        scene.set_gravity(frame.vector([downhill, 500.0])).unwrap();
        scene.set_sleep(false);
        frame.floor(&mut scene, random, 500.0, |floor| floor.with_friction(1.0));
        // A disc rolls down with two thirds of the acceleration of a block.
        let pull = downhill * 2.0 / 3.0;
        let ball = frame.ball(random, [0.0, -radius], radius, [0.0, 0.0]);
        let id = scene.add(ball.with_rolling_resistance(share * pull));
        scene.run_for(1.0);
        let start = frame.velocity(scene.get(id)).x;
        scene.run_for(1.0);
        let end = frame.velocity(scene.get(id)).x;
        if share > 1.0 {
            near(end, 0.0, 0.01);
        } else {
            near(end - start, (1.0 - share) * pull, 0.03 * pull);
        }
    });
}
