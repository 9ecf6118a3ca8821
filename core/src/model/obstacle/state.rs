//! An obstacle, as it is read back from a world.

use crate::check::{Error, Quantity, check_direction};
use crate::math::{Vec2, wrap_angle};

/// What an obstacle's [points](crate::WorldView::obstacle_points) stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ShapeKind {
    /// One point: the centre.
    Circle,
    /// Two points: the centres of the round ends.
    Capsule,
    /// Each point is joined to the next. A segment is a chain of two.
    Chain,
    /// Each point is joined to the next, and the last to the first.
    ClosedChain,
    /// The corners, clockwise on screen. A rectangle is a polygon.
    Polygon,
    /// One point: the centre of a thin, round wall.
    HollowCircle,
    /// Three points: the centre, and the ends of a thin wall that runs clockwise round it from the
    /// second point to the third.
    Arc,
}

/// A copy of what a world knows of an obstacle, but for its points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ObstacleState {
    pub(crate) shape: ShapeKind,
    pub(crate) radius: f32,
    pub(crate) position: Vec2,
    pub(super) previous_position: Vec2,
    pub(crate) angle: f32,
    /// In the last step, in radians. It is not wrapped.
    pub(super) last_turn: f32,
    pub(crate) velocity: Vec2,
    pub(crate) spin: f32,
    // With flags, these three take 12 bytes less than as `Option`s.
    pub(super) restitution: f32,
    pub(super) has_restitution: bool,
    pub(super) friction: f32,
    pub(super) has_friction: bool,
    pub(super) one_way: Vec2,
    pub(crate) is_one_way: bool,
    pub(crate) surface_speed: f32,
    pub(crate) layers: u8,
    pub(crate) tag: u16,
    pub(crate) sensor: bool,
}

impl ObstacleState {
    /// What kind of shape it is.
    pub const fn shape(&self) -> ShapeKind {
        self.shape
    }

    /// The radius of a circle, a capsule, a hollow circle or an arc, in pixels; 0 for other shapes.
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// Where its pivot is, in pixels.
    pub const fn position(&self) -> Vec2 {
        self.position
    }

    /// How far it has turned clockwise, in radians from −π to π.
    pub const fn angle(&self) -> f32 {
        self.angle
    }

    /// Where to draw its pivot, `fraction` of the way through the last step, as
    /// [`Ball::position_at`](crate::Ball::position_at) gives for a ball. One that was added or
    /// placed since is already there.
    pub fn position_at(&self, fraction: f32) -> Vec2 {
        self.position.lerp(self.previous_position, 1.0 - fraction)
    }

    /// Its angle at that same moment, in radians from −π to π.
    pub fn angle_at(&self, fraction: f32) -> f32 {
        wrap_angle(self.angle - self.last_turn * (1.0 - fraction))
    }

    /// Its velocity, in px/s.
    pub const fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Its spin, clockwise, in rad/s.
    pub const fn spin(&self) -> f32 {
        self.spin
    }

    /// Its own restitution, if it overrides the ball's.
    #[inline]
    pub const fn restitution(&self) -> Option<f32> {
        if self.has_restitution {
            Some(self.restitution)
        } else {
            None
        }
    }

    /// Its own friction, if it overrides the ball's.
    #[inline]
    pub const fn friction(&self) -> Option<f32> {
        if self.has_friction {
            Some(self.friction)
        } else {
            None
        }
    }

    /// The unit direction in which balls pass while its angle is 0, if it is one-way.
    #[inline]
    pub const fn one_way(&self) -> Option<Vec2> {
        if self.is_one_way {
            Some(self.one_way)
        } else {
            None
        }
    }

    /// How fast its surface runs clockwise, in px/s.
    pub const fn surface_speed(&self) -> f32 {
        self.surface_speed
    }

    /// The collision layers that it is on.
    pub const fn layers(&self) -> u8 {
        self.layers
    }

    /// Your number.
    pub const fn tag(&self) -> u16 {
        self.tag
    }

    /// Whether it only reports balls, and stops none.
    pub const fn is_sensor(&self) -> bool {
        self.sensor
    }

    /// Whether it is a hollow circle or an arc.
    #[inline]
    pub(crate) const fn is_round(&self) -> bool {
        matches!(self.shape, ShapeKind::HollowCircle | ShapeKind::Arc)
    }

    /// How far its surface lies outside its pieces.
    #[inline]
    pub(crate) const fn thickness(&self) -> f32 {
        if self.is_round() { 0.0 } else { self.radius }
    }

    pub(crate) const fn new(shape: ShapeKind, radius: f32) -> Self {
        Self {
            shape,
            radius,
            position: Vec2::ZERO,
            previous_position: Vec2::ZERO,
            angle: 0.0,
            last_turn: 0.0,
            velocity: Vec2::ZERO,
            spin: 0.0,
            restitution: 0.0,
            has_restitution: false,
            friction: 0.0,
            has_friction: false,
            one_way: Vec2::ZERO,
            is_one_way: false,
            surface_speed: 0.0,
            layers: 1,
            tag: 0,
            sensor: false,
        }
    }

    /// As it is once it has been put at `position` and `angle`, with every number checked, the angle
    /// wrapped and the one-way direction of unit length.
    pub(crate) fn placed(self, position: Vec2, angle: f32) -> Result<Self, Error> {
        if matches!(self.shape, ShapeKind::Circle | ShapeKind::Capsule) || self.is_round() {
            Quantity::Radius.check(self.radius)?;
        }
        Ok(Self {
            position: Quantity::Position.check_vector(position)?,
            previous_position: position,
            angle: wrap_angle(Quantity::Angle.check(angle)?),
            last_turn: 0.0,
            velocity: Quantity::Velocity.check_vector(self.velocity)?,
            spin: Quantity::ObstacleSpin.check(self.spin)?,
            restitution: Quantity::WallRestitution.check(self.restitution)?,
            friction: Quantity::Friction.check(self.friction)?,
            one_way: self.one_way().map_or(Ok(Vec2::ZERO), check_direction)?,
            surface_speed: Quantity::SurfaceSpeed.check(self.surface_speed)?,
            ..self
        })
    }
}
