//! Buttons, and sets of them.

use embedded_hal::digital::InputPin;

/// Something that is up or down. No device has them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Button {
    /// The stick, pushed up.
    Up,
    /// The stick, pushed down.
    Down,
    /// The stick, pushed left.
    Left,
    /// The stick, pushed right.
    Right,
    /// The first button.
    A,
    /// The second button.
    B,
    /// The key of a board that has only one.
    Key,
    /// Asks for the game's menu.
    Menu,
    /// Asks the game to start again.
    Restart,
    /// A mouse's button, or a finger's touch.
    Click,
    /// Has a [`Console`](crate::Console) show or hide its meter.
    Meter,
}

impl Button {
    /// In the order of their numbers, each with its name in a script.
    pub(crate) const ALL: [(Self, &str); 11] = [
        (Self::Up, "up"),
        (Self::Down, "down"),
        (Self::Left, "left"),
        (Self::Right, "right"),
        (Self::A, "a"),
        (Self::B, "b"),
        (Self::Key, "key"),
        (Self::Menu, "menu"),
        (Self::Restart, "restart"),
        (Self::Click, "click"),
        (Self::Meter, "meter"),
    ];

    const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// A set of buttons. The default is empty, and `collect` fills one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Buttons(u16);

impl Buttons {
    /// The buttons that are down, where each shorts a pin with a pull-up to ground. A pin that
    /// cannot be read counts as up.
    pub fn read<P: InputPin>(pins: &mut [(Button, P)]) -> Self {
        pins.iter_mut()
            .filter_map(|(button, pin)| pin.is_low().ok()?.then_some(*button))
            .collect()
    }

    /// Whether `button` is in the set.
    pub const fn contains(self, button: Button) -> bool {
        self.0 & button.bit() != 0
    }

    /// Puts `button` in the set, or takes it out.
    pub const fn set(&mut self, button: Button, is_down: bool) {
        self.0 &= !button.bit();
        if is_down {
            self.0 |= button.bit();
        }
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        let bits = buttons.into_iter().map(Button::bit);
        Self(bits.fold(0, |set, bit| set | bit))
    }
}
