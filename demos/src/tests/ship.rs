use carom::Vec2;

use super::player::CLICK;
use super::{A, Player, RIGHT, assert_at, assert_near};
use crate::palette::CYAN;

#[test]
fn it_is_a_40_by_20_triangle_with_its_nose_along_its_velocity() {
    let mut player = Player::new("ship");
    player.hold(&[A], 15);
    let (picture, ship) = (player.picture(), player.body(0));
    let hull = picture
        .polygons()
        .find(|(_, colour)| *colour == CYAN.colour);
    let Some((&[nose, port, starboard], _)) = hull else {
        panic!("the hull is {hull:?}");
    };
    assert_near(port.distance(starboard), 20.0, 1e-3);
    assert_at(
        nose - port.lerp(starboard, 0.5),
        ship.velocity.normalise() * 40.0,
        1e-3,
    );
}

#[test]
fn a_moving_pointer_or_a_held_button_pulls_it_at_720_and_otherwise_it_coasts() {
    let mut player = Player::new("ship");
    player.point_at([300.0, 20.0]);
    let target = player.input.pointer.unwrap();
    // The pointer moves in the first frame only.
    for (controls, pull) in [
        (&[][..], 720.0),
        (&[], 0.0),
        (&[A], 720.0),
        (&[], 0.0),
        (&[CLICK], 720.0),
    ] {
        let before = player.body(0);
        player.hold(controls, 1);
        let acceleration = (player.body(0).velocity - before.velocity) * 60.0;
        assert_at(
            acceleration,
            (target - before.position).normalise() * pull,
            2.0,
        );
    }
}

#[test]
fn the_stick_moves_the_cursor_and_so_pulls_it() {
    let mut player = Player::new("ship");
    player.hold(&[RIGHT], 10);
    assert!(player.body(0).velocity.length() > 150.0);
}

#[test]
fn it_reaches_300_and_no_more() {
    let mut player = Player::new("ship");
    let speeds = (0..300).map(|_| {
        player.hold(&[A], 1);
        player.body(0).velocity.length()
    });
    assert_near(speeds.fold(0.0, f32::max), 300.0, 0.001);
}

#[test]
fn it_coasts_within_5_of_the_pointer() {
    for (distance, coasts) in [(4.8, true), (5.2, false)] {
        let mut player = Player::new("ship");
        let before = player.body(0);
        player.point_at(before.position + before.velocity.normalise() * distance);
        player.hold(&[A], 1);
        assert_eq!(player.body(0).velocity == before.velocity, coasts);
    }
}

#[test]
fn it_wraps() {
    let mut player = Player::new("ship");
    let start = player.body(0);
    player.wait(900);
    let Vec2 { x, y } = start.position + start.velocity * 15.0;
    assert_at(
        player.body(0).position,
        [x.rem_euclid(320.0), y.rem_euclid(240.0)],
        0.05,
    );
}
