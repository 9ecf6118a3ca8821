//! Resting contacts, and the passes that solve them.
//!
//! A load is the change that a contact makes to its pair's relative velocity in each sub-step, so
//! masses come in only as the share of it that each ball takes.

use crate::integer::ball::BallSlot;
use crate::integer::fixed::{COARSE_BITS, IVec2, round, within};
use crate::model::Partner;

/// A contact's friction is in 2⁻⁸.
pub const COARSE_FRICTION_BITS: u32 = 8;
/// The greatest load: the weight of some 1,000 balls, under a gravity of 500. Past it a pile is held
/// up only by moving its balls apart.
pub const MOST_LOAD: i32 = (1 << LOAD_BITS) - 1;
const LOAD_BITS: u32 = 20;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Contact {
    pub ball: u16,
    /// A wall, or a ball in a lower slot.
    pub partner: Partner,
    /// How much of a change the ball takes.
    pub share: u16,
    pub friction: u16,
    /// Toward the ball.
    pub normal: [i16; 2],
    /// How fast they may close.
    pub allowance: i32,
    pub load: i32,
    /// The load along the rims.
    pub grip: i32,
}

impl Contact {
    pub const ZERO: Self = Self {
        ball: 0,
        partner: Partner(0),
        share: 0,
        friction: 0,
        normal: [0; 2],
        allowance: 0,
        load: 0,
        grip: 0,
    };

    #[inline(always)]
    pub fn normal(&self) -> IVec2 {
        IVec2::new(self.normal[0].into(), self.normal[1].into())
    }

    /// Applies `push` along the normal and `rub` along the rims.
    #[inline(always)]
    pub fn apply(&self, a: &mut BallSlot, b: Option<&mut BallSlot>, push: i32, rub: i32) {
        let normal = self.normal();
        let change = (normal * push + normal.perpendicular() * rub).round(COARSE_BITS);
        // A disc's rim gives way twice as much as its centre.
        if let Some(b) = b {
            let share = i32::from(self.share);
            let own = (change * share).round(COARSE_BITS);
            a.velocity += own;
            b.velocity += own - change;
            let own = round(rub * share, COARSE_BITS);
            a.rim_speed -= 2 * own;
            b.rim_speed -= 2 * (rub - own);
        } else {
            a.velocity += change;
            a.rim_speed -= 2 * rub;
        }
    }

    #[inline(always)]
    fn solve(&mut self, a: &mut BallSlot, b: Option<&mut BallSlot>) {
        let (velocity, rims) = match &b {
            Some(b) => (a.velocity - b.velocity, a.rim_speed + b.rim_speed),
            None => (a.velocity, a.rim_speed),
        };
        let normal = self.normal();
        let mut load = self.load - self.allowance - round(velocity.dot(normal), COARSE_BITS);
        if load >> LOAD_BITS != 0 {
            if load < 0 && self.load | self.grip == 0 {
                return;
            }
            load = if load < 0 { 0 } else { MOST_LOAD };
        }
        let push = load - core::mem::replace(&mut self.load, load);
        let slip = round(velocity.dot(normal.perpendicular()), COARSE_BITS) - rims;
        let most = ((load * i32::from(self.friction)) >> COARSE_FRICTION_BITS).min(MOST_LOAD / 2);
        // A third of the slip would end it. With all of that, a pile's loads swing.
        let grip = within(self.grip - (slip >> 2), most);
        let rub = grip - core::mem::replace(&mut self.grip, grip);
        self.apply(a, b, push, rub);
    }
}

/// Solves each contact once.
#[inline(never)]
pub fn pass(balls: &mut [BallSlot], contacts: &mut [Contact]) {
    for contact in contacts {
        if let Some((lower, [a, ..])) = balls.split_at_mut_checked(contact.ball.into()) {
            match lower.get_mut(contact.partner.slot()) {
                Some(b) => contact.solve(a, Some(b)),
                None => contact.solve(a, None),
            }
        }
    }
}

/// The contacts of a world. Between strides those that bear a load lie at the end, in the order of
/// their balls. A stride takes them from there, and lists its own from the start.
pub struct Contacts<'a> {
    pool: &'a mut [Contact],
    count: usize,
    /// Where the last stride's begin that have not been taken.
    first_old: usize,
}

impl<'a> Contacts<'a> {
    pub fn new(pool: &'a mut [Contact], kept: usize) -> Self {
        Self {
            first_old: pool.len() - kept,
            count: 0,
            pool,
        }
    }

    /// Drops what is left of the last stride's contacts, for the balls below `slot`.
    #[inline(always)]
    pub fn drop_old_below(&mut self, slot: usize) {
        while (self.pool.get(self.first_old)).is_some_and(|old| usize::from(old.ball) < slot) {
            self.first_old += 1;
        }
    }

    /// Takes the share, load and grip that the lowest ball's contact had in the last stride.
    #[inline(always)]
    pub fn take_old(&mut self, slot: usize, partner: Partner) -> Option<(u16, i32, i32)> {
        let (first, rest) = self.pool.get_mut(self.first_old..)?.split_first_mut()?;
        if usize::from(first.ball) != slot {
            return None;
        }
        let mut old = (first.share, first.load, first.grip);
        if first.partner != partner {
            let mut own = rest.iter_mut().take_while(|old| old.ball == first.ball);
            let found = own.find(|old| old.partner == partner)?;
            old = (found.share, found.load, found.grip);
            (found.share, found.load, found.grip) = (first.share, first.load, first.grip);
            found.partner = first.partner;
        }
        self.first_old += 1;
        Some(old)
    }

    /// The place for one more, if there is room.
    #[inline(always)]
    pub fn add(&mut self) -> Option<&mut Contact> {
        let place = (self.pool.get_mut(self.count)).filter(|_| self.count < self.first_old)?;
        self.count += 1;
        Some(place)
    }

    #[inline(always)]
    pub fn listed(&mut self) -> &mut [Contact] {
        &mut self.pool[..self.count]
    }

    /// Keeps those that bear a load for the next stride, and tells how many. Each is counted in its
    /// balls' `loads`.
    #[inline(never)]
    pub fn keep_loaded(self, balls: &mut [BallSlot]) -> usize {
        let mut first_kept = self.pool.len();
        for number in (0..self.count.min(first_kept)).rev() {
            let contact = self.pool[number];
            if contact.load > 0 {
                first_kept -= 1;
                let place = &mut self.pool[first_kept];
                // The rest is worked out afresh.
                (place.ball, place.partner, place.share) =
                    (contact.ball, contact.partner, contact.share);
                (place.load, place.grip) = (contact.load, contact.grip);
                for slot in [contact.ball.into(), contact.partner.slot()] {
                    if let Some(ball) = balls.get_mut::<usize>(slot) {
                        ball.loads = ball.loads.saturating_add(1);
                    }
                }
            }
        }
        self.pool.len() - first_kept
    }
}
