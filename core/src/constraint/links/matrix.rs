//! Solves a block of rows.

use super::row::{Row, Source};
use crate::constraint::{eliminate, stiffen, substitute};
use crate::math::{Vec2, max};
use crate::model::BallSlot;
use crate::tuning::LINK_SOFTNESS;

/// How often a linkage is corrected, or its ropes are let go, before the result has to do.
pub(super) const MOST_ROUNDS: usize = 8;

/// What the links act on: the velocities of the balls, their places, or their answer to a blow.
pub(super) trait Medium {
    fn balls(&self) -> &[BallSlot];

    /// By how much a link is too long, or lengthens too fast.
    fn error(&self, row: &Row) -> f32;

    /// Gives a row's ball an impulse, and its far end the opposite.
    fn push(&mut self, row: &Row, impulse: Vec2);

    /// How a ball answers an impulse.
    fn response(&self, slot: usize, impulse: Vec2) -> Vec2 {
        impulse * self.balls()[slot].inverse_mass
    }

    /// What a body that two rows share adds to their coupling.
    fn coupling_by_body(&self, _rows: [&Row; 2]) -> f32 {
        0.0
    }
}

/// The blocks of a linkage.
pub(super) fn blocks(rows: &mut [Row]) -> impl Iterator<Item = &mut [Row]> {
    rows.chunk_by_mut(|a, b| a.envelope.block == b.envelope.block)
}

/// Leaves in each row the `change` that takes the errors of a block away. A rope that would have
/// to push is let go, and so is a contact that would have to pull.
#[inline(never)]
pub(super) fn propose(
    rows: &mut [Row],
    entries: &mut [f32],
    medium: &mut dyn Medium,
    is_factored: bool,
) {
    let lets_go = |row: &Row| row.is_one_sided() && row.is_active && row.impulse + row.change > 0.0;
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
        let product = substitute(rows, entries);
        if rows
            .last()
            .is_some_and(|row| !matches!(row.source, Source::Link(..)))
        {
            stiffen(rows, product, |row| row.inverse_mass(medium.balls()));
        }
        if !rows.iter().any(lets_go) {
            return;
        }
        for row in rows.iter_mut().filter(|row| lets_go(row)) {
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
        medium.push(row, row.direction * row.change);
        row.given += row.direction * row.change;
        row.impulse += row.change;
    }
}

/// Undoes all that a row has given.
pub(super) fn take_back(row: &mut Row, medium: &mut dyn Medium) {
    medium.push(row, -row.given);
    (row.given, row.impulse) = (Vec2::ZERO, 0.0);
}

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
        let least = LINK_SOFTNESS * row.inverse_mass(medium.balls());
        let coupling = |other: &Row| match other.source {
            Source::Body(_) => row.coupling(other) + medium.coupling_by_body([row, other]),
            _ => row.coupling(other),
        };
        let pivot = eliminate(
            before,
            row.envelope,
            entries,
            coupling(row) + row.softness,
            coupling,
        );
        row.inverse_pivot = 1.0 / (max(pivot, 0.0) + least);
    }
}
