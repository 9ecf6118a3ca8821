//! Finds the shapes that meet a window, from back to front.
//!
//! Each shape is chained to the cell of a grid that holds its top left corner. A window then looks
//! in its own cells, and as far up and left as a shape can reach. So that a few large shapes do not
//! widen every search, small and middling ones each have a grid, and the rest share one chain.

use embedded_graphics::pixelcolor::PixelColor;

use super::selection::Selection;
use crate::{area::Area, slot::Slot};

/// The longest side, in pixels, of a shape in each grid.
const SIZES: [i32; 2] = [12, 48];
/// In pixels. Finer cells take longer to look in than they save.
const SMALLEST_CELL: u32 = 10;
/// The end of a chain. It is past the end of any list.
const END: u32 = u32::MAX;

pub(super) struct Index<'a, C: 'static> {
    slots: &'a [Slot<C>],
    extent: Area,
    grids: [Grid<'a>; 2],
    large: u32,
    /// For each shape, the next in its chain.
    links: &'a mut [u32],
    found: Selection<'a>,
}

struct Grid<'a> {
    /// The first shape of each cell's chain, row by row.
    cells: &'a mut [u32],
    columns: usize,
    /// The cells in a pixel, along either axis, times 2¹⁶.
    scale: u32,
    /// The longest side of any of its shapes, or 0 if it has none.
    reach: i32,
}

impl<'a> Grid<'a> {
    /// The finest grid that fits in `room` and is worth clearing for this many shapes.
    fn new(extent: Area, room: &'a mut [u32], shapes: usize) -> Self {
        let most = room.len().min(2 * shapes);
        let last = [extent.width(), extent.height()].map(|side| (side - 1).max(0));
        let mut side = (extent.pixels() / most.max(1) as u32)
            .isqrt()
            .max(SMALLEST_CELL);
        loop {
            let scale = (1 << 16) / side;
            let [columns, rows] = last.map(|at| ((at as u32 * scale) >> 16) as usize + 1);
            if columns * rows <= most.max(1) {
                let cells = &mut room[..most.min(columns * rows)];
                cells.fill(END);
                return Self {
                    cells,
                    columns,
                    scale,
                    reach: 0,
                };
            }
            side += 1 + side / 16;
        }
    }

    /// The column and row of a pixel, which is counted from the extent's corner.
    #[inline]
    fn place(&self, x: i32, y: i32) -> [usize; 2] {
        [x, y].map(|at| ((at as u32 * self.scale) >> 16) as usize)
    }

    /// Visits the chains that may hold a shape which meets a window, given its first and last pixels.
    #[inline(always)]
    fn chains(&self, [[x, y], last]: [[i32; 2]; 2], mut visit: impl FnMut(u32)) {
        let [left, top] = self.place((x + 1 - self.reach).max(0), (y + 1 - self.reach).max(0));
        let [right, bottom] = self.place(last[0], last[1]);
        let (mut start, count) = (top * self.columns + left, right + 1 - left);
        for _ in top..bottom + 1 {
            for &first in &self.cells[start..start + count] {
                visit(first);
            }
            start += self.columns;
        }
    }

    /// Puts a shape with this corner and longest side at the head of its chain, if the grid has any
    /// cells. Returns the last head.
    #[inline]
    fn admit(&mut self, x: i32, y: i32, side: i32, at: usize) -> Option<u32> {
        let [column, row] = self.place(x, y);
        let cell = self.cells.get_mut(row * self.columns + column)?;
        self.reach = self.reach.max(side);
        Some(core::mem::replace(cell, at as u32))
    }
}

impl<'a, C: PixelColor> Index<'a, C> {
    /// An index for windows within `extent`. `scratch` needs two words for each slot.
    #[inline(never)]
    pub fn new(slots: &'a [Slot<C>], extent: Area, scratch: &'a mut [u32]) -> Self {
        let (links, rest) = scratch.split_at_mut(slots.len());
        let (found, rest) = rest.split_at_mut(Selection::words_for(slots.len()));
        let (coarse, fine) = rest.split_at_mut(rest.len() / 6);
        let (mut fine, mut coarse) = (
            Grid::new(extent, fine, slots.len()),
            Grid::new(extent, coarse, slots.len()),
        );
        let mut large = END;
        // Backward, so that each chain is in order.
        for (at, (slot, link)) in slots.iter().zip(links.iter_mut()).enumerate().rev() {
            let Some((bounds, side)) = slot.bounds_in(extent) else {
                continue;
            };
            let (x, y) = (
                (bounds.left - extent.left).max(0),
                (bounds.top - extent.top).max(0),
            );
            let next = if side <= SIZES[0] {
                fine.admit(x, y, side, at)
            } else if side <= SIZES[1] {
                coarse.admit(x, y, side, at)
            } else {
                None
            };
            *link = next.unwrap_or_else(|| core::mem::replace(&mut large, at as u32));
        }
        Self {
            slots,
            extent,
            grids: [fine, coarse],
            large,
            links,
            found: Selection::new(found),
        }
    }

    /// Visits the list from the start of each shape whose bounds meet `window`.
    #[inline]
    pub fn visit(&mut self, window: Area, mut visit: impl FnMut(&'a [Slot<C>])) {
        self.search(window);
        let slots = self.slots;
        self.found.drain(|at| visit(&slots[at..]));
    }

    #[inline]
    fn search(&mut self, window: Area) {
        let (slots, links, found) = (self.slots, &self.links[..self.slots.len()], &mut self.found);
        follow(self.large, slots, links, window, found);
        let (x, y) = (window.left - self.extent.left, window.top - self.extent.top);
        let [fine, coarse] = &self.grids;
        let corners = [[x, y], [x + window.width() - 1, y + window.height() - 1]];
        if fine.reach > 0 {
            fine.chains(
                corners,
                #[inline(always)]
                |first| follow(first, slots, links, window, found),
            );
        }
        if coarse.reach > 0 {
            coarse.chains(
                corners,
                #[inline(always)]
                |first| follow(first, slots, links, window, found),
            );
        }
    }
}

/// Selects the shapes of a chain whose bounds meet `window`.
#[inline(always)]
fn follow<C: PixelColor>(
    first: u32,
    slots: &[Slot<C>],
    links: &[u32],
    window: Area,
    found: &mut Selection,
) {
    let mut at = first as usize;
    while let Some((slot, &next)) = slots.get(at).zip(links.get(at)) {
        if slot.meets(window) {
            found.insert(at);
        }
        at = next as usize;
    }
}
