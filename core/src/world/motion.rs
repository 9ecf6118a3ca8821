//! Placing a ball or a body, and setting how it moves.

use super::WorldView;
use crate::check::{Error, Quantity};
use crate::math::Vec2;
use crate::model::{Movable, Which, flag};

/// # Placing and moving
///
/// Each takes a [`BallId`](crate::BallId) or a [`BodyId`](crate::BodyId).
impl WorldView {
    /// Puts a centre at `position`, in pixels, without passing through what lies between.
    pub fn set_position(
        &mut self,
        id: impl Movable,
        position: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let position = Quantity::Position.check_vector(position.into())?;
        match id.which() {
            Which::Ball(id) => {
                let before = self.presence(id.index());
                self.disturb(id)?.0.place(position);
                self.note_change(id.index(), before);
                Ok(())
            }
            Which::Body(id) => self.set_body(id, self.body(id)?.with_position(position)),
        }
    }

    /// Sets a velocity, in px/s.
    pub fn set_velocity(
        &mut self,
        id: impl Movable,
        velocity: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let velocity = Quantity::Velocity.check_vector(velocity.into())?;
        match id.which() {
            Which::Ball(id) => self.disturb(id)?.0.velocity = velocity,
            Which::Body(id) => self.disturb_body(id)?.motion.velocity = velocity,
        }
        Ok(())
    }

    /// Sets a spin, clockwise, in rad/s. That of something whose angle is locked stays 0.
    pub fn set_spin(&mut self, id: impl Movable, spin: f32) -> Result<(), Error> {
        match id.which() {
            Which::Ball(id) => {
                let spin = Quantity::Spin.check(spin)?;
                let (stored, _) = self.disturb(id)?;
                stored.rim_speed = if stored.is(flag::LOCKED) {
                    0.0
                } else {
                    spin * stored.radius
                };
                Ok(())
            }
            Which::Body(id) => self.set_body(id, self.body(id)?.with_spin(spin)),
        }
    }

    /// Wakes it, and by the next step all that rests with it. Every change does this.
    pub fn wake(&mut self, id: impl Movable) -> Result<(), Error> {
        match id.which() {
            Which::Ball(id) => self.disturb(id).map(drop),
            Which::Body(id) => self.disturb_body(id).map(drop),
        }
    }
}
