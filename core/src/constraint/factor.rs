//! Factors a symmetric equation as L·D·Lᵀ, and solves it.
//!
//! Row i of L is kept for the columns from i − width to i − 1. A row that is not active has no pivot,
//! and so no part in any other.

use crate::math::clamp;
use crate::tuning::LINK_SOFTNESS;

/// Where a row's entries lie.
#[derive(Clone, Copy)]
pub(crate) struct Envelope {
    /// The row that starts its block: the run of rows that are factored together.
    pub block: u16,
    /// How many of the rows before it it has an entry for.
    pub width: u16,
    /// The place of the first of those.
    pub start: u32,
}

/// One row.
pub(crate) trait Equation {
    fn envelope(&self) -> Envelope;

    fn is_active(&self) -> bool;

    /// 0 unless it is active.
    fn inverse_pivot(&self) -> f32;

    /// Its right-hand side, and then its unknown.
    fn change(&mut self) -> &mut f32;
}

impl Envelope {
    pub const ZERO: Self = Self {
        block: 0,
        width: 0,
        start: 0,
    };

    /// Of a row that follows this one in its block, and has an entry for each row before it there.
    pub fn followed_by_full(self, index: usize) -> Self {
        Self {
            block: self.block,
            width: index as u16 - self.block,
            start: self.end() as u32,
        }
    }

    /// The place after its last entry.
    pub fn end(self) -> usize {
        self.start as usize + usize::from(self.width)
    }

    #[inline]
    fn of(self, entries: &[f32]) -> &[f32] {
        &entries[self.start as usize..][..self.width.into()]
    }
}

/// Fills in the entries of the row that follows those `before`, and returns its pivot.
#[inline(always)]
pub(crate) fn eliminate<R: Equation>(
    before: &[R],
    envelope: Envelope,
    entries: &mut [f32],
    diagonal: f32,
    coupling: impl Fn(&R) -> f32,
) -> f32 {
    let (earlier, own) = entries.split_at_mut(envelope.start as usize);
    let own = &mut own[..envelope.width.into()];
    let columns = &before[before.len() - own.len()..];
    // First the row of L·D, then that of L.
    for (column, other) in columns.iter().enumerate() {
        own[column] = if other.is_active() {
            let shared = own[..column]
                .iter()
                .rev()
                .zip(other.envelope().of(earlier).iter().rev());
            shared.fold(coupling(other), |rest, (a, b)| rest - a * b)
        } else {
            0.0
        };
    }
    let mut pivot = diagonal;
    for (entry, other) in own.iter_mut().zip(columns) {
        let ratio = *entry * other.inverse_pivot();
        pivot -= ratio * core::mem::replace(entry, ratio);
    }
    pivot
}

/// Replaces each row's `change`, as the right-hand side, with the solution. Returns the product
/// of the two.
pub(crate) fn substitute<R: Equation>(rows: &mut [R], entries: &[f32]) -> f32 {
    for index in 0..rows.len() {
        if let (before, [row, ..]) = rows.split_at_mut(index)
            && row.is_active()
        {
            let columns = row
                .envelope()
                .of(entries)
                .iter()
                .rev()
                .zip(before.iter_mut().rev());
            *row.change() = columns.fold(*row.change(), |rest, (entry, other)| {
                rest - entry * *other.change()
            });
        }
    }
    let mut product = 0.0;
    for row in rows.iter_mut() {
        let forward = *row.change();
        *row.change() *= row.inverse_pivot();
        product += forward * *row.change();
    }
    for index in (0..rows.len()).rev() {
        if let (before, [row, ..]) = rows.split_at_mut(index)
            && row.is_active()
        {
            for (entry, other) in row
                .envelope()
                .of(entries)
                .iter()
                .rev()
                .zip(before.iter_mut().rev())
            {
                *other.change() -= entry * *row.change();
            }
        }
    }
    product
}

/// Scales a solution up by what `LINK_SOFTNESS` has taken of it, which is most of it where something
/// heavy lies on a chain that is all but straight. That leaves the least energy that any scale would.
pub(crate) fn stiffen<R: Equation>(rows: &mut [R], product: f32, diagonal: impl Fn(&R) -> f32) {
    let mut yielded = 0.0;
    for row in rows.iter_mut() {
        yielded += LINK_SOFTNESS * diagonal(row) * *row.change() * *row.change();
    }
    // Rows that contradict each other yield all of it.
    let scale = 1.0 / (1.0 - clamp(yielded / product, 0.0, 0.97));
    rows.iter_mut().for_each(|row| *row.change() *= scale);
}
