//! Solves a block, within the bounds of its rows.
//!
//! The active rows are solved together. They go toward that solution until one reaches a bound, as a
//! motor that is too weak or a limit that would pull; it is fixed there, and the rest solved again.

use super::order::Block;
use super::row::{Ends, Row};
use crate::constraint::{eliminate, stiffen, substitute};
use crate::math::{clamp, max};
use crate::model::Motion;
use crate::rigid::passes::{Goal, Pass};
use crate::tuning::LINK_SOFTNESS;

/// How often the active rows may change before the result has to do.
const MOST_ROUNDS: usize = 32;

impl Block {
    #[inline(never)]
    pub(super) fn solve(
        &mut self,
        rows: &mut [Row],
        entries: &mut [f32],
        ends: &mut Ends<'_, '_, '_>,
        pass: &Pass,
    ) {
        // However little a sub-step leaves, it would add up.
        let mut is_due = pass.goal == Goal::Hold && pass.number == 1;
        let mut is_solved = false;
        for _ in 0..MOST_ROUNDS {
            let is_off = measure_errors(rows, ends, pass.tolerance);
            is_due |= is_off && !is_solved;
            if !is_due {
                let Some(first) = free_rows(rows) else {
                    return;
                };
                self.factored = self.factored.min(first as u16);
            }
            factor(rows, self.factored.into(), entries, ends);
            rows.iter_mut()
                .filter(|row| !row.is_active)
                .for_each(|row| row.change = 0.0);
            let product = substitute(rows, entries);
            if self.has_contacts() && pass.goal != Goal::Part {
                stiffen(rows, product, |row| {
                    row.opening(row.responses(1.0, ends.inverses(row)))
                });
            }
            let fixed = advance(rows, ends, pass);
            (is_solved, is_due) = (fixed.is_none(), fixed.is_some());
            self.factored = fixed.unwrap_or(rows.len()) as u16;
            if is_solved
                && rows
                    .iter()
                    .all(|row| row.is_active || row.bounds == [0.0; 2])
            {
                return;
            }
        }
    }
}

/// Leaves each row's error as its `change`. Tells whether that of an active one is over `tolerance`.
fn measure_errors(rows: &mut [Row], ends: &Ends<'_, '_, '_>, tolerance: f32) -> bool {
    let mut is_off = false;
    for row in rows {
        row.change = row.wanted - row.opening(ends.changes(row)) - row.softness * row.impulse;
        let lever = if row.is_angular() {
            ends.members[row.ends[0].body_slot()].body.reach
        } else {
            1.0
        };
        is_off |= row.is_active && row.change.abs() * lever > tolerance;
    }
    is_off
}

/// Makes each row active that would move off its bound. Returns the first.
fn free_rows(rows: &mut [Row]) -> Option<usize> {
    let mut first = None;
    for (index, row) in rows
        .iter_mut()
        .enumerate()
        .filter(|(_, row)| !row.is_active)
    {
        row.is_active = (row.change > 0.0 && row.impulse < row.bounds[1])
            || (row.change < 0.0 && row.impulse > row.bounds[0]);
        first = first.or(row.is_active.then_some(index));
    }
    first
}

fn factor(rows: &mut [Row], first: usize, entries: &mut [f32], ends: &Ends<'_, '_, '_>) {
    for index in first..rows.len() {
        let (before, [row, ..]) = rows.split_at_mut(index) else {
            break;
        };
        let responses = row.responses(1.0, ends.inverses(row));
        let diagonal = row.opening(responses);
        row.inverse_pivot = 0.0;
        // It may have nothing to move, as between two locked angles.
        if row.is_active && diagonal > 0.0 {
            let coupling = |other: &Row| {
                other.opening(other.ends.map(
                    |end| match row.ends.iter().position(|&own| own == end) {
                        Some(end) => responses[end],
                        None => Motion::ZERO,
                    },
                ))
            };
            let pivot = eliminate(
                before,
                row.envelope,
                entries,
                diagonal + row.softness,
                coupling,
            );
            row.inverse_pivot = 1.0 / (max(pivot, 0.0) + LINK_SOFTNESS * diagonal);
        } else {
            (row.is_active, row.bounds) =
                (false, if diagonal > 0.0 { row.bounds } else { [0.0; 2] });
        }
    }
}

/// Gives as much of the rows' changes as their bounds allow. Returns the first that is fixed at one.
fn advance(rows: &mut [Row], ends: &mut Ends<'_, '_, '_>, pass: &Pass) -> Option<usize> {
    let allowed = |row: &Row| {
        let reached = clamp(row.impulse + row.change, row.bounds[0], row.bounds[1]);
        if reached == row.impulse + row.change {
            1.0
        } else {
            (reached - row.impulse) / row.change
        }
    };
    let share = rows
        .iter()
        .filter(|row| row.is_active)
        .fold(1.0, |least, row| clamp(allowed(row), 0.0, least));
    let mut first = None;
    for (index, row) in rows
        .iter_mut()
        .enumerate()
        .filter(|(_, row)| row.is_active && row.change.is_finite())
    {
        let mut impulse = row.impulse + row.change * share;
        if share < 1.0 && allowed(row) <= share {
            (impulse, row.is_active) = (row.bounds[usize::from(row.change > 0.0)], false);
            first = first.or(Some(index));
        }
        ends.push(row, impulse - row.impulse, pass);
        row.impulse = impulse;
    }
    first
}
