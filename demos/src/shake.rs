//! Tells a shake from a tilt or a knock.

use carom::Vec2;

use crate::demo::FRAME_RATE;

/// A swing pulls harder than this, in g, which no tilt does.
const SWING: f32 = 1.6;
/// A shake is this many swings, each against the last.
const SWINGS: u32 = 3;
/// It is over after so many frames with no swing.
const LULL_FRAMES: u32 = FRAME_RATE / 2;

#[derive(Default)]
pub struct Shake {
    last_swing: Vec2,
    swings: u32,
    calm_for: u32,
}

impl Shake {
    /// Takes a frame's tilt, and tells whether a shake has begun. However long, it is told once.
    pub fn step(&mut self, tilt: Vec2) -> bool {
        let turns_back = self.swings == 0 || tilt.dot(self.last_swing) < 0.0;
        if turns_back && tilt.length_squared() > SWING * SWING {
            (self.last_swing, self.calm_for) = (tilt, 0);
            self.swings = self.swings.saturating_add(1);
            return self.swings == SWINGS;
        }
        self.calm_for += 1;
        if self.calm_for > LULL_FRAMES {
            *self = Self::default();
        }
        false
    }
}
