//! Going from demo to demo while nobody plays.

use crate::demo::FRAME_RATE;

/// The frames for which the tour stays on the menu, on a demo, and wherever a player left it.
const MENU_FRAMES: u32 = 3 * FRAME_RATE;
const DEMO_FRAMES: u32 = 10 * FRAME_RATE;
const PAUSE_FRAMES: u32 = 60 * FRAME_RATE;

/// The frames until the tour moves on.
pub struct Tour(u32);

impl Tour {
    pub const FROM_THE_MENU: Self = Self(MENU_FRAMES);
    pub const FROM_A_DEMO: Self = Self(DEMO_FRAMES);

    /// Lets a frame pass, and tells whether it is time for the next demo.
    pub fn step(&mut self, is_in_use: bool) -> bool {
        let is_due = self.0 == 1 && !is_in_use;
        self.0 = if is_in_use {
            PAUSE_FRAMES
        } else if is_due {
            DEMO_FRAMES
        } else {
            self.0 - 1
        };
        is_due
    }
}
