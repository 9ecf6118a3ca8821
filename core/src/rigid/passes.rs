//! Passes over the pairs and the joints: the one solver behind loads, blows and overlaps.
//!
//! They leave a `change` on each body, and an `impulse` on each line and row. A pass visits only what
//! bears on a body that the last one stirred, so a small or a settled scene gets many for little.

use super::Solver;
use super::pair::{Line, Pair};
use super::store::Member;
use crate::constraint::Guests;
use crate::geometry::slop;
use crate::math::{Vec2, clamp, max};
use crate::model::Motion;
use crate::tuning::RELIEF;

/// Passes end after this many, or once they have visited each pair twice and this many besides.
const MOST_PASSES: u8 = 24;
const SPARE_VISITS: usize = 96;

/// What the changes are to bring about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// In velocity: that nothing closes by more than its gap in a sub-step.
    Hold,
    /// In velocity: that what touches and closes bounces, `lateness` seconds after the moment
    /// whose velocities the bodies have.
    Bounce { lateness: f32 },
    /// In velocity: that what touches closes no faster than before.
    Bear,
    /// In place: that overlaps shrink, and joints fit.
    Part,
}

/// One run of passes.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub goal: Goal,
    /// From 1.
    pub number: u8,
    /// A change that moves no point of a body by more than this does not stir it.
    pub tolerance: f32,
}

impl Pass {
    /// One that stirs nothing.
    pub fn quiet(goal: Goal) -> Self {
        Self {
            goal,
            number: 0,
            tolerance: f32::MAX,
        }
    }
}

impl Member {
    /// Adds to its change, and has the next pass look at it if that matters.
    #[inline]
    pub(super) fn nudge(&mut self, change: Motion, pass: &Pass) {
        self.change += change;
        self.stir(change.top_speed(self.body.reach), pass);
    }

    /// Has the next pass look at it, if a change of this size matters.
    #[inline]
    pub(super) fn stir(&mut self, change: f32, pass: &Pass) {
        if change > pass.tolerance {
            self.stirred_for = pass.number + 1;
        }
    }
}

/// What a pass reads and changes of the two of a pair, kept out of memory while it does.
struct Both {
    changes: [Motion; 2],
    inverse_masses: [f32; 2],
    inverse_inertias: [f32; 2],
}

impl Both {
    #[inline(always)]
    fn of(pair: &Pair, members: &[Member]) -> Self {
        let [own, other] = pair.slots().map(|slot| match members.get(slot) {
            Some(member) => (
                member.change,
                member.body.inverse_mass,
                member.inverse_inertia,
            ),
            None => (Motion::ZERO, 0.0, 0.0),
        });
        Self {
            changes: [own.0, other.0],
            inverse_masses: [own.1, other.1],
            inverse_inertias: [own.2, other.2],
        }
    }

    /// How fast an impulse of 1 along one line opens a parallel one.
    #[inline(always)]
    fn coupling(&self, a: &Line, b: &Line) -> f32 {
        self.inverse_masses[0]
            + self.inverse_masses[1]
            + self.inverse_inertias[0] * a.arms[0] * b.arms[0]
            + self.inverse_inertias[1] * a.arms[1] * b.arms[1]
    }

    /// Makes this a line's impulse. Returns the size of the change.
    #[inline(always)]
    fn give(&mut self, line: &mut Line, direction: Vec2, impulse: f32) -> f32 {
        let more = impulse - core::mem::replace(&mut line.impulse, impulse);
        self.changes[0].velocity += direction * (more * self.inverse_masses[0]);
        self.changes[0].spin += line.arms[0] * more * self.inverse_inertias[0];
        self.changes[1].velocity -= direction * (more * self.inverse_masses[1]);
        self.changes[1].spin -= line.arms[1] * more * self.inverse_inertias[1];
        more.abs()
    }
}

impl Pair {
    /// How fast an impulse of 1 along a line opens it.
    pub(super) fn inverse_mass(&self, line: &Line, members: &[Member]) -> f32 {
        Both::of(self, members).coupling(line, line)
    }

    /// Starts its passes with the impulses that its loads give in `seconds`.
    #[inline(always)]
    pub(super) fn repeat_loads(&mut self, solved: [bool; 2], seconds: f32, members: &mut [Member]) {
        self.solved = Some(solved);
        for (line, is_solved) in self.points.iter_mut().zip(solved) {
            line.impulse = if is_solved { line.load * seconds } else { 0.0 };
        }
        let [first, second] = &self.points;
        let total = first.impulse + second.impulse;
        self.grip.impulse = if total > 0.0 {
            self.grip.load * seconds
        } else {
            0.0
        };
        if total > 0.0 {
            let impulse = self.normal * total + self.normal.perpendicular() * self.grip.impulse;
            for (end, (slot, sign)) in self.slots().into_iter().zip([1.0, -1.0]).enumerate() {
                if let Some(Member {
                    change,
                    body,
                    inverse_inertia,
                    ..
                }) = members.get_mut(slot)
                {
                    let torque =
                        [first, second, &self.grip].map(|line| line.arms[end] * line.impulse);
                    change.velocity += impulse * (sign * body.inverse_mass);
                    change.spin += (torque[0] + torque[1] + torque[2]) * (sign * *inverse_inertia);
                }
            }
        }
    }

