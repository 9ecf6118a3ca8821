//! How particles move through one step.

use super::FlowFieldView;
use crate::math::Vec2;
use crate::motion::{Mover, slices};

/// A field or a speed limit has no closed form, so a longer step than this is cut into slices.
const SLICES_A_SECOND: f32 = 60.0;

/// What acts on every particle of a pool.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    pub(super) gravity: Vec2,
    pub(super) drag: f32,
    /// 0 for none, so that a new pool is all zeros.
    pub(super) speed_limit: f32,
    /// 0 on an axis that does not wrap.
    pub(super) wrap: Vec2,
}

impl Surroundings {
    pub(super) const NONE: Self = Self {
        gravity: Vec2::ZERO,
        drag: 0.0,
        speed_limit: 0.0,
        wrap: Vec2::ZERO,
    };
}

/// The factors of one slice of a step, worked out once for all particles.
///
/// Under acceleration a and drag k, with `reach` = (1 − e^(−k·dt)) / k and
/// `fall` = (dt − reach) / k, the exact motion is
///
/// ```text
/// v' = v · e^(−k·dt) + a · reach
/// x' = x + v · reach + a · fall
/// ```
pub(super) struct Flight<'a> {
    surroundings: Surroundings,
    field: Option<&'a FlowFieldView>,
    slices: u32,
    dt: f32,
    kept: f32,
    reach: f32,
    fall: f32,
}

impl<'a> Flight<'a> {
    pub(super) fn new(
        surroundings: Surroundings,
        field: Option<&'a FlowFieldView>,
        dt: f32,
    ) -> Self {
        /// Below this k·dt the differences above lose their digits, and a series is exact enough.
        const SERIES_BELOW: f32 = 0.1;
        let (slices, dt) = if field.is_some() || surroundings.speed_limit > 0.0 {
            slices(dt, SLICES_A_SECOND)
        } else {
            (1, dt)
        };
        let drag = surroundings.drag;
        let x = drag * dt;
        let (reach, fall) = if x < SERIES_BELOW {
            let series = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0)));
            (dt * (1.0 - x * series), dt * dt * series)
        } else {
            let reach = -libm::expm1f(-x) / drag;
            (reach, (dt - reach) / drag)
        };
        Self {
            surroundings,
            field,
            slices,
            dt,
            kept: 1.0 - drag * reach,
            reach,
            fall,
        }
    }

    #[inline]
    pub(super) fn carry(&self, mover: &mut Mover) {
        for _ in 0..self.slices {
            self.carry_through_slice(mover);
        }
    }

    #[inline]
    fn carry_through_slice(&self, mover: &mut Mover) {
        let Surroundings {
            gravity,
            speed_limit,
            wrap,
            ..
        } = self.surroundings;
        // The middle of the path stands for all of it far better than its start does.
        let midway = mover.position + mover.velocity * (0.5 * self.dt);
        let acceleration = self
            .field
            .map_or(gravity, |field| gravity + field.at(midway));
        let velocity = mover.velocity * self.kept + acceleration * self.reach;
        if speed_limit > 0.0 && velocity.length_squared() > speed_limit * speed_limit {
            mover.velocity = mover.velocity.limit(speed_limit);
            mover.ramp_to(velocity.limit(speed_limit), self.dt);
        } else {
            mover.position += mover.velocity * self.reach + acceleration * self.fall;
            mover.velocity = velocity;
        }
        mover.wrap(wrap);
    }
}
