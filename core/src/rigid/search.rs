//! Lists the pairs that may touch before the stride is over.
//!
//! A body's pairs are looked for as a stride begins, and again once it strays from the motion that
//! was foreseen then.

use heapless::VecView;

use super::Solver;
use super::pair::{Key, Pair, Reach};
use super::scene::Scene;
use super::store::{END, JointMember, Member, Store};
use crate::broad::{Node, tree};
use crate::geometry::{Bounds, slop};
use crate::math::{Vec2, min};
use crate::model::{BodyPart, BodySlot, Motion, Partner, Status};
use crate::tuning::GIVE;

/// Bodies drift away from their neighbours in the tree, so it is rebuilt this often.
const STRIDES_BETWEEN_REBUILDS: u8 = 30;

/// A box around all that a body comes near to on a way from where it is.
pub(super) fn bounds_over(body: &BodySlot, parts: &[BodyPart], way: Motion) -> Bounds {
    let here = body.bounds(parts);
    let swing = min(way.spin.abs(), 2.0) * body.arm;
    here.union(here.shifted(way.velocity))
        .grown(swing + GIVE * body.grain())
}

impl Store<'_> {
    /// Fits the tree to the ways that the bodies have come in this stride, where `applies`.
    pub(super) fn cover_ways(&mut self, applies: impl Fn(&Member) -> bool) {
        for node in self.nodes.iter_mut() {
            let member = &self.members[usize::from(node.slot)];
            if applies(member) {
                node.bounds = bounds_over(&member.body, self.parts, member.way * -1.0);
            }
        }
        tree::refit(self.nodes);
    }

    pub(super) fn rebuild_tree_if_due(&mut self) {
        if self.upkeep.shelf_life == 0 {
            let live = self
                .members
                .iter()
                .enumerate()
                .filter(|(_, member)| member.is_live());
            self.nodes.clear();
            self.nodes.extend(live.map(|(slot, member)| {
                Node::new(
                    slot,
                    0..1,
                    bounds_over(&member.body, self.parts, Motion::ZERO),
                )
            }));
            tree::arrange(self.nodes);
            tree::refit(self.nodes);
            self.upkeep.shelf_life = STRIDES_BETWEEN_REBUILDS;
        }
        self.upkeep.shelf_life -= 1;
    }
}

impl Solver<'_> {
    /// Brings the pairs up to date as a stride begins.
    pub(super) fn renew_pairs(&mut self) {
        let dt = self.tempo.dt;
        let (scene, pairs) = self.scene_and_pairs();
        pairs.retain_mut(|pair| {
            pair.blows = 0;
            if !scene.members[pair.slots()[0]].body.is_awake() {
                return true;
            }
            if pair.wear > slop(pair.grain()) {
                scene.measure(pair);
            } else {
                pair.survey(&scene.parties(pair.key));
            }
            pair.is_in_reach(dt)
        });
        self.search(dt, |_| true);
    }

    /// Looks again for the pairs of the bodies that would stray too far in the next `seconds`.
    pub(super) fn search_for_strays(&mut self, seconds: f32) {
        self.search(seconds, |Member { body, foreseen, .. }| {
            (body.motion - *foreseen).top_speed(body.arm) * seconds > GIVE * body.grain()
        });
    }

    #[inline(always)]
    fn search(&mut self, seconds: f32, is_due: impl Fn(&Member) -> bool) {
        let mut any = false;
        for member in self.store.members.iter_mut() {
            member.is_searching = member.body.is_awake() && is_due(member);
            any |= member.is_searching;
        }
        if any {
            self.find_pairs(seconds);
        }
    }

    #[inline(never)]
    fn find_pairs(&mut self, seconds: f32) {
        let store = &mut self.store;
        for node in store.nodes.iter_mut() {
            let member = &mut store.members[usize::from(node.slot)];
            if member.is_searching {
                member.foreseen = member.body.motion;
                node.bounds = bounds_over(&member.body, store.parts, member.foreseen * seconds);
            }
        }
        tree::refit(store.nodes);
        let mut finder = Finder {
            scene: self.stage.scene(
                store.members,
                store.parts,
                self.tempo.seconds(0.0) + self.time,
                &self.tempo,
            ),
            pairs: store.pairs,
            heads: &mut store.indices[..store.members.len()],
            joints: store.joints,
            seconds,
            overflow: &mut self.overflow,
            has_met_a_sleeper: false,
        };
        finder.link_pairs();
        for node in store
            .nodes
            .iter()
            .filter(|node| store.members[usize::from(node.slot)].is_searching)
        {
            finder.find_walls(node);
            finder.find_bodies(node, store.nodes);
        }
        if finder.has_met_a_sleeper {
            store.wake_neighbours();
        }
    }
}

