//! Moves bodies without speeding them up: out of their overlaps, into their joints, and inside the edges.

use super::Solver;
use super::pair::{Pair, Party, Reach};
use super::passes::{Goal, stir};
use super::store::{Member, awake};
use crate::check::{MAX_COORDINATE, MAX_FAR_COORDINATE};
use crate::geometry::slop;
use crate::math::{Vec2, clamp, held_within, max, min, wrap};
use crate::model::{Axis, Motion, Side};
use crate::tuning::{GIVE, JAMMED_SLOP, SLOP};

/// A joint that is far out is moved this many times in a stride.
const MOST_ROUNDS: usize = 3;

impl Pair {
    /// How fast the bodies' changes would close its points, and move the two past each other.
    #[inline]
    fn under_changes(&self, members: &[Member]) -> ([f32; 2], f32) {
        let [own, other] = self.slots().map(|slot| match members.get(slot) {
            Some(member) => Party {
                motion: member.change,
                arm: member.body.arm,
                ..Party::STILL
            },
            None => Party::STILL,
        });
        self.closing(&own, &other)
    }
}

impl Solver<'_> {
    /// Undoes some of each overlap, and of each joint's error. The changes hold the first moves.
    #[inline(never)]
    pub(super) fn relieve(&mut self) {
        for _ in 0..MOST_ROUNDS {
            self.stir_jointed();
            self.stir_overlapping();
            self.make_steady_passes(Goal::Part, SLOP, None);
            let mut is_whole = true;
            for Member { body, change, .. } in awake(self.store.members) {
                // No further than its pairs were looked for.
                let share = 2.0 * GIVE * body.grain() / change.top_speed(body.arm);
                if share < 1.0 {
                    (*change, is_whole) = (*change * share, false);
                }
            }
            if self.walls_move || !self.store.blocks.is_empty() {
                self.keep_out_of_still_walls();
            }
            self.shift_by_changes(1.0);
            if is_whole || self.store.blocks.is_empty() {
                return;
            }
            self.search_around_changes();
            self.clear_changes();
        }
    }

    /// Takes from each change what would press its body deep into a wall that stands still, as a moving
    /// wall or a joint may ask. A joint can hold a body that was put in deeper, such as a post in the ground.
    #[inline(never)]
    fn keep_out_of_still_walls(&mut self) {
        let members = self.store.members.as_mut_slice();
        for pair in self.store.pairs.iter() {
            if pair.reach != Reach::Passing && pair.is_on_a_still_wall(&self.stage.obstacles) {
                let (ways, deepest) = (
                    pair.under_changes(members).0,
                    JAMMED_SLOP * slop(pair.grain()),
                );
                let excess = |point: usize| ways[point] - max(pair.gaps[point] + deepest, 0.0);
                let excess = max(excess(0), excess(1));
                if excess > SLOP {
                    members[pair.slots()[0]].change.velocity += pair.normal * excess;
                }
            }
        }
    }

    fn stir_overlapping(&mut self) {
        let members = self.store.members.as_mut_slice();
        for pair in self
            .store
            .pairs
            .iter()
            .filter(|pair| pair.gap() < -slop(pair.grain()) && pair.has_points()[0])
        {
            if members[pair.slots()[0]].body.is_awake() {
                stir(members, pair.slots());
            }
        }
    }

    /// For how long, up to `seconds`, the bodies can follow their changes before one is in another's way.
    pub(super) fn room_for_changes(&self, seconds: f32) -> f32 {
        let pairs = self
            .store
            .pairs
            .iter()
            .filter(|pair| pair.reach != Reach::Passing);
        pairs.fold(seconds, |mut seconds, pair| {
            let closing_speeds = pair.under_changes(self.store.members).0;
            for (gap, closing_speed) in pair.gaps.into_iter().zip(closing_speeds) {
                let room = max(gap, 0.0) + slop(pair.grain());
                if room < closing_speed * seconds {
                    seconds = room / closing_speed;
                }
            }
            seconds
        })
    }

    /// Moves each body by its change times `factor`.
    #[inline(never)]
    pub(super) fn shift_by_changes(&mut self, factor: f32) {
        if self
            .store
            .members
            .iter()
            .all(|member| member.change == Motion::ZERO)
        {
            return;
        }
        for pair in self.store.pairs.iter_mut() {
            let (closing_speeds, pace) = pair.under_changes(self.store.members);
            pair.advance_by(closing_speeds, pace, factor);
        }
        for member in awake(self.store.members).filter(|member| member.change != Motion::ZERO) {
            member.shift(member.change * factor);
        }
    }

    /// Ends a stride: brings each body inside the edges, or round those that wrap.
    pub(super) fn confine(&mut self) {
        let (settings, mut any_has_jumped) = (self.stage.settings, false);
        for Member { body, .. } in awake(self.store.members)
            .filter(|member| !settings.holds(member.body.position, member.body.reach))
        {
            // Its pairs see to what is left.
            let bounds = body.bounds(self.store.parts).grown(-GIVE * body.grain());
            let [left, right, top, bottom] = Side::ALL.map(|side| {
                let distance = min(
                    side.distance(bounds.low, settings.size),
                    side.distance(bounds.high, settings.size),
                );
                if settings.edges.bounces(side) {
                    distance
                } else {
                    f32::MAX
                }
            });
            // A body that is wider than the world lies in its middle.
            let inward = |low: f32, high: f32| {
                if low < -high {
                    0.5 * (high - low)
                } else {
                    clamp(0.0, -low, high)
                }
            };
            let way = Vec2::new(inward(left, right), inward(top, bottom));
            any_has_jumped |= way != Vec2::ZERO;
            let inside = body.position + way;
            let along = |value: f32, length: f32, axis: Axis| {
                if settings.edges.wraps(axis) {
                    wrap(value, length)
                } else {
                    value
                }
            };
            let wrapped = Vec2::new(
                along(inside.x, settings.size.x, Axis::X),
                along(inside.y, settings.size.y, Axis::Y),
            );
            // It is drawn coming in across the edge, but not as running on where it is held.
            body.previous = held_within(body.previous + (wrapped - inside), MAX_FAR_COORDINATE);
            body.position = held_within(wrapped, MAX_COORDINATE);
        }
        if any_has_jumped || settings.edges.wraps_at_all() {
            let (scene, pairs) = self.scene_and_pairs();
            for pair in pairs
                .iter_mut()
                .filter(|pair| any_has_jumped || !pair.key.partner.is_body())
            {
                scene.measure(pair);
            }
        }
    }
}
