//! What a game asks about its controls.

use carom::Vec2;

use crate::{Button, Buttons, Reading};

/// In g. Anything more is a knock, not a tilt.
const MAX_TILT: f32 = 2.0;

/// The controls in this step, and how they have changed since the last. The default is untouched.
///
/// ```
/// use carom_game::{Button, Input, Reading};
///
/// let mut input = Input::default();
/// input.update(Reading::from_iter([Button::A]));
/// assert!(input.pressed(Button::A) && input.held(Button::A));
/// input.update(Reading::default());
/// assert!(input.released(Button::A) && !input.held(Button::A));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Input {
    now: Reading,
    before: Buttons,
    held_for: [u32; Button::ALL.len()],
}

impl Input {
    /// Goes on to the next step, in which the controls are as `reading` has them.
    pub fn update(&mut self, reading: Reading) {
        self.before = self.now.buttons;
        self.now = reading;
        self.now.pointer = reading.pointer.filter(|point| point.is_finite());
        let tilt = reading.tilt.filter(|tilt| tilt.is_finite());
        self.now.tilt = tilt.map(|tilt| tilt.limit(MAX_TILT));
        for ((button, _), steps) in Button::ALL.into_iter().zip(&mut self.held_for) {
            let is_down = reading.buttons.contains(button);
            *steps = if is_down { steps.saturating_add(1) } else { 0 };
        }
    }

    /// Whether `button` is down.
    pub fn held(&self, button: Button) -> bool {
        self.now.buttons.contains(button)
    }

    /// Whether `button` went down in this step.
    pub fn pressed(&self, button: Button) -> bool {
        self.held(button) && !self.before.contains(button)
    }

    /// Whether `button` came up in this step.
    pub fn released(&self, button: Button) -> bool {
        !self.held(button) && self.before.contains(button)
    }

    /// The steps for which `button` has been down: 1 as it is pressed, and 0 while it is up.
    pub fn held_for(&self, button: Button) -> u32 {
        self.held_for[button as usize]
    }

    /// The way that the stick points, with y down and a length of 1 or 0.
    pub fn stick(&self) -> Vec2 {
        let axis = |less, more| f32::from(i8::from(self.held(more)) - i8::from(self.held(less)));
        let way = Vec2::new(
            axis(Button::Left, Button::Right),
            axis(Button::Up, Button::Down),
        );
        way.normalise()
    }

    /// Where a mouse or a finger is, in the panel's pixels, if there is one. It may be off the
    /// panel.
    pub fn pointer(&self) -> Option<Vec2> {
        self.now.pointer
    }

    /// Gravity in the panel's plane, in g and at most 2 long, if the device senses it: (0, 1) when
    /// the panel stands upright, and (0, 0) when it lies flat.
    pub fn tilt(&self) -> Option<Vec2> {
        self.now.tilt
    }
}
