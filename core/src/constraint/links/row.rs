//! One link or contact, as a row of its linkage's equation.

use crate::constraint::{Envelope, Equation};
use crate::contact::Contact;
use crate::geometry::direction_and_length;
use crate::math::Vec2;
use crate::model::{BallSlot, Link, LinkKind, LinkSlot, Settings, Thing, Winding};

/// Stands for a fixed point or a body among a row's ends.
const POINT: u16 = u16::MAX;

/// What a row stands for.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Source {
    /// One with a ball, by its place in the pool. It points into that ball, so that it pushes as a rope pulls.
    Contact(u16),
    /// The same with a body, which is not among its ends.
    Body(u16),
    /// By its slot.
    Link(LinkKind, u16),
}

#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub(super) source: Source,
    /// The slots of its ball and of its far end.
    ends: [u16; 2],
    pub(super) envelope: Envelope,

    /// From its far end to its ball, and the length of that.
    pub(super) span: Vec2,
    pub(super) length: f32,
    /// The speed at which its ends passed each other as the sub-step began.
    pub(super) swing: f32,
    /// The unit vector along which it pushes its ball.
    pub(super) direction: Vec2,
    /// How its ends answer an impulse of 1.
    pub(super) responses: [Vec2; 2],
    /// Its error is what its ends do, plus `bias`, plus `softness` times its impulse.
    pub(super) bias: f32,
    pub(super) softness: f32,
    /// Whether it acts. A slack rope does not.
    pub(super) is_active: bool,

    /// What it has given its ball so far, and the size of that: negative if it pulls.
    pub(super) given: Vec2,
    pub(super) impulse: f32,
    /// The change of impulse that the equation asks for.
    pub(super) change: f32,
    /// Of the factored matrix.
    pub(super) inverse_pivot: f32,
    /// Once a spring has been struck in this stride: the square of the stretch that is paid for.
    pub(super) paid: Option<f32>,
    /// The load that a contact began the sub-step with.
    pub(super) repeated: f32,
}

impl Row {
    /// Each link brings room for its own, and for that of a contact.
    pub const PER_LINK: usize = 2;

    pub const ZERO: Self = Self {
        source: Source::Contact(0),
        ends: [0; 2],
        envelope: Envelope::ZERO,
        span: Vec2::ZERO,
        length: 0.0,
        swing: 0.0,
        direction: Vec2::ZERO,
        responses: [Vec2::ZERO; 2],
        bias: 0.0,
        softness: 0.0,
        is_active: false,
        given: Vec2::ZERO,
        impulse: 0.0,
        change: 0.0,
        inverse_pivot: 0.0,
        paid: None,
        repeated: 0.0,
    };

    pub(super) fn of_link(slot: usize, link: &Link) -> Self {
        let far_end = match link.to {
            Thing::Ball(other) => other.index() as u16,
            _ => POINT,
        };
        Self {
            source: Source::Link(link.kind, slot as u16),
            ends: [link.ball.index() as u16, far_end],
            ..Self::ZERO
        }
    }

    /// Of the contact at `place`, which the ball in `slot` owns.
    pub(super) fn of_contact(place: usize, slot: usize, contact: &Contact) -> Self {
        let partner = contact.partner;
        let (source, far_end) = if partner.is_body() {
            (Source::Body(place as u16), POINT)
        } else {
            (Source::Contact(place as u16), partner.0)
        };
        Self {
            source,
            ends: [slot as u16, far_end],
            repeated: contact.load,
            ..Self::ZERO
        }
    }

