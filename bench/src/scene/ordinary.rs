//! Scenes like those that users make: lively balls of mixed sizes, in no order, under a gravity
//! that never holds still. Each takes its number of balls.

use super::random::Random;
use super::{Ball, Pair, Scene, narrow, turning_gravity};
use std::f64::consts::{PI, TAU};

/// Chosen before anything was measured. Another would mean running the peers again.
const SEED: u64 = 1;
/// carom's defaults, written out so that the peers' recorded figures outlast a change to them.
const RESTITUTION: f32 = 0.8;
const FRICTION: f32 = 0.1;
const GRAVITY: f64 = 500.0;
/// The radius of a round panel, less a pixel.
const RIM: f64 = 119.0;

/// Gravity turns, as in a toy that is turned in the hand.
pub fn marbles(count: usize) -> Scene {
    mixed_balls(count, |_| turning_gravity(GRAVITY, 330, 480))
}

/// Gravity trembles, as an accelerometer's reading does on a desk.
pub fn desk(count: usize) -> Scene {
    mixed_balls(count, |random| {
        let reading = |_| narrow([0.0, GRAVITY].map(|part| part + random.between(-3.0, 3.0)));
        (0..720).map(reading).collect()
    })
}

/// The box is shaken from side to side, three times a second.
pub fn shake(count: usize) -> Scene {
    mixed_balls(count, |_| {
        let swing = turning_gravity(1000.0, 20, 480);
        swing.iter().map(|&[x, _]| [x, GRAVITY as f32]).collect()
    })
}

/// The balls of [`round`], in a hollow circle.
pub fn hollow(count: usize) -> Scene {
    Scene {
        chain: Vec::new(),
        rim: RIM as f32,
        ..round(count)
    }
}

/// Equal balls tumble in a chain that follows the rim of a round panel.
pub fn round(count: usize) -> Scene {
    const CENTRE: f64 = 120.0;
    const POINTS: u32 = 48;
    let point = |index: u32| {
        let (sin, cos) = (TAU * f64::from(index) / f64::from(POINTS)).sin_cos();
        narrow([cos, sin].map(|part| CENTRE + RIM * part))
    };
    let ball = |index: usize| {
        let place = [index % 20, index / 20];
        ball_at_rest(place.map(|place| CENTRE + 8.0 * (place as f64 - 9.5)), 3.5)
    };
    Scene {
        size: narrow([2.0 * CENTRE; 2]),
        sleeps: true,
        restitution: 0.3,
        friction: FRICTION,
        chain: (0..POINTS).map(point).collect(),
        balls: (0..count).map(ball).collect(),
        gravity: turning_gravity(400.0, 400, 480),
        ..Scene::default()
    }
}

/// The balls are drawn first, so they are the same under every `gravity`.
fn mixed_balls(count: usize, gravity: impl FnOnce(&mut Random) -> Vec<Pair>) -> Scene {
    let mut random = Random::new(SEED);
    let ball = |index: usize| {
        let position = [index % 26, index / 26].map(|place| 10.0 + 8.8 * place as f64);
        ball_at_rest(position, random.between(2.2, 4.2))
    };
    let mut balls: Vec<Ball> = (0..count).map(ball).collect();
    random.shuffle(&mut balls);
    Scene {
        size: [240.0, 280.0],
        sleeps: true,
        restitution: RESTITUTION,
        friction: FRICTION,
        balls,
        gravity: gravity(&mut random),
        ..Scene::default()
    }
}

/// Its mass is its area, as by carom's default.
pub fn ball_at_rest(position: [f64; 2], radius: f64) -> Ball {
    Ball {
        position: narrow(position),
        velocity: [0.0; 2],
        radius: radius as f32,
        mass: (PI * radius * radius) as f32,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quality::{deepest_overlap, starting_motions};

    /// Whether `values` stay from `low` to `high`, and come within a twentieth of each end.
    fn fills(values: impl Iterator<Item = f32> + Clone, low: f32, high: f32) -> bool {
        let margin = (high - low) / 20.0;
        (low..low + margin).contains(&values.clone().fold(f32::MAX, f32::min))
            && (high - margin..=high).contains(&values.fold(f32::MIN, f32::max))
    }

    #[test]
    fn balls_start_inside_their_world_and_apart() {
        for scene in [marbles(700), round(400), hollow(400)] {
            assert_eq!(deepest_overlap(&scene, &starting_motions(&scene)), 0.0);
        }
    }

    #[test]
    fn radii_fill_their_range() {
        let balls = marbles(700).balls;
        assert!(fills(balls.iter().map(|ball| ball.radius), 2.2, 4.2));
    }

    #[test]
    fn a_ball_is_seldom_added_just_after_one_in_its_row() {
        let balls = marbles(700).balls;
        let in_one_row = |pair: &&[Ball]| pair[0].position[1] == pair[1].position[1];
        // Chance gives 25 such pairs, give or take 5. Tidy order gives 673.
        assert!(balls.windows(2).filter(in_one_row).count() < 50);
    }

    #[test]
    fn the_desk_trembles_by_three_on_each_axis() {
        let gravity = desk(700).gravity;
        assert!(fills(gravity.iter().map(|pair| pair[0]), -3.0, 3.0));
        assert!(fills(gravity.iter().map(|pair| pair[1]), 497.0, 503.0));
    }

    #[test]
    fn a_shake_goes_right_and_left_in_twenty_steps() {
        let gravity = shake(1).gravity;
        assert_eq!(
            [gravity[5], gravity[15], gravity[20]],
            [[1000.0, 500.0], [-1000.0, 500.0], [0.0, 500.0]]
        );
    }
}
