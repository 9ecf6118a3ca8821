//! Real time in, fixed steps out.

use crate::check::{Error, Quantity};

/// Time is counted in steps, in units this fine, so that no rounding builds up: a microsecond
/// at one step in 1,000 seconds.
const UNITS_PER_STEP: u64 = 1_000_000_000;

/// Turns real time into a whole number of fixed steps, so that a world moves at the same pace,
/// through the same states, at any frame rate.
///
/// ```
/// use carom::{Ball, Clock, World};
///
/// let mut world = World::<1>::new();
/// let ball = world.add_ball(Ball::new([0.0, 0.0], 4.0).with_velocity([60.0, 0.0]))?;
/// let mut clock = Clock::new(world.step_rate())?;
///
/// // A frame of 25 ms is a step and a half.
/// for _ in 0..clock.advance(25_000) {
///     world.step();
/// }
/// assert_eq!(world.ball(ball)?.position_at(clock.fraction()).x, 0.5);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Clock {
    units_per_microsecond: u32,
    remainder: u32,
    max_steps: u32,
    last_tick: Option<u32>,
}

impl Clock {
    /// A clock for `step_rate` steps a second, which it keeps to three decimals.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a bad [`Quantity::StepRate`].
    pub fn new(step_rate: f32) -> Result<Self, Error> {
        let step_rate = Quantity::StepRate.check(step_rate)?;
        Ok(Self {
            units_per_microsecond: (step_rate * 1000.0 + 0.5) as u32,
            remainder: 0,
            max_steps: libm::ceilf(step_rate / 4.0) as u32,
            last_tick: None,
        })
    }

    /// Catching up by at most this many steps in one call, and at least 1. The rest of a stall is
    /// dropped, so that a slow frame does not make the next one slower still. Default: a quarter
    /// of a second's worth.
    #[must_use]
    pub fn with_max_steps(self, max_steps: u32) -> Self {
        Self {
            max_steps: max_steps.max(1),
            ..self
        }
    }

    /// Lets `micros` microseconds pass, and returns how many steps are now due.
    pub fn advance(&mut self, micros: u32) -> u32 {
        let units =
            u64::from(self.remainder) + u64::from(micros) * u64::from(self.units_per_microsecond);
        self.remainder = (units % UNITS_PER_STEP) as u32;
        (units / UNITS_PER_STEP).min(self.max_steps.into()) as u32
    }

    /// Reads a free-running microsecond timer, which may wrap, and returns how many steps are now
    /// due. The first call only starts the clock.
    pub fn tick(&mut self, now_micros: u32) -> u32 {
        let last = self.last_tick.replace(now_micros).unwrap_or(now_micros);
        self.advance(now_micros.wrapping_sub(last))
    }

    /// How much of the next step has passed, from 0 to 1, for
    /// [`Ball::position_at`](crate::Ball::position_at).
    pub fn fraction(&self) -> f32 {
        self.remainder as f32 / UNITS_PER_STEP as f32
    }
}
