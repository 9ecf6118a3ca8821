use super::{B, Player, Shape, assert_near};
use crate::palette::{CYAN, Ink, ORANGE};

/// Each bar's share of its histogram, from left to right.
fn shares(player: &Player, ink: Ink) -> Vec<f32> {
    let height = |shape: &Shape| match shape {
        Shape::Rect(bar) => Some(bar.size().y),
        _ => None,
    };
    let heights: Vec<_> = player.picture().inked(ink).filter_map(height).collect();
    let total = heights.iter().sum::<f32>().max(1.0);
    heights.iter().map(|height| height / total).collect()
}

#[test]
fn the_two_bursts_are_side_by_side() {
    let mut player = Player::new("splash");
    player.assert_shows(&["uniform", "normal"]);
    player.wait(40);
    let picture = player.picture();
    for (ink, is_left) in [(ORANGE, true), (CYAN, false)] {
        let drops = picture.discs().filter(|(_, colour)| *colour == ink.colour);
        assert_eq!(
            drops
                .filter(|(drop, _)| (drop.centre.x < 160.0) == is_left)
                .count(),
            50
        );
    }
}

#[test]
fn one_histogram_is_flat_and_the_other_a_bell() {
    let mut player = Player::new("splash");
    player.wait(60 * 300);
    let [flat, bell] = [ORANGE, CYAN].map(|ink| shares(&player, ink));
    assert_eq!([flat.len(), bell.len()], [13, 13]);
    for (index, (flat, bell)) in flat.into_iter().zip(bell).enumerate() {
        // Bins of 10, for a spread of ±45 and for a deviation of 18.
        let speed = 10.0 * (index as f32 - 6.0);
        assert_near(flat, if speed.abs() < 45.0 { 1.0 / 9.0 } else { 0.0 }, 0.01);
        let density = (-0.5 * (speed / 18.0).powi(2)).exp() / (18.0 * std::f32::consts::TAU.sqrt());
        assert_near(bell, 10.0 * density, 0.012);
    }
    player.hold(&[B], 1);
    assert_eq!(shares(&player, CYAN), [0.0; 13]);
}
