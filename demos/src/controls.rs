//! From what is held to what a demo asks about: presses, repeats and a cursor.

use carom::Vec2;
use carom::motion::advance;
use carom_game::{Button as Control, Input};

use crate::demo::DT;
use crate::layout::Layout;

/// The frames before a held button starts to repeat.
const REPEAT_DELAY: u32 = 15;
/// The frames after which the one key is held, not tapped.
const KEY_HOLD: u32 = 24;
/// The frames for which B is held to open the menu.
const MENU_HOLD: u32 = 45;
/// The stick's cursor starts slowly, for fine aim, and then speeds up.
const CURSOR_SPEEDS: [f32; 2] = [60.0, 240.0];

/// A button as a demo sees it: the press that opened the demo is hidden.
#[derive(Clone, Copy, Debug, Default)]
pub struct Button {
    held_for: u32,
    released_after: u32,
    muted: bool,
}

impl Button {
    pub fn held(self) -> bool {
        self.held_for > 0
    }

    /// Whether it went down in this frame.
    pub fn pressed(self) -> bool {
        self.held_for == 1
    }

    /// Whether it came up in this frame.
    pub fn released(self) -> bool {
        self.released_after > 0
    }

    /// True on a press and then, after a pause, once in every `frames`.
    pub fn repeats(self, frames: u32) -> bool {
        self.pressed() || (self.held_for > REPEAT_DELAY && self.held_for.is_multiple_of(frames))
    }

    fn update(&mut self, down: bool) {
        self.muted &= down;
        if down && !self.muted {
            self.held_for = self.held_for.saturating_add(1);
            self.released_after = 0;
        } else {
            self.released_after = core::mem::take(&mut self.held_for);
        }
    }

    fn mute(&mut self) {
        *self = Self {
            muted: self.muted || self.held(),
            ..Self::default()
        };
    }
}

/// What the player asks of the application, not of the demo.
#[derive(Clone, Copy, Debug)]
pub enum Command {
    Restart,
    Menu,
    Next,
}

#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub left: Button,
    pub right: Button,
    pub up: Button,
    pub down: Button,
    pub a: Button,
    /// For taps only: holding it opens the menu, and pressing it with `a` restarts.
    pub b: Button,
    /// The pointer's own button.
    pub click: Button,
    /// `a` or `click`, for demos that act at the cursor.
    pub grip: Button,
    /// On the stage. It follows the pointer, and the stick too if the demo's hint says so.
    pub cursor: Vec2,
    pub cursor_moved: bool,
    pub tilt: Option<Vec2>,
    pointer: Option<Vec2>,
    restart: Button,
    menu: Button,
    key: Button,
}

impl Controls {
    pub fn update(&mut self, input: &Input, layout: &Layout, stick_moves_cursor: bool) {
        self.key.update(input.held(Control::Key));
        let a = input.held(Control::A) || self.key.held_for >= KEY_HOLD;
        self.left.update(input.held(Control::Left));
        self.right.update(input.held(Control::Right));
        self.up.update(input.held(Control::Up));
        self.down.update(input.held(Control::Down));
        self.a.update(a);
        self.b.update(input.held(Control::B));
        self.click.update(input.held(Control::Click));
        self.grip.update(a || input.held(Control::Click));
        self.restart.update(input.held(Control::Restart));
        self.menu.update(input.held(Control::Menu));
        self.tilt = input.tilt();
        self.move_cursor(input.pointer(), layout, stick_moves_cursor);
    }

    fn move_cursor(&mut self, pointer: Option<Vec2>, layout: &Layout, by_stick: bool) {
        let mut cursor = self.cursor;
        if let Some(point) = pointer.filter(|_| pointer != self.pointer || self.click.pressed()) {
            cursor = point / layout.scale;
        } else if by_stick {
            let is_fast = self
                .directions()
                .iter()
                .any(|way| way.held_for > REPEAT_DELAY);
            let speed = CURSOR_SPEEDS[usize::from(is_fast)];
            cursor = advance(cursor, self.stick() * speed, DT);
        }
        cursor = layout.bounds().nearest_point(cursor);
        self.cursor_moved = cursor != self.cursor;
        (self.cursor, self.pointer) = (cursor, pointer);
    }

    /// The way the stick points, with a length of 1 or 0.
    pub fn stick(&self) -> Vec2 {
        self.axes(Button::held).normalise()
    }

    /// −1, 0 or 1 on each axis, for setting a figure: one for a press, then one a frame.
    pub fn nudge(&self) -> Vec2 {
        self.axes(|button| button.repeats(1))
    }

    /// −1, 0 or 1 on each axis, from the directions that pass `test`.
    pub fn axes(&self, test: impl Fn(Button) -> bool) -> Vec2 {
        let [left, right, up, down] = self.directions().map(|way| i8::from(test(way)));
        Vec2::new((right - left).into(), (down - up).into())
    }

    pub fn has_pointer(&self) -> bool {
        self.pointer.is_some()
    }

    /// Whether someone is at the controls. Tilt does not count, as a sensor is never quite still.
    pub fn in_use(&self) -> bool {
        let buttons = [self.grip, self.b, self.restart, self.menu, self.key];
        self.cursor_moved
            || buttons
                .iter()
                .chain(&self.directions())
                .any(|button| button.held())
    }

    pub fn command(&self) -> Option<Command> {
        if self.menu.pressed() || self.b.held_for == MENU_HOLD {
            Some(Command::Menu)
        } else if self.restart.pressed() || (self.a.held() && self.b.held()) {
            Some(Command::Restart)
        } else if self.key.released() && self.key.released_after < KEY_HOLD {
            Some(Command::Next)
        } else {
            None
        }
    }

    /// Readies them for a new screen, on which the button that opened it must not act.
    pub fn hand_over(&mut self, layout: &Layout) {
        let buttons = [
            &mut self.a,
            &mut self.b,
            &mut self.click,
            &mut self.grip,
            &mut self.key,
        ];
        buttons.into_iter().for_each(Button::mute);
        if !self.has_pointer() {
            // Off the middle, where most demos put something.
            self.cursor = layout.centre() + Vec2::new(90.0, -10.0);
        }
    }

    fn directions(&self) -> [Button; 4] {
        [self.left, self.right, self.up, self.down]
    }
}
