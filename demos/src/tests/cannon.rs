use super::{A, B, DOWN, Player, RIGHT, UP, assert_at, assert_near};
use crate::palette::CYAN;

#[test]
fn the_first_shot_follows_its_parabola_from_the_bottom_left() {
    let mut player = Player::new("cannon");
    let start = player.body(0);
    assert!(start.position.x < 40.0 && start.position.y > 200.0);
    assert_eq!(start.velocity, [300.0, -240.0].into());
    // The top is at 240 / 720 s, and 240² / (2 · 720) up.
    player.wait(20);
    assert_at(
        player.body(0).position - start.position,
        [100.0, -40.0],
        0.01,
    );
    player.wait(20);
    assert_at(player.body(0).position - start.position, [200.0, 0.0], 0.01);
}

#[test]
fn it_fires_again_and_again_and_on_a_press() {
    let mut player = Player::new("cannon");
    let muzzle = player.body(0).position;
    let has_fired = |player: &Player| player.bodies().iter().any(|shot| shot.position == muzzle);
    let mut shots = 0;
    for _ in 0..600 {
        player.wait(1);
        shots += u32::from(has_fired(&player));
    }
    assert_eq!(shots, 30);
    player.hold(&[A], 1);
    assert!(has_fired(&player));
}

#[test]
fn the_stick_aims_angle_and_speed() {
    let mut player = Player::new("cannon");
    // √(300² + 240²), and atan(240 / 300).
    player.assert_shows(&["speed 384 at 38.7°", "300 right, 240 up", "gravity 720"]);
    player.tap(UP);
    player.tap(RIGHT);
    player.assert_shows(&["speed 388 at 39.7°"]);
    player.hold(&[DOWN, RIGHT], 300);
    player.hold(&[A], 1);
    assert_at(player.bodies().last().unwrap().velocity, [900.0, 0.0], 0.01);
}

#[test]
fn a_click_aims_toward_it() {
    let mut player = Player::new("cannon");
    let muzzle = player.body(0).position;
    player.click_at([muzzle.x + 80.0, muzzle.y - 80.0]);
    player.assert_shows(&["200 right, 200 up"]);
}

#[test]
fn the_predicted_path_is_the_one_that_shots_take_with_gravity_or_without() {
    let mut player = Player::new("cannon");
    let muzzle = player.body(0).position;
    for gravity in [720.0, 0.0] {
        player.wait(120);
        let picture = player.picture();
        let dots = picture.discs().filter(|(_, colour)| *colour == CYAN.colour);
        let mut points: Vec<_> = dots.map(|(dot, _)| dot.centre).collect();
        assert!(points.len() > 20);
        points.extend(player.bodies().iter().map(|shot| shot.position));
        for point in points {
            let time = (point.x - muzzle.x) / 300.0;
            assert_near(
                point.y - muzzle.y,
                -240.0 * time + 0.5 * gravity * time * time,
                0.01,
            );
        }
        player.tap(B);
    }
}
