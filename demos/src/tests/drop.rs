use super::player::CLICK;
use super::{Player, assert_at, assert_near};

#[test]
fn it_falls_at_1080_and_each_bounce_keeps_0_7_of_its_speed() {
    let mut player = Player::new("drop");
    let height = |player: &Player| 225.0 - player.body(0).position.y;
    let mut top = height(&player);
    player.wait(30);
    assert_at(player.body(0).velocity, [0.0, 540.0], 0.01);
    for bounces in 1..=3 {
        player.wait_until(60, |player| player.body(0).velocity.y < 0.0);
        player.wait_until(60, |player| player.body(0).velocity.y >= 0.0);
        top *= 0.7 * 0.7;
        assert_near(height(&player), top, 0.2);
        assert_eq!(player.figure("bounces "), Some(bounces));
    }
}

#[test]
fn it_rests_on_the_floor_and_starts_again_after_two_seconds() {
    let mut player = Player::new("drop");
    let start = player.body(0);
    player.wait_until(300, |player| player.balls()[0].is_asleep());
    assert_near(player.body(0).position.y, 225.0, 0.05);
    assert_eq!(
        player.wait_until(200, |player| player.body(0) == start),
        120
    );
}

#[test]
fn it_can_be_lifted_and_dropped() {
    let mut player = Player::new("drop");
    player.point_at(player.body(0).position);
    player.hold(&[CLICK], 1);
    player.point_at([100.0, 100.0]);
    player.hold(&[CLICK], 60);
    assert_at(player.body(0).position, [100.0, 100.0], 0.5);
    player.wait(10);
    assert_near(player.body(0).velocity.y, 180.0, 1.0);
}
