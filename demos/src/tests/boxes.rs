use carom::overlap::Rect;

use super::{A, B, DOWN, Player, RIGHT, Shape, UP, assert_at, assert_near};
use crate::palette::{BLUE, RED};

fn is_red(player: &Player) -> bool {
    player
        .picture()
        .inked(RED)
        .any(|shape| matches!(shape, Shape::Rect(_) | Shape::Disc(_)))
}

#[test]
fn a_box_of_50_is_steered_at_60_in_any_direction() {
    let mut player = Player::new("boxes");
    let start = player.body(0).position;
    let square = Shape::Rect(Rect::from_centre(start, [50.0, 50.0]));
    assert!(player.picture().inked(BLUE).any(|shape| *shape == square));
    player.hold(&[UP], 60);
    assert_at(player.body(0).position - start, [0.0, -60.0], 0.001);
    let corner = player.body(0).position;
    player.hold(&[DOWN, RIGHT], 60);
    assert_near(player.body(0).position.distance(corner), 60.0, 0.01);
}

#[test]
fn the_fixed_box_is_red_while_they_overlap_and_not_when_they_touch() {
    let mut player = Player::new("boxes");
    for _ in 0..160 {
        player.hold(&[RIGHT], 1);
        let apart = (player.body(0).position.x - player.body(1).position.x).abs();
        assert_eq!(apart.fract(), 0.0, "it passes through exactly touching");
        assert_eq!(is_red(&player), apart < 50.0, "{apart} apart");
    }
}

#[test]
fn a_pushes_it_out_of_a_box_or_a_circle() {
    let mut player = Player::new("boxes");
    player.hold(&[RIGHT], 54);
    player.assert_shows(&["overlap", "push (-14.0, 0.0)"]);
    player.tap(A);
    assert_eq!(player.body(1).position.x - player.body(0).position.x, 50.0);
    assert!(!is_red(&player));
    player.tap(B);
    for _ in 0..30 {
        player.hold(&[RIGHT, DOWN], 1);
        player.hold(&[RIGHT], 4);
        player.tap(A);
        assert!(!is_red(&player));
    }
}
