//! The broad phase: finds the balls whose paths come near each other, with integers alone.
//!
//! Each ball has a square over its path, filed under the cell that holds the square's top left.
//! Large squares go to levels with larger cells, so a few giants or bullets do not slow the rest.
//! Cells share buckets and coordinates are compared in 16 bits, so the grid has no outside: far
//! balls can only be false candidates.

use core::ops::ControlFlow;

use crate::Vec2;
use crate::body::{Body, flag};

/// The side of a typical ball's square, in the grid's units.
const TYPICAL_SIDE: f32 = 64.0;
/// The finest cells are 2⁷ units wide, so a typical search looks in two by two of them.
const FINEST_SHIFT: usize = 7;
/// Each level's cells are four times as wide as the last's. What is larger still is on one list.
const LEVELS: usize = 3;
/// Units added all round a path: two make up for rounding, and all find balls that nearly touch.
const SLACK: i32 = 3;
/// A path that differs from the filed one by no more than this many units is as good as the same.
const STRAY: u16 = 3;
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

/// A box over a ball's path, in the grid's units.
#[derive(Clone, Copy)]
pub(super) struct Area {
    left: i32,
    top: i32,
    /// At most 65,535, which overlaps everything.
    width: u16,
    height: u16,
}

pub(super) struct Grid<'a> {
    entries: &'a mut [Entry],
    /// The first ball in each bucket. Their number is a power of two.
    buckets: &'a mut [u16],
    giants: u16,
    /// Units in a pixel.
    scale: f32,
    /// The world's size, in units.
    size: [u32; 2],
    /// Buckets from one row of cells to the next, and how many such rows they make.
    stride: u32,
    rows: u32,
    /// The longest side on each level, or 0 while it is empty.
    sides: [u16; LEVELS],
    /// Whether any ball is above the finest level.
    is_mixed: bool,
}

/// The finest level whose cells are wider than a square.
#[inline]
fn level_of(side: u16) -> usize {
    (u32::BITS - (u32::from(side) >> FINEST_SHIFT).leading_zeros()).div_ceil(2) as usize
}

