//! Resting contacts, and how their loads are carried from one step to the next.
//!
//! They lie in one list, in the order of the slots that own them. A contact between two balls
//! belongs to the higher slot.

use super::Step;
use crate::body::{Body, flag};
use crate::world::storage::CONTACTS_PER_BALL;
use crate::{Side, Vec2};

/// What a ball touches or will hit: a ball's slot, an obstacle's slot or an edge, in 16 bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Partner(pub u16);

/// A partner that is not a ball.
pub(crate) enum WallKind {
    Edge(Side),
    Obstacle(usize),
}

impl Partner {
    const FIRST_EDGE: u16 = 0x8000;
    const FIRST_OBSTACLE: u16 = Self::FIRST_EDGE + 4;
    /// Whichever wall a ball meets first.
    pub const ANY_WALL: Self = Self(u16::MAX);

    #[inline]
    pub fn ball(slot: usize) -> Self {
        Self(slot as u16)
    }

    #[inline]
    pub fn edge(side: Side) -> Self {
        Self(Self::FIRST_EDGE + side as u16)
    }

    pub fn obstacle(slot: u16) -> Self {
        Self(Self::FIRST_OBSTACLE + slot)
    }

    /// A ball's slot. A wall's is past every ball's.
    #[inline]
    pub fn slot(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn is_wall(self) -> bool {
        self.0 >= Self::FIRST_EDGE
    }

    #[inline]
    pub fn wall_kind(self) -> WallKind {
        match self.0.checked_sub(Self::FIRST_OBSTACLE) {
            Some(slot) => WallKind::Obstacle(slot.into()),
            None => WallKind::Edge(Side::ALL[self.slot() % 4]),
        }
    }
}

/// A ball that rests on a partner, or overlaps it. Impulses are those of one sub-step.
#[derive(Clone, Copy)]
pub struct Contact {
    pub(super) partner: Partner,
    /// The top half of an `f32`. With 0, the contact only undoes overlap.
    mass: u16,
    /// From the partner to the owner.
    normal: [i16; 2],
    /// How fast the two may close. Until the solver starts, the gap between them.
    pub(super) allowance: f32,
    pub(super) normal_impulse: f32,
    pub(super) tangent_impulse: f32,
}

const NORMAL_SCALE: f32 = 16_384.0;

impl Contact {
    pub(crate) const NONE: Self = Self {
        partner: Partner(0),
        mass: 0,
        normal: [0; 2],
        allowance: 0.0,
        normal_impulse: 0.0,
        tangent_impulse: 0.0,
    };

    /// `mass` is the reduced mass of the two. It is rounded down, so the solver never overshoots.
    #[inline]
    pub(super) fn new(
        partner: Partner,
        normal: Vec2,
        gap: f32,
        mass: f32,
        [normal_impulse, tangent_impulse]: [f32; 2],
    ) -> Self {
        let normal = [normal.x, normal.y].map(|part| (part * NORMAL_SCALE) as i32 as i16);
        Self {
            partner,
            mass: (mass.to_bits() >> 16) as u16,
            normal,
            allowance: gap,
            normal_impulse,
            tangent_impulse,
        }
    }

    #[inline]
    pub(super) fn normal(&self) -> Vec2 {
        Vec2::new(self.normal[0].into(), self.normal[1].into()) * (1.0 / NORMAL_SCALE)
    }

    #[inline]
    pub(super) fn mass(&self) -> f32 {
        f32::from_bits(u32::from(self.mass) << 16)
    }

    /// What of it lasts into the next step.
    #[inline(always)]
    fn carried_over(&self) -> Self {
        let Self {
            partner,
            mass,
            normal,
            normal_impulse,
            tangent_impulse,
            ..
        } = *self;
        Self {
            partner,
            mass,
            normal,
            allowance: 0.0,
            normal_impulse,
            tangent_impulse,
        }
    }

