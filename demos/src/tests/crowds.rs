//! The demos that run on either kind of world: `tumble`, `bowl` and `hourglass`.

use carom::particles::Particles;
use carom::{Vec2, World};
use carom_game::{Game, Setup};

use super::player::Body;
use super::{A, Player};
use crate::{App, SharedWorlds};

const MIDDLE: Vec2 = Vec2::new(120.0, 120.0);

fn app(is_integer: bool) -> App<'static> {
    let particles = Box::leak(Box::new(Particles::<{ App::PARTICLES }>::new()));
    let setup = Setup::new([240, 240]).with_round(true);
    if is_integer {
        let worlds = Box::new(SharedWorlds::<200>::new());
        App::sharing(Box::leak(worlds), particles, setup)
    } else {
        let world = Box::new(World::<200, { App::OBSTACLES }>::new());
        App::new(&mut **Box::leak(world), particles, setup)
    }
}

fn in_each_world(name: &str) -> [Player; 2] {
    [false, true].map(|is_integer| {
        let mut app = app(is_integer);
        assert!(app.open(name, 1));
        assert_eq!(app.integer_world().is_some(), is_integer);
        Player::of(app)
    })
}

fn count(player: &Player, test: impl Fn(Body) -> bool) -> usize {
    player
        .bodies()
        .into_iter()
        .filter(|&body| test(body))
        .count()
}

#[test]
fn every_demo_runs_where_the_two_worlds_share_their_memory() {
    let mut player = Player::of(app(true));
    for name in player.app.names().chain(player.app.names()) {
        assert!(player.app.open(name, 1));
        player.wait(5);
        let is_crowd = ["tumble", "bowl", "hourglass"].contains(&name);
        assert_eq!(player.app.integer_world().is_some(), is_crowd, "{name}");
        assert_eq!(player.app.world().is_some(), !is_crowd, "{name}");
    }
}

#[test]
fn tumble_is_stirred_clockwise() {
    for mut player in in_each_world("tumble") {
        player.input.tilt = Some(Vec2::ZERO);
        player.hold(&[A], 16);
        let is_clockwise = |body: Body| (body.position - MIDDLE).cross(body.velocity) > 0.0;
        assert!(count(&player, is_clockwise) > 170);
    }
}

#[test]
fn the_marbles_start_apart_stay_in_the_bowl_and_gather_downhill() {
    for mut player in in_each_world("bowl") {
        assert!(player.deepest_overlap() < 0.0);
        for downhill in [[2.0, 0.0], [-2.0, 0.0], [0.0, -1.0]].map(Vec2::from) {
            player.input.tilt = Some(downhill);
            player.wait(180);
            let is_inside = |body: Body| body.position.distance(MIDDLE) + body.radius < 120.0;
            assert_eq!(count(&player, is_inside), 120);
            assert_eq!(
                count(&player, |body| (body.position - MIDDLE).dot(downhill) > 0.0),
                120
            );
        }
    }
}

#[test]
fn the_sand_takes_seconds_to_run_through_and_runs_back_when_the_glass_turns_itself_over() {
    for mut player in in_each_world("hourglass") {
        assert!(player.deepest_overlap() < 0.0);
        let above = |player: &Player| count(player, |body| body.position.y < MIDDLE.y);
        player.wait(90);
        assert!((60..190).contains(&above(&player)), "{}", above(&player));
        player.wait(390);
        assert_eq!(above(&player), 0);
        player.wait(540);
        assert_eq!(above(&player), 200);
        assert_eq!(
            count(&player, |body| body.position.distance(MIDDLE) < 120.0),
            200
        );
    }
}

#[test]
fn played_by_tilt_each_shake_changes_the_demo_once_and_a_knock_does_not() {
    let mut player = Player::of(app(true));
    player.app.play_by_tilt();
    let mut swing = |pulls: &[f32]| {
        for &pull in pulls {
            player.input.tilt = Some(Vec2::new(pull, 0.0));
            player.wait(8);
        }
        player.input.tilt = Some(Vec2::new(0.0, 1.0));
        player.wait(40);
        assert_eq!(player.picture().texts().count(), 0);
        player.app.showing()
    };
    assert_eq!(swing(&[1.0, -1.0, 1.0, -1.0]), Some("bowl"));
    assert_eq!(swing(&[2.0, -2.0]), Some("bowl"));
    assert_eq!(swing(&[2.0, -2.0, 2.0]), Some("hourglass"));
    assert_eq!(swing(&[2.0, -2.0].repeat(6)), Some("bowl"));
}

#[test]
fn played_by_tilt_with_no_sensor_the_panel_says_so_and_gravity_turns_by_itself() {
    let mut player = Player::of(app(true));
    player.app.play_by_tilt();
    player.wait(150);
    player.assert_shows(&["No tilt sensor"]);
    // A quarter of its turn of ten seconds.
    let gravity = player.app.integer_world().unwrap().gravity();
    assert!(gravity.x > 0.0 && gravity.y.abs() < 1.0, "{gravity:?}");
}
