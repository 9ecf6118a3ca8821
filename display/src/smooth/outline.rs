//! Closed outlines of straight edges, cut into a piece for each row.

use embedded_graphics::pixelcolor::PixelColor;

use super::surface::Cover;
use crate::{
    area::{Area, Span},
    raster::{BAND, Corners, Ground, Part, Ramp, SUBPIXELS},
};

pub(super) const FINE_BITS: u32 = 6;
/// The steps in a pixel, for the corners of outlines. With more, the furthest would overflow.
pub(super) const FINE: i32 = 1 << FINE_BITS;

pub(super) type Visit<'a> = dyn FnMut([i32; 2], [i32; 2]) + 'a;

/// One or more loops of edges. What lies inside an odd number of them is covered.
pub(super) trait Outline {
    /// Visits the ends of each edge. Outside `area`, it may cut corners.
    fn edges(&self, area: Area, visit: &mut Visit);
}

impl<const N: usize> Outline for [[i32; 2]; N] {
    fn edges(&self, _: Area, visit: &mut Visit) {
        let mut from = self[N - 1];
        for &to in self {
            visit(core::mem::replace(&mut from, to), to);
        }
    }
}

impl<C: PixelColor> Outline for Corners<'_, C> {
    fn edges(&self, _: Area, visit: &mut Visit) {
        Corners::edges(*self).for_each(|[from, to]| visit(finer(from), finer(to)));
    }
}

impl<C: PixelColor> Outline for Ground<'_, C> {
    fn edges(&self, _: Area, visit: &mut Visit) {
        Ground::edges(*self).for_each(|[from, to]| visit(finer(from), finer(to)));
    }
}

#[inline(always)]
fn finer([x, y]: [i32; 2]) -> [i32; 2] {
    [x * (FINE / SUBPIXELS), y * (FINE / SUBPIXELS)]
}

/// The part of an edge in one row.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// The least and the greatest x that it reaches.
    pub left: i32,
    pub right: i32,
    /// It is negative if the edge goes up, and 0 if it is level.
    pub height: i32,
}

/// Visits the piece of an edge in each row of a band that it meets, counted from the band's top.
/// Where a piece is in the band's columns, it is the same whatever the band.
#[inline(always)]
pub(super) fn pieces(
    from: [i32; 2],
    to: [i32; 2],
    band: Area,
    mut visit: impl FnMut(usize, Piece),
) {
    let (sign, [x0, y0], [x1, y1]) = if from[1] <= to[1] {
        (1, from, to)
    } else {
        (-1, to, from)
    };
    let first = (y0 >> FINE_BITS).max(band.top);
    let end = ((y1 + FINE - 1) >> FINE_BITS).min(band.bottom);
    if first >= end {
        return;
    }
    let is_beside = x0.max(x1) < band.left * FINE || x0.min(x1) >= band.right * FINE;
    let is_in_one_row = y0 >= first * FINE && y1 <= (first + 1) * FINE;
    let mut crossings = if is_beside || is_in_one_row {
        Ramp::ZERO
    } else {
        Ramp::new(x1 - x0, first * FINE - y0, FINE, y1 - y0)
    };
    let above = crossings.take();
    let (mut x, mut y) = if y0 < first * FINE {
        (x0 + above, first * FINE)
    } else {
        (x0, y0)
    };
    for row in first..end {
        let (next_x, next_y) = if y1 > (row + 1) * FINE {
            (x0 + crossings.take(), (row + 1) * FINE)
        } else {
            (x1, y1)
        };
        let piece = Piece {
            left: x.min(next_x),
            right: x.max(next_x),
            height: sign * (next_y - y),
        };
        visit((row - band.top) as usize, piece);
        (x, y) = (next_x, next_y);
    }
}

/// What an outline covers, as a part.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Inside<T>(pub T);

impl<T: Outline> Part for Inside<T> {
    type Row = Cover;

    fn cover(&self, band: Area, rows: &mut [Cover]) {
        cover(&self.0, band, rows);
    }
}

/// A row is solid between the edges that go down and those that go up, if they keep apart and
/// each kind crosses it just once.
#[inline(never)]
pub(super) fn cover(outline: &dyn Outline, band: Area, rows: &mut [Cover]) {
    let mut found = [([Span::INSIDE_OUT; 2], 0i32); BAND];
    let within = |column: i32| column.max(band.left).min(band.right);
    outline.edges(band, &mut |from, to| {
        pieces(from, to, band, |row, piece| {
            let ([down, up], descent) = &mut found[row];
            for (span, is_of_it) in [(down, piece.height >= 0), (up, piece.height <= 0)] {
                if is_of_it {
                    span.reach(within(piece.left >> FINE_BITS));
                    span.reach(within((piece.right >> FINE_BITS) + 1));
                }
            }
            *descent = descent.saturating_add(piece.height.max(0));
        });
    });
    for (row, ([down, up], descent)) in rows.iter_mut().zip(found) {
        let between = Span::new(down.right.min(up.right), down.left.max(up.left));
        *row = Cover {
            touched: Span::new(down.left.min(up.left), down.right.max(up.right)),
            solid: if descent == FINE {
                between
            } else {
                Span::EMPTY
            },
        };
    }
}
