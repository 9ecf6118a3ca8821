//! Tells a change of gravity from the noise of an accelerometer.

use crate::math::{Vec2, min};
use crate::tuning::{BALANCE, JOLT, PATIENCE};

#[derive(Clone, Copy)]
pub(crate) struct GravityWatch {
    /// Over about the last `PATIENCE`.
    mean: Vec2,
    /// The mean under which the sleepers came to rest.
    settled: Vec2,
    /// The square of how far noise may move the mean.
    doubt: f32,
}

impl GravityWatch {
    pub const fn new(gravity: Vec2) -> Self {
        Self {
            mean: gravity,
            settled: gravity,
            doubt: 0.0,
        }
    }

    /// Takes the gravity of a stride of `dt` seconds, and tells whether the sleepers must wake: at
    /// once for a jolt, and for a small change when the mean has moved.
    #[inline]
    pub fn has_changed(&mut self, gravity: Vec2, dt: f32) -> bool {
        let (stray, share) = (gravity - self.mean, min(dt / PATIENCE, 1.0));
        if stray.length_squared() > JOLT * JOLT * self.mean.length_squared() {
            *self = Self::new(gravity);
            return true;
        }
        // Noise of variance σ² on each axis leaves σ²·share/2 in the mean. This allows five deviations.
        self.doubt += (25.0 / 4.0 * share * stray.length_squared() - self.doubt) * share;
        self.mean += stray * share;
        let has_moved =
            (self.mean - self.settled).length_squared() > self.tolerance_squared(self.mean);
        if has_moved {
            self.settled = self.mean;
        }
        has_moved
    }

    /// The square of the acceleration that may be left over from `pull` in something that is in balance.
    #[inline]
    pub fn tolerance_squared(&self, pull: Vec2) -> f32 {
        BALANCE * BALANCE * pull.length_squared() + self.doubt
    }
}