    /// Starts its passes with no impulse. Returns which points take part.
    #[inline(never)]
    fn start_from_nothing(&mut self, goal: Goal) -> [bool; 2] {
        let touches =
            |point: usize| self.gaps[point] <= slop(self.grain()) || self.points[point].load > 0.0;
        // Two that bounce and only lie side by side wait their turn, as in Newton's cradle.
        let waits = self.restitution.get() > 0.0
            && !self.is_loaded()
            && self.points.iter().all(|line| line.closing_speed <= 0.0);
        let exists = self.has_points();
        let solved =
            [0, 1].map(|point| exists[point] && (goal == Goal::Part || (touches(point) && !waits)));
        (
            self.points[0].impulse,
            self.points[1].impulse,
            self.grip.impulse,
        ) = (0.0, 0.0, 0.0);
        *self.solved.insert(solved)
    }

    /// What falling adds to its closing speeds in `seconds`.
    pub(super) fn fall(&self, seconds: f32, members: &[Member], gravity: Vec2) -> Vec2 {
        let [own, other] = self.slots().map(|slot| {
            members
                .get(slot)
                .map_or(Vec2::ZERO, |member| member.falling(gravity))
        });
        (other - own) * seconds
    }

    /// By how much a goal would have the changes open each point, and the grip.
    #[inline(always)]
    pub(super) fn wanted(
        &self,
        goal: Goal,
        substep_rate: f32,
        members: &[Member],
        gravity: Vec2,
    ) -> ([f32; 2], f32) {
        if goal == Goal::Hold {
            let wanted = |point: usize| {
                self.points[point].closing_speed - max(self.gaps[point], 0.0) * substep_rate
            };
            ([wanted(0), wanted(1)], self.grip.closing_speed)
        } else {
            self.wanted_once(goal, members, gravity)
        }
    }

    #[inline(never)]
    fn wanted_once(&self, goal: Goal, members: &[Member], gravity: Vec2) -> ([f32; 2], f32) {
        match goal {
            Goal::Bounce { lateness } => {
                let fall = self.fall(lateness, members, gravity);
                let wanted = self.points.map(|line| {
                    let closing_speed = line.closing_speed + fall.dot(self.normal);
                    closing_speed + self.bounce() * max(closing_speed, 0.0)
                });
                (wanted, self.grip.closing_speed + self.normal.cross(fall))
            }
            Goal::Part => {
                let depths = self.gaps.map(|gap| -gap - 0.5 * slop(self.grain()));
                (
                    depths.map(|depth| {
                        if depth > 0.0 {
                            clamp(RELIEF * depth, 0.0, self.near())
                        } else {
                            depth
                        }
                    }),
                    0.0,
                )
            }
            Goal::Hold | Goal::Bear => ([0.0; 2], 0.0),
        }
    }

    /// Corrects the grip, and then the points together.
    #[inline(always)]
    fn solve(
        &mut self,
        solved: [bool; 2],
        (wanted, slip): ([f32; 2], f32),
        members: &mut [Member],
        pass: &Pass,
    ) {
        let (mut both, normal) = (Both::of(self, members), self.normal);
        let ([first, second], grip) = (&mut self.points, &mut self.grip);

        let (most, tangent) = (
            self.friction.get() * (first.impulse + second.impulse),
            normal.perpendicular(),
        );
        let wanted_grip =
            grip.impulse + (slip + grip.closing(tangent, both.changes)) / both.coupling(grip, grip);
        let mut given = both.give(grip, tangent, clamp(wanted_grip, -most, most));

        // What a point would want without its own impulse.
        let demand = |wanted: f32, line: &Line, own: f32| {
            wanted + line.closing(normal, both.changes) + own * line.impulse
        };
        if solved == [true; 2] {
            let [a, b, c] = [
                both.coupling(first, first),
                both.coupling(first, second),
                both.coupling(second, second),
            ];
            let impulses = push_apart(
                [a, b, c],
                [
                    demand(wanted[0], first, a) + b * second.impulse,
                    demand(wanted[1], second, c) + b * first.impulse,
                ],
            );
            given += both.give(first, normal, impulses[0]) + both.give(second, normal, impulses[1]);
        } else {
            let (wanted, line) = if solved[0] {
                (wanted[0], first)
            } else {
                (wanted[1], second)
            };
            let own = both.coupling(line, line);
            let impulse = max(demand(wanted, line, own) / own, 0.0);
            given += both.give(line, normal, impulse);
        }

        // A disc's rim answers three times as readily as its centre, and most shapes' likewise.
        let stirs =
            3.0 * given * (both.inverse_masses[0] + both.inverse_masses[1]) > pass.tolerance;
        for (slot, change) in self.slots().into_iter().zip(both.changes) {
            if let Some(member) = members.get_mut(slot) {
                member.change = change;
                if stirs {
                    member.stirred_for = pass.number + 1;
                }
            }
        }
    }
}

