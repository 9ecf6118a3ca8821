//! What someone does with the buttons, step by step.

use carom_demos::App;
use carom_game::{Button, Buttons};

/// How long a tap lasts, and the pause after it, in steps.
const TAP: usize = 4;

/// The buttons that are down in each step.
#[derive(Clone, Default)]
pub struct Script(Vec<Buttons>);

impl FromIterator<Buttons> for Script {
    fn from_iter<I: IntoIterator<Item = Buttons>>(steps: I) -> Self {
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

    /// The buttons as they are meant.
    pub fn steps(&self) -> &[Buttons] {
        &self.0
    }

    /// The contacts as they behave: each springs back for one step just after it has changed.
    pub(crate) fn with_chatter(&self) -> Vec<Buttons> {
        let meant = |step: usize, ago| step.checked_sub(ago).map(|step| self.0[step]);
        let contact = |step| match [2, 1].map(|ago| meant(step, ago)) {
            [Some(earlier), Some(last)] if earlier != last => earlier,
            _ => self.0[step],
        };
        (0..self.0.len()).map(contact).collect()
    }
}
