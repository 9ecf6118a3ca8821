//! The contacts of all balls, in one pool with a linked list for each ball.
//!
//! Only the order within a list bears on results, so they do not depend on the pool's size.

use super::Contact;
use crate::model::Partner;

/// Discs that do not overlap touch each other fewer than three times each.
pub(crate) const CONTACTS_PER_BALL: usize = 3;

/// Ends a list. It is past every pool.
const END: u16 = u16::MAX;

/// How much of a pool is in use.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    /// How many contacts there are.
    pub count: u16,
    /// No place from here on has ever been used.
    used: u16,
    /// The first of the places that were given back, if there are any.
    free: u16,
}

impl Usage {
    pub const EMPTY: Self = Self {
        count: 0,
        used: 0,
        free: 0,
    };
}

/// What becomes of a contact.
pub(crate) enum Fate {
    Kept,
    Dropped,
    /// The ball that is its partner becomes its owner.
    Flipped,
}

pub(crate) struct Contacts<'a> {
    pub pool: &'a mut [Contact],
    /// Each ball's first contact.
    pub heads: &'a mut [u16],
    pub usage: &'a mut Usage,
}

/// The contacts of the list that starts at `head`.
#[inline]
pub(crate) fn list(pool: &[Contact], head: u16) -> impl Iterator<Item = &Contact> + Clone {
    let mut at = head;
    core::iter::from_fn(move || {
        let contact = pool.get(usize::from(at))?;
        at = contact.next;
        Some(contact)
    })
}

impl Contacts<'_> {
    pub fn reborrow(&mut self) -> Contacts<'_> {
        Contacts {
            pool: self.pool,
            heads: self.heads,
            usage: self.usage,
        }
    }

    /// The same lists, for a loop over `count` balls that then needs no check of their slots.
    #[inline(always)]
    pub fn of_first(&mut self, count: usize) -> Contacts<'_> {
        Contacts {
            pool: self.pool,
            heads: &mut self.heads[..count],
            usage: self.usage,
        }
    }

    /// Gives a slot that is new to the world an empty list.
    pub fn open(&mut self, slot: usize) {
        self.heads[slot] = END;
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.usage.count == 0
    }

    #[inline]
    pub fn has_any(&self, slot: usize) -> bool {
        usize::from(self.heads[slot]) < self.pool.len()
    }

    /// Those that a ball owns.
    #[inline]
    pub fn of(&self, slot: usize) -> impl Iterator<Item = &Contact> {
        list(self.pool, self.heads[slot])
    }

    /// Their places in the pool.
    pub fn places(&self, slot: usize) -> impl Iterator<Item = usize> {
        let is_place = |at: u16| Some(usize::from(at)).filter(|&at| at < self.pool.len());
        core::iter::successors(is_place(self.heads[slot]), move |&at| {
            is_place(self.pool[at].next)
        })
    }

    #[inline(always)]
    pub fn for_each(&mut self, slot: usize, mut visit: impl FnMut(&mut Contact)) {
        let mut at = self.heads[slot];
        while let Some(contact) = self.pool.get_mut(usize::from(at)) {
            at = contact.next;
            visit(contact);
        }
    }

    /// The place in the pool of the first of a ball's contacts that `matches`.
    #[inline(always)]
    pub fn find(&self, slot: usize, mut matches: impl FnMut(&Contact) -> bool) -> Option<usize> {
        let mut at = usize::from(self.heads[slot]);
        while let Some(contact) = self.pool.get(at) {
            if matches(contact) {
                return Some(at);
            }
            at = contact.next.into();
        }
        None
    }

    /// The place of the contact between two balls, whichever owns it.
    #[inline(always)]
    pub fn between(&self, a: usize, b: usize) -> Option<usize> {
        self.search_between(a, b, || {})
    }

    /// The same, counting the contacts that it looks at: a giant may own thousands.
    #[inline(always)]
    pub fn search_between(&self, a: usize, b: usize, mut count: impl FnMut()) -> Option<usize> {
        let mut owned = |owner: usize, other: usize| {
            self.find(owner, |contact| {
                count();
                contact.partner == Partner::ball(other)
            })
        };
        owned(a, b).or_else(|| owned(b, a))
    }

    /// Gives a ball a contact, if there is room.
    #[inline(never)]
    pub fn add(&mut self, slot: usize, mut contact: Contact) -> bool {
        let usage = &mut *self.usage;
        let is_reused = usage.count < usage.used;
        let at = if is_reused { usage.free } else { usage.used };
        let Some(place) = self.pool.get_mut(usize::from(at)) else {
            return false;
        };
        if is_reused {
            usage.free = place.next;
        } else {
            usage.used += 1;
        }
        usage.count += 1;
        contact.next = core::mem::replace(&mut self.heads[slot], at);
        *place = contact;
        true
    }

    /// Turns a ball's list round, so that its contacts are in the order in which they were added.
    pub fn reverse(&mut self, slot: usize) {
        let mut at = core::mem::replace(&mut self.heads[slot], END);
        while let Some(contact) = self.pool.get_mut(usize::from(at)) {
            let turned = core::mem::replace(&mut self.heads[slot], at);
            at = core::mem::replace(&mut contact.next, turned);
        }
    }

    /// Visits each contact of a ball, and does with it as `visit` says.
    #[inline(always)]
    pub fn sift(&mut self, slot: usize, mut visit: impl FnMut(&mut Contact) -> Fate) {
        let (mut before, mut at) = (END, self.heads[slot]);
        while let Some(contact) = self.pool.get_mut(usize::from(at)) {
            let next = contact.next;
            match visit(contact) {
                Fate::Kept => before = at,
                fate => self.unlink(slot, before, at, fate),
            }
            at = next;
        }
    }

    #[inline(never)]
    fn unlink(&mut self, slot: usize, before: u16, at: u16, fate: Fate) {
        let contact = &mut self.pool[usize::from(at)];
        let head = if let Fate::Flipped = fate {
            // Both the normal and the tangent turn round, so the impulses stay as they are.
            contact.normal = -contact.normal;
            &mut self.heads[core::mem::replace(&mut contact.partner, Partner::ball(slot)).slot()]
        } else {
            self.usage.count -= 1;
            &mut self.usage.free
        };
        let next = core::mem::replace(&mut contact.next, core::mem::replace(head, at));
        match self.pool.get_mut(usize::from(before)) {
            Some(before) => before.next = next,
            None => self.heads[slot] = next,
        }
    }

    /// Fits the stored impulses to sub-steps that are `stretch` times as long.
    pub fn retime(&mut self, stretch: f32) {
        for contact in &mut self.pool[..self.usage.used.into()] {
            contact.load *= stretch;
            contact.grip *= stretch;
        }
    }

    /// Becomes a copy of another pool, whose contacts are known to fit.
    pub fn copy_from(&mut self, pool: &[Contact], heads: &[u16]) {
        *self.usage = Usage::EMPTY;
        for (slot, &head) in heads.iter().enumerate() {
            let mut link = &mut self.heads[slot];
            let places = (self.usage.used..).zip(&mut self.pool[self.usage.used.into()..]);
            for (contact, (at, place)) in list(pool, head).zip(places) {
                (*link, *place) = (at, *contact);
                link = &mut place.next;
                self.usage.used += 1;
            }
            *link = END;
        }
        self.usage.count = self.usage.used;
    }
}
