//! The broad phase: finds the balls whose paths come near each other, with integers alone.
//!
//! Each ball has a square over its path, filed under the cell that holds the square's top left.
//! Large squares go to levels with larger cells, so a few giants or bullets do not slow the rest.
//! Cells share buckets and coordinates are compared in 16 bits, so the grid has no outside: far
//! balls can only be false candidates.

use core::ops::ControlFlow;

use crate::Vec2;
use crate::body::{Body, flag};
use crate::math::max;

/// The side of a typical ball's square, in the grid's units.
const TYPICAL_SIDE: f32 = 60.0;
/// The finest cells are 2⁷ units wide, so a typical search looks in two by two of them.
const FINEST_SHIFT: u32 = 7;
/// Each level's cells are four times as wide as the last's. What is larger still is on one list.
const LEVELS: usize = 3;
/// So are the first few of any size above the finest level, which leaves the others to a plain search.
const FEW: usize = 8;
/// Units added all round a path. They make up for rounding, and find most balls that nearly touch.
const SLACK: i32 = 2;
/// A path that differs from the filed one by no more than this many units is as good as the same.
const STRAY: u32 = 3;
/// How many balls are looked at to find the typical size.
const SAMPLES: usize = 4;
/// A list ends with this plus its bucket's number, which leads a ball back to its list's head.
const END: u16 = 0x8000;
const GIANTS_END: u16 = u16::MAX;

/// A ball's square, and the next ball in its bucket.
#[derive(Clone, Copy)]
pub struct Entry {
    left: u16,
    top: u16,
    side: u16,
    next: u16,
}

impl Entry {
    pub(crate) const NONE: Self = Self {
        left: 0,
        top: 0,
        side: 0,
        next: 0,
    };
}

/// A square over a ball's path, in the grid's units.
#[derive(Clone, Copy)]
pub(super) struct Square {
    left: i32,
    top: i32,
    side: u32,
}

impl Square {
    #[inline(always)]
    fn overlaps(self, entry: &Entry) -> bool {
        let along = |start: i32, other: u16| {
            let from_other = (start as u32)
                .wrapping_add(self.side)
                .wrapping_sub(other.into());
            from_other % 0x1_0000 <= self.side + u32::from(entry.side)
        };
        along(self.left, entry.left) && along(self.top, entry.top)
    }
}

pub(super) struct Grid<'a> {
    entries: &'a mut [Entry],
    /// The first ball in each bucket. Their number is a power of two.
    buckets: &'a mut [u16],
    giants: u16,
    /// What a search has found, and not yet handed over.
    found: [u16; 16],
    /// Units in a pixel.
    scale: f32,
    /// The world's size, in units.
    size: [u32; 2],
    /// Buckets from one row of cells to the next.
    stride: u32,
    /// The longest side on each level, or 0 while it is empty.
    sides: [u32; LEVELS],
    /// Up to this side, a square is on the finest level, and so is all that it can meet.
    plain_side: u32,
    may_be_plain: bool,
}

/// The finest level whose cells are wider than a square.
fn level_of(side: u32) -> usize {
    (u32::BITS - (side >> FINEST_SHIFT).leading_zeros()).div_ceil(2) as usize
}

/// The geometric mean of a sample, but small enough that its smallest balls do not crowd a cell.
#[inline(never)]
fn typical_side(bodies: &[Body]) -> f32 {
    // The bits of a positive float are close to its logarithm.
    let (mut sum, mut count, mut least) = (0, 0, u32::MAX);
    for run in bodies.chunks(bodies.len().div_ceil(SAMPLES).max(1)) {
        if let Some(body) = run.iter().find(|body| body.is(flag::LIVE)) {
            let bits =
                (2.0 * body.radius + 0.5 * (body.path.x.abs() + body.path.y.abs())).to_bits() >> 8;
            (sum, count, least) = (sum + bits, count + 1, least.min(bits));
        }
    }
    let twice = 1 << (23 - 8);
    f32::from_bits((sum / count.max(1)).min(least.saturating_add(twice)) << 8)
}

