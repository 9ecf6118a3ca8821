//! Sets up the rows of a block: which way each pushes, and what it wants.
//!
//! Between sub-steps the bodies move in straight lines, which open a joint that turns. It answers as
//! a perfect wall would, and closes as fast as it opened. So it does no work, and a swing keeps its
//! energy. Only what turning cannot explain, which is a blow, is stopped dead.

use core::f32::consts::TAU;

use super::order::Block;
use super::row::{Duty, Ends, Gauge, Row};
use crate::constraint::MOST_FREQUENCY;
use crate::geometry::direction_and_length;
use crate::math::{Vec2, clamp, max, min};
use crate::model::{JointKind, JointSlot, Lie, Motion, Settings, Tempo, Winding};
use crate::rigid::passes::{Goal, Pass};
use crate::rigid::store::JointMember;

/// The share of a flutter that outlasts a sub-step. With more, chains lose less energy, but a fast
/// spin feeds the flutter: at 0.9, from 30 rad/s.
const FLUTTER: f32 = 0.7;

const FREE: [f32; 2] = [f32::MIN, f32::MAX];

impl Block {
    /// In `Hold`, the rows start with their last loads; and otherwise from nothing.
    #[inline(never)]
    pub(super) fn aim(
        &mut self,
        rows: &mut [Row],
        joints: &mut [Option<JointMember>],
        ends: &mut Ends<'_, '_, '_>,
        goal: Goal,
        settings: &Settings,
        tempo: &Tempo,
    ) {
        (self.is_aimed, self.factored) = (true, 0);
        let (dt, mut explained, mut unexplained) = (tempo.substep_dt, 0.0, 0.0);
        for rows in rows.chunk_by_mut(|a, b| a.source() == b.source()) {
            let Some(member) = &mut joints[rows[0].source()] else {
                continue;
            };
            let [Some(own), Some(other)] = rows[0].ends.map(|end| ends.state(member, end)) else {
                rows.iter_mut().for_each(|row| *row = row.idle());
                continue;
            };
            let joint = &mut member.joint;
            let (lie, motions) = (joint.lie([own.0, other.0], settings), [own.2, other.2]);
            joint.angle = joint.angle_at([own.1, other.1], joint.angle);
            joint.winding = Winding::of(lie.span, settings);
            if goal == Goal::Hold {
                member.pull = Vec2::ZERO;
            }
            let JointMember { joint, loads, .. } = &*member;

            let reach = ends.members[rows[0].ends[0].body_slot()].body.reach;
            let lever = max(lie.arms[0].extent() + lie.arms[1].extent(), reach);
            let swing = 0.5
                * dt
                * (0..2)
                    .map(|end| motions[end].spin * motions[end].spin * lie.arms[end].extent())
                    .sum::<f32>();
            for row in rows {
                let mut value = row.point(joint, &lie);
                row.closing_speed = -row.opening(motions);
                if joint.kind == JointKind::Rope {
                    row.closing_speed += joint.reel.payout(tempo);
                    value += joint.reel.left(ends.seconds, tempo);
                }
                row.want(joint, &lie, value, ends.inverses(row), goal, dt);
                member.restrict(row, goal);
                if !row.ends[1].is_wall() {
                    row.wanted += row.opening([Motion::ZERO, motions[1]]);
                }
                row.impulse = if goal == Goal::Hold {
                    clamp(loads[row.place()] * dt, row.bounds[0], row.bounds[1])
                } else {
                    0.0
                };
                row.is_active = row.bounds[0] < row.impulse && row.impulse < row.bounds[1];
                row.rebound = 0.0;
                if goal == Goal::Hold
                    && row.is_active
                    && matches!(row.duty, Duty::Hold | Duty::Limit)
                {
                    // To turn back all of it would keep the energy exactly, and the flutter after a blow too.
                    let chord = -0.5 * dt * row.curving(&lie, motions);
                    let flutter = row.closing_speed - chord;
                    row.rebound = chord + FLUTTER * flutter;
                    // One that was stopped dead has a flutter of one chord, and must get over that.
                    explained += chord.abs()
                        + if row.is_angular() {
                            0.0
                        } else {
                            max(swing, chord.abs())
                        };
                    unexplained += flutter.abs() * if row.is_angular() { lever } else { 1.0 };
                }
            }
        }
        if goal == Goal::Hold {
            for row in rows {
                if unexplained > explained {
                    row.rebound = 0.0;
                }
                row.wanted += row.rebound;
                ends.push(row, row.impulse, &Pass::quiet(goal));
            }
        }
    }
}

impl Row {
    /// The acceleration with which it opens while its ends move evenly.
    fn curving(&self, &Lie { arms, span, .. }: &Lie, [own, other]: [Motion; 2]) -> f32 {
        let (direction, spin) = (self.direction, other.spin);
        let across = direction.cross(own.at(arms[0]) - other.at(arms[1]));
        direction.dot(arms[1] * (spin * spin) - arms[0] * (own.spin * own.spin))
            + match self.gauge {
                Gauge::Along | Gauge::Across => spin * (2.0 * across - spin * direction.dot(span)),
                Gauge::Length => across * across / max(direction.dot(span), 1e-3),
                _ => 0.0,
            }
    }

