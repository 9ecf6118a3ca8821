//! What its supports do to the velocity of one ball, in the support sweep.
//!
//! They change only its speed along "up", and only toward that of the ground. So they keep the
//! momentum along a floor, and give no energy that a rising ground does not.

use bytemuck::{Pod, Zeroable};

use crate::math::{Vec2, clamp, max};
use crate::model::{BallSlot, Tempo};
use crate::tuning::{SETTLING_TIME, STEEPEST};

/// How a wall or a ball stands on the ground. Both speeds are in px/s.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Footing {
    /// How fast that ground rises.
    ground_speed: f32,
    /// How fast it still sinks toward that ground, through all the contacts beneath it.
    sink: f32,
}

impl Footing {
    /// Of a ball that nothing supports.
    pub const NONE: Self = Self::rising_at(f32::MIN);

    /// Of the ground itself.
    #[inline]
    pub const fn rising_at(ground_speed: f32) -> Self {
        Self {
            ground_speed,
            sink: 0.0,
        }
    }

    /// The speed along `normal` that damps the sinking of something which has the first velocity, and
    /// stands on a ball with the second.
    pub fn lift(self, normal: Vec2, up: Vec2, velocities: [Vec2; 2], tempo: &Tempo) -> f32 {
        let (slope, [own, below]) = (
            normal.dot(up),
            velocities.map(|velocity| velocity.dot(normal)),
        );
        if slope > STEEPEST && self.ground_speed > Self::NONE.ground_speed {
            damped(
                below - own + self.sink * slope,
                self.ground_speed * slope - own,
                tempo,
            )
        } else {
            0.0
        }
    }
}

/// The ball that the sweep has come to.
pub(super) struct Climber {
    pub up: Vec2,
    /// Its acceleration the other way, in px/s².
    pub pull: f32,
    /// The fastest that it may close on a support, in px/s.
    pub sinking: f32,
    ground_speed: f32,
    /// Σ load·sink and Σ load over its supports, each along "up".
    weighted_sink: f32,
    weight: f32,
}

impl Climber {
    #[inline]
    pub fn new(up: Vec2, acceleration: Vec2) -> Self {
        let pull = -acceleration.dot(up);
        Self {
            up,
            pull,
            sinking: pull * SETTLING_TIME,
            ground_speed: Footing::NONE.ground_speed,
            weighted_sink: 0.0,
            weight: 0.0,
        }
    }

    #[inline]
    pub fn can_stand_on(&self, normal: Vec2, below: Footing) -> bool {
        normal.dot(self.up) > STEEPEST && below.ground_speed > Footing::NONE.ground_speed
    }

    /// Takes away what the ball closes on a support too fast.
    #[inline]
    pub fn stand_on(
        &mut self,
        ball: &mut BallSlot,
        normal: Vec2,
        load: f32,
        mut closing_speed: f32,
        below: Footing,
    ) {
        let slope = normal.dot(self.up);
        if closing_speed > self.sinking {
            let (excess, fall) = (
                (closing_speed - self.sinking) / slope,
                below.ground_speed - ball.velocity.dot(self.up),
            );
            ball.velocity += self.up * clamp(fall, 0.0, excess);
            closing_speed = self.sinking;
        }
        self.ground_speed = max(below.ground_speed, self.ground_speed);
        self.weighted_sink += load * (closing_speed + below.sink * slope);
        self.weight += load * slope;
    }

    /// Damps the ball's sinking, or its rising, which is how a pile would ring.
    #[inline]
    pub fn settle(&self, ball: &mut BallSlot, tempo: &Tempo) -> Footing {
        let mut footing = Footing::rising_at(self.ground_speed);
        if self.weight > 0.0 {
            let (sink, fall) = (
                self.weighted_sink / self.weight,
                self.ground_speed - ball.velocity.dot(self.up),
            );
            let lift = damped(sink, fall, tempo);
            ball.velocity += self.up * lift;
            footing.sink = lift * (SETTLING_TIME * tempo.rate);
        }
        footing
    }
}

/// A stride's share of `sink`, but no more than the speed of its `fall` toward the ground.
#[inline]
fn damped(sink: f32, fall: f32, tempo: &Tempo) -> f32 {
    let share = tempo.dt / (tempo.dt + SETTLING_TIME);
    let lift = share * sink;
    if lift * fall <= 0.0 {
        0.0
    } else if lift.abs() < fall.abs() {
        lift
    } else {
        fall
    }
}