    /// Whether it can carry load.
    #[inline]
    pub(super) fn holds(&self) -> bool {
        self.mass != 0
    }
}

/// The cursors of a list that is being rebuilt in place: new contacts go in at the front, while
/// the last step's are used up from the back.
pub(crate) struct Rebuild {
    written: usize,
    /// The present owner's old contacts lie from here to `old_end`.
    old_start: usize,
    old_end: usize,
}

impl Rebuild {
    /// The last step's contacts whose owners are still to come.
    pub fn unread<'a>(&self, contacts: &'a mut [Contact]) -> &'a mut [Contact] {
        &mut contacts[self.old_end..]
    }

    /// Turns to the next owner, which has `count` old contacts.
    #[inline]
    pub fn open(&mut self, count: u16) {
        self.old_start = self.old_end;
        self.old_end += usize::from(count);
    }

    /// Where the present owner's new contacts end.
    #[inline]
    pub fn end(&self) -> u16 {
        self.written as u16
    }

    /// Takes out the owner's first old contact that `matches`, and gives its two impulses; or zeros.
    #[inline(always)]
    pub fn take(
        &mut self,
        contacts: &mut [Contact],
        matches: impl Fn(&Contact) -> bool,
    ) -> [f32; 2] {
        let Some([first, rest @ ..]) = contacts.get_mut(self.old_start..self.old_end) else {
            return [0.0; 2];
        };
        let found = if matches(first) {
            *first
        } else if let Some(later) = rest.iter_mut().find(|contact| matches(contact)) {
            core::mem::replace(later, first.carried_over())
        } else {
            return [0.0; 2];
        };
        self.old_start += 1;
        [found.normal_impulse, found.tangent_impulse]
    }

    /// Adds a contact, if there is room.
    #[inline(always)]
    pub fn push(&mut self, contacts: &mut [Contact], contact: Contact) -> bool {
        let has_room = self.written < self.old_start;
        if has_room {
            contacts[self.written] = contact;
            self.written += 1;
        }
        has_room
    }

    /// Drops the present owner's contacts, which start at `first`, as far as they are over the share
    /// of the slots up to its own. Otherwise the lowest balls in a heap would take all the room.
    pub fn ration(&mut self, slot: usize, first: u16) {
        self.written = self
            .written
            .min((CONTACTS_PER_BALL * slot).max(first.into()));
    }

    /// Keeps the owner's old contacts as they are.
    #[inline(never)]
    pub fn keep(&mut self, contacts: &mut [Contact]) {
        for old in self.old_start..self.old_end {
            contacts[self.written] = contacts[old].carried_over();
            self.written += 1;
        }
    }
}

/// Moves the contacts that carried load to the back of the list, and marks their balls. Leaves in
/// each body's `contacts_end` how many it has there.
#[inline(never)]
pub(super) fn recall(step: &mut Step<'_>) -> Rebuild {
    if step.some_have_changed {
        unload(step, flag::FRESH);
    }
    let (mut unread, mut kept_from) = (step.contact_count(), step.contacts.len());
    let (contacts, mut bodies) = (&mut *step.contacts, &mut *step.bodies);
    // A second load makes a ball crowded.
    let loaded = |flags: u16| {
        flags | flag::LOADED | ((flags & flag::LOADED) * (flag::CROWDED / flag::LOADED))
    };

    while unread > 0
        && let [lower @ .., owner] = bodies
    {
        let (start, kept_until) = (
            lower.last().map_or(0, |body| body.contacts_end.into()),
            kept_from,
        );
        let (mut flags, mut is_on_a_wall) = (owner.flags, false);
        while unread > start {
            unread -= 1;
            let contact = &contacts[unread];
            if contact.normal_impulse.to_bits() != 0 {
                if let Some(other) = lower.get_mut(contact.partner.slot()) {
                    (other.flags, flags) = (loaded(other.flags), loaded(flags));
                } else {
                    is_on_a_wall = true;
                }
                kept_from -= 1;
                contacts[kept_from] = contact.carried_over();
            }
        }
        // All of its walls are one load, so that a lone ball is never crowded by a joint.
        (owner.flags, owner.contacts_end) = (
            if is_on_a_wall { loaded(flags) } else { flags },
            (kept_until - kept_from) as u16,
        );
        bodies = lower;
    }
    Rebuild {
        written: 0,
        old_start: kept_from,
        old_end: kept_from,
    }
}

/// Takes the load off the contacts of each ball that has any of these flags, or is gone.
#[inline(never)]
pub(super) fn unload(step: &mut Step<'_>, flags: u16) {
    let (is_marked, mut first) = (|body: &Body| body.is(flags) || !body.is(flag::LIVE), 0);
    for body in &*step.bodies {
        for contact in
            &mut step.contacts[core::mem::replace(&mut first, body.contacts_end.into())..first]
        {
            if is_marked(body)
                || step
                    .bodies
                    .get(contact.partner.slot())
                    .is_some_and(is_marked)
            {
                (contact.normal_impulse, contact.tangent_impulse) = (0.0, 0.0);
            }
        }
    }
}
