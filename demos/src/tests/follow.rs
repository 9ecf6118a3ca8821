use carom::Vec2;
use embedded_graphics::pixelcolor::Rgb888;

use super::{Player, assert_at, assert_near};
use crate::palette::WHITE;

/// Each arrow's direction and colour: the one that spins, then the one that follows.
fn heads(player: &Player) -> Vec<(Vec2, Rgb888)> {
    let direction = |head: &[Vec2]| (head[0] - head[1].lerp(head[2], 0.5)).normalise();
    player
        .picture()
        .polygons()
        .map(|(head, colour)| (direction(head), colour))
        .collect()
}

#[test]
fn the_arrow_goes_to_the_pointer_at_300_and_stays_there_still() {
    let mut player = Player::new("follow");
    let (start, way) = (player.body(0).position, Vec2::new(-0.6, -0.8));
    let target = start + way * 203.0;
    player.point_at(target);
    player.wait(30);
    assert_at(player.body(0).position, start + way * 150.0, 0.01);
    player.wait(11);
    for _ in 0..200 {
        assert_eq!(player.body(0).position, target);
        let (direction, colour) = heads(&player)[1];
        assert_at(direction, way, 1e-3);
        assert_eq!(colour, WHITE.colour);
        player.wait(1);
    }
}

#[test]
fn the_other_spins_at_60_degrees_a_second_and_changes_colour() {
    let mut player = Player::new("follow");
    for _ in 0..8 {
        let (before, old_colour) = heads(&player)[0];
        player.wait(60);
        let (after, colour) = heads(&player)[0];
        assert_near(before.angle_to(after).to_degrees(), 60.0, 0.01);
        assert_ne!(colour, old_colour);
    }
}
