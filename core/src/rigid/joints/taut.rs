//! Steadies what is under more tension than the sub-steps can follow.
//!
//! A light link of a chain with a heavy load would flutter, and the chain would stretch. For one
//! sub-step it has its own angular momentum, and the inertia that makes such a swing last about eight.

use super::row::{Gauge, Row};
use crate::constraint::Guests;
use crate::math::{Vec2, min};
use crate::model::{JointSlot, Partner};
use crate::rigid::Solver;
use crate::rigid::passes::{Goal, stir};
use crate::rigid::store::{JointMember, Member};

/// How often the passes are made, if the joints turn out more taut each time.
const MOST_JERKS: usize = 4;

impl Solver<'_> {
    /// Before the passes, by the tension of the last two sub-steps. A blow is over in one.
    pub(in crate::rigid) fn steady_taut_bodies(&mut self) {
        let dt = self.tempo.substep_dt;
        for member in self.store.joints.iter_mut().flatten() {
            let earlier = core::mem::replace(&mut member.earlier_pull, member.pull.length());
            let tension = min(earlier, member.earlier_pull);
            steady(
                &member.joint,
                tension * dt * dt,
                Goal::Hold,
                self.store.members,
            );
        }
    }

    /// Makes passes for `Hold` or `Part`, and more for as long as they find too great a tension.
    pub(in crate::rigid) fn make_steady_passes(
        &mut self,
        goal: Goal,
        tolerance: f32,
        mut balls: Option<&mut Guests<'_, '_, '_>>,
    ) {
        self.make_passes(goal, tolerance, balls.as_deref_mut());
        for _ in 1..MOST_JERKS {
            if !self.steady_jerked_blocks(goal) {
                return;
            }
            self.make_passes(goal, tolerance, balls.as_deref_mut());
        }
    }

    /// A block that needs steadying after the passes has been jerked, as a straight bridge is by
    /// what lands on it. It is stopped dead. Tells whether there is one.
    fn steady_jerked_blocks(&mut self, goal: Goal) -> bool {
        // The impulses that move a body are strains already.
        let seconds = if goal == Goal::Hold {
            self.tempo.substep_dt
        } else {
            1.0
        };
        let (store, mut any) = (&mut self.store, false);
        for block in store.blocks.iter_mut().filter(|block| block.is_aimed) {
            let (rows, mut is_jerked) = (&mut store.rows[block.rows()], false);
            for rows in Row::by_joint(rows) {
                if let Some(JointMember { joint, .. }) = &store.joints[rows[0].source()] {
                    let add = |sum, row: &Row| sum + row.direction * row.impulse;
                    let strain = rows.iter().fold(Vec2::ZERO, add).length() * seconds;
                    is_jerked |= steady(joint, strain, goal, store.members)
                        | overswings(joint, &rows[0], strain, store.members);
                }
            }
            if is_jerked {
                for row in rows {
                    row.wanted -= core::mem::take(&mut row.rebound);
                    stir(store.members, row.ends.map(Partner::body_slot));
                }
                (block.factored, any) = (0, true);
            }
        }
        any
    }
}

/// Gives a joint's ends enough inertia for `strain`, which is its tension times the square of a
/// sub-step. Tells whether one has been given much more than it had.
fn steady(joint: &JointSlot, strain: f32, goal: Goal, members: &mut [Member]) -> bool {
    let mut is_much = false;
    for (end, arm) in joint.partners().into_iter().zip(joint.anchors) {
        let Some(member) = members.get_mut(end.body_slot()) else {
            continue;
        };
        let own = member.body.inverse_inertia;
        let stiffness = strain * arm.length() * own;
        if stiffness > 1.0 {
            let kept = own / ((4.0 * stiffness - 3.0) * member.inverse_inertia);
            if kept < 1.0 {
                let spin = if goal == Goal::Hold {
                    member.body.motion.spin
                } else {
                    0.0
                };
                member.inverse_inertia *= kept;
                member.change.spin = (spin + member.change.spin) * kept - spin;
                is_much |= kept < 0.5;
            }
        }
    }
    is_much
}

/// Whether a rod or a rope that turns its ends back would swing them past where it points.
fn overswings(joint: &JointSlot, row: &Row, strain: f32, members: &[Member]) -> bool {
    let ends = row
        .ends
        .iter()
        .filter_map(|end| members.get(end.body_slot()));
    row.gauge == Gauge::Length
        && row.rebound != 0.0
        && strain * ends.map(|end| end.body.inverse_mass).sum::<f32>() > joint.tuning.length
}
