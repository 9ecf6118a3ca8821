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
const FINEST_SHIFT: u32 = 7;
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
    width: u32,
    height: u32,
}

impl Area {
    #[inline(always)]
    fn side(&self) -> u32 {
        self.width.max(self.height)
    }

    #[inline(always)]
    fn overlaps(&self, entry: &Entry) -> bool {
        let along = |start: i32, length: u32, other: u16| {
            (start as u32)
                .wrapping_add(length)
                .wrapping_sub(other.into())
                % 0x1_0000
                <= length + u32::from(entry.side)
        };
        along(self.left, self.width, entry.left) && along(self.top, self.height, entry.top)
    }
}

/// Room for the slots that a search finds.
pub(super) type Batch = [u16; 16];

pub(super) struct Grid<'a> {
    entries: &'a mut [Entry],
    /// The first ball in each bucket. Their number is a power of two.
    buckets: &'a mut [u16],
    giants: u16,
    /// Units in a pixel.
    scale: f32,
    /// The world's size, in units.
    size: [u32; 2],
    /// The finest cells are 2 to this power units wide.
    shift: u32,
    /// Buckets from one row of cells to the next.
    stride: u32,
    /// The longest side on each level, or 0 while it is empty.
    sides: [u32; LEVELS],
    /// Up to this side, an area is on the finest level, and so is all that it can meet.
    plain_side: u32,
    may_be_plain: bool,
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
        has_contacts: bool,
    ) -> Self {
        let bits = bodies.len().max(1).ilog2();
        let (count, root) = (1u32 << bits, 1 << (bits / 2));
        let buckets = &mut buckets[..count as usize];
        buckets
            .iter_mut()
            .enumerate()
            .for_each(|(number, head)| *head = END + number as u16);
        let scale = TYPICAL_SIDE / typical_side(bodies);
        let size = [size.x, size.y].map(|length| (length * scale) as i32 as u32);
        // In a thin gas, larger cells are fewer to look in and hold no more balls than a bucket.
        let cells = (size[0] >> FINEST_SHIFT).saturating_mul(size[1] >> FINEST_SHIFT);
        let shift = FINEST_SHIFT + u32::from(!has_contacts && cells > 4 * count);
        // Rows follow on from each other, so that cells share a bucket only when they must.
        let stride = ((size[0] >> shift) + 1)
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
            scale,
            size,
            shift,
            stride,
            sides: [0; LEVELS],
            plain_side: 0,
            may_be_plain,
        }
    }

    /// The box over a disc that moves by `path` from `start`.
    #[inline(always)]
    pub fn area(&self, start: Vec2, path: Vec2, radius: f32) -> Area {
        let units = |length: f32| (length * self.scale) as i32;
        let radius = units(radius) + SLACK;
        let span = |start: f32, run: f32| {
            let run = units(run);
            (
                units(start).wrapping_add(run.min(0)).wrapping_sub(radius),
                run.unsigned_abs() + 2 * radius as u32,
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
    #[inline(always)]
    pub fn is_inside(&self, area: &Area) -> bool {
        let fits =
            |low: i32, length: u32, size: u32| (low as u32) < size && length <= size - low as u32;
        fits(area.left, area.width, self.size[0]) && fits(area.top, area.height, self.size[1])
    }

    /// Whether the path in this area goes past an edge by no more than a resting ball's may.
    #[inline]
    pub fn rests_inside(&self, area: &Area) -> bool {
        let (inset, less) = (
            |low: i32| low.wrapping_add(SLACK + 1),
            |length: u32| length.saturating_sub(2 * SLACK as u32 + 2),
        );
        self.is_inside(&Area {
            left: inset(area.left),
            top: inset(area.top),
            width: less(area.width),
            height: less(area.height),
        })
    }

    /// Whether the area differs from the one that was filed for `slot`.
    #[inline(always)]
    pub fn has_strayed(&self, slot: usize, area: &Area) -> bool {
        let entry = &self.entries[slot];
        let differs = |new: u16, old: u16| new.wrapping_sub(old).wrapping_add(STRAY) > 2 * STRAY;
        differs(area.left as u16, entry.left)
            || differs(area.top as u16, entry.top)
            || differs(area.side() as u16, entry.side)
    }

    /// Calls `visit` with the slots whose squares overlap `area`, a few at a time, until it breaks.
    /// Then files `slot` there.
    #[inline(always)]
    pub fn enter(
        &mut self,
        slot: usize,
        area: Area,
        batch: &mut Batch,
        mut visit: impl FnMut(&[u16]) -> ControlFlow<()>,
    ) {
        if area.side() <= self.plain_side
            && let Some(found) = self.search_plain(&area, batch)
        {
            self.link(slot, &area, Some(self.shift));
            if !found.is_empty() {
                let _ = visit(found);
            }
        } else {
            let _ = self.search(area, batch, &mut move |found| visit(found));
            self.insert(slot, area);
        }
    }

    #[inline(never)]
    pub fn insert(&mut self, slot: usize, area: Area) {
        let level = self.level_of(area.side());
        let longest = self.sides.get_mut(level);
        let shift = longest.map(|longest| {
            *longest = area.side().max(*longest);
            self.shift + 2 * level as u32
        });
        self.may_be_plain &= level == 0;
        self.plain_side = if self.may_be_plain { self.sides[0] } else { 0 };
        // The longest side that can be stored overlaps everything.
        self.link(
            slot,
            &Area {
                width: area.side().min(0xffff),
                height: 0,
                ..area
            },
            shift,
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

    /// Puts a slot on the list of its cell among those of this `shift`, or on the giants'.
    #[inline(always)]
    fn link(&mut self, slot: usize, area: &Area, shift: Option<u32>) {
        let head = match shift {
            Some(shift) => {
                &mut self.buckets
                    [self.cell(area.left >> shift, area.top >> shift) & (self.buckets.len() - 1)]
            }
            None => &mut self.giants,
        };
        let next = core::mem::replace(head, slot as u16);
        self.entries[slot] = Entry {
            left: area.left as u16,
            top: area.top as u16,
            side: area.side() as u16,
            next,
        };
    }

    /// The finest level whose cells are wider than a square.
    fn level_of(&self, side: u32) -> usize {
        (u32::BITS - (side >> self.shift).leading_zeros()).div_ceil(2) as usize
    }

    #[inline(always)]
    fn cell(&self, column: i32, row: i32) -> usize {
        (row as u32)
            .wrapping_mul(self.stride)
            .wrapping_add(column as u32) as usize
    }

    /// The first cell that can hold a square that overlaps `area`, and how many more columns and
    /// rows can.
    #[inline(always)]
    fn window(&self, area: &Area, longest: u32, shift: u32) -> (usize, [u32; 2]) {
        let (left, top) = (
            area.left.wrapping_sub(longest as i32),
            area.top.wrapping_sub(longest as i32),
        );
        let more =
            |low: i32, length: u32| ((low as u32 & ((1 << shift) - 1)) + length + longest) >> shift;
        (
            self.cell(left >> shift, top >> shift),
            [more(left, area.width), more(top, area.height)],
        )
    }

    /// The usual search, with nothing that it does not need. `None` if it finds too many.
    #[inline(always)]
    fn search_plain<'b>(&self, area: &Area, batch: &'b mut Batch) -> Option<&'b [u16]> {
        let (mut first, [more_columns, mut more_rows]) =
            self.window(area, self.plain_side, self.shift);
        let (last_bucket, mut count) = (self.buckets.len().checked_sub(1)?, 0);
        loop {
            let mut cell = first.wrapping_add(more_columns as usize);
            loop {
                let mut slot = self.buckets[cell & last_bucket];
                while let Some(entry) = self.entries.get(usize::from(slot)) {
                    if area.overlaps(entry) {
                        *batch.get_mut(count)? = slot;
                        count += 1;
                    }
                    slot = entry.next;
                }
                if cell == first {
                    break;
                }
                cell = cell.wrapping_sub(1);
            }
            if more_rows == 0 {
                return batch.get(..count);
            }
            (first, more_rows) = (first.wrapping_add(self.stride as usize), more_rows - 1);
        }
    }

    #[inline(never)]
    fn search(
        &self,
        area: Area,
        batch: &mut Batch,
        visit: &mut dyn FnMut(&[u16]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (buckets, mut count) = (self.buckets.len() as u32, 0);
        for level in 0..=LEVELS {
            let (shift, longest) = (
                self.shift + 2 * level as u32,
                self.sides.get(level).copied(),
            );
            let (first, [mut more_columns, mut more_rows]) = match longest {
                Some(0) => continue,
                Some(longest) => self.window(&area, longest, shift),
                None => (0, [0, 0]),
            };
            // A search that could come to one bucket twice looks in each once instead.
            if more_columns >= self.stride
                || more_rows >= buckets / self.stride
                || (longest.is_some() && area.side() >= 0xffff)
            {
                (more_columns, more_rows) = (buckets - 1, 0);
            }
            let sides = if level == 0 { 0 } else { 1 << (shift - 2) }..if longest.is_some() {
                1 << shift
            } else {
                u32::MAX
            };
            for row in 0..more_rows + 1 {
                for column in 0..more_columns + 1 {
                    let cell = first.wrapping_add((row * self.stride + column) as usize);
                    let mut slot = if longest.is_some() {
                        self.buckets[cell & (self.buckets.len() - 1)]
                    } else {
                        self.giants
                    };
                    while let Some(entry) = self.entries.get(usize::from(slot)) {
                        if area.overlaps(entry) && sides.contains(&entry.side.into()) {
                            batch[count] = slot;
                            count = (count + 1) % batch.len();
                            if count == 0 {
                                visit(batch)?;
                            }
                        }
                        slot = entry.next;
                    }
                }
            }
        }
        visit(&batch[..count])
    }
}
