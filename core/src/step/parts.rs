//! A world's arrays, at any capacity.

use heapless::VecView;

use crate::broad::Node;
use crate::constraint::{End, Linkage, Row};
use crate::contact::Contact;
use crate::math::Vec2;
use crate::model::{BallSlot, Event, LinkSlot, ObstacleSlot, Profile};
use crate::rigid::{Store, Stored};

/// The words that each ball brings to the scratch, which the phases of a step take turns with.
pub(crate) const SCRATCH_PER_BALL: usize = 5;

pub struct PartsMut<'a> {
    pub(crate) balls: &'a mut VecView<BallSlot>,
    pub(crate) profiles: &'a mut VecView<Profile>,
    pub(crate) contacts: &'a mut [Contact],
    pub(crate) heads: &'a mut [u16],
    pub(crate) indices: &'a mut [u16],
    pub(crate) scratch: &'a mut [u32],
    pub(crate) obstacles: &'a mut VecView<Option<ObstacleSlot>>,
    pub(crate) points: &'a mut [Vec2],
    pub(crate) nodes: &'a mut VecView<Node>,
    pub(crate) links: &'a mut VecView<Option<LinkSlot>>,
    pub(crate) linkages: &'a mut VecView<Linkage>,
    pub(crate) rows: &'a mut [Row],
    pub(crate) ends: &'a mut [End],
    pub(crate) entries: &'a mut [f32],
    pub(crate) events: &'a mut VecView<Event>,
    pub(crate) bodies: Option<&'a mut dyn BodyStorage>,
}

/// The arrays of a world's bodies and joints, at any capacity.
pub trait BodyStorage {
    #[doc(hidden)]
    fn stored(&self) -> Stored<'_>;

    #[doc(hidden)]
    fn store(&mut self) -> Store<'_>;
}
