//! What a body tells.

use super::Body;
use crate::check::{Error, Quantity};
use crate::math::{Vec2, wrap_angle};

/// # Reading
impl<S> Body<S> {
    /// How far it has turned clockwise, in radians. A world keeps it between −π and π.
    pub const fn angle(&self) -> f32 {
        self.angle
    }

    /// The velocity of its centre of mass, in px/s.
    pub const fn velocity(&self) -> Vec2 {
        self.motion.velocity
    }

    /// Its spin, clockwise, in rad/s.
    pub const fn spin(&self) -> f32 {
        self.motion.spin
    }

    /// The share of its closing speed that it keeps in an impact.
    pub const fn restitution(&self) -> f32 {
        self.nature.restitution
    }

    /// Its coefficient of friction.
    pub const fn friction(&self) -> f32 {
        self.nature.friction
    }

    /// Its factor on gravity.
    pub const fn gravity_scale(&self) -> f32 {
        self.nature.gravity_scale
    }

    /// Its own drag, in 1/s.
    pub const fn drag(&self) -> f32 {
        self.nature.drag
    }

    /// Its own drag on its spin, in 1/s.
    pub const fn angular_drag(&self) -> f32 {
        self.nature.angular_drag
    }

    /// Whether it never turns.
    pub const fn has_locked_angle(&self) -> bool {
        self.nature.locked_angle
    }

    /// The collision layers that it is on.
    pub const fn layers(&self) -> u8 {
        self.nature.layers
    }

    /// The layers that it collides with.
    pub const fn mask(&self) -> u8 {
        self.nature.mask
    }

    /// Your number.
    pub const fn tag(&self) -> u16 {
        self.nature.tag
    }

    /// Whether it reports when it begins and ends touching something.
    pub const fn has_touch_events(&self) -> bool {
        self.nature.touch_events
    }
}

/// # Reading one from a world
impl Body {
    /// Its centre of mass, in pixels.
    pub fn position(&self) -> Vec2 {
        self.position.unwrap_or_default()
    }

    /// Where to draw it, `fraction` of the way through the last step, as
    /// [`Ball::position_at`](crate::Ball::position_at) gives for a ball.
    pub fn position_at(&self, fraction: f32) -> Vec2 {
        self.position().lerp(self.previous_position, 1.0 - fraction)
    }

    /// Its angle at that same moment, in radians from −π to π.
    pub fn angle_at(&self, fraction: f32) -> f32 {
        wrap_angle(self.angle - self.last_turn * (1.0 - fraction))
    }

    /// Where a point of it is that lies `offset` pixels from its centre of mass at an angle of 0.
    pub fn to_world(&self, offset: impl Into<Vec2>) -> Vec2 {
        self.position() + offset.into().rotate(self.angle)
    }

    /// The offset for which [`to_world`](Self::to_world) gives `point`.
    pub fn to_local(&self, point: impl Into<Vec2>) -> Vec2 {
        (point.into() - self.position()).rotate(-self.angle)
    }

    /// The velocity of that bit of it which is at `point`, in px/s.
    pub fn velocity_at(&self, point: impl Into<Vec2>) -> Vec2 {
        self.motion.at(point.into() - self.position())
    }

    /// Its mass. A world keeps the inverse, so the last digit may differ from the one given.
    pub fn mass(&self) -> f32 {
        self.mass.unwrap_or_default()
    }

    /// Its inertia about its centre of mass, in mass · px².
    pub fn inertia(&self) -> f32 {
        self.inertia.unwrap_or(self.mass() * self.spread)
    }

    /// How far from its centre of mass any of it lies, in pixels.
    pub const fn reach(&self) -> f32 {
        self.reach
    }

    /// Whether it has come to rest, and is left alone until something disturbs it.
    pub const fn is_asleep(&self) -> bool {
        self.asleep
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Quantity::Position.check_vector(self.position())?;
        Quantity::Velocity.check_vector(self.velocity())?;
        Quantity::check_all(&[
            (Quantity::Mass, self.mass()),
            (Quantity::Inertia, self.inertia.unwrap_or(1.0)),
            (Quantity::Angle, self.angle),
            (Quantity::ObstacleSpin, self.spin()),
            (Quantity::Restitution, self.restitution()),
            (Quantity::Friction, self.friction()),
            (Quantity::GravityScale, self.gravity_scale()),
            (Quantity::Drag, self.drag()),
            (Quantity::Drag, self.angular_drag()),
        ])
    }
}
