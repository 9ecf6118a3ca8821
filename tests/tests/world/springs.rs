//! Springs between balls.

use std::f32::consts::{PI, TAU};

use carom::{Edges, Link, Obstacle, Thing, Vec2};

use crate::check::{at_most, each, greatest, near, near_point, seeds};
use crate::draw::{Draw, Frame, RATES};
use crate::plan::spring_energy;
use crate::scene::{Scene, dead, elastic, period};

#[test]
fn a_spring_keeps_its_frequency_and_its_swing_whatever_the_masses() {
    seeds(40, |random| {
        let (frame, hertz, stretch) = (
            Frame::any(random),
            random.scale(0.3, 3.5),
            random.uniform(-30.0, 30.0),
        );
        let mut scene = frame.scene(random, 0.0);
        let [ball, other] =
            [100.0 + stretch, 0.0].map(|x| scene.add(frame.ball(random, [x, 0.0], 4.0, [0.0; 2])));
        let end = random.pick(&[Thing::from(other), frame.origin.into()]);
        scene.tie(Link::spring(ball, end, 100.0, hertz, 0.0));
        let stretches = scene.record(20.0 / hertz, |scene| {
            scene.position(ball).distance(scene.position(other)) - 100.0
        });
        near(period(&stretches, scene.step_rate()) * hertz, 1.0, 0.01);
        // A step may miss the top of a swing, so that is worked out from the speed.
        let speed = (scene.velocity(ball) - scene.velocity(other)).length();
        let swing = stretches[stretches.len() - 1].hypot(speed / (TAU * hertz));
        near(swing / stretch.abs(), 1.0, 0.01);
    });
}

#[test]
fn a_damped_spring_overshoots_as_its_ratio_says_and_sags_under_gravity() {
    seeds(40, |random| {
        let (frame, hertz, ratio) = (
            Frame::any(random),
            random.uniform(0.7, 2.0),
            random.pick(&[0.2_f32, 0.5, 1.0]),
        );
        let mut scene = frame.scene(random, 500.0);
        let ball = scene.add(frame.ball(random, [0.0, 50.0], 4.0, [0.0; 2]));
        scene.tie(Link::spring(ball, frame.origin, 50.0, hertz, ratio));
        let sag = 500.0 / (TAU * hertz).powi(2);
        let drops = scene.record(10.0, |scene| frame.position(scene.get(ball)).y - 50.0);
        near(drops[drops.len() - 1], sag, 0.01 * sag + 0.25);
        near(
            greatest(drops) / sag,
            1.0 + (-PI * ratio / (1.0 - ratio * ratio).sqrt()).exp(),
            0.03,
        );
    });
}

#[test]
fn a_web_of_stiff_springs_does_not_blow_up() {
    each([5.0, 28.0, 1000.0], |hertz| {
        let mut scene = Scene::open();
        let balls: Vec<_> = crate::draw::ring(11, 40.0)
            .into_iter()
            .map(|place| scene.add(dead(place, 2.0)))
            .collect();
        for (index, &a) in balls.iter().enumerate() {
            for &b in &balls[..index] {
                let length = scene.position(a).distance(scene.position(b));
                scene.tie(Link::spring(a, b, length, hertz, 0.0));
            }
        }
        scene.set_velocity(balls[0], [50.0, 20.0]).unwrap();
        let energy = scene.energy();
        at_most(
            greatest(scene.record(5.0, |scene| scene.energy())),
            2.0 * energy,
        );
    });
}

#[test]
fn a_spring_pulls_a_tiny_ball_through_nothing_however_large_the_other_balls() {
    seeds(40, |random| {
        let mut scene = Scene::open().with_bounds([9000.0, 9000.0], Edges::Bounce);
        let (giant, gap) = (random.scale(20.0, 500.0), random.uniform(0.5, 3.0));
        let tiny = [0.0, 1.0, 2.0, 3.0].map(|row| {
            scene.add(dead([1000.0 + 2000.0 * row, 8000.0], giant));
            scene.add(dead([300.0, 300.0 + 10.0 * row], 1.0))
        });
        let face = 301.0 + gap;
        if random.pick(&[true, false]) {
            scene.build(Obstacle::segment([face, 0.0], [face, 600.0]));
        } else {
            let anvil = dead([face + 1.0, 330.0], 1.0).with_mass(1e6);
            scene.set_ball(tiny[2], anvil).unwrap();
        }
        scene.tie(Link::spring(tiny[3], [420.0, 330.0], 0.0, 3.0, 0.0));
        scene.step();
        at_most(scene.position(tiny[3]).x, face - 0.8);
    });
}

#[test]
fn a_spring_pulls_a_ball_no_further_than_its_speed_limit_allows() {
    let mut scene = Scene::open();
    let id = scene.add(dead([0.0, 0.0], 8.0).with_speed_limit(100.0));
    scene.tie(Link::spring(id, [300.0, 0.0], 0.0, 2.0, 0.0));
    scene.run_for(0.5);
    near_point(scene.position(id), [50.0, 0.0], 0.5);
}

#[test]
fn a_blow_pays_for_the_stretch_that_it_gives_a_spring() {
    each([0.7, 1.1, 4.0, 10.0], |hertz| {
        let mut scene = Scene::walled();
        let ball = scene.add(elastic([160.0, 190.0], 5.0));
        scene.tie(Link::spring(ball, [160.0, 250.0], 0.0, hertz, 0.0));
        let highest = scene
            .track(ball, 10.0)
            .into_iter()
            .map(|ball| -ball.position().y);
        at_most(greatest(highest), -190.0 + 0.25);
    });
}

/// Its energy at each step of the next `seconds`, as a share of what it has now.
fn energies(scene: &mut Scene, seconds: f32) -> Vec<f32> {
    let total = |scene: &Scene| scene.energy() + spring_energy(scene);
    let first = total(scene);
    scene.record(seconds, |scene| total(scene) / first)
}

#[test]
fn a_spring_of_any_frequency_has_the_same_energy_at_every_step() {
    each([1.0, 10.0, 19.0, 30.0], |hertz| {
        each(RATES, |rate| {
            let mut scene = Scene::open().with_rate(rate);
            let ball = scene.add(elastic([50.0, 0.0], 4.0).with_velocity([200.0, 0.0]));
            scene.tie(Link::spring(ball, Vec2::ZERO, 50.0, hertz, 0.0));
            for energy in energies(&mut scene, 2.0) {
                near(energy, 1.0, 0.01);
            }
        });
    });
}

#[test]
fn perfect_balls_on_a_spring_keep_their_energy_through_their_bounces() {
    seeds(40, |random| {
        let mut scene = Scene::walled().with_rate(random.step_rate());
        let [a, b] = [100.0, 130.0].map(|x| {
            let ball = elastic([x, 120.0], 6.0).with_velocity(random.point(300.0));
            scene.add(ball.with_mass(random.uniform(1.0, 4.0)))
        });
        scene.tie(Link::spring(a, b, 30.0, random.uniform(1.0, 4.0), 0.0));
        // No player sees half a percent more speed.
        for energy in energies(&mut scene, 10.0) {
            near(energy, 1.0, 0.01);
        }
    });
}
