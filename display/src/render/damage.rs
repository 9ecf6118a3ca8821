//! Gathers damaged areas into the windows that cost the fewest bytes.
//!
//! A lone moving ball is cheapest as a box round its old and new places. In a crowd those boxes
//! overlap, so the panel is also cut into tiles. Each tile keeps the hull of the damage in it, and
//! what that damage would cost as separate boxes. Where the hull is cheaper it is sent in their
//! place, and the boxes shrink to what lies in other tiles.
//!
//! Costs are in pixels.

use super::tiling::{TILES, Tiling};
use crate::area::{Area, Packed};

/// Opening a window on a MIPI panel takes 11 bytes, and a pixel 2. The rest stands for the time
/// that a window takes to paint and to start on the bus.
const WINDOW: u32 = 14;

#[inline]
fn cost(area: Area) -> u32 {
    area.pixels() + WINDOW
}

/// Whether one window round two areas, neither of them empty, costs no more than one for each.
#[inline]
pub(super) fn worth_joining(a: Area, b: Area) -> bool {
    cost(a.hull(b)) <= cost(a) + cost(b)
}

#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// The hull of the damage. It means nothing while `as_boxes` is 0.
    hull: Packed,
    /// What the damage costs as boxes, or `WHOLE`.
    as_boxes: u16,
}

impl Tile {
    pub const CLEAN: Self = Self {
        hull: Packed::EMPTY,
        as_boxes: 0,
    };
    /// Says that the hull is to be sent.
    const WHOLE: u16 = u16::MAX;
}

/// Which tiles' hulls are sent.
// With a power of two, a mask does for a check of bounds.
struct Marks([u8; TILES.next_power_of_two()]);

impl Marks {
    /// A tile's own.
    const OWN: u8 = 1;
    /// Also those on its right, below it, and between the two.
    const AROUND: u8 = 2;

    #[inline(always)]
    fn has(&self, number: usize, mark: u8) -> bool {
        self.0[number % self.0.len()] & mark != 0
    }

    /// Marks a tile, after all the later ones.
    #[inline(always)]
    fn set(&mut self, number: usize, columns: usize) {
        let is_marked = |step: usize| self.has(number + step, Self::OWN);
        let is_surrounded = is_marked(1) && is_marked(columns) && is_marked(columns + 1);
        self.0[number % self.0.len()] = Self::OWN | (Self::AROUND * u8::from(is_surrounded));
    }
}

/// The areas that have to be sent again.
pub(super) struct Damage<'a> {
    tiling: Tiling,
    tiles: &'a mut [Tile; TILES],
    boxes: &'a mut [Packed],
    box_count: usize,
    everything: bool,
}

impl<'a> Damage<'a> {
    pub fn new(panel: Area, tiles: &'a mut [Tile; TILES], boxes: &'a mut [Packed]) -> Self {
        tiles.iter_mut().for_each(|tile| tile.as_boxes = 0);
        Self {
            tiling: Tiling::new(panel),
            tiles,
            boxes,
            box_count: 0,
            everything: false,
        }
    }

    pub fn panel(&self) -> Area {
        self.tiling.panel
    }

    pub fn add_everything(&mut self) {
        self.everything = true;
    }

    /// Adds any area, as a box.
    #[inline(never)]
    pub fn add(&mut self, area: Area) {
        let visible = area.intersection(self.tiling.panel);
        if !visible.is_empty() {
            self.add_box(visible);
        }
    }

    /// As [`add`](Self::add), for a tight loop and an area that is not empty.
    #[inline(always)]
    pub fn add_quickly(&mut self, area: Area) {
        if self.tiling.panel.holds(area) {
            self.add_box(area);
        } else {
            self.add(area);
        }
    }

    /// Adds any two areas, as one box if that is no dearer than two.
    pub fn add_pair(&mut self, pair: [Area; 2]) {
        let [a, b] = pair.map(|area| area.intersection(self.tiling.panel));
        if !a.is_empty() && !b.is_empty() && worth_joining(a, b) {
            self.add(a.hull(b));
        } else {
            self.add(a);
            self.add(b);
        }
    }

    /// Adds an area that is on the panel and not empty, as a box if there is room for one.
    #[inline(always)]
    fn add_box(&mut self, area: Area) {
        let Some(free) = self.boxes.get_mut(self.box_count) else {
            return self.add_to_tiles(area);
        };
        *free = area.pack();
        self.box_count += 1;
        self.charge(area, WINDOW);
    }

    /// Adds any area to the hulls of its tiles, which will then be sent.
    #[inline(never)]
    pub fn add_to_tiles(&mut self, area: Area) {
        let visible = area.intersection(self.tiling.panel);
        if !visible.is_empty() {
            self.charge(visible, Tile::WHOLE.into());
        }
    }

    #[inline(always)]
    fn charge(&mut self, area: Area, fee: u32) {
        let tiles = &mut *self.tiles;
        self.tiling.cut(
            area,
            #[inline(always)]
            |number, part| {
                let tile = &mut tiles[number];
                let as_boxes = i32::from(tile.as_boxes) + (part.pixels() + fee) as i32;
                if tile.as_boxes == 0 {
                    tile.hull = part.pack();
                } else {
                    tile.hull.include(part);
                }
                // A clamp from 0 is one instruction on most chips.
                tile.as_boxes = as_boxes.clamp(0, Tile::WHOLE.into()) as u16;
            },
        );
    }

