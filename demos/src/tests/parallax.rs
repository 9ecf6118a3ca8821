use carom::Vec2;
use carom_game::Button;

use super::{A, DOWN, LEFT, Player, RIGHT, UP, assert_at};

/// The moon, a mountain's peak and a tree's top, as they are drawn.
fn landmarks(player: &Player) -> [Vec2; 3] {
    let picture = player.picture();
    let (moon, _) = picture.discs().last().unwrap();
    let tops: Vec<_> = picture.polygons().map(|(corners, _)| corners[0]).collect();
    [moon.centre, tops[6], tops[tops.len() - 10]]
}

#[test]
fn layers_scroll_at_their_shares_of_a_camera_that_is_steered_or_drifts() {
    let cases: [(&[Button], [f32; 2]); 6] = [
        (&[], [60.0, 0.0]),
        (&[RIGHT], [180.0, 0.0]),
        (&[LEFT], [-180.0, 0.0]),
        (&[UP], [0.0, -180.0]),
        (&[DOWN], [0.0, 180.0]),
        (&[A], [0.0, 0.0]),
    ];
    for (controls, camera_velocity) in cases {
        let mut player = Player::new("parallax");
        player.hold(controls, 18);
        let before = landmarks(&player);
        player.hold(controls, 6);
        for ((after, before), factor) in landmarks(&player)
            .into_iter()
            .zip(before)
            .zip([0.1, 0.4, 0.7])
        {
            assert_at(
                (after - before) * 10.0,
                Vec2::from(camera_velocity) * -factor,
                0.05,
            );
        }
    }
}

#[test]
fn the_landscape_never_jumps_in_sight() {
    let mut player = Player::new("parallax");
    for _ in 0..3000 {
        let before = landmarks(&player);
        player.hold(&[LEFT], 1);
        for (after, before) in landmarks(&player).into_iter().zip(before) {
            let is_hidden = |point: Vec2| !(-90.0..410.0).contains(&point.x);
            assert!(after.distance(before) < 2.2 || is_hidden(after) && is_hidden(before));
        }
    }
}
