use std::f32::consts::{PI, TAU};

use carom::Vec2;
use carom::random::{Noise, Random};

use crate::assert_close;

const DRAWS: usize = 100_000;

fn draws(mut draw: impl FnMut(&mut Random) -> f32) -> Vec<f32> {
    let mut random = Random::new(1);
    (0..DRAWS).map(|_| draw(&mut random)).collect()
}

fn share(values: &[f32], from: f32, to: f32) -> f32 {
    values
        .iter()
        .filter(|value| (from..to).contains(value))
        .count() as f32
        / DRAWS as f32
}

/// The tolerance is five standard errors of a tenth's share.
#[track_caller]
fn assert_even(values: &[f32], low: f32, span: f32) {
    for tenth in 0..10 {
        let from = low + 0.1 * span * tenth as f32;
        assert_close(share(values, from, from + 0.1 * span), 0.1, 0.005);
    }
}

#[test]
fn a_seed_decides_the_stream() {
    let [first, again, other] = [0, 0, 1].map(|seed| {
        let mut random = Random::new(seed);
        [(); 8].map(|()| random.bits())
    });
    assert_eq!(first, again);
    assert_ne!(first, other);
    assert_ne!(first, [0; 8]);
}

/// A new version of the generator's crate must not change what a seed gives.
#[test]
fn the_stream_is_xoshiro128_plus_plus_seeded_by_splitmix64() {
    // SplitMix64's first two outputs for the seed 0, as four words with the low half first.
    let state: [u32; 4] = [0x7b1d_cdaf, 0xe220_a839, 0xa1b9_65f4, 0x6e78_9e6a];
    let first = state[0]
        .wrapping_add(state[3])
        .rotate_left(7)
        .wrapping_add(state[0]);
    assert_eq!(Random::new(0).bits(), first);
}

#[test]
fn uniform_numbers_are_even_and_never_reach_the_top() {
    let values = draws(|random| random.uniform(-60.0, 60.0));
    assert_eq!(share(&values, -60.0, 60.0), 1.0);
    assert_even(&values, -60.0, 120.0);
    let next = 1f32.next_up();
    assert_eq!(
        share(&draws(|random| random.uniform(1.0, next)), 1.0, next),
        1.0
    );
}

#[test]
fn whole_numbers_and_chances_are_fair() {
    assert_even(&draws(|random| random.below(10) as f32), -0.5, 10.0);
    assert_eq!(Random::new(1).below(0), 0);
    for (probability, tolerance) in [(0.0, 0.0), (0.3, 0.007), (1.0, 0.0)] {
        let wins = draws(|random| random.chance(probability).into());
        assert_close(share(&wins, 0.5, 1.5), probability, tolerance);
    }
}

#[test]
fn normal_numbers_follow_the_bell_curve() {
    let values = draws(|random| random.normal(100.0, 10.0));
    assert_close(share(&values, f32::MIN, 100.0), 0.5, 0.007);
    for (reach, expected, tolerance) in [
        (10.0, 0.6827, 0.007),
        (20.0, 0.9545, 0.003),
        (30.0, 0.9973, 0.001),
        (58.0, 1.0, 0.0),
    ] {
        assert_close(
            share(&values, 100.0 - reach, 100.0 + reach),
            expected,
            tolerance,
        );
    }
}

#[test]
fn directions_have_length_one_and_favour_no_angle() {
    let angles = draws(|random| {
        let direction = random.direction();
        assert_close(direction.length(), 1.0, 1e-6);
        direction.angle()
    });
    assert_even(&angles, -PI, TAU);
}

#[test]
fn noise_is_smooth_within_one_of_zero_and_follows_its_seed() {
    let (noise, other) = (Noise::new(7), Noise::new(8));
    let mut difference = 0.0;
    let heights = draws(|random| {
        let (point, time) = (
            random.direction() * random.uniform(0.0, 2000.0),
            random.uniform(0.0, 60.0),
        );
        let height = noise.at(point, time);
        assert_close(
            noise.at(point + Vec2::new(1.0, 0.0), time + 0.01),
            height,
            0.04,
        );
        difference += (other.at(point, time) - height).abs() / DRAWS as f32;
        height
    });
    assert_eq!(share(&heights, -1.0, 1.0), 1.0);
    assert!(share(&heights, -1.0, -0.3) > 0.05 && share(&heights, 0.3, 1.0) > 0.05);
    assert!(difference > 0.2, "{difference}");
}
