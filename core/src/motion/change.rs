//! Rules that change a single value: a position, an angle, a colour.

use super::elapsed;
use crate::math::{self, Vec2, Vector, max, vector};

/// `value` after it has changed for `dt` seconds by `rate` a second.
///
/// ```
/// use carom::motion::{advance, wrap};
///
/// let hue = wrap(advance(350.0, 60.0, 0.5), 360.0);
/// assert_eq!(hue, 20.0);
/// ```
#[must_use]
pub fn advance<V: Vector>(value: V, rate: V, dt: f32) -> V {
    value + rate * elapsed(dt)
}

/// `value` after it has gone straight toward `target` at `speed` a second. It stops exactly there.
///
/// ```
/// use carom::{Vec2, motion::move_toward};
///
/// let target = Vec2::new(100.0, 0.0);
/// assert_eq!(move_toward(Vec2::ZERO, target, 180.0, 0.5), Vec2::new(90.0, 0.0));
/// assert_eq!(move_toward(Vec2::ZERO, target, 180.0, 1.0), target);
/// ```
#[must_use]
pub fn move_toward<V: Vector>(value: V, target: V, speed: f32, dt: f32) -> V {
    let reach = max(speed * elapsed(dt), 0.0);
    let offset = target - value;
    if vector::length_squared(offset) <= reach * reach {
        target
    } else {
        value + vector::normalise(offset) * reach
    }
}

/// `angle` after it has turned the short way toward `target` at `turn_rate` radians a second. It
/// stops exactly there. The result is from −π to π.
///
/// ```
/// use carom::motion::turn_toward;
///
/// // From 3 to −3 the short way is up, through π.
/// assert!(turn_toward(3.0, -3.0, 1.0, 0.1) > 3.0);
/// assert_eq!(turn_toward(3.0, -3.0, 1.0, 0.5), -3.0);
/// ```
#[must_use]
pub fn turn_toward(angle: f32, target: f32, turn_rate: f32, dt: f32) -> f32 {
    let to_go = wrap_angle(target - angle);
    let turn = move_toward(0.0, to_go, turn_rate, dt);
    wrap_angle(if turn == to_go { target } else { angle + turn })
}

/// `value` brought into the range from 0 up to `period`, keeping what it went over by. A period
/// that is not positive wraps nothing.
///
/// ```
/// assert_eq!(carom::motion::wrap(-5.0, 320.0), 315.0);
/// ```
#[inline]
#[must_use]
pub fn wrap(value: f32, period: f32) -> f32 {
    if (0.0..period).contains(&value) || period <= 0.0 {
        value
    } else {
        math::wrap(value, period)
    }
}

/// The same direction as `angle`, from −π to π.
#[must_use]
pub fn wrap_angle(angle: f32) -> f32 {
    math::wrap_angle(angle)
}

/// `point` brought back on to a screen of this size through the opposite edge.
#[inline]
#[must_use]
pub fn wrap_point(point: impl Into<Vec2>, size: impl Into<Vec2>) -> Vec2 {
    let (point, size) = (point.into(), size.into());
    Vec2::new(wrap(point.x, size.x), wrap(point.y, size.y))
}

/// Where to draw `point` of a layer that scrolls at `factor` times the camera's speed: 0 for the
/// far sky, 1 for the ground. Pass the result to [`wrap_point`] for a layer that repeats.
///
/// ```
/// use carom::{Vec2, motion::parallax};
///
/// let (hill, camera) = (Vec2::new(200.0, 90.0), Vec2::new(100.0, 0.0));
/// assert_eq!(parallax(hill, camera, 0.4), Vec2::new(160.0, 90.0));
/// ```
#[must_use]
pub fn parallax(point: impl Into<Vec2>, camera: impl Into<Vec2>, factor: f32) -> Vec2 {
    point.into() - camera.into() * factor
}
