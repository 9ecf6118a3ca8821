use carom::overlap::Rect;
use carom::random::Random;
use carom::{Ball, Vec2};

use super::{A, DOWN, LEFT, Player, RIGHT, assert_near};

/// The x of the wall between the field and the plunger's lane.
const LANE: f32 = 156.0;

fn ball(player: &Player) -> Ball {
    player.balls()[0]
}

/// It is the first text.
fn score(player: &Player) -> u32 {
    player.figure("").unwrap()
}

fn launch(player: &mut Player, frames: u32) {
    player.hold(&[DOWN], frames);
    player.wait(1);
}

#[test]
fn each_flipper_swings_up_while_its_side_is_held() {
    let mut player = Player::new("pinball");
    for (controls, expected) in [
        (&[LEFT][..], [-0.5, -0.5]),
        (&[RIGHT], [0.5, 0.5]),
        (&[A], [-0.5, 0.5]),
        (&[], [0.5, -0.5]),
    ] {
        player.hold(controls, 4);
        let angles = player.world().obstacles().map(|(_, state)| state.angle());
        let angles: Vec<_> = angles.filter(|&angle| angle != 0.0).collect();
        assert_eq!(angles.len(), 2);
        (0..2).for_each(|side| assert_near(angles[side], expected[side], 1e-3));
    }
}

#[test]
fn every_launch_passes_the_gate_for_good_and_an_idle_player_loses_the_ball() {
    let mut total = 0;
    for pull in 1..=45 {
        let mut player = Player::new("pinball");
        launch(&mut player, pull);
        player.wait_until(120, |player| ball(player).position().y < 60.0);
        player.wait_until(3600, |player| {
            let (Vec2 { x, y }, is_next) =
                (ball(player).position(), player.figure("ball ") == Some(2));
            assert!(
                is_next || x < LANE || !(74.0..=205.0).contains(&y),
                "it is back in the lane"
            );
            is_next
        });
        total += score(&player);
    }
    assert!(total > 45 * 100, "{total}");
}

#[test]
fn a_bumper_sends_the_ball_off_faster_and_scores_100() {
    let mut player = Player::new("pinball");
    let mut before = (ball(&player), 0);
    player.wait_until(3600, |player| {
        let now = (ball(player), score(player));
        let (was, scored) = core::mem::replace(&mut before, now);
        now.1 == scored + 100 && now.0.velocity().length() > was.velocity().length() + 15.0
    });
}

#[test]
fn wild_flipping_keeps_the_ball_on_the_table_and_on_a_tiny_panel() {
    let (mut player, mut random) = (Player::on("pinball", [128, 64], true), Random::new(3));
    let (table, panel) = (
        Rect::from_corner([6.0, 6.0], [158.0, 250.0]),
        Rect::from_corner([0.0, 8.0], [128.0, 64.0]),
    );
    let mut flips_to_the_top = 0;
    for _ in 0..10_000 {
        let was_low = player
            .balls()
            .first()
            .is_some_and(|ball| ball.position().x < LANE && ball.position().y > 170.0);
        player.hold(if random.chance(0.4) { &[A] } else { &[] }, 6);
        if let Some(ball) = player.balls().first() {
            assert!(table.contains(ball.position()), "{ball:?}");
            assert!(
                ball.position().y < 14.0 || panel.inset(-4.0).contains(player.body(0).position)
            );
            // From 170, this speed reaches the lamps.
            flips_to_the_top += u32::from(was_low && ball.velocity().y < -265.0);
        }
    }
    assert!(flips_to_the_top > 20, "{flips_to_the_top}");
}

#[test]
fn left_alone_it_plays_three_balls_and_starts_again() {
    let mut player = Player::new("pinball");
    for number in 2..=3 {
        player.wait_until(60 * 300, |player| player.figure("ball ") == Some(number));
    }
    player.wait_until(60 * 300, |player| player.bodies().is_empty());
    player.assert_shows(&["game over"]);
    assert!(score(&player) > 0);
    assert_eq!(player.wait_until(200, |player| score(player) == 0), 120);
}
