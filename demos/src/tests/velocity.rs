use std::collections::BTreeSet;

use carom::overlap::{Circle, Rect};

use super::{A, B, Player, Shape, assert_at, assert_near};
use crate::palette::RED;

#[test]
fn each_ball_covers_its_velocity_in_a_second() {
    let mut player = Player::on("velocity", [600, 400], false);
    let before = player.bodies();
    player.wait(60);
    let diagonal = 60.0 / 2f32.sqrt();
    let expected = [[60.0, 0.0], [60.0, 60.0], [diagonal; 2], [120.0, 180.0]];
    for (number, velocity) in expected.into_iter().enumerate() {
        assert_at(
            player.body(number).position - before[number].position,
            velocity,
            0.01,
        );
    }
}

#[test]
fn the_red_ball_shows_its_figures_to_one_decimal() {
    let mut player = Player::new("velocity");
    let ball = Shape::Disc(Circle::new([120.0, 180.0], 25.0));
    assert!(player.picture().inked(RED).any(|shape| *shape == ball));
    player.assert_shows(&["position (120.0, 180.0)", "velocity (120.0, 180.0)"]);
    // 90 down is 35 to the floor and 55 back.
    player.wait(30);
    player.assert_shows(&["position (180.0, 160.0)", "velocity (120.0, -180.0)"]);
}

#[test]
fn a_adds_a_ball_in_one_of_four_directions_and_b_clears_them() {
    let mut player = Player::new("velocity");
    let mut directions = BTreeSet::new();
    for added in 1..=40 {
        player.tap(A);
        let bodies = player.bodies();
        assert_eq!(bodies.len(), 4 + added.min(16));
        let velocity = bodies[bodies.len() - 1].velocity;
        directions.insert([velocity.x as i32, velocity.y as i32]);
    }
    assert_eq!(directions, [[60, 0], [-60, 0], [0, 60], [0, -60]].into());
    player.tap(B);
    assert_eq!(player.bodies().len(), 4);
}

#[test]
fn all_reverse_at_the_edges_and_keep_their_speed() {
    let mut player = Player::new("velocity");
    (0..8).for_each(|_| player.tap(A));
    let first = player.bodies();
    for _ in 0..1200 {
        player.wait(1);
        for (body, first) in player.bodies().iter().zip(&first) {
            let room = Rect::from_corner([0.0, 0.0], [320.0, 240.0]).inset(body.radius);
            assert!(room.contains(body.position), "{body:?}");
            assert_near(body.velocity.length(), first.velocity.length(), 0.0);
        }
    }
}
