//! Which things rest on each other, and what they bore in the last sub-step.

mod islands;
mod pool;
mod renew;
mod resting;

pub(crate) use islands::Islands;
pub(crate) use pool::{CONTACTS_PER_BALL, Contacts, Fate, Usage, list};
pub(crate) use renew::{Renewal, forget_changed};
pub(crate) use resting::Approach;

use crate::math::Vec2;
use crate::model::{BallSlot, Partner};
use crate::report::Blow;

/// A ball, which owns the contact, rests on a partner or overlaps it.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct Contact {
    /// From the partner to the owner.
    pub normal: Vec2,
    /// The impulses that it gives the owner in a sub-step: along the normal, and along the rim.
    pub load: f32,
    pub grip: f32,
    pub partner: Partner,
    /// The owner's next contact in the pool.
    #[serde(skip)]
    next: u16,
    /// The top half of an `f32`, which rounds toward caution.
    allowance: u16,
    /// `HANDED_OVER` and `TOLD`.
    marks: u8,
    /// For how many strides it has borne load and been at rest.
    pub age: u8,
}

impl Contact {
    /// An impact handed it to the solver, which has yet to see it.
    pub const HANDED_OVER: u8 = 1 << 0;
    /// The blow with which the two are closing has been reported.
    pub const TOLD: u8 = 1 << 1;

    pub const ZERO: Self = Self::new(Partner(0), Vec2::ZERO);

    /// One that bears nothing yet.
    #[inline]
    pub const fn new(partner: Partner, normal: Vec2) -> Self {
        Self {
            normal,
            load: 0.0,
            grip: 0.0,
            partner,
            next: 0,
            allowance: 0,
            marks: 0,
            age: 0,
        }
    }

    #[inline]
    pub fn is(&self, mark: u8) -> bool {
        self.marks & mark != 0
    }

    /// Sets these marks, and tells whether that is a change.
    #[inline]
    pub fn mark(&mut self, marks: u8) -> bool {
        let is_new = self.marks & marks != marks;
        self.marks |= marks;
        is_new
    }

    #[inline]
    pub fn unmark(&mut self, marks: u8) {
        self.marks &= !marks;
    }

    /// How fast the two may close in this stride, in px/s.
    #[inline]
    pub fn allowance(&self) -> f32 {
        f32::from_bits(u32::from(self.allowance) << 16)
    }

    #[inline]
    pub fn allow(&mut self, closing_speed: f32) {
        self.allowance = (closing_speed.to_bits() as i32 >> 16).max(0) as u16;
    }

    #[inline]
    pub fn is_loaded(&self) -> bool {
        self.load.to_bits() != 0
    }

    /// The blow with which its owner, in `slot`, lands from `gap` away at `time`, and stays.
    #[inline(never)]
    pub fn landing(
        &self,
        balls: &[BallSlot],
        slot: usize,
        time: f32,
        gap: f32,
        speed: f32,
    ) -> Blow {
        let (ball, other) = (&balls[slot], balls.get(self.partner.slot()));
        Blow {
            slot,
            partner: self.partner,
            time,
            point: ball.position - self.normal * (ball.radius + gap),
            normal: self.normal,
            closing_speed: speed,
            parting_speed: 0.0,
            impulse: speed / (ball.inverse_mass + other.map_or(0.0, |other| other.inverse_mass)),
        }
    }

    /// All that it gives its owner in a sub-step.
    #[inline]
    pub fn impulse(&self) -> Vec2 {
        self.normal * self.load + self.normal.perpendicular() * self.grip
    }
}