    /// Turns it to how its joint lies, and returns by how much its measure differs from that at rest.
    fn point(&mut self, joint: &JointSlot, &Lie { arms, span, axis }: &Lie) -> f32 {
        let (direction, far_arm) = match self.gauge {
            Gauge::X => (Vec2::new(1.0, 0.0), arms[1]),
            Gauge::Y => (Vec2::new(0.0, 1.0), arms[1]),
            Gauge::Along => (axis, arms[1] + span),
            Gauge::Across => (axis.perpendicular(), arms[1] + span),
            Gauge::Length => (direction_and_length(span).0, arms[1]),
            Gauge::Angle => {
                (self.direction, self.arms) = (Vec2::ZERO, [1.0; 2]);
                return joint.angle;
            }
        };
        (self.direction, self.arms) = (
            direction,
            [arms[0].cross(direction), far_arm.cross(direction)],
        );
        span.dot(direction) - joint.tuning.length
    }

    fn want(
        &mut self,
        joint: &JointSlot,
        lie: &Lie,
        value: f32,
        inverses: [[f32; 2]; 2],
        goal: Goal,
        dt: f32,
    ) {
        let tuning = &joint.tuning;
        (self.wanted, self.softness, self.bounds) = (0.0, 0.0, [0.0; 2]);
        match (self.duty, goal) {
            (Duty::Hold, _) => self.stop_at(value, FREE, goal, dt),
            (Duty::Limit, _) => {
                let [low, high] = tuning.limits.unwrap_or([f32::MIN, 0.0]);
                if low == high {
                    self.stop_at(value - low, FREE, goal, dt);
                } else if value - self.closing_speed * dt < 0.5 * low + 0.5 * high {
                    self.stop_at(value - low, [0.0, f32::MAX], goal, dt);
                } else {
                    self.stop_at(value - high, [f32::MIN, 0.0], goal, dt);
                }
            }
            (Duty::Motor, Goal::Hold) => {
                self.wanted = tuning.motor_speed + self.closing_speed;
                self.bounds = [-tuning.motor_strength * dt, tuning.motor_strength * dt];
            }
            (Duty::Motor, Goal::CatchUp) => {
                (self.wanted, self.bounds) = (tuning.motor_speed + self.closing_speed, FREE);
            }
            (Duty::Motor, Goal::Bounce(_) | Goal::Bear) => self.bounds = FREE,
            (Duty::Spring, Goal::Hold) => self.spring(joint, lie, value, inverses, dt),
            // A spring gives nothing in an instant.
            _ => {}
        }
        if goal == Goal::Part {
            // Far from where it should be, its direction says little, so it moves its ends less boldly.
            let strain = self.wanted.abs() * if self.is_angular() { 1.0 } else { 0.1 };
            self.softness = min(strain * strain * strain * strain, 0.1)
                * self.opening(self.responses(1.0, inverses));
        }
    }

    /// Has it stop its ends where `value` is 0, from the side on which it may push.
    fn stop_at(&mut self, value: f32, bounds: [f32; 2], goal: Goal, dt: f32) {
        let on_the_open_side = |value: f32| match bounds {
            FREE => 0.0,
            [0.0, _] => max(value, 0.0),
            _ => min(value, 0.0),
        };
        let room = on_the_open_side(value);
        (self.wanted, self.bounds) = match goal {
            Goal::Hold => (self.closing_speed - room / dt, bounds),
            Goal::Part => (-value, bounds),
            // A blow may stop ends that are leaving the limit, before that has to bear anything.
            _ if room.abs() < 1e-2 => (-on_the_open_side(-self.closing_speed), bounds),
            _ => (0.0, [0.0; 2]),
        };
    }

    /// As a link's spring, it is given the inertia k·h²/4, so that no web of them blows up. With
    /// stiffness k, damping c, stretch x, speed u and change Δ: λ = −k·h·x − k·h²·Δ/4 − c·h·(u + Δ/2).
    fn spring(
        &mut self,
        joint: &JointSlot,
        lie: &Lie,
        stretch: f32,
        inverses: [[f32; 2]; 2],
        dt: f32,
    ) {
        let inverse_mass = if self.is_angular() {
            hinged_inverse_inertia(lie.arms, inverses)
        } else {
            inverses[0][0] + inverses[1][0]
        };
        let turn = TAU * min(joint.tuning.frequency, MOST_FREQUENCY) * dt;
        let damping = joint.tuning.damping_ratio * turn;
        let resistance = 0.25 * turn * turn + damping;
        if resistance > 1e-12 {
            self.wanted =
                (2.0 * damping * self.closing_speed - turn * turn / dt * stretch) / resistance;
            (self.softness, self.bounds) = (inverse_mass / resistance, FREE);
        }
    }
}

/// How fast a torque's impulse of 1 turns two ends against each other, if they are hinged at these arms.
///
/// That is the determinant of the hinge's two rows with that of the angle, over that of the two alone.
/// Written as sums of squares, neither is lost to rounding on a long arm.
fn hinged_inverse_inertia([a, b]: [Vec2; 2], inverses: [[f32; 2]; 2]) -> f32 {
    let inverse_mass = inverses[0][0] + inverses[1][0];
    let [own, other] = inverses.map(|[_, inverse_inertia]| inverse_inertia / inverse_mass);
    let (both, area) = (own * other, a.cross(b));
    inverse_mass * (own + other + both * (a - b).length_squared())
        / (1.0 + own * a.length_squared() + other * b.length_squared() + both * area * area)
}