impl<'a> Grid<'a> {
    /// An empty grid that suits these bodies. Its shape does not depend on the world's capacity.
    #[inline(never)]
    pub fn new(
        entries: &'a mut [Entry],
        buckets: &'a mut [u16],
        bodies: &[Body],
        size: Vec2,
        has_contacts: bool,
    ) -> Self {
        let bits = bodies.len().max(1).ilog2();
        let (count, root) = (1u32 << bits, 1 << (bits / 2));
        let buckets = &mut buckets[..count as usize];
        buckets
            .iter_mut()
            .enumerate()
            .for_each(|(number, head)| *head = END + number as u16);
        // In a thin gas, larger cells are fewer to look in, and hold no more balls than a bucket.
        let side = typical_side(bodies);
        let is_thin = !has_contacts && size.x * size.y > 16.0 * side * side * count as f32;
        let scale = if is_thin {
            0.5 * TYPICAL_SIDE
        } else {
            TYPICAL_SIDE
        } / side;
        let size = [size.x, size.y].map(|length| (length * scale) as i32 as u32);
        // Rows follow on from each other, so that cells share a bucket only when they must.
        let stride = ((size[0] >> FINEST_SHIFT) + 1)
            .max(root)
            .min(4 * root)
            .min(count / 4)
            | 1;
        // A plain search looks in up to three by three cells, which must not share a bucket.
        let may_be_plain = stride >= 3 && 3 * stride <= count;
        let entries = &mut entries[..bodies.len()];
        Self {
            entries,
            buckets,
            giants: GIANTS_END,
            found: [0; 16],
            scale,
            size,
            stride,
            sides: [0; LEVELS],
            plain_side: 0,
            may_be_plain,
        }
    }

    /// The square over a disc that moves by `path` from `start`.
    #[inline(always)]
    pub fn square(&self, start: Vec2, path: Vec2, radius: f32) -> Square {
        let units = |length: f32| (length * self.scale) as i32;
        let (centre, half_path) = (start + path * 0.5, 0.5 * max(path.x.abs(), path.y.abs()));
        let reach = units(radius + half_path).min(1 << 29) + SLACK;
        Square {
            left: units(centre.x).wrapping_sub(reach),
            top: units(centre.y).wrapping_sub(reach),
            side: 2 * reach as u32,
        }
    }

    /// The square over what is left of a body's path.
    #[inline(never)]
    pub fn square_ahead(&self, body: &Body) -> Square {
        self.square(
            body.position_at(body.leg_start),
            body.path * (1.0 - body.leg_start),
            body.radius,
        )
    }

    /// Whether the square lies wholly inside the world's size.
    #[inline(always)]
    pub fn is_inside(&self, square: Square) -> bool {
        let fits = |low: i32, size: u32| low >= 0 && low as u32 + square.side < size;
        fits(square.left, self.size[0]) && fits(square.top, self.size[1])
    }

    /// Whether the path in this square goes past an edge by no more than a resting ball's may.
    #[inline(never)]
    pub fn rests_inside(&self, square: Square) -> bool {
        let [left, top] = [square.left, square.top].map(|low| low.wrapping_add(SLACK + 1));
        self.is_inside(Square {
            left,
            top,
            side: square.side.saturating_sub(2 * SLACK as u32 + 2),
        })
    }

    /// Whether the square differs from the one that was filed for `slot`.
    #[inline(always)]
    pub fn has_strayed(&self, slot: usize, square: Square) -> bool {
        let entry = &self.entries[slot];
        let differs = |new: u32, old: u16| {
            new.wrapping_sub(old.into()).wrapping_add(STRAY) % 0x1_0000 > 2 * STRAY
        };
        differs(square.left as u32, entry.left)
            || differs(square.top as u32, entry.top)
            || differs(square.side, entry.side)
    }

    /// Files `slot` under its square, and calls `visit` with the slots whose squares overlap that,
    /// a few at a time, until it breaks.
    #[inline(always)]
    pub fn enter(
        &mut self,
        slot: usize,
        square: Square,
        mut visit: impl FnMut(&[u16]) -> ControlFlow<()>,
    ) {
        match self.enter_plain(slot, square.left, square.top, square.side) {
            0 => {}
            count if count <= self.found.len() => _ = visit(&self.found[..count]),
            _ => {
                let _ = self.search(square, &mut move |found| visit(found));
                self.insert(slot, square);
            }
        }
    }

    #[inline(never)]
    pub fn insert(&mut self, slot: usize, square: Square) {
        let mut giants =
            core::iter::successors(self.entries.get(usize::from(self.giants)), |entry| {
                self.entries.get(usize::from(entry.next))
            });
        let level = match level_of(square.side) {
            1.. if giants.nth(FEW - 1).is_none() => LEVELS,
            level => level.min(LEVELS),
        };
        if let Some(longest) = self.sides.get_mut(level) {
            *longest = square.side.max(*longest);
        }
        self.may_be_plain &= level == 0 || level == LEVELS;
        self.plain_side = if self.may_be_plain { self.sides[0] } else { 0 };
        // The longest side that can be stored overlaps everything.
        self.link(
            slot,
            Square {
                side: square.side.min(0xffff),
                ..square
            },
            level,
        );
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: usize) {
        // A list's end leads to its head, so this goes round until it finds what leads to `slot`.
        let after = self.entries[slot].next;
        let mut at = after;
        loop {
            let link = match self.entries.get_mut(usize::from(at)) {
                Some(entry) => &mut entry.next,
                None => self
                    .buckets
                    .get_mut(usize::from(at - END))
                    .unwrap_or(&mut self.giants),
            };
            at = *link;
            if usize::from(at) == slot {
                *link = after;
                return;
            }
        }
    }

