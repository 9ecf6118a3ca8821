//! All of a world's obstacles: reading them, and keeping their tree up to date.

use heapless::vec::VecView;

use super::tree::{self, Node};
use crate::check::Error;
use crate::geometry::Bounds;
use crate::math::Vec2;
use crate::model::{ObstacleId, ObstacleSlot, POINTS_PER_UNIT, Partner};

/// Moving obstacles drift away from their neighbours in the tree, so it is rebuilt this often.
const STEPS_BETWEEN_REBUILDS: u8 = 120;

#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    pub slots: &'a [Option<ObstacleSlot>],
    pub points: &'a [Vec2],
    /// The trees of the solid ones and of the sensors. They are apart so that no sensor changes
    /// the order in which walls are met.
    pub trees: [&'a [Node]; 2],
    /// What a ball's contact calls the one in the first slot.
    pub first: Partner,
}

pub(crate) struct ObstaclesMut<'a> {
    pub slots: &'a mut VecView<Option<ObstacleSlot>>,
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
    pub solids: u16,
    /// How many of the solid ones are hollow circles or arcs.
    pub rounds: u16,
}

impl Summary {
    pub const EMPTY: Self = Self {
        shelf_life: 0,
        restless: false,
        sensors: 0,
        solids: 0,
        rounds: 0,
    };

    /// Of obstacles that are all new.
    pub fn of(slots: &[Option<ObstacleSlot>]) -> Self {
        let states = slots.iter().flatten().map(|obstacle| &obstacle.state);
        let solids = states.clone().filter(|state| !state.sensor);
        Self {
            shelf_life: 0,
            restless: true,
            sensors: states.filter(|state| state.sensor).count() as u16,
            solids: solids.clone().count() as u16,
            rounds: solids.filter(|state| state.is_round()).count() as u16,
        }
    }
}

impl<'a> Obstacles<'a> {
    /// With no trees, which are up to date only within a step.
    pub fn listed(slots: &'a [Option<ObstacleSlot>], points: &'a [Vec2]) -> Self {
        Self {
            slots,
            points,
            trees: [&[]; 2],
            first: Partner::obstacle(0),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = (ObstacleId, &'a ObstacleSlot)> + Clone {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(slot, obstacle)| {
            obstacle
                .as_ref()
                .map(|obstacle| (obstacle.id(slot), obstacle))
        })
    }

    #[inline]
    pub fn partner(&self, node: &Node) -> Partner {
        Partner(self.first.0 + node.slot)
    }

    /// The obstacle that a partner is, if it is one.
    #[inline]
    pub fn of(&self, partner: Partner) -> Option<&'a ObstacleSlot> {
        self.slots
            .get(usize::from(partner.0.wrapping_sub(self.first.0)))?
            .as_ref()
    }

    pub fn get(self, id: ObstacleId) -> Result<&'a ObstacleSlot, Error> {
        let obstacle = self.slots.get(id.index()).and_then(Option::as_ref);
        obstacle
            .filter(|obstacle| obstacle.serial == id.0.serial)
            .ok_or(Error::StaleHandle)
    }

    /// As [`search`](Self::search), but also between steps, when it looks at every piece.
    pub fn search_at_any_time(
        self,
        area: Bounds,
        mask: u8,
        visit: &mut dyn FnMut(&Node, &ObstacleSlot),
    ) {
        if self.trees.iter().any(|nodes| !nodes.is_empty()) {
            return self.search(area, mask, visit);
        }
        for (id, obstacle) in self.iter() {
            for piece in obstacle.pieces() {
                let bounds = obstacle.bounds(self.points, piece..piece + 1, 0.0);
                if obstacle.state.layers & mask != 0 && bounds.overlaps(&area) {
                    visit(&Node::new(id.index(), piece..piece + 1, bounds), obstacle);
                }
            }
        }
    }

    /// Calls `visit` with each node in `area` that a ball with this mask meets, and its obstacle.
    pub fn search(self, area: Bounds, mask: u8, mut visit: impl FnMut(&Node, &ObstacleSlot)) {
        let visit = &mut |node: &Node| {
            if let Some(Some(obstacle)) = self.slots.get(usize::from(node.slot))
                && obstacle.state.layers & mask != 0
            {
                visit(node, obstacle);
            }
        };
        for nodes in self.trees.into_iter().filter(|nodes| !nodes.is_empty()) {
            tree::search(nodes, &area, visit);
        }
    }
}

