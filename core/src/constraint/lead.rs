//! What the sub-steps keep for each ball.
//!
//! Each sub-step starts from the impulses of the last. Normals stand still within a stride, so those
//! change a ball's velocity by as much as they did before. That change is therefore repeated ball by
//! ball, and a pass reads each contact only once.

use bytemuck::{Pod, Zeroable};

use crate::math::Vec2;
use crate::model::{BallSlot, Balls};
use crate::wall::Walls;

/// A ball's motion without what the next sub-step will repeat.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lead {
    velocity: [f32; 2],
    rim_speed: f32,
    /// The share of its speed that drag leaves it in a sub-step.
    keep: f32,
    /// The places in the pool of the contacts by which walls pin a linked ball.
    pub pins: [u16; 2],
}

impl Lead {
    pub const NO_PIN: u16 = u16::MAX;
    /// For a ball whose sub-steps are over.
    pub const UNPINNED: Self = Self {
        velocity: [0.0; 2],
        rim_speed: 0.0,
        keep: 1.0,
        pins: [Self::NO_PIN; 2],
    };

    /// Starts a ball's first sub-step, in which `fall` is added to its velocity. It starts `lag` behind.
    #[inline]
    pub fn new(ball: &mut BallSlot, fall: Vec2, lag: Vec2, keep: f32) -> Self {
        let velocity = ball.velocity * keep - lag;
        ball.rim_speed *= keep;
        ball.velocity = velocity + fall;
        Self {
            velocity: velocity.into(),
            rim_speed: ball.rim_speed,
            keep,
            pins: [Self::NO_PIN; 2],
        }
    }

    /// Ends a sub-step of `dt` seconds, and starts the next with the same change of motion again.
    #[inline]
    pub fn advance(&mut self, ball: &mut BallSlot, dt: f32) {
        ball.path += ball.velocity * dt;
        let (velocity, rim_speed) = (ball.velocity * self.keep, ball.rim_speed * self.keep);
        ball.velocity = velocity + (ball.velocity - self.velocity.into());
        ball.rim_speed = rim_speed + (ball.rim_speed - self.rim_speed);
        (self.velocity, self.rim_speed) = (velocity.into(), rim_speed);
    }

    /// Ends the last sub-step of a ball in flight, and adds `gain` to its velocity.
    #[inline]
    pub fn finish(&mut self, ball: &mut BallSlot, gain: Vec2) {
        self.velocity = ball.velocity.into();
        ball.velocity += gain;
    }

    /// Changes a ball's motion in a way that is not repeated.
    #[inline]
    pub fn shove(&mut self, ball: &mut BallSlot, velocity: Vec2, rim_speed: f32) {
        ball.velocity += velocity;
        ball.rim_speed += rim_speed;
        self.velocity = (Vec2::from(self.velocity) + velocity).into();
        self.rim_speed += rim_speed;
    }

    /// Has a change of velocity that was a shove be repeated after all.
    #[inline]
    pub fn repeat(&mut self, velocity: Vec2) {
        self.velocity = (Vec2::from(self.velocity) - velocity).into();
    }

    /// What the next sub-step would add to a ball's velocity and to its rim's speed.
    #[inline]
    pub fn repeated(&self, ball: &BallSlot) -> (Vec2, f32) {
        (
            ball.velocity - self.velocity.into(),
            ball.rim_speed - self.rim_speed,
        )
    }

    /// Its velocity in the last sub-step, until it is shoved.
    #[inline]
    pub fn last_velocity(&self) -> Vec2 {
        self.velocity.into()
    }

    #[inline]
    pub fn keep(&self) -> f32 {
        self.keep
    }
}

/// The share of a steady force's impulse that is left at the end of a sub-step which keeps `keep`.
#[inline]
pub(super) fn carry(keep: f32) -> f32 {
    0.5 * (1.0 + keep)
}

/// For how many seconds a steady acceleration acts in such a sub-step, in effect.
#[inline]
pub(super) fn fall_time(keep: f32, walls: &Walls<'_>) -> f32 {
    walls.tempo.substep_dt * carry(keep)
}

/// What gravity and forces add to a ball's velocity in a sub-step.
#[inline]
pub(super) fn fall(balls: &Balls<'_>, slot: usize, keep: f32, walls: &Walls<'_>) -> Vec2 {
    balls.acceleration(slot, walls.settings.gravity) * fall_time(keep, walls)
}
