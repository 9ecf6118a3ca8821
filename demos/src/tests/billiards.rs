use carom::Vec2;

use super::player::CLICK;
use super::{A, DOWN, Player, RIGHT, Shape, assert_at, assert_near};
use crate::palette::{WHITE, YELLOW};

/// Where the aim says that the cue ball will first hit, if it is time to aim.
fn ghost(player: &Player) -> Option<Vec2> {
    player.picture().inked(WHITE).find_map(|shape| match shape {
        Shape::Ring(circle) => Some(circle.centre),
        _ => None,
    })
}

fn shoot_at(player: &mut Player, point: Vec2, frames: u32) {
    player.point_at(point);
    player.hold(&[CLICK], frames);
    player.wait(1);
}

#[test]
fn the_stick_aims_and_a_longer_hold_shoots_harder() {
    for (frames, speed) in [(30, 225.0), (60, 720.0), (200, 720.0)] {
        let mut player = Player::new("billiards");
        player.tap(RIGHT);
        player.tap(DOWN);
        player.hold(&[A], frames);
        assert_eq!(player.balls()[0].velocity(), Vec2::ZERO);
        player.wait(1);
        assert_at(
            player.balls()[0].velocity(),
            Vec2::from_angle(0.008, speed),
            0.01,
        );
        player.assert_shows(&["shots 1"]);
    }
}

#[test]
fn the_aiming_line_tells_where_the_cue_ball_hits_and_where_the_other_goes() {
    let mut player = Player::new("billiards");
    let (side, radius) = (player.body(4).position, player.body(4).radius);
    player.point_at(side + Vec2::new(0.0, -1.9 * radius));
    player.wait(1);
    let ghost = ghost(&player).unwrap();
    assert_near(ghost.distance(side), 2.0 * radius, 0.01);
    let picture = player.picture();
    let onward = picture.inked(YELLOW).find_map(|shape| match shape {
        Shape::Line([from, to]) => Some((*to - *from).normalise()),
        _ => None,
    });
    assert_at(onward.unwrap(), (side - ghost).normalise(), 1e-3);
    let aimed = player.input.pointer.unwrap();
    shoot_at(&mut player, aimed, 30);
    player.wait_until(120, |player| player.body(4).position != side);
    assert_at(player.body(0).position, ghost, 3.0);
}

#[test]
fn a_ball_rolls_to_a_stop() {
    let mut player = Player::new("billiards");
    let from = player.body(0).position;
    shoot_at(&mut player, from + Vec2::new(0.0, 50.0), 1);
    // With a drag of k and a resistance of a, it stops after ln(1 + k·v / a) / k seconds.
    let seconds = (1.0 + 0.35 * 60.2f32 / 40.0).ln() / 0.35;
    let frames = player.wait_until(600, |player| ghost(player).is_some());
    assert_near(frames as f32, 60.0 * seconds, 2.0);
}

#[test]
fn a_potted_cue_ball_costs_a_shot_and_comes_back() {
    for panel in [[320, 240], [600, 400]] {
        let mut player = Player::on("billiards", panel, false);
        let cue = player.body(0);
        shoot_at(
            &mut player,
            cue.position - Vec2::new(73.0, 73.0) * (cue.radius / 7.0),
            30,
        );
        player.wait_until(120, |player| ghost(player).is_some());
        assert_eq!(player.body(0).position, cue.position);
        player.assert_shows(&["9 to pot", "shots 2"]);
    }
}

#[test]
fn left_alone_it_clears_the_table_and_racks_again() {
    let mut player = Player::new("billiards");
    player.wait_until(60 * 1800, |player| {
        matches!(player.balls()[..], [cue] if cue.tag() == 0 && cue.velocity().length() <= 0.5)
    });
    assert!(player.figure("cleared in ").unwrap() > 1);
    assert_eq!(
        player.wait_until(200, |player| player.bodies().len() == 10),
        120
    );
}

#[test]
fn once_someone_plays_it_waits_for_them() {
    let mut player = Player::new("billiards");
    player.wait(90);
    player.tap(RIGHT);
    player.wait(600);
    player.assert_shows(&["shots 0"]);
}