impl ObstaclesMut<'_> {
    pub fn view(&self) -> Obstacles<'_> {
        Obstacles {
            trees: self.nodes.split_at(self.solid_nodes()).into(),
            ..Obstacles::listed(self.slots, self.points)
        }
    }

    /// How many come before those of the sensors, which have one each.
    fn solid_nodes(&self) -> usize {
        self.nodes.len().saturating_sub(self.summary.sensors.into())
    }

    fn trees(&mut self) -> [&mut [Node]; 2] {
        let solid = self.solid_nodes();
        self.nodes.split_at_mut(solid).into()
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
            if let Some(obstacle) = &mut self.slots[usize::from(node.slot)]
                && (rebuild || obstacle.unsettled)
            {
                node.bounds = obstacle.bounds(self.points, node.pieces(), dt);
                if obstacle.is_moving() {
                    motion = Some(node.bounds.union(motion.unwrap_or(Bounds::EMPTY)));
                }
            }
        }
        if rebuild {
            self.trees().into_iter().for_each(tree::arrange);
            self.summary.shelf_life = STEPS_BETWEEN_REBUILDS;
        }
        self.refit();
        motion
    }

    /// Moves the obstacles to where they are at the end of the step.
    #[inline(never)]
    pub fn advance(&mut self, dt: f32) {
        if !core::mem::take(&mut self.summary.restless) {
            return;
        }
        for obstacle in self
            .slots
            .iter_mut()
            .flatten()
            .filter(|obstacle| obstacle.unsettled)
        {
            obstacle.unsettled = obstacle.is_moving();
            self.summary.restless |= obstacle.unsettled;
            obstacle.advance(dt);
        }
        self.summary.shelf_life = self.summary.shelf_life.saturating_sub(1);
    }

    /// Makes a tree with the nodes in the order of their obstacles, to be put in a saved order.
    pub fn plant(&mut self, dt: f32) {
        self.list_nodes();
        for node in self.nodes.iter_mut() {
            if let Some(obstacle) = &self.slots[usize::from(node.slot)] {
                node.bounds = obstacle.bounds(self.points, node.pieces(), dt);
            }
        }
    }

    /// Moves the node with this name up to `place`, if it is further on. Any order is a right tree.
    pub fn transplant(&mut self, name: [u16; 2], place: usize) {
        if let Some(found) = (place..self.nodes.len()).find(|&at| self.nodes[at].name() == name) {
            self.nodes.swap(place, found);
        }
    }

    pub fn refit(&mut self) {
        for nodes in self.trees() {
            tree::refit(nodes);
        }
    }

    fn list_nodes(&mut self) {
        self.nodes.clear();
        let all = Obstacles::listed(self.slots, self.points).iter();
        let solids = all.clone().filter(|(_, obstacle)| !obstacle.state.sensor);
        for (id, obstacle) in solids.chain(all.filter(|(_, obstacle)| obstacle.state.sensor)) {
            // A sensor stays whole, so that a ball enters it once.
            let count = obstacle.pieces().len();
            let run = if obstacle.state.sensor {
                count
            } else {
                POINTS_PER_UNIT
            };
            let runs = (0..count)
                .step_by(run)
                .map(|first| first..count.min(first + run));
            self.nodes
                .extend(runs.map(|pieces| Node::new(id.index(), pieces, Bounds::EMPTY)));
        }
    }
}
