use carom::Vec2;

use super::player::CLICK;
use super::{A, B, Player, Shape, assert_at, assert_near};
use crate::palette::RED;

const FAR_MARK: Vec2 = Vec2::new(590.0, 20.0);

/// On a large panel, one frame after a click at `mark`, with where the ball set out from.
fn launched(presses_of_b: u32, mark: Vec2) -> (Player, Vec2) {
    let mut player = Player::on("glide", [600, 400], false);
    (0..presses_of_b).for_each(|_| player.tap(B));
    let start = player.body(0).position;
    player.point_at(mark);
    player.hold(&[CLICK], 1);
    (player, start)
}

#[test]
fn it_goes_to_a_marked_click_at_180_and_stops_exactly_there() {
    let mark = Vec2::new(251.3, 170.7);
    let (mut player, start) = launched(0, mark);
    assert_eq!(player.body(0).radius, 20.0);
    let crosses_mark = |shape: &Shape| matches!(shape, Shape::Line([from, to]) if from.lerp(*to, 0.5).distance(mark) < 0.01);
    assert!(player.picture().inked(RED).any(crosses_mark));
    player.wait(59);
    assert_at(
        player.body(0).position,
        start + (mark - start).normalise() * 180.0,
        0.01,
    );
    player.wait(60);
    assert_eq!(
        (player.body(0).position, player.body(0).velocity),
        (mark, Vec2::ZERO)
    );
}

#[test]
fn friction_slows_it_stops_it_below_12_and_leaves_it_short() {
    for (presses, first_speed, kept) in [(1, 180.0, 0.96f32), (2, 300.0, 0.98)] {
        let (mut player, start) = launched(presses, FAR_MARK);
        let mut speed = first_speed * kept;
        while speed > 12.0 {
            assert_near(player.body(0).velocity.length(), speed, 0.01);
            player.wait(1);
            speed *= kept;
        }
        assert_eq!(player.body(0).velocity, Vec2::ZERO);
        let drag = -60.0 * kept.ln();
        assert_near(
            player.body(0).position.distance(start),
            (first_speed - 12.0) / drag,
            0.02,
        );
    }
}

#[test]
fn each_click_renews_the_speed() {
    let (mut player, _) = launched(1, FAR_MARK);
    for control in [CLICK, A] {
        player.wait(100);
        player.hold(&[control], 1);
        assert_near(player.body(0).velocity.length(), 180.0 * 0.96, 0.01);
    }
}

#[test]
fn it_starts_again_after_two_seconds_of_rest_on_the_same_floor() {
    let (mut player, _) = launched(1, FAR_MARK);
    while player.body(0).velocity != Vec2::ZERO {
        player.wait(1);
    }
    player.wait(119);
    assert_eq!(player.body(0).velocity, Vec2::ZERO);
    player.wait(1);
    assert_near(player.body(0).velocity.length(), 180.0, 0.01);
    player.assert_shows(&["friction 0.96"]);
}
