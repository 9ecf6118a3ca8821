use carom::Vec2;

use super::player::CLICK;
use super::{A, B, LEFT, Player, RIGHT, assert_at, assert_near};

fn gain_in_a_second(player: &mut Player) -> f32 {
    let before = player.body(0).velocity.x;
    player.wait(60);
    player.body(0).velocity.x - before
}

#[test]
fn it_starts_at_60_and_wraps() {
    let mut player = Player::new("thrust");
    let start = player.body(0).position;
    player.wait(360);
    assert_at(player.body(0).position - start, [360.0 - 320.0, 0.0], 0.05);
}

#[test]
fn each_press_adds_to_the_acceleration_however_long_it_is() {
    let mut player = Player::new("thrust");
    player.hold(&[LEFT], 40);
    assert_near(gain_in_a_second(&mut player), -36.0, 0.01);
    player.tap(RIGHT);
    assert_near(gain_in_a_second(&mut player), 36.0, 0.01);
    player.tap(RIGHT);
    assert_near(gain_in_a_second(&mut player), 108.0, 0.01);
    player.assert_shows(&["acceleration 108"]);
    player.tap(A);
    assert_near(gain_in_a_second(&mut player), 0.0, 0.0);
}

#[test]
fn it_is_limited_to_600_both_ways() {
    for (control, limit) in [(RIGHT, 600.0), (LEFT, -600.0)] {
        let mut player = Player::new("thrust");
        (0..5).for_each(|_| player.tap(control));
        player.wait(300);
        assert_at(player.body(0).velocity, [limit, 0.0], 0.001);
    }
}

#[test]
fn the_second_mode_thrusts_at_any_angle() {
    let mut player = Player::new("thrust");
    player.tap(B);
    // A quarter of a second at 4 rad/s.
    player.hold(&[RIGHT], 15);
    player.hold(&[A], 60);
    assert_at(
        player.body(0).velocity,
        Vec2::new(60.0 + 240.0 * 1f32.cos(), 240.0 * 1f32.sin()),
        0.05,
    );
    player.hold(&[A], 300);
    assert_near(player.body(0).velocity.length(), 600.0, 0.001);
}

#[test]
fn a_held_click_turns_the_thrust_toward_it_at_a_limited_rate() {
    let mut player = Player::new("thrust");
    player.tap(B);
    player.point_at([90.0, 20.0]);
    // A fifth of a second at 4 rad/s.
    player.hold(&[CLICK], 12);
    player.assert_shows(&["thrust 240 at 46°"]);
}
