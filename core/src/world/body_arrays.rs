//! The arrays behind a world's bodies and joints.

use core::panic::{RefUnwindSafe, UnwindSafe};

use heapless::Vec;

use crate::broad::rank::Ranked;
use crate::format::size;
use crate::model::{BodyPart, Partner};
use crate::rigid::{
    Block, ENTRIES_PER_JOINT, JointMember, Member, OpenMeeting, Pair, Row, Store, Stored, Upkeep,
};
use crate::step::BodyStorage;

/// What a world has besides the arrays of its balls. Nothing outside this crate can name it.
pub trait Annex: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {
    #[doc(hidden)]
    const NEW: Self;

    /// Whether there is room for any body. If not, none of their code is linked.
    #[doc(hidden)]
    const HAS_ROOM: bool;

    /// The most that they add to a save.
    #[doc(hidden)]
    const MOST_SAVED_SIZE: usize;

    #[doc(hidden)]
    fn get(&self) -> Option<&dyn BodyStorage>;

    #[doc(hidden)]
    fn get_mut(&mut self) -> Option<&mut dyn BodyStorage>;
}

/// The annex of a world of balls.
#[derive(Clone)]
pub struct NoBodies;

/// The annex that [`World!`](crate::World!) spells out.
#[derive(Clone)]
pub struct BodyArrays<
    const BODIES: usize,
    const JOINTS: usize,
    const PAIRS: usize,
    const MEETINGS: usize,
> {
    members: Vec<Member, BODIES>,
    parts: Vec<BodyPart, BODIES>,
    rank: Vec<Ranked, BODIES>,
    indices: [u16; BODIES],
    pairs: Vec<Pair, PAIRS>,
    meetings: Vec<OpenMeeting, MEETINGS>,
    joints: Vec<Option<JointMember>, JOINTS>,
    blocks: Vec<Block, JOINTS>,
    rows: [[Row; Row::ROOM_PER_JOINT]; JOINTS],
    entries: [[f32; ENTRIES_PER_JOINT]; JOINTS],
    upkeep: Upkeep,
}

impl Annex for NoBodies {
    const NEW: Self = Self;
    const HAS_ROOM: bool = false;
    const MOST_SAVED_SIZE: usize = 0;

    fn get(&self) -> Option<&dyn BodyStorage> {
        None
    }

    fn get_mut(&mut self) -> Option<&mut dyn BodyStorage> {
        None
    }
}

impl<const BODIES: usize, const JOINTS: usize, const PAIRS: usize, const MEETINGS: usize> Annex
    for BodyArrays<BODIES, JOINTS, PAIRS, MEETINGS>
{
    const NEW: Self = {
        assert!(
            BODIES <= Partner::MOST_BODIES,
            "a world holds at most 4,000 bodies"
        );
        assert!(JOINTS <= 4_000, "a world holds at most 4,000 joints");
        assert!(
            PAIRS <= 60_000,
            "a world holds at most 60,000 contacts of bodies"
        );
        Self {
            members: Vec::new(),
            parts: Vec::new(),
            rank: Vec::new(),
            indices: [0; BODIES],
            pairs: Vec::new(),
            meetings: Vec::new(),
            joints: Vec::new(),
            blocks: Vec::new(),
            rows: [[Row::ZERO; Row::ROOM_PER_JOINT]; JOINTS],
            entries: [[0.0; ENTRIES_PER_JOINT]; JOINTS],
            upkeep: Upkeep::NEW,
        }
    };
    const HAS_ROOM: bool = BODIES > 0;
    const MOST_SAVED_SIZE: usize =
        BODIES * size::BODY + JOINTS * size::JOINT + PAIRS * size::PAIR + MEETINGS * size::MEETING;

    fn get(&self) -> Option<&dyn BodyStorage> {
        Some(self)
    }

    fn get_mut(&mut self) -> Option<&mut dyn BodyStorage> {
        Some(self)
    }
}

impl<const BODIES: usize, const JOINTS: usize, const PAIRS: usize, const MEETINGS: usize>
    BodyStorage for BodyArrays<BODIES, JOINTS, PAIRS, MEETINGS>
{
    fn stored(&self) -> Stored<'_> {
        Stored {
            members: &self.members,
            parts: &self.parts,
            rank: &self.rank,
            pairs: &self.pairs,
            joints: &self.joints,
            meetings: &self.meetings,
            upkeep: self.upkeep,
            capacities: [BODIES, JOINTS],
        }
    }

    fn store(&mut self) -> Store<'_> {
        Store {
            members: &mut self.members,
            parts: &mut self.parts,
            rank: &mut self.rank,
            pairs: &mut self.pairs,
            joints: &mut self.joints,
            meetings: &mut self.meetings,
            upkeep: &mut self.upkeep,
            blocks: &mut self.blocks,
            rows: self.rows.as_flattened_mut(),
            entries: self.entries.as_flattened_mut(),
            indices: &mut self.indices,
        }
    }
}
