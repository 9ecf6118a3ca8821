use super::player::{CLICK, LeastWorld};
use super::{A, B, DOWN, Player, RIGHT, UP, assert_near};
use crate::demos::topple::level::{self, tag};

fn count(player: &Player, tag: u16) -> usize {
    (player.balls().iter())
        .filter(|ball| ball.tag() == tag)
        .count()
}

/// At the controls, with the sling loaded.
fn ready() -> Player {
    let mut player = Player::new("topple");
    player.tap(B);
    player.wait(20);
    player
}

#[test]
fn every_level_has_over_twenty_bodies_and_stands_until_it_is_hit() -> Result<(), carom::Error> {
    for level in 0..level::COUNT {
        let mut world = Box::new(LeastWorld::new());
        level::build(&mut world, level)?;
        let built: Vec<_> = world.bodies().collect();
        assert!(built.len() > 20, "level {level}");
        (0..180).for_each(|_| world.step());
        for (id, body) in built {
            assert_near(
                world.body(id)?.position().distance(body.position()),
                0.0,
                0.5,
            );
        }
    }
    Ok(())
}

#[test]
fn the_stick_sets_the_angle_and_the_speed_of_a_shot() {
    let shot = |button| {
        let mut player = ready();
        player.tap(button);
        player.hold(&[A], 1);
        // As it was before the step's gravity.
        player.balls().last().unwrap().velocity() - [0.0, 400.0 / 60.0].into()
    };
    let [plain, higher, faster] = [B, UP, RIGHT].map(shot);
    assert_near(plain.angle_to(higher), -0.015, 1e-4);
    assert_near(faster.length() - plain.length(), 4.0, 0.01);
}

#[test]
fn a_pull_with_the_pointer_shoots_the_other_way_when_it_is_let_go() {
    let mut player = ready();
    player.point_at([20.0, 215.0]);
    player.hold(&[CLICK], 10);
    assert_eq!(count(&player, tag::STONE), 0);
    player.wait(1);
    let velocity = player.balls().last().unwrap().velocity();
    assert!(velocity.x > 200.0 && velocity.y < -200.0, "{velocity:?}");
}

#[test]
fn a_stone_that_explodes_by_the_tower_throws_its_planks() {
    let mut player = ready();
    player.tap(A);
    player.wait_until(120, |player| {
        player.balls().last().unwrap().position().x > 220.0
    });
    player.hold(&[B], 1);
    assert_eq!(count(&player, tag::STONE), 0);
    assert!((player.tagged(tag::POST).iter()).any(|post| post.velocity().x > 50.0));
}

#[test]
fn three_misses_end_the_game_and_a_press_starts_another() {
    let mut player = ready();
    player.hold(&[DOWN, super::LEFT], 120);
    for _ in 0..3 {
        // Each explodes in the sling, far from the tower.
        player.tap(A);
        player.tap(B);
        player.wait(60);
    }
    player.wait_until(300, |player| player.shows("game over"));
    player.assert_shows(&["0", "level 1"]);
    player.wait(70);
    player.tap(A);
    assert!(!player.shows("game over"));
}

#[test]
fn by_itself_it_scores_for_each_imp_and_a_player_then_gets_a_new_game() {
    let mut player = Player::new("topple");
    player.wait_until(900, |player| count(player, tag::IMP) == 2);
    player.assert_shows(&["100"]);
    player.tap(UP);
    assert_eq!(
        [tag::IMP, tag::STONE].map(|tag| count(&player, tag)),
        [3, 0]
    );
}

#[test]
fn a_cleared_level_leads_to_the_next() {
    // A collapse is chaotic, so it is enough that one of a few ways to play clears it.
    let clears = |dip: u32| {
        let mut player = ready();
        player.hold(&[RIGHT], 50);
        for frames in [dip, 8, 8] {
            player.hold(&[DOWN], 15 + frames);
            player.tap(A);
            player.wait(200);
            if count(&player, tag::IMP) == 0 || player.shows("level 2") {
                break;
            }
        }
        player.wait(200);
        player.shows("level 2")
    };
    assert!((0..20).step_by(2).any(clears));
}
