//! What a device's controls are doing.

use carom::Vec2;

use crate::{Button, Buttons};

/// What a device's controls are doing at one moment. Start from the default, which is nothing, or
/// collect the buttons that are down. [`Input`](crate::Input) works out presses and releases.
///
/// ```
/// use carom_game::{Button, Reading};
///
/// let mut reading = Reading::from_iter([Button::Left]);
/// reading.tilt = Some([0.1, 0.9].into());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Reading {
    /// The buttons that are down.
    pub buttons: Buttons,
    /// Where a mouse or a finger is, in the panel's pixels. One that is not finite is ignored.
    pub pointer: Option<Vec2>,
    /// Gravity in the panel's plane, in g: (0, 1) when the panel stands upright, and (0, 0) when it
    /// lies flat. One that is not finite is ignored.
    pub tilt: Option<Vec2>,
}

impl From<Buttons> for Reading {
    fn from(buttons: Buttons) -> Self {
        Self {
            buttons,
            ..Self::default()
        }
    }
}

impl FromIterator<Button> for Reading {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        Buttons::from_iter(buttons).into()
    }
}
