//! Buttons, and the debouncing of their contacts.

use carom_demos::Input;
use embedded_hal::digital::InputPin;

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The stick, pushed up.
    Up,
    /// The stick, pushed down.
    Down,
    /// The stick, pushed left.
    Left,
    /// The stick, pushed right.
    Right,
    /// A demo's first action.
    A,
    /// A demo's second action. Held, it opens the menu.
    B,
    /// Opens the menu.
    Menu,
    /// A tap goes to the next demo, and holding it is `A`. A board needs no other button.
    Key,
    /// Shows or hides the measured frame rate and times.
    Meter,
}

const BUTTONS: usize = Button::Meter as usize + 1;

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons([bool; BUTTONS]);

impl Buttons {
    /// The buttons that are down, where each shorts a pin with a pull-up to ground.
    pub fn read<P: InputPin>(pins: &mut [(Button, P)]) -> Self {
        pins.iter_mut()
            .filter_map(|(button, pin)| pin.is_low().ok()?.then_some(*button))
            .collect()
    }

    /// Whether `button` is in the set.
    pub fn contains(self, button: Button) -> bool {
        self.0[button as usize]
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        let mut set = Self::default();
        for button in buttons {
            set.0[button as usize] = true;
        }
        set
    }
}

impl From<Buttons> for Input {
    fn from(held: Buttons) -> Self {
        let mut input = Self::default();
        input.up = held.contains(Button::Up);
        input.down = held.contains(Button::Down);
        input.left = held.contains(Button::Left);
        input.right = held.contains(Button::Right);
        input.a = held.contains(Button::A);
        input.b = held.contains(Button::B);
        input.menu = held.contains(Button::Menu);
        input.key = held.contains(Button::Key);
        input
    }
}

/// After a change, a contact is not listened to for this many steps. That outlasts 16 ms of
/// chatter even when the loop takes two steps at once to catch up.
const DEAF_STEPS: u8 = 2;

/// Takes a contact's first edge at once, so that a flipper has no lag, and ignores its chatter.
#[derive(Default)]
pub(crate) struct Debouncer {
    held: Buttons,
    deaf_for: [u8; BUTTONS],
}

impl Debouncer {
    /// The buttons that count as down, given this step's reading of the contacts.
    pub(crate) fn update(&mut self, contacts: Buttons) -> Buttons {
        let states = self.held.0.iter_mut().zip(&mut self.deaf_for);
        for ((held, deaf_for), contact) in states.zip(contacts.0) {
            if *deaf_for > 0 {
                *deaf_for -= 1;
            } else if *held != contact {
                *held = contact;
                *deaf_for = DEAF_STEPS;
            }
        }
        self.held
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn debounced(contact: &str) -> String {
        let mut debouncer = Debouncer::default();
        let step = |level| {
            let contacts = (level == '#').then_some(Button::A).into_iter().collect();
            let is_held = debouncer.update(contacts).contains(Button::A);
            if is_held { '#' } else { '.' }
        };
        contact.chars().map(step).collect()
    }

    #[test]
    fn a_chattering_press_is_one_press_with_no_lag() {
        assert_eq!(debounced("..#.####.#...."), "..######......");
    }

    #[test]
    fn a_tap_of_one_step_is_kept_and_quick_taps_stay_apart() {
        assert_eq!(debounced(".#....."), ".###...");
        assert_eq!(debounced("###...###..."), "###...###...");
    }

    #[test]
    fn one_buttons_chatter_does_not_hold_up_another() {
        let mut debouncer = Debouncer::default();
        debouncer.update(Buttons::from_iter([Button::A]));
        let held = debouncer.update(Buttons::from_iter([Button::B]));
        assert_eq!(held, Buttons::from_iter([Button::A, Button::B]));
    }
}
