//! Tells a change of gravity from the noise of an accelerometer.

use crate::math::{Vec2, min, sqrt};
use crate::tuning::{BALANCE, JOLT, PATIENCE};

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct GravityWatch {
    /// Over about the last `PATIENCE`.
    mean: Vec2,
    /// The mean under which the sleepers came to rest.
    settled: Vec2,
    /// The square of how far noise may move the mean.
    doubt: f32,
}

impl GravityWatch {
    /// In px/s. The docs promise a quarter of a pixel.
    pub const MOST_STILL_SPEED: f32 = 0.25 / PATIENCE;

    pub const fn new(gravity: Vec2) -> Self {
        Self {
            mean: gravity,
            settled: gravity,
            doubt: 0.0,
        }
    }

    pub fn is_possible(&self) -> bool {
        (self.mean + self.settled).is_finite() && (0.0..f32::MAX).contains(&self.doubt)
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

    /// Something is still and in balance if it is so slow that, between two checks `PATIENCE` apart,
    /// its velocity can have changed by no more than the share `BALANCE` of its acceleration, `pull`.
    #[inline]
    pub fn still_speed(&self, pull: Vec2, is_held: bool, radius: f32, drag: f32) -> f32 {
        let limit = if pull != Vec2::ZERO {
            0.5 * PATIENCE * sqrt(self.tolerance_squared(pull))
        } else if is_held {
            // What drifts stays awake, unless it is only the solver's rounding.
            Self::MOST_STILL_SPEED / 100.0
        } else {
            // Or drag is about to stop it, within a hundredth of its radius.
            1e-5 + 0.01 * min(radius, 2.0) * drag
        };
        min(limit, Self::MOST_STILL_SPEED)
    }

    /// The square of the acceleration that may be left over from `pull` in something that is in balance.
    #[inline]
    fn tolerance_squared(&self, pull: Vec2) -> f32 {
        BALANCE * BALANCE * pull.length_squared() + self.doubt
    }
}
