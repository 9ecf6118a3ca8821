//! How many balls are awake and asleep, and the changes between the two.

use super::{BallSlot, flag};
use crate::math::Vec2;

#[derive(Clone, Copy)]
pub(crate) struct Census {
    pub awake: usize,
    pub asleep: usize,
    /// Whether any ball has `flag::ROUSED`.
    pub some_are_roused: bool,
    /// Whether every ball must wake in the next stride.
    pub all_are_roused: bool,
    /// Whether a ball has woken since the last stride began.
    pub some_have_woken: bool,
}

impl Census {
    pub const EMPTY: Self = Self {
        awake: 0,
        asleep: 0,
        some_are_roused: false,
        all_are_roused: false,
        some_have_woken: false,
    };

    /// Whether anything must wake in the next stride.
    #[inline]
    pub fn is_roused(&self) -> bool {
        self.some_are_roused || self.all_are_roused
    }

    /// Has a ball's island wake in the next stride.
    #[inline]
    pub fn rouse(&mut self, ball: &mut BallSlot) {
        if self.asleep > 0 {
            ball.flags |= flag::ROUSED;
            self.some_are_roused = true;
        }
    }

    /// Wakes a ball now, and its island in the next stride. It waits its full time to sleep again.
    #[inline]
    pub fn disturb(&mut self, ball: &mut BallSlot) {
        // A ball that is already restless has no sleeping neighbour.
        if ball.calm > 0 {
            self.rouse(ball);
            self.wake(ball);
        }
    }

    /// Disturbs a ball that has lost a neighbour, and must find out anew what it bears on.
    pub fn relieve(&mut self, ball: &mut BallSlot) {
        ball.unburden();
        self.disturb(ball);
    }

    /// Wakes a ball alone.
    pub fn wake(&mut self, ball: &mut BallSlot) {
        if ball.is(flag::ASLEEP) {
            ball.flags = ball.flags & !flag::ASLEEP | flag::AWAKE;
            self.awake += 1;
            self.asleep -= 1;
            self.some_have_woken = true;
        }
        ball.calm = 0;
    }

    /// Puts a ball that is awake to sleep.
    pub fn lull(&mut self, ball: &mut BallSlot) {
        debug_assert!(ball.is(flag::AWAKE) && ball.calm > 0);
        ball.flags = ball.flags & !flag::AWAKE | flag::ASLEEP;
        (ball.velocity, ball.rim_speed, ball.previous) = (Vec2::ZERO, 0.0, ball.position);
        self.awake -= 1;
        self.asleep += 1;
    }
}
