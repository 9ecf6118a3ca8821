//! Bounds what resists a wall that moves.
//!
//! Nothing slows such a wall. Where its friction wedges things, that adds to their load, and the load to
//! the friction, without end. So in a sub-step it grips no harder than would hold out against every force
//! that there is, and stop a slip. A speed limit gives way to it by the same measure.

use crate::math::Vec2;

#[derive(Clone, Copy)]
pub(crate) struct Traction {
    /// The impulse that gravity, forces and joints give in a sub-step, added up over all that may bear on a wall.
    pub effort: f32,
}

impl Traction {
    pub const UNBOUNDED: Self = Self { effort: f32::MAX };

    /// The most impulse that a surface's friction gives to what has this inverse mass and velocity.
    #[inline]
    pub fn most_grip(self, surface_velocity: Vec2, inverse_mass: f32, velocity: Vec2) -> f32 {
        if surface_velocity == Vec2::ZERO {
            f32::MAX
        } else {
            self.effort + (surface_velocity.extent() + velocity.extent()) / inverse_mass
        }
    }
}
