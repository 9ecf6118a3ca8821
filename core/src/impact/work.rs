//! How much a stride may spend on impacts, and what each part of them counts for. The unit is about
//! one instruction of a Cortex-M4F, as the benchmark's profiles of the worst inputs have it.

use crate::model::{BallSlot, flag};

/// By default: for each ball, and at least. With the rest of a step, 1,000 balls cost under 20 M,
/// unless a moving wall crushes them.
const PER_BALL: u32 = 13_000;
const FLOOR: u32 = 1_000 * PER_BALL;

/// Filing a ball, and each ball that is found near it.
pub const SEARCH: u32 = 250;
pub const LOOK: u32 = 90;
/// Working out whether two that may meet do.
pub const FORECAST: u32 = 200;
/// Working out whether they rest instead, and each contact that is looked at for that.
pub const REST: u32 = 250;
pub const CONTACT: u32 = 12;
/// Each collision of an impact, and each link that it moves.
pub const COLLISION: u32 = 1_000;
pub const LINK: u32 = 300;

/// Looking for a ball's walls.
#[inline(always)]
pub fn walls(ball: &BallSlot) -> u32 {
    if ball.is(flag::NEAR_OBSTACLE) {
        2_000
    } else {
        300
    }
}

/// What is left.
pub(super) struct Work(u32);

impl Work {
    /// `limit`, or else the default for so many balls.
    pub fn new(limit: Option<u32>, balls: usize) -> Self {
        Self(limit.unwrap_or((PER_BALL * balls as u32).max(FLOOR)))
    }

    #[inline(always)]
    pub fn spend(&mut self, cost: u32) {
        self.0 = self.0.saturating_sub(cost);
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}
