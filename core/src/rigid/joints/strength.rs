//! How much a joint bears in a stride: it breaks past its breaking force, and its motor slips in a
//! blow that asks more of it than a stride of its strength.
//!
//! The passes find impulses as if nothing gave way. Those are given only until the first thing does,
//! and the rest is found anew without it. So the weakest link breaks, and stops no more than it bore.

use super::row::{Duty, Ends, Row};
use crate::constraint::Guests;
use crate::math::{Vec2, clamp, max, min};
use crate::model::{Event, Partner};
use crate::rigid::Solver;
use crate::rigid::passes::{Goal, Pass, stir};
use crate::rigid::store::JointMember;
use crate::tuning::LINK_TOLERANCE;

/// How a joint gives way.
#[derive(Clone, Copy, PartialEq)]
enum Failure {
    Break,
    Slip,
}

impl JointMember {
    /// Whether its motor runs, and has not stalled.
    pub(in crate::rigid) fn is_driven(&self) -> bool {
        let runs = |row: Row| row.duty == Duty::Motor && !self.has_stalled(&row);
        self.joint.tuning.motor_speed != 0.0 && Row::of(0, &self.joint).any(runs)
    }

    /// Whether the row of its motor gave all its strength in the last sub-step.
    fn has_stalled(&self, motor: &Row) -> bool {
        self.loads[motor.place()].abs() >= (1.0 - LINK_TOLERANCE) * self.joint.tuning.motor_strength
    }

    /// Narrows the bounds of one of its rows to the strength that is left for a goal.
    #[inline]
    pub(super) fn restrict(&self, row: &mut Row, goal: Goal) {
        let is_motor = row.duty == Duty::Motor;
        let has_time = goal == Goal::Hold || (goal == Goal::CatchUp && self.is_behind);
        if self.is_broken
            || (is_motor && (self.spare <= 0.0 || (!has_time && self.has_stalled(row))))
        {
            row.bounds = [0.0; 2];
        } else if is_motor && matches!(goal, Goal::Hold | Goal::CatchUp) {
            row.bounds = (row.bounds).map(|bound| clamp(bound, -self.spare, self.spare));
        }
    }

    /// Its mean force and torque in this stride, with its rows' impulses times `factor`.
    #[inline]
    pub(super) fn burden_with(&self, rows: &[Row], factor: f32) -> (Vec2, f32) {
        let (mut force, mut torque) = if self.is_counting {
            (self.joint.force, self.joint.torque)
        } else {
            (Vec2::ZERO, 0.0)
        };
        for row in rows {
            force += row.direction * (row.impulse * factor);
            if row.is_angular() {
                torque += row.impulse * factor;
            }
        }
        (force, torque)
    }

    /// The share of its rows' impulses, times `factor`, at which it breaks, if it does.
    fn breaks_at(&self, rows: &[Row], factor: f32) -> Option<f32> {
        let tuning = &self.joint.tuning;
        let limits = [tuning.breaking_force, tuning.breaking_torque];
        if self.is_broken || limits == [None; 2] {
            return None;
        }
        let [before, after] = [0.0, factor]
            .map(|factor| self.burden_with(rows, factor))
            .map(|(force, torque)| [force.length(), torque.abs()]);
        let share = |kind: usize| {
            let limit = limits[kind].filter(|&limit| after[kind] > limit)?;
            Some(max(
                (limit - before[kind]) / (after[kind] - before[kind]),
                0.0,
            ))
        };
        (0..2).filter_map(share).min_by(f32::total_cmp)
    }

    /// The share of its rows' impulses, times `size`, at which its motor slips, if it does.
    fn slips_at(&self, rows: &[Row], size: f32) -> Option<f32> {
        let motor = rows.iter().find(|row| row.duty == Duty::Motor)?;
        let impulse = (motor.impulse * size).abs();
        (impulse > max(self.spare, 0.0)).then(|| self.spare / impulse)
    }

    /// Has the motor among its rows stall.
    fn slip(&mut self, rows: &[Row]) {
        for motor in rows.iter().filter(|row| row.duty == Duty::Motor) {
            self.loads[motor.place()] = self.joint.tuning.motor_strength.copysign(motor.impulse);
        }
    }
}