struct Finder<'a> {
    scene: Scene<'a>,
    pairs: &'a mut VecView<Pair>,
    /// Each body's first pair.
    heads: &'a mut [u16],
    joints: &'a [Option<JointMember>],
    seconds: f32,
    overflow: &'a mut u32,
    has_met_a_sleeper: bool,
}

impl Finder<'_> {
    fn find_walls(&mut self, node: &Node) {
        let (scene, slot) = (self.scene, usize::from(node.slot));
        let (body, settings) = (&scene.members[slot].body, scene.settings);
        let area = node.bounds.grown(GIVE * body.grain());
        for side in settings.edges.walls() {
            if min(
                side.distance(area.low, settings.size),
                side.distance(area.high, settings.size),
            ) < 0.0
            {
                scene
                    .keys(slot, Partner::edge(side), 0..1)
                    .for_each(|key| self.consider(key));
            }
        }
        scene
            .obstacles
            .search(area, body.nature.mask, |node, obstacle| {
                if !obstacle.state.sensor {
                    scene
                        .keys(slot, Partner::obstacle(node.slot), node.pieces())
                        .for_each(|key| self.consider(key));
                }
            });
    }

    fn find_bodies(&mut self, node: &Node, nodes: &[Node]) {
        let (scene, slot) = (self.scene, usize::from(node.slot));
        let body = &scene.members[slot].body;
        for shift in scene.settings.shifts() {
            tree::search(nodes, &node.bounds.shifted(shift), &mut |found| {
                let (other_slot, other) = (
                    usize::from(found.slot),
                    &scene.members[usize::from(found.slot)],
                );
                // Two that both search need to find each other only once.
                if (other_slot > slot || !other.is_searching)
                    && body.meets(other.body.nature.layers, other.body.nature.mask)
                    && self.may_touch(body, &other.body, shift)
                    && !self.are_joined(slot, other_slot)
                {
                    let partner = Partner::body(slot.max(other_slot));
                    scene
                        .keys(slot.min(other_slot), partner, 0..1)
                        .for_each(|key| self.consider(key));
                }
            });
        }
    }

    /// Whether the circles around two bodies come near.
    fn may_touch(&self, body: &BodySlot, other: &BodySlot, shift: Vec2) -> bool {
        let travel = (body.motion.velocity - other.motion.velocity).extent() * self.seconds;
        let reach = body.reach + other.reach + travel + 2.0 * GIVE * body.grain();
        (body.position + shift - other.position).length_squared() <= reach * reach
    }

    /// Whether a joint keeps two bodies from colliding.
    fn are_joined(&self, slot: usize, other: usize) -> bool {
        [slot, other].into_iter().any(|owner| {
            let at = |place: u16| self.joints.get(usize::from(place))?.as_ref();
            core::iter::successors(at(self.scene.members[owner].first_joint), |member| {
                at(member.next)
            })
            .any(|member| member.joint.keeps_from_colliding([slot, other]))
        })
    }

    /// Lists a pair, if it is new and in reach.
    #[inline(never)]
    fn consider(&mut self, key: Key) {
        let at = |place: u16| self.pairs.get(usize::from(place));
        let head = self.heads[usize::from(key.body)];
        if core::iter::successors(at(head), |pair| at(pair.next)).any(|pair| pair.key == key) {
            return;
        }
        let mut pair = self.scene.pair(key);
        if !(self.scene.measure(&mut pair) && pair.is_in_reach(self.seconds)) {
            return;
        }
        let members = pair.slots().map(|slot| self.scene.members.get(slot));
        self.has_met_a_sleeper |= members
            .iter()
            .flatten()
            .any(|member| member.body.status == Status::Asleep);
        pair.next = head;
        match self.pairs.push(pair) {
            Ok(()) => self.heads[usize::from(key.body)] = self.pairs.len() as u16 - 1,
            Err(pair) => self.crowd_in(pair),
        }
    }

    /// Puts a pair in place of one that matters less: walls come first, and then what is nearest.
    #[cold]
    fn crowd_in(&mut self, pair: Pair) {
        *self.overflow = self.overflow.saturating_add(1);
        let rank = |pair: &Pair| (pair.key.partner.is_body(), pair.reach == Reach::Far);
        let Some(place) = self.pairs.iter().position(|old| rank(old) > rank(&pair)) else {
            return;
        };
        self.pairs[place] = pair;
        self.link_pairs();
    }

    fn link_pairs(&mut self) {
        self.heads.fill(END);
        for (place, pair) in self.pairs.iter_mut().enumerate() {
            pair.next = core::mem::replace(&mut self.heads[pair.slots()[0]], place as u16);
        }
    }
}
