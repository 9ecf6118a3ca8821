//! Playing a game from a test, and the game that `carom new` writes.

#[path = "../template/game.rs"]
#[allow(unused_attributes, reason = "it is a crate's root in a project")]
mod template;

use carom::{Ball, Vec2, World};
use carom_display::{Disc, ShapesView};
use carom_game::{Button, Colour, Error, Game, Input, Setup};
use carom_sim::Player;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

/// A dot for each click. B asks too much of a world.
#[derive(Default)]
struct Dots(Vec<Vec2>);

impl Game for Dots {
    const SLOTS: usize = 2;

    fn step(&mut self, input: &Input) -> Result<(), Error> {
        if input.held(Button::B) {
            World::<0>::new().add_ball(Ball::new(Vec2::ZERO, 1.0))?;
        }
        self.0
            .extend(input.pointer().filter(|_| input.pressed(Button::Click)));
        Ok(())
    }

    fn draw<C: Colour>(&self, shapes: &mut ShapesView<C>) -> Result<(), Error> {
        for &dot in &self.0 {
            shapes.add(Disc::new(dot, 3.0, C::ink(Rgb888::BLUE)))?;
        }
        Ok(())
    }
}

fn player(setup: Setup) -> Result<Player<'static, Dots>, carom_sim::Error> {
    Player::new(|_| Ok(Dots::default()), setup)
}

#[test]
fn the_picture_is_the_panels_in_colour_and_in_one_bit() -> Result<(), carom_sim::Error> {
    for (is_one_bit, ink) in [(false, Rgb888::BLUE), (true, Rgb888::WHITE)] {
        let mut player = player(Setup::new([40, 20]).with_one_bit(is_one_bit))?;
        player.play("1 pointer=30,10")?;
        player.tap(Button::Click)?;
        let colours = [30, 20, 40].map(|x| player.picture().colour_at(x, 10));
        assert_eq!(colours, [Some(ink), Some(Rgb888::BLACK), None]);
    }
    Ok(())
}

#[test]
fn a_game_is_drawn_as_smooth_and_as_round_as_its_setup_says() -> Result<(), carom_sim::Error> {
    let colour_at = |setup, x, y| -> Result<_, carom_sim::Error> {
        let mut player = player(setup)?;
        player.play("1 click pointer=10.5,10.5")?;
        Ok(player.picture().colour_at(x, y).unwrap())
    };
    let plain = Setup::new([20, 20]);
    // The dot's edge runs through the middle of this pixel.
    assert!([0, 255].contains(&colour_at(plain, 13, 10)?.b()));
    assert!(
        colour_at(plain.with_smooth(true), 13, 10)?
            .b()
            .abs_diff(128)
            <= 32
    );
    assert_eq!(colour_at(plain, 0, 0)?, Rgb888::BLACK);
    assert_ne!(colour_at(plain.with_round(true), 0, 0)?, Rgb888::BLACK);
    Ok(())
}

#[test]
fn each_failure_names_its_step_and_its_cause() {
    for (script, message) in [
        (
            "4; 1 b",
            "step 5 failed: the world has no room for more balls",
        ),
        (
            "1 click pointer=1,1; 1; 1 click; 1; 1 click",
            "step 5 cannot be drawn: its shapes fill 3 slots, and a board would have 2; raise `Game::SLOTS`",
        ),
    ] {
        let failure = player(Setup::new([40, 20]))
            .unwrap()
            .play(script)
            .unwrap_err();
        assert_eq!(failure.to_string(), message);
    }
}

#[test]
fn a_game_that_cannot_start_and_a_panel_with_no_pixels_are_refused() {
    let failure = Player::<Dots>::new(|_| Err(Error::Game("no level")), Setup::new([8, 8]));
    assert_eq!(
        failure.unwrap_err().to_string(),
        "the game cannot start: no level"
    );
    let failure = player(Setup::new([0, 8])).unwrap_err();
    assert!(failure.to_string().contains("the panel is 0x8"));
}

#[test]
fn the_first_game_can_be_scored_in_with_one_key_on_each_boards_panel()
-> Result<(), carom_sim::Error> {
    for panel in [[128, 64], [240, 240], [320, 240]] {
        let mut player = Player::new(template::MyGame::new, Setup::new(panel))?;
        let score = |player: &Player<_>| {
            let (picture, digits) = (
                player.picture(),
                (2..14).flat_map(|x| (2..12).map(move |y| (x, y))),
            );
            let is_white = |(x, y)| picture.colour_at(x, y) == Some(Rgb888::WHITE);
            digits.map(is_white).collect::<Vec<_>>()
        };
        let nothing = score(&player);
        for pause in (20..70).cycle().take(100) {
            player.tap(Button::Key)?;
            player.wait(pause)?;
        }
        // Last, the ball falls clear of the digits.
        player.wait(600)?;
        assert_ne!(score(&player), nothing, "{panel:?}");
    }
    Ok(())
}
