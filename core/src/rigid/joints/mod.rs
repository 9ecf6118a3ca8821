//! Joints, solved directly.
//!
//! Each thing that a joint holds, limits, drives or springs is a row of one equation. Joints that
//! share bodies are factored together, as links are, so a load crosses a whole chain at once.

mod aim;
mod contacts;
mod order;
mod row;
mod solve;
mod strength;
mod taut;

pub(crate) use order::{Block, ENTRIES_PER_JOINT};
pub(crate) use row::Row;

use super::Solver;
use super::passes::{Goal, Pass};
use super::store::Member;
use crate::constraint::Substep;
use row::{Duty, Ends};

impl Solver<'_> {
    /// The rows that the passes have come to.
    fn aimed_rows(&self) -> impl Iterator<Item = &Row> {
        let blocks = self.store.blocks.iter().filter(|block| block.is_aimed);
        blocks.flat_map(|block| &self.store.rows[block.rows()])
    }

    /// Has the passes look at every body that is awake and has a joint.
    pub(super) fn stir_jointed(&mut self) {
        for member in self.store.joints.iter().flatten() {
            let member = &mut self.store.members[member.joint.body.index()];
            member.stirred_for |= u8::from(member.body.is_awake());
        }
    }

    /// Starts each joint's passes with the impulses that its loads give in a sub-step.
    pub(super) fn repeat_joints_loads(&mut self, balls: &mut Substep<'_, '_>) {
        let (seconds, store) = (self.seconds(), &mut self.store);
        let ends = &mut Ends {
            seconds,
            members: store.members,
            balls: Some(balls),
        };
        for block in store.blocks.iter_mut() {
            let rows = &mut store.rows[block.rows()];
            if rows.iter().all(|row| ends.is_awake(row)) {
                block.aim(
                    rows,
                    store.joints,
                    ends,
                    Goal::Hold,
                    self.stage.settings,
                    &self.tempo,
                );
            }
        }
    }

    /// Solves each block that has a stirred body. Returns about as many pairs as that costs.
    pub(super) fn pass_over_joints(
        &mut self,
        balls: Option<&mut Substep<'_, '_>>,
        pass: &Pass,
    ) -> usize {
        let (seconds, store, mut visits) = (self.seconds(), &mut self.store, 0);
        let ends = &mut Ends {
            seconds,
            members: store.members,
            balls,
        };
        for block in store.blocks.iter_mut() {
            let rows = &mut store.rows[block.all_rows()];
            if !rows.iter().any(|row| ends.is_stirred(row, pass)) {
                continue;
            }
            if !block.is_aimed {
                block.aim(
                    &mut rows[..block.rows().len()],
                    store.joints,
                    ends,
                    pass.goal,
                    self.stage.settings,
                    &self.tempo,
                );
            }
            block.take_over(
                rows,
                store.pairs,
                ends,
                pass.goal,
                self.stage.settings,
                &self.tempo,
            );
            block.solve(rows, store.entries, ends, pass);
            block.hand_back(rows, store.pairs, ends);
            visits += rows.len();
        }
        visits
    }

    pub(super) fn keep_joints_loads(&mut self) {
        let (store, rate) = (&mut self.store, 1.0 / self.tempo.substep_dt);
        for block in store.blocks.iter().filter(|block| block.is_aimed) {
            for row in &store.rows[block.rows()] {
                let Some(member) = &mut store.joints[row.source()] else {
                    continue;
                };
                member.loads[row.place()] = row.impulse * rate;
                member.pull -= row.direction * (row.impulse * rate);
                for end in row.ends.into_iter().filter(|_| row.impulse != 0.0) {
                    if let Some(member) = store.members.get_mut(end.body_slot()) {
                        member.set(Member::BORNE, true);
                    }
                }
            }
        }
        self.add_joints_impulses(1.0);
    }

    /// The rows' impulses times their closing speeds. A motor's work is its own, as a moving wall's is.
    pub(super) fn joints_drive(&self) -> f32 {
        self.aimed_rows()
            .filter(|row| row.duty != Duty::Motor)
            .map(|row| row.impulse * row.closing_speed)
            .sum()
    }

    /// Counts the rows' impulses, times `size`, toward the mean force of each joint in this stride.
    pub(super) fn add_joints_impulses(&mut self, size: f32) {
        let (store, factor) = (&mut self.store, size * self.tempo.rate);
        for block in store.blocks.iter().filter(|block| block.is_aimed) {
            for rows in Row::by_joint(&store.rows[block.rows()]) {
                if let Some(member) = &mut store.joints[rows[0].source()] {
                    let (force, torque) = member.burden_with(rows, factor);
                    // Impulses that overflow move nothing.
                    if (force.extent() + torque).is_finite() {
                        (member.joint.force, member.joint.torque) = (force, torque);
                        member.is_counting = true;
                    }
                    for motor in rows.iter().filter(|row| row.duty == Duty::Motor) {
                        member.spare -= (motor.impulse * size).abs();
                    }
                }
            }
        }
    }

    /// Has that count start afresh with the first impulse. So a joint that sleeps keeps its last.
    pub(super) fn forget_joints_forces(&mut self) {
        for member in self.store.joints.iter_mut().flatten() {
            (member.is_counting, member.is_behind) = (false, false);
            member.spare = member.joint.tuning.motor_strength * self.tempo.dt;
        }
    }
}