    /// Its link, if it stands for one.
    pub(super) fn link<'s>(&self, slots: &'s [Option<LinkSlot>]) -> Option<&'s LinkSlot> {
        match self.source {
            Source::Link(_, slot) => slots[usize::from(slot)].as_ref(),
            _ => None,
        }
    }

    pub(super) fn is_spring(&self) -> bool {
        matches!(self.source, Source::Link(LinkKind::Spring, _))
    }

    /// Whether it holds a length, as a rod or a rope does, and so turns as its ends pass each other.
    pub(super) fn holds_a_length(&self) -> bool {
        matches!(self.source, Source::Link(LinkKind::Rod | LinkKind::Rope, _))
    }

    /// Whether its impulse cannot be positive.
    pub(super) fn is_one_sided(&self) -> bool {
        !matches!(
            self.source,
            Source::Link(LinkKind::Rod | LinkKind::Spring, _)
        )
    }

    /// The slot of its first ball.
    pub(super) fn ball(&self) -> usize {
        self.ends[0].into()
    }

    /// The slots of its one or two balls.
    pub fn balls(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        self.ends
            .into_iter()
            .filter(|&end| end != POINT)
            .map(usize::from)
    }

    /// Each of its balls, with what it gets of an impulse on the first.
    pub(super) fn shares(&self, impulse: Vec2) -> impl Iterator<Item = (usize, Vec2)> + use<> {
        self.balls().zip([impulse, -impulse])
    }

    /// Each of its balls, with the impulse that the equation asks it to be given.
    pub fn asked(&self) -> impl Iterator<Item = (usize, Vec2)> + use<> {
        self.shares(self.direction * self.change)
    }

    /// Some vector of its ball, less that of its far end.
    #[inline]
    pub(super) fn across(&self, vector: impl Fn(usize) -> Vec2) -> Vec2 {
        let own = vector(self.ends[0].into());
        if self.ends[1] == POINT {
            own
        } else {
            own - vector(self.ends[1].into())
        }
    }

    /// The inverse masses of its ends, added.
    pub(super) fn inverse_mass(&self, balls: &[BallSlot]) -> f32 {
        self.balls().map(|slot| balls[slot].inverse_mass).sum()
    }

    /// From its far end to its ball at `time`.
    pub(super) fn span_at(
        &self,
        LinkSlot { link, winding, .. }: &LinkSlot,
        balls: &[BallSlot],
        time: f32,
        settings: &Settings,
    ) -> Vec2 {
        let mut offset = self.across(|slot| balls[slot].position);
        if let Thing::Point(point) = link.to {
            offset -= point;
        }
        winding.span(offset, link.length, settings) + self.across(|slot| balls[slot].path) * time
    }

    /// Notes which way round the world its link reaches.
    pub(super) fn wind(
        &self,
        slots: &mut [Option<LinkSlot>],
        balls: &[BallSlot],
        settings: &Settings,
    ) {
        if let Source::Link(_, slot) = self.source
            && let Some(slot) = &mut slots[usize::from(slot)]
        {
            slot.winding = Winding::of(self.span_at(slot, balls, 0.0, settings), settings);
        }
    }

    /// Starts a new equation, along the link as it is at `time`.
    pub(super) fn aim(
        &mut self,
        link: &LinkSlot,
        balls: &[BallSlot],
        time: f32,
        settings: &Settings,
    ) {
        self.span = self.span_at(link, balls, time, settings);
        (self.direction, self.length) = direction_and_length(self.span);
        (self.given, self.impulse, self.change) = (Vec2::ZERO, 0.0, 0.0);
        (self.bias, self.softness, self.is_active) = (0.0, 0.0, false);
    }

    /// How fast an impulse of 1 along `other` lengthens this link.
    #[inline]
    pub(super) fn coupling(&self, other: &Self) -> f32 {
        let response =
            |slot: usize| match other.ends.iter().position(|&end| usize::from(end) == slot) {
                Some(end) => other.responses[end],
                None => Vec2::ZERO,
            };
        self.across(response).dot(self.direction)
    }
}

impl Equation for Row {
    #[inline]
    fn envelope(&self) -> Envelope {
        self.envelope
    }

    #[inline]
    fn is_active(&self) -> bool {
        self.is_active
    }

    #[inline]
    fn inverse_pivot(&self) -> f32 {
        self.inverse_pivot
    }

    #[inline]
    fn change(&mut self) -> &mut f32 {
        &mut self.change
    }
}
