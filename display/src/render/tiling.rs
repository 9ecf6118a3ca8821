//! Which tiles of the panel an area meets.

use core::ops::Range;

use crate::area::Area;

/// Enough for tiles of 16 pixels on a panel of 320 × 240. Larger panels get larger tiles.
pub(super) const TILES: usize = 300;
const SMALLEST_TILE_BITS: u32 = 4;

/// The panel, cut into square tiles.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub panel: Area,
    bits: u32,
    pub columns: usize,
    pub count: usize,
}

impl Tiling {
    pub fn new(panel: Area) -> Self {
        let mut bits = SMALLEST_TILE_BITS;
        loop {
            let tiles = |pixels: i32| (pixels as usize).div_ceil(1 << bits);
            let columns = tiles(panel.width());
            let count = columns * tiles(panel.height());
            if count <= TILES {
                return Self {
                    panel,
                    bits,
                    columns,
                    count,
                };
            }
            bits += 1;
        }
    }

    /// The numbers of the tiles in the rows that a visible area meets.
    pub fn tiles_across(&self, area: Area) -> Range<usize> {
        let row = |y: i32| ((y - self.panel.top) >> self.bits) as usize;
        row(area.top) * self.columns..(row(area.bottom - 1) + 1) * self.columns
    }

    /// The number of the tile at the top left of a visible area.
    #[inline(always)]
    pub fn first(&self, area: Area) -> usize {
        let (x, y) = (area.left - self.panel.left, area.top - self.panel.top);
        (y >> self.bits) as usize * self.columns + (x >> self.bits) as usize
    }

    /// Whether an area is narrower and lower than a tile.
    #[inline(always)]
    pub fn is_small(&self, area: Area) -> bool {
        (area.width() | area.height()) >> self.bits == 0
    }

    /// The numbers of the tiles at the corners of a visible area, if it meets no others.
    #[inline(always)]
    pub fn corners(&self, area: Area) -> Option<[usize; 4]> {
        let column = |x: i32| ((x - self.panel.left) >> self.bits) as usize;
        let row = |y: i32| ((y - self.panel.top) >> self.bits) as usize;
        let (left, top) = (column(area.left), row(area.top));
        let (across, down) = (column(area.right - 1) - left, row(area.bottom - 1) - top);
        let first = top * self.columns + left;
        let below = first + down * self.columns;
        (across | down <= 1).then_some([first, first + across, below, below + across])
    }

    /// Visits the number of each tile that a visible area meets, and the part that is in it.
    #[inline(always)]
    pub fn cut(&self, area: Area, mut visit: impl FnMut(usize, Area)) {
        let Self {
            panel,
            bits,
            columns,
            ..
        } = *self;
        let (column, row) = (
            (area.left - panel.left) >> bits,
            (area.top - panel.top) >> bits,
        );
        let (first, side) = (row as usize * columns + column as usize, 1 << bits);
        let (x, y) = (
            panel.left + ((column + 1) << bits),
            panel.top + ((row + 1) << bits),
        );
        if area.right > x + side || area.bottom > y + side {
            let mut band = Area { bottom: y, ..area };
            for first in (first..).step_by(columns) {
                let mut part = Area { right: x, ..band };
                for tile in first.. {
                    visit(tile, part.intersection(area));
                    (part.left, part.right) = (part.right, part.right + side);
                    if part.left >= area.right {
                        break;
                    }
                }
                (band.top, band.bottom) = (band.bottom, band.bottom + side);
                if band.top >= area.bottom {
                    return;
                }
            }
        }
        // Most areas meet at most two tiles each way, and need no loop.
        let (right, bottom) = (area.right.min(x), area.bottom.min(y));
        visit(
            first,
            Area {
                right,
                bottom,
                ..area
            },
        );
        if area.right > x {
            visit(
                first + 1,
                Area {
                    left: x,
                    bottom,
                    ..area
                },
            );
        }
        if area.bottom > y {
            visit(
                first + columns,
                Area {
                    top: y,
                    right,
                    ..area
                },
            );
            if area.right > x {
                visit(
                    first + columns + 1,
                    Area {
                        left: x,
                        top: y,
                        ..area
                    },
                );
            }
        }
    }
}
