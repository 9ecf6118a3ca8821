use carom::Body;

use super::{A, B, LEFT, Player, RIGHT, Shape, assert_near};
use crate::demos::hill_climb::tag;

fn chassis(player: &Player) -> Body {
    player.tagged(tag::CHASSIS)[0]
}

/// At the controls, with the car at rest.
fn ready() -> Player {
    let mut player = Player::new("hill-climb");
    player.tap(B);
    player.wait(90);
    player
}

#[test]
fn the_stick_drives_the_car_on_and_back() {
    for (button, way) in [(RIGHT, 1.0), (LEFT, -1.0)] {
        let mut player = ready();
        assert_near(chassis(&player).velocity().length(), 0.0, 1.0);
        player.hold(&[button], 30);
        let speed = chassis(&player).velocity().x;
        assert!(speed * way > 60.0, "{speed}");
    }
}

#[test]
fn a_hop_rises_as_a_throw_does_and_there_is_no_second_in_the_air() {
    let mut player = ready();
    let (start, mut top) = (chassis(&player).position().y, f32::MAX);
    for _ in 0..20 {
        player.tap(A);
        top = top.min(chassis(&player).position().y);
    }
    // 175² / (2 · 450), and what the springs give back.
    assert_near(start - top, 34.0, 4.0);
}

#[test]
fn a_bridge_of_ten_planks_bears_the_car() {
    let mut player = Player::new("hill-climb");
    player.wait_until(900, |player| chassis(player).position().x > 800.0);
    let planks = player.tagged(tag::PLANK);
    assert_eq!((planks.len(), player.world().joint_count()), (10, 11 + 3));
    assert!(planks.iter().all(|plank| plank.position().y < 25.0));
    player.wait_until(120, |player| chassis(player).position().x > 950.0);
    assert!(!player.shows("crashed"));
}

#[test]
fn by_itself_it_passes_every_bridge_with_the_car_in_view_and_ground_right_across() {
    for (panel, one_bit) in [([320, 240], false), ([128, 64], true), ([1920, 240], false)] {
        let mut player = Player::on("hill-climb", panel, one_bit);
        let [width, height] = panel.map(|side| side as f32);
        player.wait_until(4500, |player| {
            for (shape, _) in player.picture().0 {
                match shape {
                    Shape::Ground(points) => {
                        assert!(points[0].x <= 0.0 && points.last().unwrap().x >= width)
                    }
                    Shape::Part(corners) if corners.len() == 6 => {
                        assert!(
                            (0.0..width).contains(&corners[0].x)
                                && (0.0..height).contains(&corners[0].y)
                        );
                    }
                    _ => {}
                }
            }
            chassis(player).position().x > 8100.0
        });
    }
}

#[test]
fn the_tank_lasts_twelve_seconds_from_setting_off_and_the_car_may_coast_for_three() {
    let mut player = ready();
    player.wait(1200);
    while chassis(&player).position().x < 10.0 {
        player.hold(&[RIGHT], 1);
    }
    let frames = player.wait_until(1200, |player| player.shows("out of fuel"));
    assert_near(frames as f32, 15.0 * 60.0, 2.0);
}

#[test]
fn full_throttle_alone_does_not_win() {
    let mut player = ready();
    player.input.buttons.set(RIGHT, true);
    player.wait_until(4000, |player| {
        player.shows("crashed") || player.shows("out of fuel")
    });
}
