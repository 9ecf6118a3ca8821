//! The menu, the tour, and the ways between demos.

use carom::particles::Particles;
use carom_display::{Error, Shapes};
use carom_game::{Button, Game, Input, Setup};
use embedded_graphics::pixelcolor::Rgb565;

use super::player::LeastWorld;
use super::{A, B, DOWN, Player, RIGHT, UP, assert_at, assert_near};
use crate::App;

const KEY: Button = Button::Key;

fn name(index: usize) -> Option<&'static str> {
    App::demos().nth(index).map(|(name, _)| name)
}

#[test]
fn the_stick_and_a_reach_every_demo_from_the_menu() {
    for (size, one_bit) in [([320, 240], false), ([128, 64], true)] {
        let mut player = Player::at_menu(size, one_bit);
        for (name, _) in App::demos() {
            player.assert_shows(&[name]);
            player.tap(A);
            assert_eq!(player.app.showing(), Some(name));
            player.hold(&[B], 45);
            assert_eq!(player.app.showing(), None);
            player.tap(DOWN);
        }
        player.tap(UP);
        player.tap(A);
        assert_eq!(player.app.showing(), Some("test-card"));
    }
}

#[test]
fn the_menu_shows_each_whole_summary_on_the_panel() {
    for size in [[128, 64], [160, 128], [240, 135], [240, 240], [600, 400]] {
        let mut player = Player::at_menu(size, false);
        for (_, summary) in App::demos() {
            let picture = player.picture();
            let fitting = picture.texts().filter(|(_, bounds)| {
                bounds.max.x <= size[0] as f32 && bounds.max.y <= size[1] as f32
            });
            let all = fitting.map(|(text, _)| text).collect::<Vec<_>>().join(" ");
            assert!(
                all.contains(summary),
                "{summary:?} is not in {all:?} at {size:?}"
            );
            player.tap(DOWN);
        }
    }
}

#[test]
fn a_click_on_a_name_opens_it_and_a_click_elsewhere_does_nothing() {
    let mut player = Player::at_menu([240, 240], false);
    player.click_at([5.0, 5.0]);
    assert_eq!(player.app.showing(), None);
    let (_, place) = player
        .picture()
        .texts()
        .find(|(text, _)| *text == "orbit")
        .unwrap();
    player.click_at(place.centre());
    assert_eq!(player.app.showing(), Some("orbit"));
}

#[test]
fn the_press_that_opens_a_demo_does_not_act_in_it() {
    let mut player = Player::new("velocity");
    player.tap(Button::Menu);
    player.hold(&[A], 30);
    assert_eq!(player.app.showing(), Some("velocity"));
    assert_eq!(player.bodies().len(), 4);
}

#[test]
fn both_buttons_restart() {
    let mut player = Player::new("thrust");
    let start = player.body(0);
    player.wait(60);
    player.hold(&[A, B], 1);
    assert_eq!(player.body(0), start);
}

#[test]
fn one_key_goes_on_with_a_tap_and_acts_with_a_hold() {
    let mut player = Player::new("velocity");
    player.hold(&[KEY], 30);
    player.wait(1);
    assert_eq!(player.app.showing(), Some("velocity"));
    assert_eq!(player.bodies().len(), 5);
    player.tap(KEY);
    assert_eq!(player.app.showing(), Some("frame-rate"));
    assert!(player.app.open("test-card", 0));
    player.tap(KEY);
    assert_eq!(player.app.showing(), name(0));
}

#[test]
fn the_tour_moves_on_every_ten_seconds_and_waits_a_minute_for_a_player() {
    let mut player = Player::at_menu([320, 240], false);
    player.app.start_tour();
    let mut expect_after = |controls: &[Button], seconds: u32, index| {
        player.hold(controls, controls.len() as u32);
        let before = player.app.showing();
        player.wait(60 * seconds - 1);
        assert_eq!(player.app.showing(), before);
        player.wait(1);
        assert_eq!(player.app.showing(), name(index));
    };
    expect_after(&[], 3, 0);
    expect_after(&[], 10, 1);
    expect_after(&[RIGHT], 60, 2);
    expect_after(&[], 10, 3);
}

#[test]
fn hints_use_the_names_of_the_devices_controls() {
    let mut player = Player::new("cannon");
    player.assert_shows(&["Stick", ":aim", "A", ":fire", "B", ":gravity"]);
    player.app = player.app.with_control_names("", "Hold", "");
    player.assert_shows(&["Hold", ":fire"]);
    assert!(
        player
            .picture()
            .texts()
            .all(|(text, _)| text != ":aim" && text != ":gravity")
    );
}

#[test]
fn a_hint_too_long_for_the_panel_shows_in_turns() {
    let mut player = Player::on("cannon", [128, 64], true);
    player.assert_shows(&["cannon", ":aim", ":fire"]);
    player.wait(180);
    player.assert_shows(&[":gravity"]);
}

#[test]
fn a_smaller_panel_scales_lengths_and_speeds_and_keeps_the_figures_shown() {
    for (size, scale) in [
        ([240, 240], 0.75),
        ([128, 64], 64.0 / 240.0),
        ([600, 400], 1.0),
    ] {
        let mut player = Player::on("velocity", size, false);
        player.wait(6);
        let red = player.body(3);
        assert_near(red.radius, 25.0 * scale, 1e-4);
        assert_at(red.velocity / scale, [120.0, 180.0], 1e-3);
        assert_at(red.position / scale, [132.0, 198.0], 1e-3);
        assert!(
            player
                .picture()
                .texts()
                .any(|(text, _)| text.ends_with("(132.0, 198.0)"))
        );
    }
}

#[test]
fn the_seed_decides_what_is_random() {
    let [first, again, other] = [5, 5, 6].map(|seed| {
        let mut player = Player::new("orbit");
        assert!(player.app.open("flow", seed));
        player.wait(300);
        player.bodies()
    });
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn an_unknown_name_changes_nothing() {
    let mut player = Player::new("orbit");
    assert!(!player.app.open("orbits", 0));
    assert_eq!(player.app.showing(), Some("orbit"));
}

#[test]
fn too_little_room_is_an_error_that_names_the_cause() {
    let (mut world, mut particles) = (LeastWorld::new(), Particles::<10>::new());
    let mut app = App::new(&mut world, &mut particles, Setup::new([320, 240]));
    assert!(app.open("flow", 0));
    assert_eq!(app.step(&Input::default()), Ok(()));
    assert_eq!(
        app.error().unwrap().to_string(),
        "the pool has no room for more particles"
    );
    assert_eq!(
        app.draw(&mut Shapes::<Rgb565, 2>::new()),
        Err(Error::ListFull.into())
    );
    assert!(app.open("orbit", 0));
    assert!(app.error().is_none());
}
