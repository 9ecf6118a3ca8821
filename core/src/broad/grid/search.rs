//! The usual search: a small area, with only a few others near it.

use core::ops::ControlFlow;

use super::area::{Area, LONGEST};
use super::layout::Window;
use super::{Entry, Grid};
use crate::math::Vec2;

/// How many balls are found at a time. A full batch may be followed by another.
pub(super) const BATCH: usize = 16;

/// The slots of the balls that may be near one ball.
pub(crate) struct Near<'g, 'a> {
    grid: &'g mut Grid<'a>,
    found: usize,
}

impl Near<'_, '_> {
    /// Calls `visit` with each, until that breaks off.
    #[inline(always)]
    pub fn visit(mut self, mut visit: impl FnMut(usize) -> ControlFlow<()>) -> ControlFlow<()> {
        loop {
            let batch = self.grid.found.get(..self.found).unwrap_or_default();
            for &other in batch {
                visit(other.into())?;
            }
            if self.found < BATCH {
                return ControlFlow::Continue(());
            }
            self.found = self.grid.go_on();
        }
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        let _ = self.visit(|other| {
            visit(other);
            ControlFlow::Continue(())
        });
    }
}

impl<'a> Grid<'a> {
    /// Files `slot` under a disc that moves by `path` from `start`, and lists the balls near that.
    #[inline(always)]
    pub fn enter(&mut self, slot: usize, start: Vec2, path: Vec2, radius: f32) -> Near<'_, 'a> {
        let found = self.sweep_and_search(slot, start, path, radius);
        self.near(found)
    }

    /// Files `slot` under an area, and lists the balls near that.
    #[inline(always)]
    pub fn enter_area(&mut self, slot: usize, area: Area) -> Near<'_, 'a> {
        let found = self.file_and_search(slot, area);
        self.near(found)
    }

    /// Lists the balls other than `slot` that are near such a disc, and files nothing.
    pub fn look(&mut self, slot: usize, start: Vec2, path: Vec2, radius: f32) -> Near<'_, 'a> {
        self.look_in(slot, Area::swept(start, path, radius, self.layout.scale))
    }

    /// The same for an area.
    #[inline(always)]
    pub fn look_in(&mut self, slot: usize, area: Area) -> Near<'_, 'a> {
        self.area = area;
        let found = self.start_long_search(slot);
        self.near(found)
    }

    #[inline(always)]
    fn near(&mut self, found: usize) -> Near<'_, 'a> {
        Near { grid: self, found }
    }

    /// Whether the last disc that was entered stays well inside the world's size.
    #[inline(always)]
    pub fn last_is_clear_of_edges(&self) -> bool {
        self.clearance >= 0
    }

    #[inline(never)]
    fn sweep_and_search(&mut self, slot: usize, start: Vec2, path: Vec2, radius: f32) -> usize {
        self.file_and_search(slot, Area::swept(start, path, radius, self.layout.scale))
    }

    #[inline(always)]
    fn file_and_search(&mut self, slot: usize, area: Area) -> usize {
        (self.area, self.clearance) = (area, self.layout.clearance(area));
        if (area.side() < self.usual_below || self.admit())
            && let Some(found) = self.search_finest(slot, area)
        {
            return found;
        }
        self.file(slot);
        self.start_long_search(slot)
    }

    /// Whether the usual search will do, although the area is the longest yet or there are coarse ones.
    #[inline(always)]
    fn admit(&mut self) -> bool {
        if self.area.side() > LONGEST || !self.layout.is_roomy {
            return false;
        }
        self.longest = self.area.side().max(self.longest);
        if self.coarse_levels == 0 {
            self.usual_below = self.longest + 1;
        }
        let mut groups = self.groups.iter();
        self.coarse_levels == 0 || !groups.any(|bounds| bounds.overlaps(self.area))
    }

    /// Files an area and returns how many overlap it; unless they would fill a batch.
    #[inline(always)]
    fn search_finest(&mut self, slot: usize, area: Area) -> Option<usize> {
        let (entries, buckets) = (&mut *self.entries, &mut *self.buckets);
        let last_bucket = buckets.len().checked_sub(1)?;
        let bucket = self.layout.cell(area.left, area.top) as usize & last_bucket;
        *entries.get_mut(slot)? = Entry {
            outline: area.outline(),
            next: buckets[bucket],
            level: 0,
        };

        let (probe, mut found) = (area.probe(), 0);
        let mut look_in = |cell: u32| {
            let mut other = usize::from(buckets[cell as usize & last_bucket]);
            while let Some(entry) = entries.get(other) {
                if probe.may_overlap(entry.outline) {
                    *self.found[..BATCH - 1].get_mut(found)? = other as u16;
                    found += 1;
                }
                other = entry.next.into();
            }
            Some(())
        };
        let Window {
            mut first,
            more_columns,
            mut more_rows,
        } = self.layout.window(area, self.longest);
        loop {
            // Most rows are two cells wide, and that is quicker than a loop over them.
            look_in(first)?;
            look_in(first.wrapping_add(1))?;
            if more_columns > 1 {
                look_in(first.wrapping_add(2))?;
            }
            if more_rows == 0 {
                buckets[bucket] = slot as u16;
                return Some(found);
            }
            (first, more_rows) = (first.wrapping_add(self.layout.stride), more_rows - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;
    use crate::model::BallSlot;

    const COUNT: usize = 300;

    fn listed(near: Near<'_, '_>) -> heapless::Vec<usize, COUNT> {
        let mut slots = heapless::Vec::new();
        near.for_each(|slot| slots.push(slot).unwrap());
        slots
    }

    #[test]
    fn the_usual_search_finds_what_the_long_one_does_and_in_the_same_order() {
        let mut balls = [BallSlot::VACANT; COUNT];
        for (slot, ball) in balls.iter_mut().enumerate() {
            let turn = 2.4 * slot as f32;
            ball.flags = crate::model::flag::AWAKE;
            ball.position = Vec2::new(100.0, 100.0) + Vec2::from_angle(turn, 0.3 * slot as f32);
            ball.path = Vec2::from_angle(3.0 * turn, 2.0);
            ball.radius = 2.0 + (slot % 3) as f32;
        }
        let (mut entries, mut buckets) = ([Entry::zeroed(); COUNT], [0; COUNT]);
        let size = Vec2::new(200.0, 200.0);
        let mut grid = Grid::new(&mut entries, &mut buckets, &balls, size, true);
        let mut pairs = 0;
        for (slot, ball) in balls.iter().enumerate() {
            let (start, path, radius) = (ball.position, ball.path, ball.radius);
            let usual = listed(grid.enter(slot, start, path, radius));
            let long = listed(grid.look(slot, start, path, radius));
            assert_eq!(usual, long);
            pairs += usual.len();
        }
        assert!(pairs > COUNT && grid.usual_below > 0);
    }
}
