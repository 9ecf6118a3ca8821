//! What holds in any crowd, as in `world/laws.rs` and with its tolerances, over this world's ranges.

use carom::random::Random;
use carom::{Ball, Edges, Obstacle, Vec2};

use crate::check::{at_most, greatest, near_point, seeds};
use crate::draw::{Draw, crowd};
use crate::scene::elastic;
use crate::tank::{RATES, Tank};

fn mass(tank: &Tank) -> f32 {
    tank.all().iter().map(Ball::mass).sum()
}

#[test]
fn momentum_is_kept_where_nothing_outside_acts() {
    seeds(40, |random| {
        // Any faster, and a heavy ball can drive a light one past the top speed.
        let speed = random.scale(20.0, 150.0);
        let edges = random.pick(&[Edges::Open, Edges::Wrap]);
        let mut tank = Tank::of([320.0; 2], edges, Vec2::ZERO)
            .with_rate(random.pick(&RATES))
            .with_balls(crowd(random, speed));
        let drifts = tank.record(3.0, |tank| {
            let momenta = tank.balls().map(|(_, ball)| ball.velocity() * ball.mass());
            momenta.fold(Vec2::ZERO, |sum, each| sum + each) / mass(tank)
        });
        for &drift in &drifts {
            near_point(drift, drifts[0], 1e-3 * speed);
        }
    });
}

/// The energy of a crowd between walls and pegs over five seconds, as a multiple of what may pass
/// unseen: a thousandth of its energy of motion, and a lift by `pixels`.
fn energies(random: &mut Random, pixels: f32) -> Vec<f32> {
    let speed = random.scale(20.0, 700.0);
    let gravity = random.direction() * random.pick(&[0.0, 100.0, 1000.0]);
    let mut tank = Tank::of([320.0; 2], Edges::Bounce, gravity)
        .with_rate(random.pick(&RATES))
        .with_balls(crowd(random, speed));
    for _ in 0..random.below(10) {
        let centre = [0; 2].map(|_| 40.0 * random.below(9) as f32);
        tank = tank.with_obstacle(Obstacle::circle(centre, 5.0));
    }
    let unit = mass(&tank) * (1e-3 * speed * speed / 3.0 + pixels * gravity.length());
    tank.record(5.0, |tank| tank.measured().energy() / unit)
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
        for energy in energies(random, 2.0) {
            lowest = lowest.min(energy);
            at_most(energy - lowest, 1.0);
        }
    });
}

#[test]
fn no_pair_is_missed_among_balls_of_very_different_sizes_in_or_out_of_the_world() {
    seeds(30, |random| {
        let centre = random.point(1500.0) * random.pick(&[0.0, 1.0]);
        let reach = random.scale(150.0, 1000.0);
        let mut tank = Tank::open().with_rate(random.pick(&RATES));
        if random.chance(0.7) {
            let size = [0; 2].map(|_| random.scale(1.0, 2048.0));
            tank.set_bounds(size, Edges::Open).unwrap();
        }
        for _ in 0..200 {
            let (offset, is_giant) = (random.point(reach), random.chance(0.03));
            let radius = if is_giant {
                32.0
            } else {
                random.scale(1.0, 6.0)
            };
            let is_clear =
                |ball: &Ball| ball.position().distance(centre + offset) > ball.radius() + radius;
            if tank.all().iter().all(is_clear) {
                // Inward, so that they meet.
                let velocity = random.point(60.0) - offset * 0.5;
                tank.add(elastic(centre + offset, radius).with_velocity(velocity));
            }
        }
        let overlaps = tank.record(2.0, |tank| tank.measured().deepest_overlap());
        at_most(greatest(overlaps), 0.25);
    });
}
