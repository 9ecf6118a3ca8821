//! Describing a ball in a `const`.

use super::Ball;
use crate::math::Vec2;

/// # In a `const`
///
/// A `const fn` cannot convert its arguments, so each method that does has a twin here.
///
/// ```
/// use carom::{Ball, Vec2};
///
/// static RACK: [Ball; 2] = [
///     Ball::const_new(Vec2::new(40.0, 60.0), 5.0).const_with_velocity(Vec2::new(90.0, 0.0)),
///     Ball::const_new(Vec2::new(80.0, 60.0), 5.0).with_tag(8),
/// ];
/// assert_eq!(RACK[1], Ball::new([80.0, 60.0], 5.0).with_tag(8));
/// ```
impl Ball {
    /// [`new`](Self::new), for a `const`.
    #[inline]
    pub const fn const_new(position: Vec2, radius: f32) -> Self {
        Self {
            position,
            previous_position: position,
            velocity: Vec2::ZERO,
            radius,
            mass: None,
            angle: 0.0,
            spin: 0.0,
            restitution: 0.8,
            friction: 0.1,
            gravity_scale: 1.0,
            drag: 0.0,
            rolling_resistance: 0.0,
            speed_limit: None,
            layers: 1,
            mask: u8::MAX,
            tag: 0,
            locked_angle: false,
            touch_events: false,
            asleep: false,
        }
    }

    /// [`with_position`](Self::with_position), for a `const`.
    #[inline]
    #[must_use]
    pub const fn const_with_position(self, position: Vec2) -> Self {
        Self {
            position,
            previous_position: position,
            ..self
        }
    }

    /// [`with_velocity`](Self::with_velocity), for a `const`.
    #[inline]
    #[must_use]
    pub const fn const_with_velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }
}
