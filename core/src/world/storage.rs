//! The arrays behind a world, and the one trait through which code reaches them at any capacity.

use core::panic::{RefUnwindSafe, UnwindSafe};

use heapless::Vec;
use heapless::vec::VecView;

use super::body_arrays::Annex;
use crate::broad::{Node, Obstacles};
use crate::constraint::{ENTRIES_PER_LINK, End, Linkage, Row};
use crate::contact::{CONTACTS_PER_BALL, Contact};
use crate::math::Vec2;
use crate::model::{BallSlot, Event, EventQueue, LinkSlot, ObstacleSlot, POINTS_PER_UNIT, Profile};
use crate::report::Change;
use crate::rigid::News;
use crate::step::{self, BodyStorage, PartsMut, SCRATCH_PER_BALL, State};

#[derive(Clone)]
pub struct Arrays<
    const BALLS: usize,
    const OBSTACLES: usize,
    const LINKS: usize,
    const EVENTS: usize,
    B,
> {
    balls: Vec<BallSlot, BALLS>,
    profiles: Vec<Profile, BALLS>,
    contacts: [[Contact; CONTACTS_PER_BALL]; BALLS],
    heads: [u16; BALLS],
    indices: [u16; BALLS],
    scratch: [[u32; SCRATCH_PER_BALL]; BALLS],
    obstacles: Vec<Option<ObstacleSlot>, OBSTACLES>,
    points: [[Vec2; POINTS_PER_UNIT]; OBSTACLES],
    nodes: Vec<Node, OBSTACLES>,
    links: Vec<Option<LinkSlot>, LINKS>,
    linkages: Vec<Linkage, LINKS>,
    rows: [[Row; Row::PER_LINK]; LINKS],
    ends: [[End; 2]; LINKS],
    entries: [[f32; ENTRIES_PER_LINK]; LINKS],
    events: Vec<Event, EVENTS>,
    bodies: B,
}

/// What lasts of a world's arrays from one step to the next.
pub struct Parts<'a> {
    pub(crate) balls: &'a VecView<BallSlot>,
    pub(crate) profiles: &'a [Profile],
    pub(crate) contacts: &'a [Contact],
    pub(crate) heads: &'a [u16],
    pub(crate) obstacles: &'a VecView<Option<ObstacleSlot>>,
    pub(crate) points: &'a [Vec2],
    pub(crate) nodes: &'a [Node],
    pub(crate) links: &'a VecView<Option<LinkSlot>>,
    pub(crate) events: &'a [Event],
    pub(crate) bodies: Option<&'a dyn BodyStorage>,
}

impl<'a> Parts<'a> {
    pub(crate) fn all_obstacles(&self) -> Obstacles<'a> {
        Obstacles::listed(self.obstacles, self.points)
    }
}

/// The arrays of a world of any capacities. Nothing outside this crate can name or implement it.
pub trait Storage: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {
    #[doc(hidden)]
    fn parts(&self) -> Parts<'_>;

    #[doc(hidden)]
    fn parts_mut(&mut self) -> PartsMut<'_>;

    // These are compiled for each set of capacities, to leave out the code for those of 0.

    #[doc(hidden)]
    fn step(&mut self, state: &mut State);

    #[doc(hidden)]
    fn tell_obstacles(&mut self, state: &mut State, change: &Change);

    #[doc(hidden)]
    fn tell_bodies(&mut self, state: &mut State, news: &News);
}

impl<const BALLS: usize, const OBSTACLES: usize, const LINKS: usize, const EVENTS: usize, B: Annex>
    Arrays<BALLS, OBSTACLES, LINKS, EVENTS, B>
{
    #[inline(always)]
    pub(super) const fn new() -> Self {
        Self {
            balls: Vec::new(),
            profiles: Vec::new(),
            contacts: [[Contact::ZERO; CONTACTS_PER_BALL]; BALLS],
            heads: [0; BALLS],
            indices: [0; BALLS],
            scratch: [[0; SCRATCH_PER_BALL]; BALLS],
            obstacles: Vec::new(),
            points: [[Vec2::ZERO; POINTS_PER_UNIT]; OBSTACLES],
            nodes: Vec::new(),
            links: Vec::new(),
            linkages: Vec::new(),
            rows: [[Row::ZERO; Row::PER_LINK]; LINKS],
            ends: [[End::ZERO; 2]; LINKS],
            entries: [[0.0; ENTRIES_PER_LINK]; LINKS],
            events: Vec::new(),
            bodies: B::NEW,
        }
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const LINKS: usize, const EVENTS: usize, B: Annex>
    Storage for Arrays<BALLS, OBSTACLES, LINKS, EVENTS, B>
{
    fn parts(&self) -> Parts<'_> {
        Parts {
            balls: &self.balls,
            profiles: &self.profiles,
            contacts: self.contacts.as_flattened(),
            heads: &self.heads,
            obstacles: &self.obstacles,
            points: self.points.as_flattened(),
            nodes: &self.nodes,
            links: &self.links,
            events: &self.events,
            bodies: self.bodies.get(),
        }
    }

    fn parts_mut(&mut self) -> PartsMut<'_> {
        PartsMut {
            balls: &mut self.balls,
            profiles: &mut self.profiles,
            contacts: self.contacts.as_flattened_mut(),
            heads: &mut self.heads,
            indices: &mut self.indices,
            scratch: self.scratch.as_flattened_mut(),
            obstacles: &mut self.obstacles,
            points: self.points.as_flattened_mut(),
            nodes: &mut self.nodes,
            links: &mut self.links,
            linkages: &mut self.linkages,
            rows: self.rows.as_flattened_mut(),
            ends: self.ends.as_flattened_mut(),
            entries: self.entries.as_flattened_mut(),
            events: &mut self.events,
            bodies: self.bodies.get_mut(),
        }
    }

    fn step(&mut self, state: &mut State) {
        let run = const {
            match (OBSTACLES > 0, LINKS > 0, B::HAS_ROOM) {
                (false, false, false) => step::run::<false, false, false>,
                (false, true, false) => step::run::<false, true, false>,
                (true, false, false) => step::run::<true, false, false>,
                (true, true, false) => step::run::<true, true, false>,
                (false, false, true) => step::run::<false, false, true>,
                (false, true, true) => step::run::<false, true, true>,
                (true, false, true) => step::run::<true, false, true>,
                (true, true, true) => step::run::<true, true, true>,
            }
        };
        run(state, self.parts_mut());
    }

    fn tell_bodies(&mut self, state: &mut State, news: &News) {
        if B::HAS_ROOM
            && let Some(bodies) = self.bodies.get_mut()
        {
            let events = &mut EventQueue {
                ring: &mut self.events,
                backlog: &mut state.backlog,
            };
            bodies.store().note_change(news, events);
        }
    }

    fn tell_obstacles(&mut self, state: &mut State, change: &Change) {
        if OBSTACLES > 0 && (state.summary.sensors > 0 || change.tells_touches()) {
            let events = &mut EventQueue {
                ring: &mut self.events,
                backlog: &mut state.backlog,
            };
            for (slot, obstacle) in self.obstacles.iter().enumerate() {
                if let Some(obstacle) = obstacle {
                    change.report_obstacle(
                        obstacle.id(slot),
                        [Some(obstacle); 2],
                        self.points.as_flattened(),
                        events,
                    );
                }
            }
        }
    }
}
