//! Refuses what is past an integer world's ranges, and what it lacks.

use crate::check::{Error, Feature, Quantity};
use crate::math::Vec2;
use crate::model::{Ball, ObstacleState, ShapeKind};

#[inline(never)]
pub fn number(quantity: Quantity, value: f32) -> Result<f32, Error> {
    if quantity.integer_range().contains(&value) {
        Ok(value)
    } else {
        Err(Error::OutOfIntegerRange(quantity))
    }
}

pub fn vector(quantity: Quantity, Vec2 { x, y }: Vec2) -> Result<Vec2, Error> {
    Ok(Vec2::new(number(quantity, x)?, number(quantity, y)?))
}

pub fn optional(quantity: Quantity, value: Option<f32>) -> Result<Option<f32>, Error> {
    value.map(|value| number(quantity, value)).transpose()
}

pub fn ball(ball: &Ball) -> Result<(), Error> {
    vector(Quantity::Position, ball.position)?;
    vector(Quantity::Velocity, ball.velocity)?;
    let numbers = [
        (Quantity::Radius, ball.radius),
        (Quantity::Mass, ball.mass()),
        (Quantity::Angle, ball.angle),
        (Quantity::Spin, ball.spin * ball.radius),
        (Quantity::Restitution, ball.restitution),
        (Quantity::Friction, ball.friction),
        (Quantity::Drag, ball.drag),
    ];
    for (quantity, value) in numbers {
        number(quantity, value)?;
    }
    unused(&[
        (Feature::GravityScale, ball.gravity_scale != 1.0),
        (Feature::RollingResistance, ball.rolling_resistance != 0.0),
        (Feature::SpeedLimit, ball.speed_limit.is_some()),
        (Feature::Layers, (ball.layers, ball.mask) != (1, u8::MAX)),
        (Feature::LockedAngle, ball.locked_angle),
        (Feature::TouchEvents, ball.touch_events),
    ])
}

pub fn obstacle(state: &ObstacleState) -> Result<(), Error> {
    let moves = state.velocity != Vec2::ZERO || state.spin != 0.0 || state.surface_speed != 0.0;
    unused(&[
        (Feature::Sensor, state.sensor),
        (Feature::MovingObstacle, moves),
        (Feature::OneWay, state.is_one_way),
        (Feature::Polygon, state.shape == ShapeKind::Polygon),
        (Feature::Layers, state.layers != 1),
    ])?;
    if !matches!(state.shape, ShapeKind::Chain | ShapeKind::ClosedChain) {
        number(Quantity::ObstacleRadius, state.radius)?;
    }
    optional(Quantity::WallRestitution, state.restitution())?;
    optional(Quantity::Friction, state.friction()).map(drop)
}

fn unused(features: &[(Feature, bool)]) -> Result<(), Error> {
    let used = features.iter().find(|(_, is_used)| *is_used);
    used.map_or(Ok(()), |&(feature, _)| Err(Error::Unsupported(feature)))
}
