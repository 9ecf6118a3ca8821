//! Slowing down, and stopping.

use super::{Mover, elapsed};
use crate::math::{Vec2, max};

/// What slows a [`Mover`] and stops it: a drag, and the speed at which it stops altogether.
///
/// For a ball in a world, the same drag is [`Ball::with_drag`](crate::Ball::with_drag). A ball's own
/// `friction` is something else: the grip of its rim.
///
/// ```
/// use carom::motion::{Friction, Mover, per_frame};
///
/// let friction = Friction::from_drag(per_frame::drag(0.96, 60.0)).with_stop_speed(12.0);
/// let mut puck = Mover::new([0.0, 0.0], [180.0, 0.0]);
/// puck.slow(friction, 5.0);
/// assert_eq!(puck.velocity.x, 0.0);
/// assert_eq!(puck.position.x, friction.stopping_distance(180.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Friction {
    drag: f32,
    stop_speed: f32,
}

impl Friction {
    /// No slowing and no stopping.
    pub const NONE: Self = Self::from_drag(0.0);

    /// Friction under which speed falls as exp(−drag·t), with `drag` in 1/s. Below 0 it counts as 0.
    pub const fn from_drag(drag: f32) -> Self {
        Self {
            drag: if drag > 0.0 { drag } else { 0.0 },
            stop_speed: 0.0,
        }
    }

    /// Sets the speed at which the mover stops, in pixels a second. The default is 0.
    #[must_use]
    pub fn with_stop_speed(mut self, speed: f32) -> Self {
        self.stop_speed = max(speed, 0.0);
        self
    }

    /// How far a mover goes from this speed before it stops, in pixels. Infinite with no drag.
    pub fn stopping_distance(self, speed: f32) -> f32 {
        if speed > self.stop_speed {
            (speed - self.stop_speed) / self.drag
        } else {
            0.0
        }
    }

    /// The distance covered in `dt` from this speed, and the speed after it.
    fn run(self, speed: f32, dt: f32) -> (f32, f32) {
        if dt == 0.0 {
            return (0.0, speed);
        }
        let lost = -speed * libm::expm1f(-self.drag * dt);
        if speed - lost <= self.stop_speed {
            (self.stopping_distance(speed), 0.0)
        } else if self.drag > 0.0 {
            // dv = −drag · dx, so distance is the speed lost over the drag.
            (lost / self.drag, speed - lost)
        } else {
            (speed * dt, speed)
        }
    }
}

impl Mover {
    /// Moves straight on under `friction`, and stops where the speed falls to its stop speed.
    pub fn slow(&mut self, friction: Friction, dt: f32) {
        let (distance, speed) = friction.run(self.velocity.length(), elapsed(dt));
        let direction = self.velocity.normalise();
        self.position += direction * distance;
        self.velocity = direction * speed;
    }

    /// Heads straight for `target` at its present speed, under `friction`. It stops exactly on the
    /// target, or short of it if friction stops it first.
    ///
    /// ```
    /// use carom::motion::{Friction, Mover};
    ///
    /// let mut ball = Mover::new([0.0, 0.0], [180.0, 0.0]);
    /// ball.glide_to([30.0, 40.0], Friction::NONE, 1.0);
    /// assert_eq!(ball, Mover::new([30.0, 40.0], [0.0, 0.0]));
    /// ```
    pub fn glide_to(&mut self, target: impl Into<Vec2>, friction: Friction, dt: f32) {
        let target = target.into();
        let (distance, speed) = friction.run(self.velocity.length(), elapsed(dt));
        let offset = target - self.position;
        *self = if distance >= offset.length() {
            Self::new(target, Vec2::ZERO)
        } else {
            let direction = offset.normalise();
            Self::new(self.position + direction * distance, direction * speed)
        };
    }
}