/// The geometric mean of a sample, but small enough that its smallest balls do not crowd a cell.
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
    ) -> Self {
        let bits = bodies.len().max(1).ilog2();
        let buckets = &mut buckets[..1 << bits];
        buckets
            .iter_mut()
            .zip(END..)
            .for_each(|(bucket, end)| *bucket = end);
        let scale = TYPICAL_SIDE / typical_side(bodies);
        let size = [size.x, size.y].map(|length| (length * scale) as i32 as u32);
        // Rows follow on from each other, so that cells share a bucket only when they must.
        let (count, root) = (1 << bits, 1 << (bits / 2));
        let stride = ((size[0] >> FINEST_SHIFT) + 1)
            .max(root)
            .min(4 * root)
            .min(count / 5)
            | 1;
        let entries = &mut entries[..bodies.len()];
        Self {
            entries,
            buckets,
            giants: GIANTS_END,
            scale,
            size,
            stride,
            rows: count / stride,
            sides: [0; LEVELS],
            is_mixed: false,
        }
    }

    /// The box over a disc that moves by `path` from `start`.
    #[inline(always)]
    pub fn area(&self, start: Vec2, path: Vec2, radius: f32) -> Area {
        let units = |length: f32| (length * self.scale) as i32;
        let radius = units(radius).min(0x8000) + SLACK;
        let span = |start: f32, run: f32| {
            let run = units(run);
            let length = (run.unsigned_abs() + 2 * radius as u32).min(0xffff);
            (
                units(start).wrapping_add(run.min(0)).wrapping_sub(radius),
                length as u16,
            )
        };
        let ((left, width), (top, height)) = (span(start.x, path.x), span(start.y, path.y));
        Area {
            left,
            top,
            width,
            height,
        }
    }

    /// Whether the area lies wholly inside the world's size.
    #[inline]
    pub fn is_inside(&self, area: &Area) -> bool {
        self.sticks_out_less(area, 0)
    }

    /// Whether the path in this area goes past an edge by no more than a resting ball's may.
    #[inline]
    pub fn rests_inside(&self, area: &Area) -> bool {
        self.sticks_out_less(area, SLACK + 1)
    }

    #[inline]
    fn sticks_out_less(&self, area: &Area, allowed: i32) -> bool {
        let fits = |low: i32, length: u16, size: u32| {
            low >= -allowed
                && length < u16::MAX
                && low.wrapping_add(i32::from(length) - allowed) as u32 <= size
        };
        fits(area.left, area.width, self.size[0]) && fits(area.top, area.height, self.size[1])
    }

    /// Whether the area differs from the one that was filed for `slot`.
    #[inline]
    pub fn has_strayed(&self, slot: usize, area: &Area) -> bool {
        let entry = &self.entries[slot];
        let differs = |new: u16, old: u16| new.wrapping_sub(old).wrapping_add(STRAY) > 2 * STRAY;
        differs(area.left as u16, entry.left)
            || differs(area.top as u16, entry.top)
            || differs(area.width.max(area.height), entry.side)
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: usize, area: &Area) {
        let side = area.width.max(area.height);
        let head = if side <= self.sides[0] {
            self.head(area, 0)
        } else {
            self.make_room(area, side)
        };
        let next = core::mem::replace(head, slot as u16);
        self.entries[slot] = Entry {
            left: area.left as u16,
            top: area.top as u16,
            side,
            next,
        };
    }

    /// The list for a square that is larger than any on the finest level.
    #[inline(never)]
    fn make_room(&mut self, area: &Area, side: u16) -> &mut u16 {
        let level = level_of(side);
        self.is_mixed |= level > 0;
        let Some(longest) = self.sides.get_mut(level) else {
            return &mut self.giants;
        };
        *longest = side.max(*longest);
        self.head(area, level)
    }

    #[inline(always)]
    fn head(&mut self, area: &Area, level: usize) -> &mut u16 {
        let cell = self.cell(area.left, area.top, FINEST_SHIFT + 2 * level);
        &mut self.buckets[cell as usize & (self.buckets.len() - 1)]
    }

    #[inline(always)]
    fn cell(&self, x: i32, y: i32, shift: usize) -> u32 {
        ((y >> shift) as u32)
            .wrapping_mul(self.stride)
            .wrapping_add((x >> shift) as u32)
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

    /// Calls `visit` with the slots whose squares overlap `area`, a few at a time, until it breaks.
    #[inline(always)]
    pub fn search(&self, area: &Area, batch: &mut Batch, mut visit: impl Visitor) {
        if self.is_mixed {
            let _ = self.search_every_level(
                area,
                Finds {
                    batch,
                    count: 0,
                    visit: &mut visit,
                },
            );
        } else {
            let mut finds = Finds {
                batch,
                count: 0,
                visit,
            };
            if self
                .search_level(area, 0, |_| true, &mut finds)
                .is_continue()
                && finds.count > 0
            {
                let _ = finds.hand_over();
            }
        }
    }

    #[inline(never)]
    fn search_every_level(
        &self,
        area: &Area,
        mut finds: Finds<'_, &mut dyn Visitor>,
    ) -> ControlFlow<()> {
        for (level, _) in self.sides.iter().enumerate().filter(|&(_, &side)| side > 0) {
            self.search_level(
                area,
                level,
                |entry| level_of(entry.side) == level,
                &mut finds,
            )?;
        }
        self.search_list(self.giants, area, |_| true, &mut finds)?;
        finds.hand_over()
    }

    #[inline(always)]
    fn search_level(
        &self,
        area: &Area,
        level: usize,
        belongs: impl Fn(&Entry) -> bool,
        finds: &mut Finds<'_, impl Visitor>,
    ) -> ControlFlow<()> {
        let (shift, longest) = (FINEST_SHIFT + 2 * level, self.sides[level]);
        let (left, top) = (
            area.left.wrapping_sub(longest.into()),
            area.top.wrapping_sub(longest.into()),
        );
        let cells = |low: i32, length: u16| {
            ((low as u32 % (1 << shift) + u32::from(length) + u32::from(longest)) >> shift) + 1
        };
        let (mut columns, mut rows) = (cells(left, area.width), cells(top, area.height));
        // A search that could come to one bucket twice looks in each once instead.
        if columns > self.stride || rows > self.rows || area.width.max(area.height) == u16::MAX {
            (columns, rows) = (self.buckets.len() as u32, 1);
        }
        let (mut first, last_bucket) = (self.cell(left, top, shift), self.buckets.len() - 1);
        for _ in 0..rows {
            for column in 0..columns {
                let head = self.buckets[first.wrapping_add(column) as usize & last_bucket];
                self.search_list(head, area, &belongs, finds)?;
            }
            first = first.wrapping_add(self.stride);
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn search_list(
        &self,
        mut slot: u16,
        area: &Area,
        belongs: impl Fn(&Entry) -> bool,
        finds: &mut Finds<'_, impl Visitor>,
    ) -> ControlFlow<()> {
        let (right, bottom) = (
            (area.left as u16).wrapping_add(area.width),
            (area.top as u16).wrapping_add(area.height),
        );
        while let Some(entry) = self.entries.get(usize::from(slot)) {
            let reaches = |end: u16, length: u16, start: u16| {
                u32::from(end.wrapping_sub(start)) <= u32::from(length) + u32::from(entry.side)
            };
            if reaches(right, area.width, entry.left)
                && reaches(bottom, area.height, entry.top)
                && belongs(entry)
            {
                finds.add(slot)?;
            }
            slot = entry.next;
        }
        ControlFlow::Continue(())
    }
}

/// Room for what a search finds. Looking at those apart from the search leaves each of the two loops
/// enough registers.
pub(super) type Batch = [u16; 16];

pub(super) trait Visitor: FnMut(&[u16]) -> ControlFlow<()> {}

impl<F: FnMut(&[u16]) -> ControlFlow<()>> Visitor for F {}

struct Finds<'a, V> {
    batch: &'a mut Batch,
    count: usize,
    visit: V,
}

impl<V: Visitor> Finds<'_, V> {
    #[inline(always)]
    fn add(&mut self, slot: u16) -> ControlFlow<()> {
        self.batch[self.count % self.batch.len()] = slot;
        self.count += 1;
        if self.count == self.batch.len() {
            self.hand_over()
        } else {
            ControlFlow::Continue(())
        }
    }

    #[inline(always)]
    fn hand_over(&mut self) -> ControlFlow<()> {
        (self.visit)(&self.batch[..core::mem::take(&mut self.count)])
    }
}
