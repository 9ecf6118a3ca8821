//! What a world keeps of its bodies and joints, at any capacity.

use heapless::VecView;

use super::joints::{Block, Row};
use super::meetings::OpenMeeting;
use super::pair::Pair;
use crate::broad::rank::Ranked;
use crate::math::Vec2;
use crate::model::{Axis, BodyPart, BodySlot, JointSlot, Motion, Status};

/// Ends a list of pairs or joints.
pub(super) const END: u16 = u16::MAX;

/// A body, with what the solver keeps for it.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub body: BodySlot,
    /// What the passes have done to it so far.
    pub(super) change: Motion,
    /// What the passes take for that of its body, which a taut joint may lessen.
    pub(super) inverse_inertia: f32,
    /// How far it has moved and turned in this stride.
    pub(super) way: Motion,
    /// The motion for which its pairs were looked for.
    pub(super) foreseen: Motion,
    /// The first of the joints that it owns.
    pub(super) first_joint: u16,
    /// While it sleeps: the lowest slot of those that wake with it.
    pub(super) island: u16,
    /// The last pass that has to look at it.
    pub(super) stirred_for: u8,
    /// For how many checks its island has been still.
    pub(super) calm: u8,
    /// `BORNE`, `SEARCHING` and `RISEN`.
    pub(super) marks: u8,
}

/// A joint, with what the solver keeps for it.
#[derive(Clone, Copy)]
pub(crate) struct JointMember {
    pub joint: JointSlot,
    /// The force of each of its rows in the last sub-step.
    pub(super) loads: [f32; Row::PER_JOINT],
    /// The force that it gave its far end then.
    pub(super) pull: Vec2,
    /// The size of that in the sub-step before.
    pub(super) earlier_pull: f32,
    /// The velocity of a ball at that end, as that sub-step left it.
    pub(super) ball_velocity: Vec2,
    /// Whether a ball at that end takes part in this stride. One whose body wakes later in it does not.
    pub(super) has_guest: bool,
    /// Whether its force is that of this stride so far.
    pub(super) is_counting: bool,
    /// The impulse that its motor has yet to give in this stride, at the most.
    pub(super) spare: f32,
    /// Whether its motor has slipped in a ball's blow in this stride, and has yet to give that.
    pub(super) is_behind: bool,
    /// Whether it has broken in this stride, at whose end it goes.
    pub(super) is_broken: bool,
    /// Whether its rows have been listed.
    pub(super) is_listed: bool,
    /// Its body's next joint.
    pub(super) next: u16,
}

/// What does not grow with the capacities.
#[derive(Clone, Copy)]
pub(crate) struct Upkeep {
    /// The one that the bodies are ranked along, and for how many more strides.
    pub axis: Axis,
    pub shelf_life: u8,
    /// Whether the rows must be listed anew.
    pub joints_have_changed: bool,
}

/// What lasts from one step to the next.
#[derive(Clone, Copy)]
pub struct Stored<'a> {
    pub(crate) members: &'a [Member],
    pub(crate) parts: &'a [BodyPart],
    pub(crate) rank: &'a [Ranked],
    pub(crate) pairs: &'a [Pair],
    pub(crate) joints: &'a [Option<JointMember>],
    pub(crate) meetings: &'a [OpenMeeting],
    pub(crate) upkeep: Upkeep,
    /// For bodies, and for joints.
    pub(crate) capacities: [usize; 2],
}

pub struct Store<'a> {
    pub(crate) members: &'a mut VecView<Member>,
    /// Those of one body lie together.
    pub(crate) parts: &'a mut VecView<BodyPart>,
    pub(crate) rank: &'a mut VecView<Ranked>,
    pub(crate) pairs: &'a mut VecView<Pair>,
    pub(crate) joints: &'a mut VecView<Option<JointMember>>,
    pub(crate) meetings: &'a mut VecView<OpenMeeting>,
    pub(crate) upkeep: &'a mut Upkeep,
    pub(crate) blocks: &'a mut VecView<Block>,
    pub(crate) rows: &'a mut [Row],
    pub(crate) entries: &'a mut [f32],
    /// One item for each body, which each phase has to itself.
    pub(crate) indices: &'a mut [u16],
}

impl Upkeep {
    pub const NEW: Self = Self {
        axis: Axis::X,
        shelf_life: 0,
        joints_have_changed: false,
    };
}

impl Stored<'_> {
    /// Of a world that has no room for bodies.
    pub(crate) const NONE: Self = Self {
        members: &[],
        parts: &[],
        rank: &[],
        pairs: &[],
        joints: &[],
        meetings: &[],
        upkeep: Upkeep::NEW,
        capacities: [0; 2],
    };
}

impl Member {
    /// A contact or a joint bore on it in the last sub-step.
    pub(super) const BORNE: u8 = 1 << 0;
    /// Its pairs are about to be looked for.
    pub(super) const SEARCHING: u8 = 1 << 1;
    /// It has come up into a one-way obstacle, and has yet to leave that.
    pub(super) const RISEN: u8 = 1 << 2;

    pub fn new(body: BodySlot) -> Self {
        Self {
            body,
            change: Motion::ZERO,
            inverse_inertia: 0.0,
            way: Motion::ZERO,
            foreseen: Motion::ZERO,
            first_joint: END,
            island: 0,
            stirred_for: 0,
            calm: 0,
            marks: 0,
        }
    }

    #[inline]
    pub fn is_live(&self) -> bool {
        self.body.status != Status::Vacant
    }

    #[inline]
    pub(super) fn is(&self, mark: u8) -> bool {
        self.marks & mark != 0
    }

    #[inline]
    pub(super) fn set(&mut self, mark: u8, is_set: bool) {
        self.marks = self.marks & !mark | (mark * u8::from(is_set));
    }

    #[inline]
    pub(super) fn shift(&mut self, way: Motion) {
        self.body.shift(way);
        self.way += way;
    }

    /// Its acceleration, unless something bears it.
    #[inline]
    pub(super) fn falling(&self, gravity: Vec2) -> Vec2 {
        if self.is(Self::BORNE) || !self.body.is_awake() {
            Vec2::ZERO
        } else {
            self.body.acceleration(gravity)
        }
    }
}

impl JointMember {
    pub fn new(joint: JointSlot) -> Self {
        Self {
            joint,
            loads: [0.0; Row::PER_JOINT],
            pull: Vec2::ZERO,
            earlier_pull: 0.0,
            ball_velocity: Vec2::ZERO,
            has_guest: false,
            is_counting: false,
            spare: 0.0,
            is_behind: false,
            is_broken: false,
            is_listed: false,
            next: END,
        }
    }
}

/// The members that are awake.
#[inline]
pub(super) fn awake(members: &mut [Member]) -> impl Iterator<Item = &mut Member> {
    members.iter_mut().filter(|member| member.body.is_awake())
}