    #[inline(always)]
    fn link(&mut self, slot: usize, Square { left, top, side }: Square, level: usize) {
        let (cell, last_bucket) = (self.cell(left, top, level), self.buckets.len() - 1);
        let head = if level < LEVELS {
            &mut self.buckets[cell & last_bucket]
        } else {
            &mut self.giants
        };
        let next = core::mem::replace(head, slot as u16);
        self.entries[slot] = Entry {
            left: left as u16,
            top: top as u16,
            side: side as u16,
            next,
        };
    }

    #[inline(always)]
    fn cell(&self, x: i32, y: i32, level: usize) -> usize {
        let shift = FINEST_SHIFT + 2 * level.min(LEVELS) as u32;
        ((y >> shift) as u32)
            .wrapping_mul(self.stride)
            .wrapping_add((x >> shift) as u32) as usize
    }

    /// The first cell of a level that can hold a square that overlaps this one, and how many more
    /// columns and rows can.
    #[inline(always)]
    fn window(&self, square: Square, longest: u32, level: usize) -> (usize, [u32; 2]) {
        let shift = FINEST_SHIFT + 2 * level as u32;
        let [left, top] = [square.left, square.top].map(|low| low.wrapping_sub(longest as i32));
        let more = |low: i32| (low as u32 % (1 << shift) + square.side + longest) >> shift;
        (self.cell(left, top, level), [more(left), more(top)])
    }

    /// The usual case of `enter`, with nothing that it does not need. Returns how many it found; or
    /// more than `found` holds, having changed nothing, if this is not that case.
    #[inline(never)]
    fn enter_plain(&mut self, slot: usize, left: i32, top: i32, side: u32) -> usize {
        if side > self.plain_side || self.buckets.is_empty() {
            return usize::MAX;
        }
        let (square, last_bucket) = (Square { left, top, side }, self.buckets.len() - 1);
        let (mut first, [more_columns, mut more_rows]) = self.window(square, self.plain_side, 0);
        let (mut cell, mut other, mut count) = (
            first.wrapping_add(more_columns as usize + 1),
            self.giants,
            0,
        );
        loop {
            while let Some(entry) = self.entries.get(usize::from(other)) {
                if square.overlaps(entry) {
                    let Some(place) = self.found.get_mut(count) else {
                        return usize::MAX;
                    };
                    (*place, count) = (other, count + 1);
                }
                other = entry.next;
            }
            if cell == first {
                if more_rows == 0 {
                    self.link(slot, square, 0);
                    return count;
                }
                (first, more_rows) = (first.wrapping_add(self.stride as usize), more_rows - 1);
                cell = first.wrapping_add(more_columns as usize + 1);
            }
            cell = cell.wrapping_sub(1);
            other = self.buckets[cell & last_bucket];
        }
    }

    #[inline(never)]
    fn search(
        &mut self,
        square: Square,
        visit: &mut dyn FnMut(&[u16]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut count = 0;
        for level in 0..LEVELS + 1 {
            let (heads, first, [mut more_columns, mut more_rows]) = match self.sides.get(level) {
                Some(0) => continue,
                Some(&longest) => {
                    let (first, more) = self.window(square, longest, level);
                    (&*self.buckets, first, more)
                }
                None => (core::slice::from_ref(&self.giants), 0, [0, 0]),
            };
            // A search that could come to one bucket twice looks in each once instead.
            let buckets = heads.len() as u32;
            if square.side >= 0xffff
                || more_columns >= self.stride
                || more_rows >= buckets / self.stride
            {
                (more_columns, more_rows) = (buckets - 1, 0);
            }
            let columns = more_columns + 1;
            for place in 0..columns * (more_rows + 1) {
                let cell =
                    first.wrapping_add((place / columns * self.stride + place % columns) as usize);
                let mut other = heads[cell & (heads.len() - 1)];
                while let Some(entry) = self.entries.get(usize::from(other)) {
                    if square.overlaps(entry) && is_on_level(entry, level) {
                        self.found[count] = other;
                        count = (count + 1) % self.found.len();
                        if count == 0 {
                            visit(&self.found)?;
                        }
                    }
                    other = entry.next;
                }
            }
        }
        visit(&self.found[..count])
    }
}

/// Levels share the buckets, so a search of one comes across the others' entries.
#[inline(never)]
fn is_on_level(entry: &Entry, level: usize) -> bool {
    level == LEVELS || level_of(entry.side.into()) == level
}
