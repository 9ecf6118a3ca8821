use std::collections::HashSet;

use carom::Vec2;

use super::{A, Player, RIGHT, assert_at, assert_near};
use crate::palette::Ink;

#[test]
fn five_balls_of_random_hues_leave_the_centre_at_up_to_120_on_each_axis() {
    let mut player = Player::new("bounce");
    let (mut speeds, mut colours) = (Vec::new(), HashSet::new());
    for seed in 0..40 {
        assert!(player.app.open("bounce", seed));
        assert_eq!(player.bodies().len(), 5);
        for body in player.bodies() {
            assert_eq!(
                (body.position, body.radius),
                (Vec2::new(160.0, 120.0), 15.0)
            );
            speeds.extend([body.velocity.x, body.velocity.y]);
        }
        colours.extend(player.picture().discs().map(|(_, colour)| colour));
    }
    speeds.sort_by(f32::total_cmp);
    assert_near(speeds[0], -117.5, 2.5);
    assert_near(speeds[399], 117.5, 2.5);
    assert!(colours.len() > 100);
    assert!(colours.is_subset(&(0..360).map(|hue| Ink::hue(hue).colour).collect()));
}

#[test]
fn they_fall_at_360_through_one_another_and_keep_0_9_of_their_speed() {
    let mut player = Player::new("bounce");
    let start = player.bodies();
    player.wait(10);
    for (body, start) in player.bodies().iter().zip(&start) {
        assert_at(body.velocity, start.velocity + Vec2::new(0.0, 60.0), 0.01);
    }
    // The speed that it has, or would have, at the floor.
    let speed_at_floor = |player: &Player| {
        let body = player.body(0);
        (body.velocity.y.powi(2) + 720.0 * (225.0 - body.position.y)).sqrt()
    };
    let before = speed_at_floor(&player);
    player.wait_until(120, |player| player.body(0).position.y > 200.0);
    player.wait_until(120, |player| player.body(0).velocity.y < 0.0);
    assert_near(speed_at_floor(&player) / before, 0.9, 0.002);
}

#[test]
fn the_stick_blows_them_and_a_throws_five_more() {
    let mut player = Player::new("bounce");
    let speed = player.body(0).velocity.x;
    player.hold(&[RIGHT], 10);
    assert_near(player.body(0).velocity.x, speed + 120.0, 0.01);
    player.hold(&[A], 1);
    assert_eq!(player.bodies().len(), 5);
    assert_at(player.body(0).position, [160.0, 120.0], 3.0);
}

#[test]
fn it_starts_again_once_they_stop_bouncing() {
    let mut player = Player::new("bounce");
    player.wait(1);
    let frames = player.wait_until(1800, |player| {
        player.body(0).position == Vec2::new(160.0, 120.0)
    });
    assert!(frames > 600, "{frames}");
}
