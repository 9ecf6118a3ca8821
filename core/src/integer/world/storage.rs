//! The arrays behind an integer world, and the trait through which code reaches them.

use core::panic::{RefUnwindSafe, UnwindSafe};

use heapless::Vec;
use heapless::vec::VecView;

use crate::integer::ball::{BallSlot, Profile};
use crate::integer::piece::Piece;
use crate::integer::step::{Blow, Contact, PAIRS_PER_BALL, Pair, PartsMut};
use crate::math::Vec2;
use crate::model::{ObstacleSlot, POINTS_PER_UNIT};

/// As many as a close packing has.
pub const CONTACTS_PER_BALL: usize = 3;

#[derive(Clone)]
pub struct Arrays<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize> {
    balls: Vec<BallSlot, BALLS>,
    profiles: Vec<Profile, BALLS>,
    contacts: [[Contact; CONTACTS_PER_BALL]; BALLS],
    links: [[u16; CONTACTS_PER_BALL]; BALLS],
    pairs: [[Pair; PAIRS_PER_BALL]; BALLS],
    strays: Vec<u16, BALLS>,
    entries: [[u32; 2]; BALLS],
    buckets: [u16; BALLS],
    obstacles: Vec<Option<ObstacleSlot>, OBSTACLES>,
    points: [[Vec2; POINTS_PER_UNIT]; OBSTACLES],
    pieces: [[Piece; POINTS_PER_UNIT]; OBSTACLES],
    blows: Vec<Blow, EVENTS>,
}

/// What lasts of the arrays from one step to the next.
pub struct Parts<'a> {
    pub(super) balls: &'a VecView<BallSlot>,
    pub(super) profiles: &'a [Profile],
    pub(super) contacts: &'a [Contact],
    pub(super) obstacles: &'a VecView<Option<ObstacleSlot>>,
    pub(super) points: &'a [Vec2],
    pub(super) pieces: &'a [Piece],
    pub(super) blows: &'a [Blow],
}

/// The arrays of a world of any capacities. Nothing outside this crate can name or implement it.
pub trait Storage: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {
    #[doc(hidden)]
    fn parts(&self) -> Parts<'_>;

    #[doc(hidden)]
    fn parts_mut(&mut self) -> PartsMut<'_>;
}

impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize>
    Arrays<BALLS, OBSTACLES, EVENTS>
{
    #[inline(always)]
    pub(super) const fn new() -> Self {
        Self {
            balls: Vec::new(),
            profiles: Vec::new(),
            contacts: [[Contact::ZERO; CONTACTS_PER_BALL]; BALLS],
            links: [[0; CONTACTS_PER_BALL]; BALLS],
            pairs: [[[0; 2]; PAIRS_PER_BALL]; BALLS],
            strays: Vec::new(),
            entries: [[0; 2]; BALLS],
            buckets: [0; BALLS],
            obstacles: Vec::new(),
            points: [[Vec2::ZERO; POINTS_PER_UNIT]; OBSTACLES],
            pieces: [[Piece::ZERO; POINTS_PER_UNIT]; OBSTACLES],
            blows: Vec::new(),
        }
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize> Storage
    for Arrays<BALLS, OBSTACLES, EVENTS>
{
    fn parts(&self) -> Parts<'_> {
        Parts {
            balls: &self.balls,
            profiles: &self.profiles,
            contacts: self.contacts.as_flattened(),
            obstacles: &self.obstacles,
            points: self.points.as_flattened(),
            pieces: self.pieces.as_flattened(),
            blows: &self.blows,
        }
    }

    fn parts_mut(&mut self) -> PartsMut<'_> {
        PartsMut {
            balls: &mut self.balls,
            profiles: &mut self.profiles,
            contacts: self.contacts.as_flattened_mut(),
            links: self.links.as_flattened_mut(),
            pairs: self.pairs.as_flattened_mut(),
            strays: &mut self.strays,
            entries: &mut self.entries,
            buckets: &mut self.buckets,
            obstacles: &mut self.obstacles,
            points: self.points.as_flattened_mut(),
            pieces: self.pieces.as_flattened_mut(),
            blows: &mut self.blows,
        }
    }
}
