//! The broad phase: finds the balls whose paths come near each other, with integers alone.
//!
//! Each ball has a square around its path, filed under the cell that holds the square's centre.
//! Large squares go to levels with larger cells, so a few giants or bullets do not slow the rest.
//! Coordinates wrap at 16 bits and cells share buckets, so the grid has no outside: far balls can
//! only be false candidates.

use core::ops::ControlFlow;

use crate::Vec2;
use crate::body::{Body, flag};
use crate::math::max;

/// Half the side of a typical ball's square, in the grid's units.
const TYPICAL_REACH: f32 = 32.0;
/// The finest cells are 2⁷ units wide, so a typical search looks in two by two of them.
const FINEST_SHIFT: u32 = 7;
/// Each level's cells are four times as wide as the last's.
const LEVELS: usize = 4;
/// How many balls are looked at to find the typical size.
const SAMPLES: usize = 8;
const NONE: u16 = u16::MAX;

/// A ball's square, and the next ball in its bucket.
#[derive(Clone, Copy)]
pub struct Entry {
    x: u16,
    y: u16,
    reach: u16,
    next: u16,
}

impl Entry {
    pub(crate) const NONE: Self = Self {
        x: 0,
        y: 0,
        reach: 0,
        next: 0,
    };

    /// The finest level whose cells are at least as wide as the square.
    #[inline]
    fn level(&self) -> usize {
        let widths = (u32::from(self.reach) >> (FINEST_SHIFT - 1)) * 2 + 1;
        (widths.ilog2() as usize).div_ceil(2).min(LEVELS - 1)
    }
}

/// A square before its coordinates wrap.
#[derive(Clone, Copy)]
pub(super) struct Square {
    x: i32,
    y: i32,
    reach: i32,
}

pub(super) struct Grid<'a> {
    entries: &'a mut [Entry],
    /// The first ball in each bucket. Their number is a power of two.
    buckets: &'a mut [u16],
    /// Units in a pixel.
    scale: f32,
    /// The world's size, in units.
    size: [i32; 2],
    /// Buckets from one row of cells to the next.
    stride: u32,
    /// The greatest reach on each level, or 0 while it is empty.
    reaches: [i32; LEVELS],
    levels_in_use: usize,
}

#[inline]
fn reach(body: &Body, half_path: Vec2) -> f32 {
    body.radius + max(half_path.x.abs(), half_path.y.abs())
}

/// The geometric mean of a sample, but small enough that its smallest balls do not crowd a cell.
fn typical_reach(bodies: &[Body]) -> f32 {
    // The bits of a positive float are close to its logarithm.
    let (mut sum, mut count, mut least) = (0, 0, u32::MAX);
    for run in bodies.chunks(bodies.len().div_ceil(SAMPLES).max(1)) {
        if let Some(body) = run.iter().find(|body| body.is(flag::LIVE)) {
            let bits = reach(body, body.path * 0.5).to_bits() >> 8;
            (sum, count, least) = (sum + bits, count + 1, least.min(bits));
        }
    }
    let times_four = 2 << (23 - 8);
    f32::from_bits((sum / count.max(1)).min(least.saturating_add(times_four)) << 8)
}

impl<'a> Grid<'a> {
    /// An empty grid that suits these bodies. Its shape does not depend on the world's capacity.
    #[inline(never)]
    pub fn new(
        entries: &'a mut [Entry],
        buckets: &'a mut [u16],
        bodies: &[Body],
        size: Vec2,
    ) -> Self {
        let buckets = &mut buckets[..1 << bodies.len().max(1).ilog2()];
        buckets.fill(NONE);
        let scale = TYPICAL_REACH / typical_reach(bodies);
        let size = [size.x, size.y].map(|length| (length * scale) as i32);
        // Rows follow on from each other, so cells share a bucket only when they must.
        let stride = ((size[0] as u32 >> FINEST_SHIFT) + 1).max(11) | 1;
        Self {
            entries: &mut entries[..bodies.len()],
            buckets,
            scale,
            size,
            stride,
            reaches: [0; LEVELS],
            levels_in_use: 0,
        }
    }

    /// The square around a body's whole path.
    #[inline]
    pub fn square(&self, body: &Body) -> Square {
        self.square_around(body, body.position, body.path * 0.5)
    }

    /// The square around what is left of a body's path.
    #[inline]
    pub fn square_ahead(&self, body: &Body) -> Square {
        self.square_around(
            body,
            body.position_at(body.leg_start),
            body.path * (0.5 - 0.5 * body.leg_start),
        )
    }