/// The least impulses, neither negative, for which the symmetric matrix gives at least the demands.
#[inline(always)]
fn push_apart([a, b, c]: [f32; 3], [first, second]: [f32; 2]) -> [f32; 2] {
    let (determinant, shares) = (
        a * c - b * b,
        [c * first - b * second, a * second - b * first],
    );
    // Two points that answer alike, but for rounding, count as one.
    if shares[0] > 0.0 && shares[1] > 0.0 && determinant > 1e-4 * a * c {
        [shares[0] / determinant, shares[1] / determinant]
    } else if second > 0.0 && (shares[1] > 0.0 || first <= 0.0) {
        [0.0, second / c]
    } else {
        [max(first / a, 0.0), 0.0]
    }
}

/// Has the first pass look at the bodies in these slots.
pub(super) fn stir(members: &mut [Member], slots: [usize; 2]) {
    for slot in slots {
        if let Some(member) = members.get_mut(slot) {
            member.stirred_for = 1;
        }
    }
}

impl Solver<'_> {
    /// Readies the passes for a goal that starts from nothing, with no body stirred.
    #[inline(never)]
    pub(super) fn clear_changes(&mut self) {
        for member in self.store.members.iter_mut() {
            (member.change, member.stirred_for) = (Motion::ZERO, 0);
            member.inverse_inertia = member.body.inverse_inertia;
        }
        self.store
            .pairs
            .iter_mut()
            .for_each(|pair| pair.solved = None);
        self.store
            .blocks
            .iter_mut()
            .for_each(|block| block.is_aimed = false);
    }

    /// Makes passes until no body is stirred, or they have cost enough. Balls take part only in `Hold`.
    #[inline(never)]
    pub(super) fn make_passes(
        &mut self,
        goal: Goal,
        tolerance: f32,
        mut balls: Option<&mut Guests<'_, '_, '_>>,
    ) {
        let (mut visits, most) = (0, self.store.pairs.len() + SPARE_VISITS);
        // A large scene spends its few passes on what is most amiss.
        let tolerance = tolerance * max(self.store.pairs.len() as f32 / 32.0, 1.0);
        for number in 1..=MOST_PASSES {
            let pass = Pass {
                goal,
                number,
                tolerance,
            };
            visits += self.pass_over_pairs(&pass);
            if let Some(balls) = &mut balls {
                visits += self.pass_over_balls(balls, &pass);
            }
            visits += self.pass_over_joints(balls.as_mut().map(|balls| &mut *balls.substep), &pass);
            self.spend(self.store.pairs.len() / 16);
            if visits > most
                || self
                    .store
                    .members
                    .iter()
                    .all(|member| member.stirred_for <= number)
            {
                break;
            }
        }
        if self.walls_move {
            self.pass_over_still_walls(goal);
        }
        if goal != Goal::Hold {
            self.spend(visits);
            self.drop_overflowed_changes();
        }
    }

    /// What a moving wall crushes has no solution. The walls that stand still have the last word.
    #[inline(never)]
    fn pass_over_still_walls(&mut self, goal: Goal) {
        let (members, stage) = (self.store.members.as_mut_slice(), &self.stage);
        let (substep_rate, pass) = (1.0 / self.tempo.substep_dt, Pass::quiet(goal));
        for pair in self.store.pairs.iter_mut() {
            if let Some(solved @ ([true, _] | [_, true])) = pair.solved
                && pair.is_on_a_still_wall(&stage.obstacles)
            {
                let wanted = pair.wanted(goal, substep_rate, members, stage.settings.gravity);
                pair.solve(solved, wanted, members, &pass);
            }
        }
    }

    /// A huge body of almost no inertia can take the passes past the largest `f32`.
    fn drop_overflowed_changes(&mut self) {
        for Member { change, .. } in self.store.members.iter_mut() {
            if !change.top_speed(1.0).is_finite() {
                *change = Motion::ZERO;
            }
        }
    }

    #[inline(never)]
    fn pass_over_pairs(&mut self, pass: &Pass) -> usize {
        let (members, gravity) = (
            self.store.members.as_mut_slice(),
            self.stage.settings.gravity,
        );
        let (substep_rate, mut visits) = (1.0 / self.tempo.substep_dt, 0);
        for pair in self.store.pairs.iter_mut() {
            let is_stirred = |slot: usize| {
                members
                    .get(slot)
                    .is_some_and(|member| member.stirred_for >= pass.number)
            };
            if pair.solved == Some([false; 2]) || !pair.slots().into_iter().any(is_stirred) {
                continue;
            }
            let solved = pair
                .solved
                .unwrap_or_else(|| pair.start_from_nothing(pass.goal));
            if solved != [false; 2] {
                pair.solve(
                    solved,
                    pair.wanted(pass.goal, substep_rate, members, gravity),
                    members,
                    pass,
                );
                visits += 1;
            }
        }
        visits
    }
}
