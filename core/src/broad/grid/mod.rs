//! Finds the balls whose paths come near each other, with integers alone.
//!
//! Each ball has an area over its path, filed under the cell that holds the area's top left.
//! Large areas go to levels with coarser units, so a few giants or bullets do not slow the rest.
//! Cells share buckets, so the grid has no outside: far balls can only be false candidates.

mod area;
mod layout;
mod long_search;
mod search;

use bytemuck::{Pod, Zeroable};

use crate::math::Vec2;
use crate::model::BallSlot;
pub(crate) use area::Area;
use area::Outline;
use layout::Layout;
pub(crate) use layout::TYPICAL_SIDE;
use long_search::LongSearch;
use search::BATCH;

/// A list ends with this plus its bucket's number, which leads a ball back to its list's head.
const END: u16 = 0x8000;
/// The areas above the finest level are gathered in this many groups, for others to steer clear of.
const GROUPS: usize = 4;

/// What is filed for a ball.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    outline: Outline,
    /// The next ball in its bucket.
    next: u16,
    level: u16,
}

pub(crate) struct Grid<'a> {
    entries: &'a mut [Entry],
    /// The first ball in each bucket. Their number is a power of two.
    buckets: &'a mut [u16],
    layout: Layout,
    /// The longest side on the finest level.
    longest: u32,
    /// An area with a shorter side than this needs only the usual search.
    usual_below: u32,
    /// A bit for each coarser level that is in use.
    coarse_levels: u32,
    /// The bounds of the areas on those.
    groups: heapless::Vec<Area, GROUPS>,
    /// The last area that was entered, and a number that is negative if it may reach an edge.
    area: Area,
    clearance: i32,
    /// What a search has found, and not yet handed over.
    found: [u16; BATCH],
    long_search: LongSearch,
}

impl<'a> Grid<'a> {
    /// An empty grid that suits these balls. Its shape does not depend on the world's capacity.
    #[inline(always)]
    pub fn new(
        entries: &'a mut [Entry],
        buckets: &'a mut [u16],
        balls: &[BallSlot],
        size: Vec2,
        has_piles: bool,
    ) -> Self {
        let layout = Layout::new(balls, size, has_piles);
        Self::with_layout(&mut entries[..balls.len()], buckets, layout)
    }

    /// An empty grid for one ball to each of `entries`, whose areas the caller measures. The
    /// world is `size` of its units wide and high.
    #[inline(always)]
    pub fn for_areas(entries: &'a mut [Entry], buckets: &'a mut [u16], size: [i32; 2]) -> Self {
        let layout = Layout::of_size(entries.len(), size, 1.0);
        Self::with_layout(entries, buckets, layout)
    }

    #[inline(always)]
    fn with_layout(entries: &'a mut [Entry], buckets: &'a mut [u16], layout: Layout) -> Self {
        let buckets = &mut buckets[..layout.buckets as usize];
        empty(buckets);
        Self {
            entries,
            buckets,
            layout,
            longest: 0,
            usual_below: 0,
            coarse_levels: 0,
            groups: heapless::Vec::new(),
            area: Area::default(),
            clearance: 0,
            found: [0; BATCH],
            long_search: LongSearch::default(),
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: usize) {
        // A list's end leads to its head, so this goes round until it finds what leads to `slot`.
        let after = self.entries[slot].next;
        let mut at = after;
        loop {
            let link = match self.entries.get_mut(usize::from(at)) {
                Some(entry) => &mut entry.next,
                None => &mut self.buckets[usize::from(at - END)],
            };
            at = *link;
            if usize::from(at) == slot {
                *link = after;
                return;
            }
        }
    }

    /// Files `slot` under the last area, on the finest level that can hold it.
    #[inline(never)]
    fn file(&mut self, slot: usize) {
        let area = self.area;
        let level = area.level();
        if level == 0 {
            self.longest = area.side().max(self.longest);
        } else {
            if self.groups.push(area).is_err()
                && let Some(group) = self.groups.get_mut(slot % GROUPS)
            {
                *group = group.union(area);
            }
            self.coarse_levels |= 1 << level;
            self.usual_below = 0;
        }
        let filed = area.on_level(level);
        let bucket = self.layout.cell(filed.left, filed.top) & (self.layout.buckets - 1);
        let next = core::mem::replace(&mut self.buckets[bucket as usize], slot as u16);
        self.entries[slot] = Entry {
            outline: filed.outline(),
            next,
            level: level as u16,
        };
    }

    /// Files `slot` under a disc that moves by `path` from `start`, and looks for nothing.
    pub fn insert(&mut self, slot: usize, start: Vec2, path: Vec2, radius: f32) {
        self.area = Area::swept(start, path, radius, self.layout.scale);
        self.file(slot);
    }
}

#[inline(never)]
fn empty(buckets: &mut [u16]) {
    for (number, head) in buckets.iter_mut().enumerate() {
        *head = END + number as u16;
    }
}
