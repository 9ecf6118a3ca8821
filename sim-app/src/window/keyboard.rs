//! Keys, gathered so that a tap between two frames is not lost.

use std::collections::HashSet;
use std::sync::mpsc::{Receiver, Sender, channel};

use carom_demos::Input;
use minifb::{InputCallback, Key, Window};

pub struct Keyboard {
    presses: Receiver<Key>,
    /// Keys that went down since a step last saw the input.
    unseen: Vec<Key>,
}

struct Listener {
    presses: Sender<Key>,
    held: HashSet<Key>,
}

impl InputCallback for Listener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        // The system repeats a key that is held, which suits only stepping.
        if !is_down {
            self.held.remove(&key);
        } else if self.held.insert(key) || key == Key::Period {
            // The receiver goes only when the window does.
            let _ = self.presses.send(key);
        }
    }
}

impl Keyboard {
    pub fn listen_to(window: &mut Window) -> Self {
        let (sender, presses) = channel();
        window.set_input_callback(Box::new(Listener {
            presses: sender,
            held: HashSet::new(),
        }));
        Self {
            presses,
            unseen: Vec::new(),
        }
    }

    /// The oldest press that has not been taken. The next step sees that key as held.
    pub fn next_press(&mut self) -> Option<Key> {
        let key = self.presses.try_recv().ok()?;
        self.unseen.push(key);
        Some(key)
    }

    /// Forgets the taps that no step has seen.
    pub fn forget_taps(&mut self) {
        self.unseen.clear();
    }

    /// The stick and the buttons for one step.
    pub fn take_input(&mut self, window: &Window) -> Input {
        let unseen = std::mem::take(&mut self.unseen);
        let any = |keys: &[Key]| {
            keys.iter()
                .any(|key| window.is_key_down(*key) || unseen.contains(key))
        };
        let mut input = Input::default();
        input.left = any(&[Key::Left, Key::A]);
        input.right = any(&[Key::Right, Key::D]);
        input.up = any(&[Key::Up, Key::W]);
        input.down = any(&[Key::Down, Key::S]);
        input.a = any(&[Key::Z, Key::Enter, Key::NumPadEnter]);
        input.b = any(&[Key::X]);
        input
    }
}
