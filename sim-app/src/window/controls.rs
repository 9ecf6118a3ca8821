//! From the window's events to a reading for each step. Presses wait their turn, so that a slow
//! frame neither loses a tap nor reorders it.

use std::collections::{HashMap, VecDeque};

use carom::Vec2;
use carom_game::{Button, Buttons, Reading};
use winit::keyboard::PhysicalKey;

use super::tilt::{Tilt, Tray};

/// What holds a button down.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Key(PhysicalKey),
    Pointer,
}

struct Press {
    source: Source,
    button: Button,
    pointer: Option<Vec2>,
}

/// A set of buttons, of which each press is seen by one step, as a press.
#[derive(Default)]
struct Latch {
    held: HashMap<Source, Button>,
    unseen: VecDeque<Press>,
    /// What the last step saw.
    seen: Buttons,
}

impl Latch {
    fn press(&mut self, source: Source, button: Button, pointer: Option<Vec2>) {
        // A second key for a button that is down adds nothing.
        if !self.held.values().any(|&held| held == button) {
            self.unseen.push_back(Press {
                source,
                button,
                pointer,
            });
        }
        self.held.insert(source, button);
    }

    /// The buttons for one step, and where the pointer was if it has just been pressed.
    fn take(&mut self) -> (Buttons, Option<Vec2>) {
        let mut buttons: Buttons = self.held.values().copied().collect();
        // A button comes up before each press of it.
        for press in &self.unseen {
            buttons.set(press.button, false);
        }
        let mut pointer = None;
        while let Some(press) = self.unseen.front()
            && !self.seen.contains(press.button)
            && !buttons.contains(press.button)
        {
            buttons.set(press.button, true);
            if press.source == Source::Pointer {
                pointer = press.pointer;
            }
            self.unseen.pop_front();
        }
        self.seen = buttons;
        (buttons, pointer)
    }
}

pub struct Controls {
    buttons: Latch,
    /// The arrows, while they stand in for tilt.
    leaning: Latch,
    /// In the panel's pixels.
    pointer: Option<Vec2>,
    pub tray: Tray,
}

impl Controls {
    pub fn new(tilt: Tilt) -> Self {
        Self {
            buttons: Latch::default(),
            leaning: Latch::default(),
            pointer: None,
            tray: Tray::new(tilt),
        }
    }

    pub fn press(&mut self, source: Source, button: Button) {
        self.buttons.press(source, button, self.pointer);
    }

    pub fn press_arrow(&mut self, source: Source, way: Button) {
        if self.tray.moved_by() == Tilt::Keys {
            self.leaning.press(source, way, None);
        } else {
            self.press(source, way);
        }
    }

    pub fn release(&mut self, source: Source) {
        self.buttons.held.remove(&source);
        self.leaning.held.remove(&source);
    }

    pub fn release_all(&mut self) {
        self.buttons.held.clear();
        self.leaning.held.clear();
    }

    /// Forgets the taps that no step has seen.
    pub fn forget_taps(&mut self) {
        self.buttons.unseen.clear();
        self.leaning.unseen.clear();
    }

    pub fn point_at(&mut self, point: Vec2) {
        self.pointer = Some(point);
    }

    /// A drag goes on outside the window.
    pub fn pointer_left(&mut self) {
        if !self.buttons.held.contains_key(&Source::Pointer) {
            self.pointer = None;
        }
    }

    /// The controls for one step, on a panel of this size in pixels.
    pub fn take_reading(&mut self, panel: Vec2) -> Reading {
        let (buttons, pressed_at) = self.buttons.take();
        let mut reading = Reading::from(buttons);
        reading.pointer = pressed_at.or(self.pointer);
        self.tray.step(self.leaning.take().0, self.pointer, panel);
        reading.tilt = self.tray.tilt();
        reading
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    const S: Source = Source::Key(PhysicalKey::Code(KeyCode::KeyS));
    const ARROW: Source = Source::Key(PhysicalKey::Code(KeyCode::ArrowDown));
    const PANEL: Vec2 = Vec2::new(200.0, 100.0);

    fn tap(controls: &mut Controls, source: Source, button: Button) {
        controls.press(source, button);
        controls.release(source);
    }

    /// A letter for each step: `v` for down, `a` for A, `#` for both.
    fn steps(controls: &mut Controls, count: usize) -> String {
        let step = |_| {
            let buttons = controls.take_reading(PANEL).buttons;
            let [down, a] = [Button::Down, Button::A].map(|button| buttons.contains(button));
            ['.', 'v', 'a', '#'][usize::from(down) + 2 * usize::from(a)]
        };
        (0..count).map(step).collect()
    }

    #[test]
    fn taps_within_one_frame_each_last_one_step_and_keep_their_order() {
        let mut controls = Controls::new(Tilt::Off);
        for button in [Button::Down, Button::Down, Button::Down, Button::A] {
            tap(&mut controls, S, button);
        }
        assert_eq!(steps(&mut controls, 7), "v.v.#..");
    }

    #[test]
    fn a_key_that_is_let_go_and_pressed_again_between_steps_is_pressed_again() {
        let mut controls = Controls::new(Tilt::Off);
        controls.press(S, Button::Down);
        assert_eq!(steps(&mut controls, 2), "vv");
        controls.release(S);
        controls.press(S, Button::Down);
        assert_eq!(steps(&mut controls, 3), ".vv");
    }

    #[test]
    fn two_keys_hold_one_button_until_both_are_up_or_the_focus_goes() {
        let mut controls = Controls::new(Tilt::Off);
        controls.press(S, Button::Down);
        controls.press_arrow(ARROW, Button::Down);
        controls.release(S);
        assert_eq!(steps(&mut controls, 3), "vvv");
        controls.release_all();
        assert_eq!(steps(&mut controls, 1), ".");
    }

    #[test]
    fn each_click_lands_where_it_was_made() {
        let mut controls = Controls::new(Tilt::Off);
        let places = [10.0, 20.0, 30.0].map(|x| Vec2::new(x, 5.0));
        for place in places {
            controls.point_at(place);
            tap(&mut controls, Source::Pointer, Button::Click);
        }
        controls.pointer_left();
        let readings = (0..8).map(|_| controls.take_reading(PANEL));
        let clicks = readings.filter(|reading| reading.buttons.contains(Button::Click));
        assert!(clicks.map(|click| click.pointer).eq(places.map(Some)));
    }

    #[test]
    fn arrows_that_tilt_do_not_steer_and_leave_the_tray_leaning() {
        let mut controls = Controls::new(Tilt::Keys);
        controls.press_arrow(ARROW, Button::Left);
        let mut reading = (0..60)
            .map(|_| controls.take_reading(PANEL))
            .last()
            .unwrap();
        assert_eq!(reading.tilt.take(), Some(Vec2::new(-1.0, 0.0)));
        assert_eq!(reading, Reading::default());
        controls.release(ARROW);
        assert_eq!(
            controls.take_reading(PANEL).tilt,
            Some(Vec2::new(-1.0, 0.0))
        );
    }

    #[test]
    fn the_mouse_tilts_by_its_distance_from_the_middle_up_to_one_g() {
        let mut controls = Controls::new(Tilt::Mouse);
        for (point, tilt) in [([100.0, 25.0], [0.0, -0.5]), ([200.0, 50.0], [1.0, 0.0])] {
            controls.point_at(point.into());
            assert_eq!(controls.take_reading(PANEL).tilt, Some(tilt.into()));
        }
    }
}
