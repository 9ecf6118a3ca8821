//! Rules in which the push depends on the motion itself.
//!
//! These have no cheap closed form, so every frame is cut into slices of about the same short
//! length. A slow frame rate then does the same sums as a quick one.

use core::f32::consts::FRAC_PI_2;

use super::{Mover, slices};
use crate::math::{Vec2, clamp, sin_cos};

/// A multiple of the common frame rates, so that those all take the same slices.
const SLICES_A_SECOND: f32 = 240.0;

/// How a mover chases a target. See [`Mover::seek`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Seek {
    acceleration: f32,
    speed_limit: f32,
    dead_zone: f32,
}

impl Seek {
    /// Accelerates at `acceleration` pixels a second², up to `speed_limit` pixels a second.
    pub const fn new(acceleration: f32, speed_limit: f32) -> Self {
        Self {
            acceleration,
            speed_limit,
            dead_zone: 0.0,
        }
    }

    /// Sets the distance from the target within which the mover coasts. The default is 0 pixels.
    #[must_use]
    pub const fn with_dead_zone(mut self, radius: f32) -> Self {
        self.dead_zone = radius;
        self
    }
}

impl Mover {
    /// Moves under a constant `acceleration`, but never faster than `speed_limit`.
    pub fn accelerate_up_to(&mut self, acceleration: impl Into<Vec2>, speed_limit: f32, dt: f32) {
        let acceleration = acceleration.into();
        self.thrust(speed_limit, dt, |_| acceleration);
    }

    /// Accelerates toward `target`. It has no brakes, so it swings past and comes back.
    ///
    /// ```
    /// use carom::Vec2;
    /// use carom::motion::{Mover, Seek};
    ///
    /// const CHASE: Seek = Seek::new(720.0, 300.0).with_dead_zone(5.0);
    /// let mut ship = Mover::default();
    /// ship.seek([1000.0, 0.0], CHASE, 1.0);
    /// assert_eq!(ship.velocity, Vec2::new(300.0, 0.0));
    /// ```
    pub fn seek(&mut self, target: impl Into<Vec2>, seek: Seek, dt: f32) {
        let target = target.into();
        self.thrust(seek.speed_limit, dt, |position| {
            let offset = target - position;
            if offset.length() > seek.dead_zone {
                offset.normalise() * seek.acceleration
            } else {
                Vec2::ZERO
            }
        });
    }

    /// Keeps its speed and turns toward `target` at up to `turn_rate` radians a second, as a
    /// missile does. Returns the acceleration at the end, for [`Mover::circle_of_curvature`].
    ///
    /// ```
    /// use carom::motion::Mover;
    ///
    /// let mut missile = Mover::new([0.0, 0.0], [120.0, 0.0]);
    /// let pull = missile.home_on([0.0, 500.0], 2.0, 0.1);
    /// let circle = missile.circle_of_curvature(pull).unwrap();
    /// assert_eq!(circle.radius.round(), 120.0 / 2.0);
    /// ```
    pub fn home_on(&mut self, target: impl Into<Vec2>, turn_rate: f32, dt: f32) -> Vec2 {
        let target = target.into();
        let (count, slice) = slices(dt, SLICES_A_SECOND);
        let speed = self.velocity.length();
        let (sin, cos) = sin_cos(clamp(turn_rate * slice, 0.0, FRAC_PI_2));
        let mut rate = 0.0;
        for _ in 0..count {
            let heading = self.velocity.normalise();
            let wanted = (target - self.position).normalise();
            let side = heading.cross(wanted);
            let turned = if wanted == Vec2::ZERO {
                heading
            } else if heading.dot(wanted) > 0.0 && side.abs() <= sin {
                wanted
            } else {
                heading * cos + heading.perpendicular() * sin.copysign(side)
            };
            rate = heading.cross(turned) / slice;
            self.ramp_to(turned * speed, slice);
        }
        self.velocity.perpendicular() * rate
    }

    fn thrust(&mut self, speed_limit: f32, dt: f32, acceleration_at: impl Fn(Vec2) -> Vec2) {
        let (count, slice) = slices(dt, SLICES_A_SECOND);
        self.velocity = self.velocity.limit(speed_limit);
        for _ in 0..count {
            // Taken in the middle of the slice, the pull adds no energy to a swing.
            let acceleration = acceleration_at(self.position + self.velocity * (0.5 * slice));
            self.ramp_to(
                (self.velocity + acceleration * slice).limit(speed_limit),
                slice,
            );
        }
    }
}
