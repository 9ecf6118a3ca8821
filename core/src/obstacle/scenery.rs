//! All of a world's obstacles: reading them, and keeping their tree up to date.

use heapless::vec::VecView;

use super::fixture::{Fixture, POINTS_PER_UNIT};
use super::tree::{self, Node};
use crate::bounds::Bounds;
use crate::{Error, ObstacleId, Vec2};

/// Moving obstacles drift away from their neighbours in the tree, so it is rebuilt this often.
const STEPS_BETWEEN_REBUILDS: u8 = 120;

#[derive(Clone, Copy)]
pub(crate) struct Scenery<'a> {
    pub fixtures: &'a [Option<Fixture>],
    pub points: &'a [Vec2],
    /// Up to date only within a step.
    pub nodes: &'a [Node],
}

pub(crate) struct SceneryMut<'a> {
    pub fixtures: &'a mut VecView<Option<Fixture>>,
    pub points: &'a mut [Vec2],
    pub nodes: &'a mut VecView<Node>,
    pub summary: &'a mut Summary,
}

/// What a step needs to know before it looks at any obstacle.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    /// How many more steps the tree's order is good for; 0 once an obstacle comes or goes.
    pub shelf_life: u8,
    /// Whether an obstacle moves, or was placed or stopped since the last step.
    pub restless: bool,
    pub sensors: u16,
}

impl Summary {
    pub const EMPTY: Self = Self {
        shelf_life: 0,
        restless: false,
        sensors: 0,
    };
}

impl<'a> Scenery<'a> {
    pub fn iter(self) -> impl Iterator<Item = (ObstacleId, &'a Fixture)> + Clone {
        let slots = self.fixtures.iter().enumerate();
        slots.filter_map(|(slot, fixture)| {
            fixture.as_ref().map(|fixture| (fixture.id(slot), fixture))
        })
    }

    pub fn get(self, id: ObstacleId) -> Result<&'a Fixture, Error> {
        let fixture = self.fixtures.get(id.index()).and_then(Option::as_ref);
        fixture
            .filter(|fixture| fixture.serial == id.0.serial)
            .ok_or(Error::StaleHandle)
    }

    /// Calls `visit` with each node in `area` that a ball with this mask meets, and its obstacle.
    pub fn search(self, area: Bounds, mask: u8, mut visit: impl FnMut(&Node, &Fixture)) {
        tree::search(self.nodes, &area, &mut |node| {
            if let Some(Some(fixture)) = self.fixtures.get(usize::from(node.slot))
                && fixture.state.layers & mask != 0
            {
                visit(node, fixture);
            }
        });
    }
}

impl SceneryMut<'_> {
    pub fn view(&self) -> Scenery<'_> {
        Scenery {
            fixtures: self.fixtures,
            points: self.points,
            nodes: self.nodes,
        }
    }

    /// Fits the tree to a step of `dt` seconds. Returns a box around all that moves in it.
    #[inline(never)]
    pub fn prepare(&mut self, dt: f32) -> Option<Bounds> {
        let mut motion = None;
        let rebuild = self.summary.shelf_life == 0;
        if !rebuild && !self.summary.restless {
            return motion;
        }
        if rebuild {
            self.list_nodes();
        }
        for node in self.nodes.iter_mut() {
            if let Some(fixture) = &mut self.fixtures[usize::from(node.slot)]
                && (rebuild || fixture.unsettled)
            {
                node.bounds = fixture.bounds(self.points, node.pieces(), dt);
                if fixture.is_moving() {
                    motion = Some(node.bounds.union(motion.unwrap_or(Bounds::EMPTY)));
                }
            }
        }
        if rebuild {
            tree::arrange(self.nodes);
            self.summary.shelf_life = STEPS_BETWEEN_REBUILDS;
        }
        tree::refit(self.nodes);
        motion
    }

    /// Moves the obstacles to where they are at the end of the step.
    #[inline(never)]
    pub fn advance(&mut self, dt: f32) {
        if !core::mem::take(&mut self.summary.restless) {
            return;
        }
        for fixture in self
            .fixtures
            .iter_mut()
            .flatten()
            .filter(|fixture| fixture.unsettled)
        {
            fixture.unsettled = fixture.is_moving();
            self.summary.restless |= fixture.unsettled;
            fixture.advance(dt);
        }
        self.summary.shelf_life = self.summary.shelf_life.saturating_sub(1);
    }

    fn list_nodes(&mut self) {
        self.nodes.clear();
        for (slot, fixture) in self.fixtures.iter().enumerate() {
            let Some(fixture) = fixture else { continue };
            // A sensor stays whole, so that a ball enters it once.
            let count = fixture.pieces().len();
            let run = if fixture.state.sensor {
                count
            } else {
                POINTS_PER_UNIT
            };
            let runs = (0..count)
                .step_by(run)
                .map(|first| first..count.min(first + run));
            self.nodes
                .extend(runs.map(|pieces| Node::new(slot, pieces, Bounds::EMPTY)));
        }
    }
}
