//! What someone does with the buttons and the board, step by step.

use carom::Vec2;
use carom_demos::App;
use carom_game::{Button, Reading};

/// How long a tap lasts, and the pause after it, in steps.
const TAP: usize = 4;

/// The buttons that are down in each step, and the tilt that a sensor answers with.
#[derive(Clone, Default)]
pub struct Script(Vec<Reading>);

impl FromIterator<Reading> for Script {
    fn from_iter<I: IntoIterator<Item = Reading>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl Script {
    /// Holds `buttons` for `steps` steps.
    #[must_use]
    pub fn hold(mut self, buttons: &[Button], steps: usize) -> Self {
        let held = buttons.iter().copied().collect();
        self.0.resize(self.0.len() + steps, held);
        self
    }

    /// Touches nothing for `steps` steps.
    #[must_use]
    pub fn wait(self, steps: usize) -> Self {
        self.hold(&[], steps)
    }

    /// Holds the board so that gravity is `tilt` for `steps` steps, in g. In any other step its
    /// sensor does not answer.
    #[must_use]
    pub fn tilt(mut self, tilt: impl Into<Vec2>, steps: usize) -> Self {
        let mut reading = Reading::default();
        reading.tilt = Some(tilt.into());
        self.0.resize(self.0.len() + steps, reading);
        self
    }

    /// Presses `button` briefly.
    #[must_use]
    pub fn tap(self, button: Button) -> Self {
        self.hold(&[button], TAP).wait(TAP)
    }

    /// Goes through every demo and plays it a little, then picks one from the menu.
    pub fn every_demo() -> Self {
        use Button::{A, B, Down, Key, Left, Right, Up};
        let play = |script: Self, _| {
            let script = script.wait(4).hold(&[Right, Up, A], 2 * TAP);
            script.hold(&[Left], TAP).tap(B).tap(Key)
        };
        let played = App::demos().fold(Self::default(), play);
        played.hold(&[B], 70).wait(TAP).tap(Down).tap(A).wait(10)
    }

    /// Swings the board to and fro.
    #[must_use]
    pub fn shake(self) -> Self {
        let swing = |script: Self, pull| script.tilt([pull, 0.0], 2 * TAP);
        [1.75, -1.75, 1.75].into_iter().fold(self, swing)
    }

    /// Tilts the bowl each way, and shakes it for the hourglass. Its tilts are whole numbers of
    /// the sensor's counts.
    pub fn both_tilted_demos() -> Self {
        let bowl = Self::default().tilt([0.0, 1.0], 30).tilt([0.75, -0.5], 30);
        bowl.tilt([-0.125, 0.25], 20).shake().tilt([0.0, 1.0], 60)
    }

    /// The buttons as they are meant.
    pub fn steps(&self) -> &[Reading] {
        &self.0
    }

    /// The contacts as they behave: each springs back for one step just after it has changed.
    pub(crate) fn with_chatter(&self) -> Vec<Reading> {
        let meant = |step: usize, ago| step.checked_sub(ago).map(|step| self.0[step].buttons);
        let contact = |step| match [2, 1].map(|ago| meant(step, ago)) {
            [Some(earlier), Some(last)] if earlier != last => earlier,
            _ => self.0[step].buttons,
        };
        let mut readings = self.0.clone();
        for (step, reading) in readings.iter_mut().enumerate() {
            reading.buttons = contact(step);
        }
        readings
    }
}
