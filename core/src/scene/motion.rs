//! What a change does to the ball, body or obstacle that is its target.

use crate::any_world::{AnyWorldMut, AsWorld};
use crate::check::Error;
use crate::math::Vec2;
use crate::model::{BallId, BodyId, ObstacleId};
use crate::world::WorldView;

/// New values for something, and then kicks. What is not given stays as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Motion {
    /// In pixels: of a body's centre of mass, or an obstacle's pivot. It jumps there.
    pub position: Option<Vec2>,
    /// In radians, clockwise.
    pub angle: Option<f32>,
    /// In px/s.
    pub velocity: Option<Vec2>,
    /// In rad/s, clockwise.
    pub spin: Option<f32>,
    /// A kick for a ball or a body, in mass · px/s.
    pub impulse: Option<Vec2>,
    /// Where that kick lands on a body, in pixels, if not on its centre of mass.
    pub point: Option<Vec2>,
    /// A clockwise twist for a body, in mass · px²/s.
    pub angular_impulse: Option<f32>,
}

impl Motion {
    /// With nothing given.
    pub const NONE: Self = Self {
        position: None,
        angle: None,
        velocity: None,
        spin: None,
        impulse: None,
        point: None,
        angular_impulse: None,
    };

    #[inline(always)]
    pub(super) fn apply_to_ball(
        &self,
        id: BallId,
        world: &mut AnyWorldMut<'_>,
    ) -> Result<(), Error> {
        let ball = world.as_world().ball(id)?;
        let moved = ball
            .with_position(self.position.unwrap_or(ball.position()))
            .with_angle(self.angle.unwrap_or(ball.angle()))
            .with_velocity(self.velocity.unwrap_or(ball.velocity()))
            .with_spin(self.spin.unwrap_or(ball.spin()));
        world.set_ball(id, moved)?;
        self.impulse
            .map_or(Ok(()), |impulse| world.apply_impulse(id, impulse))
    }

    pub(super) fn apply_to_body(&self, id: BodyId, world: &mut WorldView) -> Result<(), Error> {
        let mut body = world.body(id)?;
        body = self
            .position
            .map_or(body, |position| body.with_position(position));
        body = self.angle.map_or(body, |angle| body.with_angle(angle));
        body = self
            .velocity
            .map_or(body, |velocity| body.with_velocity(velocity));
        let gain = self.angular_impulse.unwrap_or(0.0) / body.inertia();
        world.set_body(id, body.with_spin(self.spin.unwrap_or(body.spin()) + gain))?;
        match (self.impulse, self.point) {
            (Some(impulse), Some(point)) => world.apply_impulse_at(id, impulse, point),
            (Some(impulse), None) => world.apply_impulse(id, impulse),
            (None, _) => Ok(()),
        }
    }

    pub(super) fn apply_to_obstacle(
        &self,
        id: ObstacleId,
        world: &mut WorldView,
    ) -> Result<(), Error> {
        let obstacle = world.obstacle(id)?;
        if self.position.is_some() || self.angle.is_some() {
            let position = self.position.unwrap_or(obstacle.position());
            world.place_obstacle(id, position, self.angle.unwrap_or(obstacle.angle()))?;
        }
        world.set_obstacle_velocity(id, self.velocity.unwrap_or(obstacle.velocity()))?;
        world.set_obstacle_spin(id, self.spin.unwrap_or(obstacle.spin()))
    }
}
