//! What holds in any crowd: momentum is kept, energy never rises, and no pair is missed.

use carom::random::Random;
use carom::{Ball, Edges, Link, Obstacle, Vec2};

use crate::check::{at_most, greatest, near_point, seeds};
use crate::draw::{Draw, crowd};
use crate::scene::Scene;

fn mass(scene: &Scene) -> f32 {
    scene.all().iter().map(Ball::mass).sum()
}

#[test]
fn momentum_is_kept_where_nothing_outside_acts() {
    seeds(40, |random| {
        let speed = random.scale(20.0, 20_000.0);
        let edges = random.pick(&[Edges::Open, Edges::Wrap]);
        let mut scene = Scene::open()
            .with_bounds([320.0; 2], edges)
            .with_rate(random.step_rate())
            .with_balls(crowd(random, speed));
        let ids: Vec<_> = scene.balls().map(|(id, _)| id).collect();
        for pair in ids.chunks(2).take(if edges == Edges::Open {
            random.below(20) as usize
        } else {
            0
        }) {
            let (a, b) = (pair[0], pair[1]);
            scene.tie(random.pick(&[
                Link::rod(a, b, 40.0),
                Link::rope(a, b, 60.0),
                Link::spring(a, b, 40.0, 2.0, 0.3),
            ]));
        }
        let drift = |scene: &mut Scene| {
            scene
                .all()
                .iter()
                .fold(Vec2::ZERO, |sum, ball| sum + ball.velocity() * ball.mass())
                / mass(scene)
        };
        let drifts = scene.record(3.0, drift);
        drifts
            .iter()
            .for_each(|&drift| near_point(drift, drifts[0], 1e-3 * speed));
    });
}

/// The energy of a crowd between walls and pegs over five seconds, as a multiple of what may pass
/// unseen: a thousandth of its energy of motion, and a lift by `pixels`.
fn energies(random: &mut Random, pixels: f32) -> Vec<f32> {
    let (speed, gravity) = (
        random.scale(20.0, 2000.0),
        random.direction() * random.pick(&[0.0, 100.0, 1000.0]),
    );
    let scene = Scene::open()
        .with_bounds([320.0; 2], Edges::Bounce)
        .with_rate(random.step_rate());
    let mut scene = scene.with_gravity(gravity).with_balls(crowd(random, speed));
    for _ in 0..random.below(10) {
        scene.build(Obstacle::circle(
            [0; 2].map(|_| 40.0 * random.below(9) as f32),
            5.0,
        ));
    }
    let unit = mass(&scene) * (1e-3 * speed * speed / 3.0 + pixels * gravity.length());
    scene.record(5.0, |scene| scene.energy() / unit)
}

#[test]
fn a_crowd_never_has_more_energy_than_it_began_with() {
    seeds(30, |random| {
        let energies = energies(random, 0.5);
        at_most(
            greatest(energies.iter().map(|energy| energy - energies[0])),
            1.0,
        );
    });
}

#[test]
fn a_crowd_never_wins_back_energy_that_it_has_lost() {
    seeds(30, |random| {
        let mut lowest = f32::MAX;
        // Eight layers that each undo half a pixel of overlap rise by two pixels on average.
        for energy in energies(random, 2.0) {
            lowest = lowest.min(energy);
            at_most(energy - lowest, 1.0);
        }
    });
}

#[test]
fn no_pair_is_missed_among_balls_of_very_different_sizes_in_or_out_of_the_world() {
    seeds(30, |random| {
        let (centre, reach) = (
            random.point(5000.0) * random.pick(&[0.0, 1.0]),
            random.scale(150.0, 1000.0),
        );
        let mut scene = Scene::open().with_rate(random.step_rate());
        if random.chance(0.7) {
            scene
                .set_bounds(
                    [random.scale(1.0, 5000.0), random.scale(1.0, 5000.0)],
                    Edges::Open,
                )
                .unwrap();
        }
        for _ in 0..200 {
            let (offset, radius) = (
                random.point(reach),
                random.scale(1.0, 6.0) * if random.chance(0.03) { 30.0 } else { 1.0 },
            );
            if scene
                .all()
                .iter()
                .all(|ball| ball.position().distance(centre + offset) > ball.radius() + radius)
            {
                // Inward, so that they meet.
                scene.add(
                    crate::scene::elastic(centre + offset, radius)
                        .with_velocity(random.point(60.0) - offset * 0.5),
                );
            }
        }
        at_most(
            greatest(scene.record(2.0, |scene| scene.deepest_overlap())),
            0.25,
        );
    });
}