    #[inline]
    fn square_around(&self, body: &Body, start: Vec2, half_path: Vec2) -> Square {
        let centre = (start + half_path) * self.scale;
        // Two units make up for rounding, and the rest finds the pairs that nearly touch.
        let reach = ((reach(body, half_path) * self.scale) as i32).min(0x8000) + 3;
        Square {
            x: centre.x as i32,
            y: centre.y as i32,
            reach,
        }
    }

    /// Whether the square lies wholly inside the world's size.
    #[inline]
    pub fn is_inside(&self, square: Square) -> bool {
        let Square { x, y, reach } = square;
        x >= reach
            && y >= reach
            && x < self.size[0] - reach
            && y < self.size[1] - reach
            && reach < 0x8000
    }

    /// Whether the square differs from the one filed for `slot` by more than rounding.
    #[inline]
    pub fn has_strayed(&self, slot: usize, square: Square) -> bool {
        let entry = &self.entries[slot];
        let differs =
            |new: i32, old: u16| (new as u16).wrapping_sub(old).wrapping_add(STRAY) > 2 * STRAY;
        const STRAY: u16 = 2;
        differs(square.x, entry.x)
            || differs(square.y, entry.y)
            || square.reach > i32::from(entry.reach + STRAY)
    }

    #[inline]
    fn bucket(&self, column: u32, row: u32) -> usize {
        (column + row.wrapping_mul(self.stride) % 0x1_0000) as usize & (self.buckets.len() - 1)
    }

    #[inline]
    fn bucket_of(&self, entry: &Entry) -> usize {
        let shift = FINEST_SHIFT + 2 * entry.level() as u32;
        self.bucket(u32::from(entry.x) >> shift, u32::from(entry.y) >> shift)
    }

    #[inline]
    pub fn insert(&mut self, slot: usize, square: Square) {
        let mut entry = Entry {
            x: square.x as u16,
            y: square.y as u16,
            reach: square.reach as u16,
            next: NONE,
        };
        let level = entry.level();
        if square.reach > self.reaches[level] {
            self.reaches[level] = square.reach;
            self.levels_in_use = self.levels_in_use.max(level + 1);
        }
        entry.next = core::mem::replace(&mut self.buckets[self.bucket_of(&entry)], slot as u16);
        self.entries[slot] = entry;
    }

    pub fn remove(&mut self, slot: usize) {
        let (bucket, after) = (self.bucket_of(&self.entries[slot]), self.entries[slot].next);
        let mut at = usize::from(self.buckets[bucket]);
        if at == slot {
            self.buckets[bucket] = after;
            return;
        }
        while let Some(entry) = self.entries.get_mut(at) {
            at = entry.next.into();
            if at == slot {
                entry.next = after;
                return;
            }
        }
    }

    /// Calls `visit` once with each slot whose square overlaps this one, until it breaks.
    #[inline(always)]
    pub fn search(
        &self,
        square: Square,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (x, y, reach) = (square.x as u32, square.y as u32, square.reach as u32);
        let overlaps = |entry: &Entry| {
            let reach = reach + u32::from(entry.reach);
            let within = |a: u32, b: u16| {
                a.wrapping_add(reach).wrapping_sub(b.into()) % 0x1_0000 <= 2 * reach
            };
            within(x, entry.x) && within(y, entry.y)
        };
        for (level, &farthest) in self.reaches.iter().enumerate().take(self.levels_in_use) {
            if farthest == 0 {
                continue;
            }
            let (shift, span) = (FINEST_SHIFT + 2 * level as u32, reach + farthest as u32);
            let last_cell = 0xffff >> shift;
            let cells = |centre: u32| {
                let low = centre.wrapping_sub(span) % 0x1_0000;
                let first = low >> shift;
                first..((low + 2 * span) >> shift).min(first + last_cell) + 1
            };
            let (mut columns, mut rows) = (cells(x), cells(y));
            // A search that is wider than the table looks in each bucket once.
            let is_wide = columns.len() * rows.len() > self.buckets.len();
            if is_wide {
                (columns, rows) = (0..self.buckets.len() as u32, 0..1);
            }
            let wrap = if is_wide { u32::MAX } else { last_cell };
            for row in rows.map(|row| row & wrap) {
                for column in columns.clone().map(|column| column & wrap) {
                    let mut slot = usize::from(self.buckets[self.bucket(column, row)]);
                    while let Some(entry) = self.entries.get(slot) {
                        let is_in_cell = || {
                            u32::from(entry.x) >> shift == column
                                && u32::from(entry.y) >> shift == row
                        };
                        if overlaps(entry)
                            && (is_wide || is_in_cell())
                            && (self.levels_in_use == 1 || entry.level() == level)
                        {
                            visit(slot)?;
                        }
                        slot = entry.next.into();
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}
