//! Moves bodies without speeding them up: out of their overlaps, into their joints, and inside the edges.

use super::Solver;
use super::pair::{Pair, Party, Reach};
use super::passes::Goal;
use super::store::{Member, awake};
use crate::check::MAX_COORDINATE;
use crate::constraint::Substep;
use crate::geometry::slop;
use crate::math::{Vec2, clamp, max, min, wrap};
use crate::model::{Axis, Motion, Side};
use crate::tuning::{GIVE, SLOP};

impl Pair {
    /// As it would be surveyed if the bodies' changes were their motions, and the walls stood still.
    fn under_changes(mut self, members: &[Member]) -> Option<Self> {
        let parties = self.slots().map(|slot| match members.get(slot) {
            Some(member) => Party {
                motion: member.change,
                arm: member.body.arm,
                ..Party::STILL
            },
            None => Party::STILL,
        });
        parties
            .iter()
            .any(|party| party.motion != Motion::ZERO)
            .then(|| {
                self.survey(&parties);
                self
            })
    }
}

impl Solver<'_> {
    /// Undoes some of each overlap, and of each joint's error.
    pub(super) fn relieve(&mut self, balls: &mut Substep<'_, '_>) {
        self.clear_changes();
        self.part_from_balls(balls);
        self.stir_jointed();
        for place in 0..self.store.pairs.len() {
            let pair = &self.store.pairs[place];
            if pair.has_points()[0]
                && pair.gap() < -slop(pair.grain())
                && self.store.members[pair.slots()[0]].body.is_awake()
            {
                self.stir(pair.slots());
            }
        }
        self.make_passes(Goal::Part, 0.5 * SLOP, None);
        for Member { body, change, .. } in awake(self.store.members) {
            // No further than its pairs were looked for.
            *change = *change * min(2.0 * GIVE * body.grain() / change.top_speed(body.arm), 1.0);
        }
        self.shift_by_changes(1.0);
    }

    /// For how long, up to `seconds`, the bodies can follow their changes before one is in another's way.
    pub(super) fn room_for_changes(&self, seconds: f32) -> f32 {
        let pairs = self
            .store
            .pairs
            .iter()
            .filter(|pair| pair.reach != Reach::Passing);
        pairs
            .filter_map(|pair| pair.under_changes(self.store.members))
            .fold(seconds, |seconds, pair| {
                (0..1 + usize::from(pair.reach == Reach::TwoPoints)).fold(
                    seconds,
                    |seconds, point| {
                        let (room, closing_speed) = (
                            max(pair.gaps[point], 0.0) + slop(pair.grain()),
                            pair.points[point].closing_speed,
                        );
                        if room < closing_speed * seconds {
                            room / closing_speed
                        } else {
                            seconds
                        }
                    },
                )
            })
    }

    /// Moves each body by its change times `factor`.
    pub(super) fn shift_by_changes(&mut self, factor: f32) {
        for pair in self.store.pairs.iter_mut() {
            if let Some(mut moved) = pair.under_changes(self.store.members) {
                moved.advance(factor);
                (pair.gaps, pair.wear) = (moved.gaps, moved.wear);
            }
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
                    clamp(value, -MAX_COORDINATE, MAX_COORDINATE)
                }
            };
            body.position = Vec2::new(
                along(inside.x, settings.size.x, Axis::X),
                along(inside.y, settings.size.y, Axis::Y),
            );
            body.previous += body.position - inside;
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
