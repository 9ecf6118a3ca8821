use carom::Vec2;

use super::{A, Player, RIGHT, UP, assert_at};
use crate::palette::{GREEN, ORANGE};

#[test]
fn it_circles_at_radius_50_and_3_radians_a_second() {
    let mut player = Player::new("orbit");
    let centre = player.body(0).position - Vec2::new(50.0, 0.0);
    for second in 1..=10 {
        player.wait(60);
        let (sin, cos) = (3.0 * second as f32).sin_cos();
        assert_at(
            player.body(0).position - centre,
            [50.0 * cos, 50.0 * sin],
            0.02,
        );
        // One arrow is along the tangent, and the other toward the centre.
        for (ink, direction) in [(GREEN, [-sin, cos]), (ORANGE, [-cos, -sin])] {
            let [tail, tip] = player.picture().arrows(ink)[0];
            assert_eq!(tail, player.body(0).position);
            assert_at((tip - tail).normalise(), direction, 1e-3);
        }
    }
    player.assert_shows(&["3.0 rad/s", "radius 50", "velocity 150", "acceleration 450"]);
}

#[test]
fn the_controls_set_rate_and_radius() {
    let mut player = Player::new("orbit");
    for _ in 0..10 {
        player.tap(RIGHT);
        player.tap(UP);
    }
    player.tap(A);
    player.assert_shows(&[
        "-4.0 rad/s",
        "radius 60",
        "velocity 240",
        "acceleration 960",
    ]);
}
