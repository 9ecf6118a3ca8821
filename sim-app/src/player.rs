//! Playing a game from a test.

use std::fmt;

use anyhow::anyhow;
use carom::Vec2;
use carom_game::{Button, Game, Input, Reading, Script, Setup};

use crate::panel::Panel;
use crate::show::{GameShow, Show};
use crate::{Error, Picture};

/// Someone at a game's controls, with no screen and no clock: for tests.
///
/// Every step is drawn too, so a call fails if the game's step or its drawing does, or if a frame
/// has more shapes than a board would have room for.
///
/// ```
/// use carom_display::{Disc, ShapesView};
/// use carom_game::{Button, Colour, Error, Game, Input, Setup};
/// use carom_sim::Player;
/// use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
///
/// struct Dot(carom::Vec2);
///
/// impl Game for Dot {
///     fn step(&mut self, input: &Input) -> Result<(), Error> {
///         self.0 += input.stick();
///         Ok(())
///     }
///
///     fn draw<C: Colour>(&self, shapes: &mut ShapesView<C>) -> Result<(), Error> {
///         Ok(shapes.add(Disc::new(self.0, 4.0, C::ink(Rgb888::RED)))?)
///     }
/// }
///
/// let start = |setup: Setup| Ok(Dot(setup.size() / 2.0));
/// let mut player = Player::new(start, Setup::new([240, 240]))?;
/// player.hold(&[Button::Left], 20)?;
/// player.play("5; 30 up")?;
/// assert_eq!(player.game().0.x, 100.0);
/// assert_eq!(player.picture().colour_at(100, 90), Some(Rgb888::RED));
/// # Ok::<(), carom_sim::Error>(())
/// ```
pub struct Player<'a, G> {
    show: GameShow<'a, G>,
    panel: Panel,
    input: Input,
    /// The pointer and the tilt, which stay as they were left.
    resting: Reading,
}

impl<'a, G: Game> Player<'a, G> {
    /// Starts the game that `start` makes, on a panel of 1 to 4,096 pixels a side.
    pub fn new(
        start: impl FnMut(Setup) -> Result<G, carom_game::Error> + 'a,
        setup: Setup,
    ) -> Result<Self, Error> {
        let show = GameShow::new(String::new(), setup, start).map_err(Error)?;
        let mut panel = Panel::new(setup).map_err(Error)?;
        panel.present(&show, 1.0).map_err(Error)?;
        Ok(Self {
            show,
            panel,
            input: Input::default(),
            resting: Reading::default(),
        })
    }

    /// Takes this many steps of 1/60 s with `buttons` down.
    pub fn hold(&mut self, buttons: &[Button], steps: u32) -> Result<(), Error> {
        let reading = buttons.iter().copied().collect();
        (0..steps).try_for_each(|_| self.step(reading))
    }

    /// Takes this many steps with no button down.
    pub fn wait(&mut self, steps: u32) -> Result<(), Error> {
        self.hold(&[], steps)
    }

    /// Takes two steps: one with `button` down, and one with it up.
    pub fn tap(&mut self, button: Button) -> Result<(), Error> {
        self.hold(&[button], 1)?;
        self.wait(1)
    }

    /// Takes the steps of a [`Script`], such as `"30; 20 left a"`.
    pub fn play(&mut self, script: &str) -> Result<(), Error> {
        let mut script = Script::new(script).map_err(|error| Error(anyhow!("{error}")))?;
        script.try_for_each(|reading| self.step(reading))
    }

    /// Leaves the pointer here, in the panel's pixels. It takes no step.
    pub fn point_at(&mut self, point: impl Into<Vec2>) {
        self.resting.pointer = Some(point.into());
    }

    /// Leaves the panel tilted so, in g. It takes no step.
    pub fn tilt(&mut self, tilt: impl Into<Vec2>) {
        self.resting.tilt = Some(tilt.into());
    }

    /// The game, to look into.
    pub fn game(&self) -> &G {
        &self.show.game
    }

    /// The game, to arrange. The picture shows the change after the next step.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.show.game
    }

    /// What the panel shows.
    pub fn picture(&self) -> Picture {
        self.panel.plain_picture()
    }

    fn step(&mut self, mut reading: Reading) -> Result<(), Error> {
        self.resting.pointer = reading.pointer.or(self.resting.pointer);
        self.resting.tilt = reading.tilt.or(self.resting.tilt);
        (reading.pointer, reading.tilt) = (self.resting.pointer, self.resting.tilt);
        self.input.update(reading);
        self.show.step(&self.input).map_err(Error)?;
        self.panel.present(&self.show, 1.0).map_err(Error)
    }
}

impl<G> fmt::Debug for Player<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player")
            .field("input", &self.input)
            .finish_non_exhaustive()
    }
}
