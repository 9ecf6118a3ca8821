//! Where a straight edge crosses the rows of a band.
//!
//! A pixel's centre on a left or top edge is inside, and one on a right or bottom edge is not, so
//! neighbours neither overlap nor leave a gap.

use core::ops::Range;

use super::ratio::{Ramp, product};
use crate::area::Area;

const SUBPIXEL_BITS: u32 = 4;
/// The steps in a pixel, for the corners of polygons.
pub(crate) const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

/// The pixel that holds a subpixel.
#[inline(always)]
pub(crate) fn pixel_at(subpixel: i32) -> i32 {
    subpixel >> SUBPIXEL_BITS
}

/// The first pixel whose centre is at or after a subpixel.
#[inline(always)]
fn next_centre(subpixel: i32) -> i32 {
    pixel_at(subpixel + SUBPIXELS / 2 - 1)
}

#[inline(always)]
fn centre_of(pixel: i32) -> i32 {
    pixel * SUBPIXELS + SUBPIXELS / 2
}

/// Where an edge passes a band's pixels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Left,
    Among,
    Right,
}

impl Side {
    /// That of the part of an edge between two `drops`. It is on the left if it is at or before the
    /// first of the `borders`, and on the right if it is past the second. All are measured from its
    /// upper end. This takes no division, and most edges miss most windows.
    #[inline(always)]
    pub fn of([run, rise]: [i32; 2], drops: [i32; 2], [left, right]: [i32; 2]) -> Self {
        let [leftmost, rightmost] = if run < 0 { [drops[1], drops[0]] } else { drops };
        if run.max(0) <= left {
            Self::Left
        } else if run.min(0) > right {
            Self::Right
        } else if rise == 0 {
            Self::Among
        } else if product(run, rightmost) <= product(left, rise) {
            Self::Left
        } else if product(run, leftmost) > product(right, rise) {
            Self::Right
        } else {
            Self::Among
        }
    }
}

/// An edge that crosses some rows of a band. Lengths are in subpixels.
pub(super) struct Edge {
    /// They are counted from the band's top.
    pub rows: Range<usize>,
    /// That of the upper end.
    x: i32,
    run: i32,
    rise: i32,
    /// From the upper end down to the centre of the first of the rows.
    drop: i32,
}

impl Edge {
    #[inline(always)]
    pub fn new(a: [i32; 2], b: [i32; 2], band: Area) -> Option<Self> {
        let ([x0, y0], [x1, y1]) = if a[1] < b[1] { (a, b) } else { (b, a) };
        let first = next_centre(y0).max(band.top);
        let end = next_centre(y1).min(band.bottom);
        (first < end).then(|| Self {
            rows: (first - band.top) as usize..(end - band.top) as usize,
            x: x0,
            run: x1 - x0,
            rise: y1 - y0,
            drop: centre_of(first) - y0,
        })
    }

    /// Where it passes the centres of the band's pixels.
    #[inline(always)]
    pub fn side(&self, band: Area) -> Side {
        let borders = [
            centre_of(band.left) - self.x,
            centre_of(band.right - 1) - self.x,
        ];
        let last_drop = self.drop + (self.rows.end - self.rows.start - 1) as i32 * SUBPIXELS;
        Side::of([self.run, self.rise], [self.drop, last_drop], borders)
    }

    /// Visits each row that it crosses, with the first column of the band on or after the edge, or
    /// else the band's end.
    #[inline(always)]
    pub fn cross<T>(self, band: Area, rows: &mut [T], visit: impl Fn(&mut T, i32)) {
        let side = self.side(band);
        let rows = rows[self.rows].iter_mut();
        match side {
            Side::Left => rows.for_each(|row| visit(row, band.left)),
            Side::Right => rows.for_each(|row| visit(row, band.right)),
            Side::Among => {
                let mut leftward = Ramp::new(-self.run, self.drop, SUBPIXELS, self.rise);
                for row in rows {
                    let column = next_centre(self.x - leftward.take());
                    visit(row, column.max(band.left).min(band.right));
                }
            }
        }
    }
}
