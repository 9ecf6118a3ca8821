//! How particles move through one step.

use super::FlowFieldView;
use crate::math::{Decay, Vec2};
use crate::motion::{FIELD_RATE, Mover, slices};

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
pub(super) struct Flight<'a> {
    surroundings: Surroundings,
    field: Option<&'a FlowFieldView>,
    slices: u32,
    dt: f32,
    keep: f32,
    coast: f32,
    fall: f32,
}

impl<'a> Flight<'a> {
    pub(super) fn new(
        surroundings: Surroundings,
        field: Option<&'a FlowFieldView>,
        dt: f32,
    ) -> Self {
        let (slices, dt) = if field.is_some() || surroundings.speed_limit > 0.0 {
            slices(dt, FIELD_RATE)
        } else {
            (1, dt)
        };
        let Decay { keep, carry, push } = Decay::new(surroundings.drag * dt);
        Self {
            surroundings,
            field,
            slices,
            dt,
            keep,
            coast: dt * carry,
            fall: dt * dt * push,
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
        let acceleration = self
            .field
            .map_or(gravity, |field| gravity + field.at(mover.midway(self.dt)));
        let velocity = mover.velocity * self.keep + acceleration * self.coast;
        if speed_limit > 0.0 && velocity.length_squared() > speed_limit * speed_limit {
            mover.velocity = mover.velocity.limit(speed_limit);
            mover.ramp_to(velocity.limit(speed_limit), self.dt);
        } else {
            mover.position += mover.velocity * self.coast + acceleration * self.fall;
            mover.velocity = velocity;
        }
        mover.wrap(wrap);
    }
}
