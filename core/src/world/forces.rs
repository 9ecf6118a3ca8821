//! Pushing balls.

use super::WorldView;
use crate::check::{Error, Quantity};
use crate::math::{Vec2, clamp};
use crate::model::{BallId, BallSlot, flag};

/// # Forces
impl WorldView {
    /// Changes a ball's momentum at once by `impulse`, in mass · px/s.
    ///
    /// A ball's default mass is its area, so multiply by [`Ball::mass`](crate::Ball::mass) to think
    /// in speeds.
    ///
    /// ```
    /// # use carom::{Ball, World};
    /// # let mut world = World::<1>::new();
    /// let ball = world.add_ball(Ball::new([0.0, 0.0], 4.0).with_mass(2.0))?;
    /// world.apply_impulse(ball, [0.0, -600.0])?;
    /// assert_eq!(world.ball(ball)?.velocity().y, -300.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn apply_impulse(&mut self, id: BallId, impulse: impl Into<Vec2>) -> Result<(), Error> {
        let (stored, _) = self.ball_slot(id)?;
        self.set_velocity(id, stored.velocity + impulse.into() * stored.inverse_mass)
    }

    /// Pushes a ball throughout the next step with `force`, in mass · px/s². Forces add up, and
    /// the step clears them.
    pub fn apply_force(&mut self, id: BallId, force: impl Into<Vec2>) -> Result<(), Error> {
        let (stored, _) = self.ball_slot(id)?;
        let acceleration = force.into() * stored.inverse_mass;
        Quantity::Acceleration.check_vector(stored.forced + acceleration)?;
        accelerate(self.disturb(id)?.0, acceleration);
        self.state.has_forces = true;
        Ok(())
    }

    /// Accelerates every ball throughout the next step, whatever its mass, by what `field` gives in
    /// px/s²: wind, a magnet, a planet or a flow field. It is asked for the place that the ball's
    /// centre will have half way through the step, so that an orbit keeps its size.
    ///
    /// A ball for which it gives zero may sleep. Where it gives NaN, as a planet does at its own
    /// centre, it has no effect; and it is held within [`Quantity::Acceleration`].
    ///
    /// ```
    /// # use carom::{Ball, Vec2, World};
    /// # let mut world = World::<1>::new();
    /// # let ball = world.add_ball(Ball::new([0.0, 0.0], 4.0))?;
    /// let magnet = Vec2::new(160.0, 0.0);
    /// world.apply_field(|position| (magnet - position).normalise() * 600.0);
    /// world.step();
    /// assert!((world.ball(ball)?.velocity().x - 10.0).abs() < 1e-3);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn apply_field(&mut self, mut field: impl FnMut(Vec2) -> Vec2) {
        let (half_step, state) = (0.5 / self.step_rate(), &mut self.state);
        for ball in self
            .storage
            .parts_mut()
            .balls
            .iter_mut()
            .filter(|ball| ball.is(flag::LIVE))
        {
            let acceleration = field(ball.position + ball.velocity * half_step);
            // NaN fails the comparison.
            if acceleration.extent() > 0.0 {
                state.census.disturb(ball);
                accelerate(ball, acceleration);
                state.has_forces = true;
            }
        }
    }
}

/// Adds to the acceleration that forces give a ball in the next step.
pub(super) fn accelerate(ball: &mut BallSlot, acceleration: Vec2) {
    let (total, (low, high)) = (
        ball.forced + acceleration,
        Quantity::Acceleration.range().into_inner(),
    );
    ball.forced = Vec2::new(clamp(total.x, low, high), clamp(total.y, low, high));
    ball.flags |= flag::FORCED;
}