    /// Chooses between hulls and boxes, or takes the whole panel if that is as cheap.
    #[inline(never)]
    pub fn into_windows(self) -> Windows<'a> {
        let Self {
            tiling,
            tiles,
            boxes,
            box_count,
            everything,
        } = self;
        let marks = &mut Marks([0; TILES.next_power_of_two()]);
        let (as_hulls, extent) = choose_hulls(&mut tiles[..tiling.count], tiling.columns, marks);
        let (as_boxes, kept) = trim_boxes(&mut boxes[..box_count], &tiling, marks);
        let total = as_hulls.saturating_add(as_boxes);

        // A buffer of one row splits large windows, at worst into pieces of half a row.
        let panel = tiling.panel;
        let splits = (total / (panel.width() as u32).div_ceil(2).max(1)).saturating_mul(WINDOW);
        if everything || total.saturating_add(splits) >= panel.pixels() {
            return Windows {
                extent: panel,
                whole: panel,
                rest: Area::EMPTY,
                tiles: &[],
                boxes: &[],
            };
        }
        Windows {
            extent: if extent.is_empty() {
                Area::EMPTY
            } else {
                extent
            },
            whole: Area::EMPTY,
            rest: Area::EMPTY,
            tiles: if as_hulls > 0 {
                &tiles[tiling.tiles_across(extent)]
            } else {
                &[]
            },
            boxes: &boxes[..kept],
        }
    }
}

/// Marks the tiles whose hulls are to be sent. Returns what those cost, and the hull of all the
/// damage.
#[inline(never)]
fn choose_hulls(tiles: &mut [Tile], columns: usize, marks: &mut Marks) -> (u32, Area) {
    let (mut total, mut extent) = (0, Area::INSIDE_OUT);
    for (number, tile) in tiles.iter_mut().enumerate().rev() {
        if tile.as_boxes == 0 {
            continue;
        }
        let hull = tile.hull.unpack();
        extent = extent.hull(hull);
        if tile.as_boxes == Tile::WHOLE || cost(hull) < tile.as_boxes.into() {
            tile.as_boxes = Tile::WHOLE;
            marks.set(number, columns);
            total += cost(hull);
        }
    }
    (total, extent)
}

/// Shrinks each box to what it has outside the marked tiles, and moves those that are left to the
/// front. Returns what they cost, and how many they are.
#[inline(never)]
fn trim_boxes(boxes: &mut [Packed], tiling: &Tiling, marks: &Marks) -> (u32, usize) {
    let (mut total, mut kept) = (0u32, 0);
    let is_marked = |number: usize| marks.has(number, Marks::OWN);
    for at in 0..boxes.len() {
        let mut area = boxes[at].unpack();
        // Most boxes go altogether, or stay whole.
        if marks.has(tiling.first(area), Marks::AROUND) && tiling.is_small(area) {
            continue;
        }
        match tiling.corners(area) {
            Some([a, b, c, d])
                if !(is_marked(a) || is_marked(b) || is_marked(c) || is_marked(d)) => {}
            Some([a, b, c, d]) if is_marked(a) && is_marked(b) && is_marked(c) && is_marked(d) => {
                continue;
            }
            _ => {
                area = outside_marked(boxes[at], tiling, marks).unpack();
                if area.is_empty() {
                    continue;
                }
            }
        }
        boxes[kept] = area.pack();
        kept += 1;
        total = total.saturating_add(cost(area));
    }
    (total, kept)
}

/// The hull of what a box has outside the marked tiles.
#[inline(never)]
fn outside_marked(area: Packed, tiling: &Tiling, marks: &Marks) -> Packed {
    let mut rest = Area::INSIDE_OUT;
    tiling.cut(
        area.unpack(),
        #[inline(always)]
        |number, part| {
            if !marks.has(number, Marks::OWN) {
                rest = rest.hull(part);
            }
        },
    );
    rest.pack()
}

/// The windows that are still to be sent.
pub(super) struct Windows<'a> {
    /// It holds them all, and is empty if there are none.
    pub extent: Area,
    whole: Area,
    /// What is left of a hull that did not fit.
    rest: Area,
    tiles: &'a [Tile],
    boxes: &'a [Packed],
}

impl Windows<'_> {
    /// The next window. Neighbouring hulls are joined, and cut again where they fill `room` pixels.
    #[inline]
    pub fn next(&mut self, room: usize) -> Option<Area> {
        if let Some(next) = self.boxes.split_off_first() {
            return Some(next.unpack());
        }
        self.next_hull(room)
    }

    fn next_hull(&mut self, room: usize) -> Option<Area> {
        if !self.whole.is_empty() {
            return Some(core::mem::replace(&mut self.whole, Area::EMPTY));
        }
        let mut run = core::mem::replace(&mut self.rest, Area::EMPTY);
        if run.is_empty() {
            let first = (self.tiles.iter()).position(|tile| tile.as_boxes == Tile::WHOLE)?;
            run = self.tiles[first].hull.unpack();
            self.tiles = &self.tiles[first + 1..];
        }
        while let [
            Tile {
                hull,
                as_boxes: Tile::WHOLE,
            },
            rest @ ..,
        ] = self.tiles
        {
            let hull = hull.unpack();
            let joined = run.hull(hull);
            let right = joined.left + (room / joined.height() as usize) as i32;
            if !worth_joining(run, hull) || right <= hull.left || hull.left < run.right {
                break;
            }
            self.tiles = rest;
            if right < joined.right {
                self.rest = Area {
                    left: right,
                    ..hull
                };
                return Some(Area { right, ..joined });
            }
            run = joined;
        }
        Some(run)
    }
}