impl Solver<'_> {
    /// As much of a blow's `size` as the joints bear. If that is less, one of them gives way.
    /// A motor that slips gives nothing in an instant.
    pub(in crate::rigid) fn bear(&mut self, size: f32) -> f32 {
        match self.give_way(size, true) {
            None => size,
            Some((_, share, Failure::Break)) => size * share,
            Some((_, _, Failure::Slip)) => 0.0,
        }
    }

    /// The same for a ball's blow, which comes after the sub-steps. A motor that slips owes the `seconds`
    /// that are left of the stride. A ball that `follows` the body gets that at once, and any other none.
    pub(in crate::rigid) fn bear_late(&mut self, size: f32, seconds: f32, follows: bool) -> f32 {
        let Some((slot, mut share, failure)) = self.give_way(size, true) else {
            return size;
        };
        if let (Failure::Slip, Some(member)) = (failure, &mut self.store.joints[slot]) {
            let owed = min(member.joint.tuning.motor_strength * seconds, member.spare);
            share *= if follows { owed / member.spare } else { 0.0 };
            (member.spare, member.is_behind) = (owed, !follows);
        }
        size * share
    }

    /// Has each motor that is behind give what it owes.
    pub(in crate::rigid) fn catch_up_motors(&mut self) {
        if (self.store.joints.iter().flatten()).any(|member| member.is_behind) {
            self.clear_changes();
            self.stir_jointed();
            self.make_passes(Goal::CatchUp, 0.0, None);
            self.give_changes(1.0);
        }
    }

    /// Breaks the first joint that a sub-step's impulses are too much for, and takes back what it
    /// cannot give. Tells whether there is one.
    pub(in crate::rigid) fn let_go(&mut self, balls: &mut Guests<'_, '_, '_>) -> bool {
        let Some((slot, share, _)) = self.give_way(1.0, false) else {
            return false;
        };
        self.spend(self.store.pairs.len() + self.store.joints.len());
        let (seconds, store) = (self.seconds(), &mut self.store);
        let ends = &mut Ends {
            seconds,
            members: store.members,
            balls: Some(balls.substep),
        };
        for block in store.blocks.iter_mut() {
            for row in (store.rows[block.rows()].iter_mut()).filter(|row| row.source() == slot) {
                let kept = row.impulse * share;
                ends.push(row, kept - row.impulse, &Pass::quiet(Goal::Hold));
                (row.impulse, row.bounds, row.is_active) = (kept, [kept; 2], false);
                stir(ends.members, row.ends.map(Partner::body_slot));
                block.factored = 0;
            }
        }
        true
    }

    /// Has the first joint give way that fails under the rows' impulses, times `size`. Returns its
    /// slot, and the share of them that it bore.
    #[inline(never)]
    fn give_way(&mut self, size: f32, may_slip: bool) -> Option<(usize, f32, Failure)> {
        let (store, mut first) = (&mut self.store, None);
        for block in store.blocks.iter().filter(|block| block.is_aimed) {
            for rows in Row::by_joint(&store.rows[block.rows()]) {
                let Some(member) = &store.joints[rows[0].source()] else {
                    continue;
                };
                let mut note = |share: Option<f32>, failure: Failure| {
                    if let Some(share) = share
                        && share < first.map_or(1.0, |(_, least, _)| least)
                    {
                        first = Some((rows, share, failure));
                    }
                };
                note(
                    member.breaks_at(rows, size * self.tempo.rate),
                    Failure::Break,
                );
                if may_slip {
                    note(member.slips_at(rows, size), Failure::Slip);
                }
            }
        }
        let (rows, share, failure) = first?;
        let slot = rows[0].source();
        let member = store.joints[slot].as_mut()?;
        match failure {
            Failure::Break => member.is_broken = true,
            Failure::Slip => member.slip(rows),
        }
        Some((slot, share, failure))
    }

    /// Ends a stride: removes the joints that have broken.
    pub(in crate::rigid) fn remove_broken_joints(&mut self, tell: &mut dyn FnMut(Event)) {
        for slot in 0..self.store.joints.len() {
            // With no work left, one may have borne too much and still hold.
            if let Some(Some(member)) = self.store.joints.get(slot)
                && (member.is_broken || member.breaks_at(&[], 0.0).is_some())
            {
                tell(Event::JointBreak(member.joint.id(slot)));
                self.store.replace_joint(slot, None);
            }
        }
    }
}
