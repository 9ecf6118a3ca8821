//! The impulses of one pair in the passes: where they start, what they aim for, and their correction.

use super::pair::{Line, Pair};
use super::passes::{Goal, Pass};
use super::store::Member;
use crate::geometry::slop;
use crate::math::{Vec2, clamp, max, min};
use crate::model::{Motion, ObstacleSlot, Tempo};
use crate::tuning::RELIEF;
use crate::wall::Traction;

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

    /// The closing speed that a line's own load takes up within a stride.
    #[inline]
    pub(super) fn borne_speed(&self, line: &Line, members: &[Member], tempo: &Tempo) -> f32 {
        line.load * self.inverse_mass(line, members) * tempo.dt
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
    pub(super) fn start_from_nothing(&mut self, goal: Goal) -> [bool; 2] {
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
            Goal::Bounce(bounce) => {
                let fall = self.fall(bounce.lateness, members, gravity);
                let wanted = self.points.map(|line| {
                    let closing_speed = line.closing_speed + fall.dot(self.normal);
                    closing_speed + bounce.restitution(self) * max(closing_speed, 0.0)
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
            Goal::Hold | Goal::Bear | Goal::CatchUp => ([0.0; 2], 0.0),
        }
    }

    /// The most that its `wall` gives it by friction, `seconds` into the step.
    #[inline(never)]
    pub(super) fn most_grip(
        &self,
        wall: &ObstacleSlot,
        seconds: f32,
        members: &[Member],
        traction: Traction,
    ) -> f32 {
        let body = &members[self.slots()[0]].body;
        let point = body.position + self.arm_of(&self.points[0]);
        let surface = wall.surface_velocity(point, self.normal, seconds);
        traction.most_grip(surface, body.inverse_mass, body.motion.velocity)
    }

    /// Corrects the grip, up to `most_grip`, and then the points together.
    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        solved: [bool; 2],
        (wanted, slip): ([f32; 2], f32),
        most_grip: f32,
        members: &mut [Member],
        pass: &Pass,
    ) {
        let (mut both, normal) = (Both::of(self, members), self.normal);
        let ([first, second], grip) = (&mut self.points, &mut self.grip);

        let (most, tangent) = (
            min(
                self.friction.get() * (first.impulse + second.impulse),
                most_grip,
            ),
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
