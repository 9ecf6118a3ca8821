//! Lists the pairs that may touch before the stride is over.
//!
//! A body's pairs are looked for as a stride begins, and again once it strays from the motion that
//! was foreseen then.

use core::ops::Range;

use heapless::VecView;

use super::Solver;
use super::pair::{Key, Pair, Reach};
use super::scene::Scene;
use super::store::{END, JointMember, Member, Store};
use crate::broad::rank::{self, Ranked};
use crate::geometry::{Bounds, slop};
use crate::math::{Vec2, min};
use crate::model::{Axis, BodyPart, BodySlot, Motion, Partner, Settings, Side, Status};
use crate::tuning::GIVE;

/// A pile may turn from one wall to another, but to rank it along the other axis is dear.
const STRIDES_ON_ONE_AXIS: u8 = 30;

/// A box around all that a body comes near to on a way from where it is.
pub(super) fn bounds_over(body: &BodySlot, parts: &[BodyPart], way: Motion) -> Bounds {
    let here = body.bounds(parts);
    let swing = min(way.spin.abs(), 2.0) * body.arm;
    here.union(here.shifted(way.velocity))
        .grown(swing + GIVE * body.grain())
}

impl Store<'_> {
    /// Fits the rank to the ways that the bodies have come in this stride, where `applies`.
    pub(super) fn cover_ways(&mut self, applies: impl Fn(&Member) -> bool) {
        self.rank_by(&|member| applies(member).then(|| member.way * -1.0));
    }

    /// Ranks the bodies anew. Each for which `way` gives one gets a box over that.
    #[inline(never)]
    fn rank_by(&mut self, way: &dyn Fn(&Member) -> Option<Motion>) {
        for ranked in self.rank.iter_mut() {
            let member = &self.members[usize::from(ranked.slot)];
            if let Some(way) = way(member) {
                ranked.bounds = bounds_over(&member.body, self.parts, way);
            }
        }
        rank::sort(self.rank, self.upkeep.axis);
    }

    pub(super) fn choose_axis_if_due(&mut self) {
        if self.upkeep.shelf_life == 0 {
            (self.upkeep.axis, self.upkeep.shelf_life) =
                (rank::best_axis(self.rank), STRIDES_ON_ONE_AXIS);
            rank::sort(self.rank, self.upkeep.axis);
        }
        self.upkeep.shelf_life -= 1;
    }
}

/// Calls `visit` with the slot of each body that may be in `area`, also across an edge that wraps,
/// and with the shift that brings the area there.
#[inline(always)]
pub(super) fn near(
    boxes: &[Ranked],
    axis: Axis,
    area: Bounds,
    settings: &Settings,
    mut visit: impl FnMut(usize, Vec2),
) {
    let mut look = |shift: Vec2| {
        rank::search(boxes, axis, &area.shifted(shift), &mut |slot| {
            visit(slot, shift)
        })
    };
    if settings.edges.wraps_at_all() {
        settings.shifts().into_iter().for_each(look);
    } else {
        look(Vec2::ZERO);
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
                scene.survey(pair);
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

    /// Looks again for the pairs of the bodies that have been moved by their changes.
    pub(super) fn search_around_changes(&mut self) {
        self.search(0.0, |member| member.change != Motion::ZERO);
    }

    #[inline(always)]
    fn search(&mut self, seconds: f32, is_due: impl Fn(&Member) -> bool) {
        let mut any = false;
        for member in self.store.members.iter_mut() {
            member.set(Member::SEARCHING, member.body.is_awake() && is_due(member));
            if member.is(Member::SEARCHING) {
                (member.foreseen, any) = (member.body.motion, true);
            }
        }
        if any {
            self.find_pairs(seconds);
        }
    }

    #[inline(never)]
    fn find_pairs(&mut self, seconds: f32) {
        let (now, store) = (self.seconds(), &mut self.store);
        store.rank_by(&|member| {
            member
                .is(Member::SEARCHING)
                .then(|| member.foreseen * seconds)
        });
        let mut finder = Finder {
            scene: self
                .stage
                .scene(store.members, store.parts, now, &self.tempo),
            pairs: store.pairs,
            heads: &mut store.indices[..store.members.len()],
            joints: store.joints,
            seconds,
            overflow: &mut self.overflow,
            has_met_a_sleeper: false,
        };
        finder.link_pairs();
        let (axis, settings) = (store.upkeep.axis, self.stage.settings);
        let is_searching = |slot: usize| store.members[slot].is(Member::SEARCHING);
        let all_search = (store.rank.iter()).all(|ranked| is_searching(ranked.slot.into()));
        for (place, ranked) in store.rank.iter().enumerate() {
            let (slot, (before, after)) = (ranked.slot.into(), store.rank.split_at(place));
            if !is_searching(slot) {
                continue;
            }
            finder.find_walls(ranked);
            near(before, axis, ranked.bounds, settings, |other, shift| {
                finder.find_between(slot, other, shift)
            });
            // Those after it that search will find it themselves.
            if !all_search {
                near(after, axis, ranked.bounds, settings, |other, shift| {
                    if !is_searching(other) {
                        finder.find_between(slot, other, shift);
                    }
                });
            }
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
    fn find_walls(&mut self, ranked: &Ranked) {
        let (
            Scene {
                members,
                settings,
                obstacles,
                ..
            },
            slot,
        ) = (self.scene, usize::from(ranked.slot));
        let area = ranked.bounds.grown(GIVE * members[slot].body.grain());
        let distances = [
            area.low.x,
            settings.size.x - area.high.x,
            area.low.y,
            settings.size.y - area.high.y,
        ];
        for (side, distance) in Side::ALL.into_iter().zip(distances) {
            if distance < 0.0 && settings.edges.bounces(side) {
                self.consider_all(slot, Partner::edge(side), 0..1);
            }
        }
        obstacles.search(area, members[slot].body.nature.mask, |node, obstacle| {
            if !obstacle.state.sensor {
                self.consider_all(slot, obstacles.partner(node), node.pieces());
            }
        });
    }

    #[inline(always)]
    fn find_between(&mut self, slot: usize, other_slot: usize, shift: Vec2) {
        let [body, other] = [slot, other_slot].map(|slot| &self.scene.members[slot].body);
        if body.meets(other.nature.layers, other.nature.mask)
            && self.may_touch(body, other, shift)
            && !self.are_joined(slot, other_slot)
        {
            self.consider_all(
                slot.min(other_slot),
                Partner::body(slot.max(other_slot)),
                0..1,
            );
        }
    }

    #[inline(never)]
    fn consider_all(&mut self, slot: usize, partner: Partner, segments: Range<usize>) {
        for key in self.scene.keys(slot, partner, segments) {
            if !self.is_listed(key) {
                self.consider(key);
            }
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

    #[inline(always)]
    fn is_listed(&self, key: Key) -> bool {
        let mut place = self.heads[usize::from(key.body)];
        while let Some(pair) = self.pairs.get(usize::from(place)) {
            if pair.key == key {
                return true;
            }
            place = pair.next;
        }
        false
    }

    /// Lists a new pair, if it is in reach.
    #[inline(never)]
    fn consider(&mut self, key: Key) {
        let mut pair = self.scene.pair(key);
        if !(self.scene.measure(&mut pair).is_some() && pair.is_in_reach(self.seconds)) {
            return;
        }
        pair.is_rounded = self.scene.is_rounded(key);
        let members = pair.slots().map(|slot| self.scene.members.get(slot));
        self.has_met_a_sleeper |= members
            .iter()
            .flatten()
            .any(|member| member.body.status == Status::Asleep);
        pair.next = self.heads[usize::from(key.body)];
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
