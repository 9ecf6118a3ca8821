//! How a step is cut up: into strides, and each of those into sub-steps.

use crate::tuning::{STRIDE_RATE, SUBSTEP_RATE};

#[derive(Clone, Copy)]
pub(crate) struct Tempo {
    /// Strides in a step.
    pub strides: u32,
    /// How many of them are over.
    pub stride: u32,
    /// Strides a second.
    pub rate: f32,
    /// Seconds in a stride.
    pub dt: f32,
    /// Sub-steps in a stride.
    pub substeps: u32,
    /// Seconds in a sub-step.
    pub substep_dt: f32,
}

impl Tempo {
    #[inline]
    pub fn new(step_rate: f32) -> Self {
        // Rounds up, but not for a rate that is a hair too low.
        let parts = |least_rate: f32, rate: f32| ((least_rate / rate + 0.99) as u32).max(1);
        let strides = parts(STRIDE_RATE, step_rate);
        let rate = step_rate * strides as f32;
        let (dt, substeps) = (1.0 / rate, parts(SUBSTEP_RATE, rate));
        Self {
            strides,
            stride: 0,
            rate,
            dt,
            substeps,
            substep_dt: dt / substeps as f32,
        }
    }

    /// The seconds from the step's start to `time`, from 0 to 1, in this stride.
    #[inline]
    pub fn seconds(&self, time: f32) -> f32 {
        (self.stride as f32 + time) * self.dt
    }

    /// The seconds in a step: to the bit, those to the end of its last stride.
    #[inline]
    pub fn step_dt(&self) -> f32 {
        self.strides as f32 * self.dt
    }
}
