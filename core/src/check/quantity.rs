//! The numbers that worlds and particles take, and the range of each.

use core::ops::RangeInclusive;

use crate::check::Error;
use crate::math::Vec2;

/// How far from the origin anything may be on each axis, in pixels.
pub(crate) const MAX_COORDINATE: f32 = 1e6;
/// How fast anything may move on each axis, in px/s.
pub(crate) const MAX_SPEED: f32 = 1e6;
/// How fast a ball may spin, in rad/s: the smallest ball, rolling at the top speed.
pub(crate) const MAX_SPIN: f32 = 2e7;

/// A kind of number that a world or a pool of particles takes. For a vector, the range holds for
/// each component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Quantity {
    /// A point, in pixels.
    Position,
    /// The size of the world, a rectangle or a flow field's cell, in pixels.
    Size,
    /// A velocity, in px/s.
    Velocity,
    /// The radius of a ball, a circle, a capsule or an arc, in pixels.
    Radius,
    /// An obstacle's radius in an [`IntegerWorld`](crate::IntegerWorld), where it may be larger
    /// than a ball's, in pixels.
    ObstacleRadius,
    /// The mass of a ball or a body, in any one unit.
    Mass,
    /// The share of its closing speed that a ball keeps in an impact.
    Restitution,
    /// The restitution of an obstacle or the edges. Over 1 adds speed, as a bumper does.
    WallRestitution,
    /// A coefficient of friction.
    Friction,
    /// An angle, in radians.
    Angle,
    /// A ball's spin, in rad/s.
    Spin,
    /// The spin of an obstacle or a body, in rad/s.
    ObstacleSpin,
    /// Gravity, in px/s².
    Gravity,
    /// The acceleration that forces and fields give a ball, in px/s².
    Acceleration,
    /// The factor on gravity for one ball.
    GravityScale,
    /// Drag, in 1/s.
    Drag,
    /// Rolling resistance, in px/s².
    RollingResistance,
    /// The speed limit of a ball or of particles, in px/s.
    SpeedLimit,
    /// A conveyor's speed, in px/s.
    SurfaceSpeed,
    /// Steps a second.
    StepRate,
    /// The length of a link or a ray, or the reach of a query, in pixels.
    Length,
    /// A spring's frequency, in hertz.
    Frequency,
    /// A spring's damping ratio.
    DampingRatio,
    /// The least closing speed that counts as a hit, in px/s.
    HitThreshold,
    /// A particle's radius, in pixels.
    ParticleRadius,
    /// A particle's lifetime, in seconds.
    Lifetime,
    /// The particles that an emitter gives in a second.
    EmissionRate,
    /// A body's inertia, in mass · px².
    Inertia,
    /// A joint's limit, in radians or pixels.
    Limit,
    /// A motor's speed, in rad/s or px/s.
    MotorSpeed,
    /// The most force or torque of a motor or a joint, or the impulse of a blast.
    Strength,
}

