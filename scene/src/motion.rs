//! What an `[[at]]` table does to the ball, body or obstacle that is its target.

use carom::{AnyWorldMut, AsWorld, BallId, BodyId, Error, ObstacleId, Quantity, Vec2, WorldView};

use crate::source::Fault;
use crate::table::Table;
use crate::value::Value;

/// New values, and then kicks. What is not given stays as it is.
pub struct Motion {
    position: Option<Vec2>,
    angle: Option<f32>,
    velocity: Option<Vec2>,
    spin: Option<f32>,
    impulse: Option<Vec2>,
    /// Where the impulse acts on a body, if not at its centre of mass.
    point: Option<Vec2>,
    angular_impulse: Option<f32>,
}

impl Motion {
    pub fn read(table: Table, spin: Quantity) -> Result<Self, Fault> {
        let number = |key, quantity| table.optional(key, |value| value.number(quantity));
        let vector = |key, quantity| table.optional(key, |value| value.vector(quantity));
        if table.get("point").is_some() {
            table.require("impulse")?;
        }
        let most_turn = Quantity::Inertia.range().end() * Quantity::ObstacleSpin.range().end();
        Ok(Self {
            position: vector("position", Quantity::Position)?,
            angle: number("angle", Quantity::Angle)?,
            velocity: vector("velocity", Quantity::Velocity)?,
            spin: number("spin", spin)?,
            impulse: table.optional("impulse", impulse)?,
            point: vector("point", Quantity::Position)?,
            angular_impulse: table.optional("angular_impulse", |value| {
                value.number_in(-most_turn..=most_turn)
            })?,
        })
    }

    pub fn apply_to_ball(&self, id: BallId, world: &mut AnyWorldMut) -> Result<(), Error> {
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

    pub fn apply_to_body(&self, id: BodyId, world: &mut WorldView) -> Result<(), Error> {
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

    pub fn apply_to_obstacle(&self, id: ObstacleId, world: &mut WorldView) -> Result<(), Error> {
        let obstacle = world.obstacle(id)?;
        if self.position.is_some() || self.angle.is_some() {
            let position = self.position.unwrap_or(obstacle.position());
            world.place_obstacle(id, position, self.angle.unwrap_or(obstacle.angle()))?;
        }
        world.set_obstacle_velocity(id, self.velocity.unwrap_or(obstacle.velocity()))?;
        world.set_obstacle_spin(id, self.spin.unwrap_or(obstacle.spin()))
    }
}

/// The most that anything could take. Whether this target can is known only when it is given.
fn impulse(value: Value) -> Result<Vec2, Fault> {
    let most = Quantity::Mass.range().end() * Quantity::Velocity.range().end();
    let [x, y] = value.pair("[x, y]")?;
    Ok(Vec2::new(
        x.number_in(-most..=most)?,
        y.number_in(-most..=most)?,
    ))
}
