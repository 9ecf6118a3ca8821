//! What the sweep keeps for each ball.

use bytemuck::{Pod, Zeroable};

use crate::math::min;
use crate::model::Partner;
use crate::tuning::STAMINA;

/// A ball bounces at most this many times in a stride.
const MOST_BOUNCES: u8 = 32;

/// The straight stretch of its path that a ball is on.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Leg {
    /// When it began.
    pub start: f32,
    /// What it will hit next, and `TIED` if something else may be hit at the same moment.
    next: u16,
    /// How many impacts it has had in this stride.
    impacts: u8,
    /// What those have lost, where 255 is all of its stamina.
    wear: u8,
}

const TIED: u16 = 1 << 15;

/// A ball that runs out of impacts gives things up in this order, eight impacts apart, so that the
/// work is bounded and the walls that stand still have the last word.
#[derive(Clone, Copy)]
pub(super) enum Loss {
    Bounce,
    Balls,
    MovingObstacles,
    Motion,
}

impl Loss {
    /// After how many it comes.
    #[inline]
    fn impacts(self) -> u8 {
        MOST_BOUNCES + 8 * self as u8
    }
}

impl Leg {
    /// The one with which a stride begins.
    pub const FIRST: Self = Self {
        start: 0.0,
        next: 0,
        impacts: 0,
        wear: 0,
    };

    #[inline]
    pub fn next(&self) -> Partner {
        Partner(self.next & !TIED)
    }

    #[inline]
    pub fn is_tied(&self) -> bool {
        self.next & TIED != 0
    }

    #[inline]
    pub fn expect(&mut self, partner: Partner, is_tied: bool) {
        self.next = partner.0 | (TIED * u16::from(is_tied));
    }

    #[inline]
    pub fn impacts(&self) -> u8 {
        self.impacts
    }

    #[inline]
    pub fn is_struck(&self) -> bool {
        self.impacts > 0
    }

    #[inline]
    pub fn has_lost(&self, loss: Loss) -> bool {
        self.impacts >= loss.impacts()
    }

    /// Whether its next impact goes to the contact solver.
    #[inline]
    pub fn is_worn(&self) -> bool {
        self.wear == u8::MAX || self.has_lost(Loss::Bounce)
    }

    /// Has it lose this at once, and all that goes first.
    pub fn give_up(&mut self, loss: Loss) {
        self.impacts = self.impacts.max(loss.impacts());
    }

    /// Brings its losses nearer, so that it has only a few more impacts.
    pub fn tire(&mut self) {
        self.impacts = self.impacts.saturating_add(MOST_BOUNCES / 4);
    }

    /// Counts an impact that loses `loss` of its energy, and in which the ball makes `share` of the
    /// change of speed. A giant among small balls is not charged for each of them.
    #[inline]
    pub fn count(&mut self, loss: f32, share: f32) {
        self.impacts = self.impacts.saturating_add(u8::from(share > 0.2)).max(1);
        if loss > 0.0 {
            let wear = loss * min(2.0 * share, 1.0) * (255.0 / STAMINA);
            self.wear = (u32::from(self.wear) + wear as u32).min(255) as u8;
        }
    }
}