impl Quantity {
    /// Its name in messages, such as `"step rate"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Position => "position",
            Self::Size => "size",
            Self::Velocity => "velocity",
            Self::Radius | Self::ObstacleRadius | Self::ParticleRadius => "radius",
            Self::Mass => "mass",
            Self::Restitution | Self::WallRestitution => "restitution",
            Self::Friction => "friction",
            Self::Angle => "angle",
            Self::Spin | Self::ObstacleSpin => "spin",
            Self::Gravity => "gravity",
            Self::Acceleration => "acceleration",
            Self::GravityScale => "gravity scale",
            Self::Drag => "drag",
            Self::RollingResistance => "rolling resistance",
            Self::SpeedLimit => "speed limit",
            Self::SurfaceSpeed => "surface speed",
            Self::StepRate => "step rate",
            Self::Length => "length",
            Self::Frequency => "frequency",
            Self::DampingRatio => "damping ratio",
            Self::HitThreshold => "hit threshold",
            Self::Lifetime => "lifetime",
            Self::EmissionRate => "emission rate",
            Self::Inertia => "inertia",
            Self::Limit => "limit",
            Self::MotorSpeed => "motor speed",
            Self::Strength => "strength",
        }
    }

    /// The values that are accepted.
    #[inline]
    pub const fn range(self) -> RangeInclusive<f32> {
        match self {
            Self::Position | Self::Limit => -MAX_COORDINATE..=MAX_COORDINATE,
            Self::Size => 0.1..=MAX_COORDINATE,
            Self::Velocity | Self::SurfaceSpeed | Self::MotorSpeed => -MAX_SPEED..=MAX_SPEED,
            Self::Radius | Self::ObstacleRadius => 0.05..=1e5,
            Self::Mass => 1e-6..=1e12,
            Self::Restitution => 0.0..=1.0,
            Self::WallRestitution => 0.0..=10.0,
            Self::Friction | Self::Drag => 0.0..=60.0,
            Self::Angle | Self::Gravity => -1e6..=1e6,
            Self::Spin => -MAX_SPIN..=MAX_SPIN,
            Self::ObstacleSpin => -1e3..=1e3,
            Self::Acceleration => -1e8..=1e8,
            Self::GravityScale => -30.0..=30.0,
            Self::RollingResistance => 0.0..=6e3,
            Self::SpeedLimit => 1.0..=6e4,
            Self::StepRate => 1.0..=1e4,
            Self::Length => 0.0..=4.0 * MAX_COORDINATE,
            Self::Frequency => 0.0..=1e3,
            Self::DampingRatio => 0.0..=100.0,
            Self::HitThreshold => 0.0..=MAX_SPEED,
            Self::ParticleRadius => 0.0..=1e5,
            Self::Lifetime => 1e-6..=1e9,
            Self::EmissionRate => 0.0..=1e9,
            Self::Inertia => 1e-12..=1e24,
            Self::Strength => 0.0..=1e24,
        }
    }

    /// The values that an [`IntegerWorld`](crate::IntegerWorld) accepts. There a ball's spin is
    /// limited by its rim's speed, so the range of [`Spin`](Self::Spin) is for a radius of 1, and
    /// shrinks in proportion for a larger ball.
    pub const fn integer_range(self) -> RangeInclusive<f32> {
        match self {
            Self::Position => -4000.0..=4000.0,
            Self::Size => 1.0..=2048.0,
            Self::Velocity => -700.0..=700.0,
            Self::Radius => 1.0..=32.0,
            Self::ObstacleRadius => 0.05..=2048.0,
            Self::Mass => 0.01..=1e4,
            Self::WallRestitution => 0.0..=2.0,
            Self::Friction => 0.0..=4.0,
            Self::Spin => -1400.0..=1400.0,
            Self::Gravity => -4000.0..=4000.0,
            Self::StepRate => 30.0..=120.0,
            Self::Length => 0.0..=16_000.0,
            _ => self.range(),
        }
    }

    #[inline]
    pub(crate) fn check(self, value: f32) -> Result<f32, Error> {
        if self.range().contains(&value) {
            Ok(value)
        } else {
            Err(Error::OutOfRange(self))
        }
    }

    #[inline(never)]
    pub(crate) fn check_all(numbers: &[(Self, f32)]) -> Result<(), Error> {
        numbers
            .iter()
            .try_for_each(|&(quantity, value)| quantity.check(value).map(drop))
    }

    #[inline]
    pub(crate) fn check_optional(self, value: Option<f32>) -> Result<Option<f32>, Error> {
        value.map(|value| self.check(value)).transpose()
    }

    #[inline]
    pub(crate) fn check_vector(self, vector: Vec2) -> Result<Vec2, Error> {
        Ok(Vec2::new(self.check(vector.x)?, self.check(vector.y)?))
    }
}

/// The unit vector along `direction`, however long or short that is.
pub(crate) fn check_direction(direction: Vec2) -> Result<Vec2, Error> {
    let scaled = direction / crate::math::max(direction.x.abs(), direction.y.abs());
    if scaled.is_finite() {
        Ok(scaled / scaled.length())
    } else {
        Err(Error::NoDirection)
    }
}

/// Of a point that may be further than a position: an offset between two, or where something was
/// before it wrapped.
pub(crate) const MAX_FAR_COORDINATE: f32 = 4.0 * MAX_COORDINATE;

pub(crate) fn check_far_point(position: Vec2) -> Result<Vec2, Error> {
    (Quantity::Position.check_vector(position * (MAX_COORDINATE / MAX_FAR_COORDINATE)))
        .map(|_| position)
}
