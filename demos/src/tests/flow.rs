use carom::Vec2;
use carom::overlap::Rect;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::{A, B, Player, assert_at, assert_near};
use crate::palette::GUIDE;

fn extremes(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::MAX, f32::MIN], |[low, high], value| {
        [low.min(value), high.max(value)]
    })
}

/// Checks that the values stay within the range, and come near both its ends.
#[track_caller]
fn assert_fills(values: impl Iterator<Item = f32>, [low, high]: [f32; 2]) {
    let ([least, most], slack) = (extremes(values), 0.025 * (high - low));
    assert_near(least, low + slack, 1.2 * slack);
    assert_near(most, high - slack, 1.2 * slack);
}

/// For a colour whose strongest channel is blue.
fn hue(colour: Rgb888) -> f32 {
    let [red, green, blue] = [colour.r(), colour.g(), colour.b()].map(f32::from);
    240.0 + 60.0 * (red - green) / (blue - red.min(green))
}

/// The middle and the direction of each of the field's arrows.
fn field(player: &Player) -> Vec<(Vec2, Vec2)> {
    let arrows = player.picture().arrows(GUIDE).into_iter();
    arrows
        .map(|[tail, tip]| (tail.lerp(tip, 0.5), (tip - tail).normalise()))
        .collect()
}

#[test]
fn two_hundred_start_anywhere_with_their_sizes_speeds_and_hues() {
    let player = Player::new("flow");
    let bodies = player.bodies();
    assert_eq!(bodies.len(), 200);
    assert_fills(bodies.iter().map(|body| body.position.x), [0.0, 320.0]);
    assert_fills(bodies.iter().map(|body| body.position.y), [0.0, 240.0]);
    assert_fills(bodies.iter().map(|body| body.velocity.x), [-60.0, 60.0]);
    assert_fills(bodies.iter().map(|body| body.velocity.y), [-60.0, 60.0]);
    assert_fills(bodies.iter().map(|body| body.radius), [1.0, 4.0]);
    assert_fills(
        player.picture().discs().map(|(_, colour)| hue(colour)),
        [200.0, 260.0],
    );
}

#[test]
fn they_wrap_keep_to_120_and_are_reborn_after_2_to_4_seconds() {
    let mut player = Player::new("flow");
    // A particle is known by its radius.
    let mut firstborn: Vec<_> = player.bodies().iter().map(|body| body.radius).collect();
    let (mut deaths, mut speeds) = (Vec::new(), Vec::new());
    for frame in 1..=250 {
        player.wait(1);
        let bodies = player.bodies();
        assert_eq!(bodies.len(), 200);
        let stage = Rect::from_corner([0.0, 0.0], [320.0, 240.0]);
        assert!(bodies.iter().all(|body| stage.contains(body.position)));
        speeds.extend(bodies.iter().map(|body| body.velocity.length()));
        firstborn.retain(|&radius| bodies.iter().any(|body| body.radius == radius));
        deaths.resize(200 - firstborn.len(), frame as f32 / 60.0);
    }
    assert_eq!(deaths.len(), 200);
    assert_fills(deaths.into_iter(), [2.0, 4.0]);
    assert_near(extremes(speeds.into_iter())[1], 120.0, 0.001);
}

#[test]
fn the_first_field_points_away_from_a_point_that_circles_the_middle() {
    let mut player = Player::new("flow");
    assert!(field(&player).is_empty());
    player.hold(&[A], 60);
    for second in 1..=7 {
        let (sin, cos) = (second as f32).sin_cos();
        let source = Vec2::new(160.0 + 200.0 * cos, 120.0 + 200.0 * sin);
        let arrows = field(&player);
        assert_eq!(arrows.len(), 16 * 12);
        for (index, (middle, direction)) in arrows.into_iter().enumerate() {
            assert_at(
                middle,
                [index % 16, index / 16].map(|cell| 10.0 + 20.0 * cell as f32),
                1e-3,
            );
            assert_at(direction, (middle - source).normalise(), 1e-3);
        }
        player.wait(60);
    }
}

#[test]
fn both_fields_accelerate_them_at_180_along_the_arrows() {
    for controls in [&[][..], &[B]] {
        let mut player = Player::new("flow");
        player.hold(controls, 1);
        let before = player.bodies();
        player.hold(&[A], 1);
        let arrows = field(&player);
        for (after, before) in player.bodies().into_iter().zip(before) {
            let midway = before.position + before.velocity / 120.0;
            let cell = (midway.y as usize / 20).min(11) * 16 + (midway.x as usize / 20).min(15);
            assert_at(
                (after.velocity - before.velocity) * 60.0,
                arrows[cell].1 * 180.0,
                0.05,
            );
        }
    }
}

#[test]
fn the_noise_field_swirls_smoothly_and_changes() {
    let mut player = Player::new("flow");
    player.tap(A);
    player.tap(B);
    let first = field(&player);
    let mean_turn = |pairs: &mut dyn Iterator<Item = (Vec2, Vec2)>| {
        let turns: Vec<_> = pairs
            .map(|(one, other)| one.angle_to(other).abs())
            .collect();
        turns.iter().sum::<f32>() / turns.len() as f32
    };
    // Unrelated directions differ by π/2 on average.
    let mut neighbours = first
        .iter()
        .zip(&first[16..])
        .map(|(one, below)| (one.1, below.1));
    assert!((0.1..0.8).contains(&mean_turn(&mut neighbours)));
    player.wait(180);
    let mut over_time = first
        .iter()
        .zip(field(&player))
        .map(|(then, now)| (then.1, now.1));
    assert!(mean_turn(&mut over_time) > 0.8);
}

#[test]
fn the_cells_stay_20_wide_on_the_largest_panel() {
    let mut player = Player::on("flow", [600, 400], false);
    player.tap(A);
    assert_at(field(&player)[0].0, [10.0, 10.0], 1e-3);
}

#[test]
fn a_light_load_is_a_hundred_in_cells_of_40() {
    let mut player = Player::lightly("flow");
    player.hold(&[A], 250);
    assert_eq!(player.bodies().len(), 100);
    assert_eq!(field(&player).len(), (320 / 40) * (240 / 40));
}
