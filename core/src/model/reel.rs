//! Tells a winch from a single change of a rope's length.
//!
//! A single change moves the ends, and gives them no speed. As much of it as the next step repeats is
//! a winch's doing.

use super::Tempo;
use crate::math::{clamp, max, min};

/// In pixels, and positive where it is paid out.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct Reel {
    /// The changes before the last step, and since.
    earlier: f32,
    latest: f32,
}

impl Reel {
    pub const STILL: Self = Self {
        earlier: 0.0,
        latest: 0.0,
    };

    /// Notes a change from one length to another, while the ends are `span` apart.
    pub fn turn(&mut self, [old, new]: [f32; 2], span: f32) {
        let has_stalled = span - old > (new - old).abs();
        if !has_stalled {
            // To take up slack pulls nothing.
            self.latest += max(new - old, min(new - span, 0.0));
        }
    }

    pub fn end_step(&mut self) {
        self.earlier = core::mem::take(&mut self.latest);
    }

    /// How far the winch turns in the coming step.
    #[inline]
    pub fn way(self) -> f32 {
        clamp(self.latest, min(self.earlier, 0.0), max(self.earlier, 0.0))
    }

    /// How fast it pays out, in px/s; or 0.
    #[inline]
    pub fn payout(self, tempo: &Tempo) -> f32 {
        max(self.way(), 0.0) / tempo.step_dt()
    }

    /// What is left of that way, `seconds` into the step.
    #[inline]
    pub fn left(self, seconds: f32, tempo: &Tempo) -> f32 {
        self.way() * (1.0 - seconds / tempo.step_dt())
    }
}
