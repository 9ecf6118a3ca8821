//! Factors a block of rows as L·D·Lᵀ, and solves it.

use super::row::Row;
use crate::math::{Vec2, max};
use crate::model::{BallSlot, LinkKind};
use crate::tuning::LINK_SOFTNESS;

/// How often a linkage is corrected, or its ropes are let go, before the result has to do.
pub(super) const MOST_ROUNDS: usize = 8;

/// What the links act on: the velocities of the balls, their places, or their answer to a blow.
pub(super) trait Medium {
    fn balls(&self) -> &[BallSlot];

    /// By how much a link is too long, or lengthens too fast.
    fn error(&self, row: &Row) -> f32;

    /// Gives a ball an impulse.
    fn push(&mut self, slot: usize, impulse: Vec2);

    /// How a ball answers an impulse.
    fn response(&self, slot: usize, impulse: Vec2) -> Vec2 {
        impulse * self.balls()[slot].inverse_mass
    }
}

/// The blocks of a linkage.
pub(super) fn blocks(rows: &mut [Row]) -> impl Iterator<Item = &mut [Row]> {
    rows.chunk_by_mut(|a, b| a.envelope.block == b.envelope.block)
}

/// Leaves in each row the `change` that takes the errors of a block away. A rope that would have
/// to push is let go.
#[inline(never)]
pub(super) fn propose(
    rows: &mut [Row],
    entries: &mut [f32],
    medium: &mut dyn Medium,
    is_factored: bool,
) {
    let would_push =
        |row: &Row| row.kind == LinkKind::Rope && row.is_active && row.impulse + row.change > 0.0;
    for round in 0..MOST_ROUNDS {
        if round > 0 || !is_factored {
            factor(rows, entries, medium);
        }
        for row in rows.iter_mut() {
            row.change = if row.is_active {
                -medium.error(row)
            } else {
                0.0
            };
        }
        substitute(rows, entries);
        if !rows.iter().any(would_push) {
            return;
        }
        for row in rows.iter_mut().filter(|row| would_push(row)) {
            take_back(row, medium);
            row.is_active = false;
        }
    }
    factor(rows, entries, medium);
    rows.iter_mut().for_each(|row| row.change = 0.0);
}

/// Gives the balls the changes that were proposed.
#[inline(never)]
pub(super) fn apply(rows: &mut [Row], medium: &mut dyn Medium) {
    for row in rows.iter_mut().filter(|row| row.is_active) {
        row.asked()
            .for_each(|(slot, impulse)| medium.push(slot, impulse));
        row.given += row.direction * row.change;
        row.impulse += row.change;
    }
}

/// Undoes all that a row has given.
pub(super) fn take_back(row: &mut Row, medium: &mut dyn Medium) {
    row.shares(-row.given)
        .for_each(|(slot, impulse)| medium.push(slot, impulse));
    (row.given, row.impulse) = (Vec2::ZERO, 0.0);
}

/// Row i of L is kept for the columns from i − width to i − 1. A row that is not active has no
/// pivot, and so no part in any other.
fn factor(rows: &mut [Row], entries: &mut [f32], medium: &dyn Medium) {
    for index in 0..rows.len() {
        let (before, [row, ..]) = rows.split_at_mut(index) else {
            break;
        };
        if !row.is_active {
            row.inverse_pivot = 0.0;
            continue;
        }
        for (end, (slot, impulse)) in row.shares(row.direction).enumerate() {
            row.responses[end] = medium.response(slot, impulse);
        }
        let (earlier, own) = entries.split_at_mut(row.envelope.start as usize);
        let own = &mut own[..row.envelope.width.into()];
        let columns = &before[index - own.len()..];
        // First the row of L·D, then that of L.
        for (column, other) in columns.iter().enumerate() {
            own[column] = if other.is_active {
                let theirs =
                    &earlier[other.envelope.start as usize..][..other.envelope.width.into()];
                let shared = own[..column].iter().rev().zip(theirs.iter().rev());
                shared.fold(row.coupling(other), |rest, (a, b)| rest - a * b)
            } else {
                0.0
            };
        }
        let least = LINK_SOFTNESS * row.inverse_mass(medium.balls());
        let mut pivot = row.coupling(row) + row.softness;
        for (entry, other) in own.iter_mut().zip(columns) {
            let ratio = *entry * other.inverse_pivot;
            pivot -= ratio * core::mem::replace(entry, ratio);
        }
        row.inverse_pivot = 1.0 / (max(pivot, 0.0) + least);
    }
}

/// Replaces each row's `change`, as the right-hand side, with the solution.
fn substitute(rows: &mut [Row], entries: &[f32]) {
    let own = |row: &Row| &entries[row.envelope.start as usize..][..row.envelope.width.into()];
    for index in 0..rows.len() {
        if let (
            before,
            [
                row @ Row {
                    is_active: true, ..
                },
                ..,
            ],
        ) = rows.split_at_mut(index)
        {
            let columns = own(row).iter().rev().zip(before.iter().rev());
            row.change = columns.fold(row.change, |rest, (entry, other)| {
                rest - entry * other.change
            });
        }
    }
    rows.iter_mut()
        .for_each(|row| row.change *= row.inverse_pivot);
    for index in (0..rows.len()).rev() {
        if let (
            before,
            [
                row @ Row {
                    is_active: true, ..
                },
                ..,
            ],
        ) = rows.split_at_mut(index)
        {
            for (entry, other) in own(row).iter().rev().zip(before.iter_mut().rev()) {
                other.change -= entry * row.change;
            }
        }
    }
}
