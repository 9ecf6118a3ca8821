//! The debouncing of buttons' contacts.

use crate::{Button, Buttons};

/// After a change, a contact is not listened to for this many steps. That outlasts 16 ms of
/// chatter even when the loop takes two steps at once to catch up.
const DEAF_STEPS: u8 = 2;

/// Takes a contact's first edge at once, so that a flipper has no lag, and ignores its chatter.
#[derive(Default)]
pub struct Debouncer {
    held: Buttons,
    deaf_for: [u8; Button::ALL.len()],
}

impl Debouncer {
    /// The buttons that count as down, given this step's reading of the contacts.
    pub fn update(&mut self, contacts: Buttons) -> Buttons {
        for ((button, _), deaf_for) in Button::ALL.into_iter().zip(&mut self.deaf_for) {
            let is_down = contacts.contains(button);
            if *deaf_for > 0 {
                *deaf_for -= 1;
            } else if self.held.contains(button) != is_down {
                self.held.set(button, is_down);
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
