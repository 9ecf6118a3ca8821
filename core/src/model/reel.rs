//! Tells a winch from a single change of a rod's or a rope's length.
//!
//! A single change moves the ends, and gives them no speed. One that the next step repeats is a winch:
//! as much of it as is repeated is made evenly over that step, so the ends have its speed.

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

    /// Notes a change from one length to another. A rope gives how far apart its ends are as its `span`,
    /// since to take up slack pulls nothing.
    pub fn turn(&mut self, [old, new]: [f32; 2], span: Option<f32>) {
        self.latest += max(
            new - old,
            span.map_or(f32::MIN, |span| min(new - span, 0.0)),
        );
    }

    pub fn end_step(&mut self) {
        self.earlier = core::mem::take(&mut self.latest);
    }

    /// In px/s, in this step.
    #[inline]
    pub fn speed(self, tempo: &Tempo) -> f32 {
        clamp(self.latest, min(self.earlier, 0.0), max(self.earlier, 0.0)) / tempo.step_dt()
    }

    /// What is left to wind, `seconds` into the step.
    #[inline]
    pub fn left(self, seconds: f32, tempo: &Tempo) -> f32 {
        self.speed(tempo) * (tempo.step_dt() - seconds)
    }
}
