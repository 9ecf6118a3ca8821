//! Closed outlines of straight edges, cut into a piece for each row.

use embedded_graphics::pixelcolor::PixelColor;

use super::surface::Cover;
use crate::{
    area::{Area, Span},
    raster::{BAND, Corners, Ground, Part, Ramp, SUBPIXELS, Side, minus},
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
    pub height: i32,
}

/// An edge that meets some rows of a band.
pub(super) struct Edge {
    /// 1 if it goes down or is level, and −1 if it goes up.
    pub sign: i32,
    pub side: Side,
    upper: [i32; 2],
    lower: [i32; 2],
    /// The band's top, from which rows are counted.
    origin: i32,
    /// The y at which it enters the band's rows, and leaves them.
    heights: [i32; 2],
}

impl Edge {
    #[inline(always)]
    pub fn new(from: [i32; 2], to: [i32; 2], band: Area) -> Option<Self> {
        let (sign, upper, lower) = if from[1] <= to[1] {
            (1, from, to)
        } else {
            (-1, to, from)
        };
        let (top, bottom) = (band.top * FINE, band.bottom * FINE);
        if lower[1] <= top || upper[1] >= bottom {
            return None;
        }
        let heights = [upper[1].max(top), lower[1].min(bottom)];
        // It is beside the band only if it is so however it is rounded.
        let borders = [
            band.left * FINE - 1 - upper[0],
            band.right * FINE - upper[0],
        ];
        let drops = [heights[0] - upper[1], heights[1] - upper[1]];
        Some(Self {
            sign,
            side: Side::of(minus(lower, upper), drops, borders),
            upper,
            lower,
            origin: band.top,
            heights,
        })
    }

    /// Visits each row that it meets, with the y at which it leaves that row and its height there.
    #[inline(always)]
    pub fn rows(&self, mut visit: impl FnMut(usize, i32, i32)) {
        let [mut y, end] = self.heights;
        let mut row = y >> FINE_BITS;
        while row * FINE < end {
            let next = end.min((row + 1) * FINE);
            visit((row - self.origin) as usize % BAND, next, next - y);
            (row, y) = (row + 1, next);
        }
    }

    /// Visits its piece in each row. A piece is the same whatever the band.
    #[inline(always)]
    pub fn pieces(&self, mut visit: impl FnMut(usize, Piece)) {
        let ([x0, y0], [x1, y1]) = (self.upper, self.lower);
        let border = self.heights[0] & -FINE;
        let mut crossings = if y0 >= border && y1 <= border + FINE {
            Ramp::ZERO
        } else {
            Ramp::new(x1 - x0, border - y0, FINE, y1 - y0)
        };
        let above = crossings.take();
        let mut x = if y0 < border { x0 + above } else { x0 };
        self.rows(
            #[inline(always)]
            |row, y, height| {
                let next = if y < y1 { x0 + crossings.take() } else { x1 };
                let (left, right) = if x < next { (x, next) } else { (next, x) };
                visit(
                    row,
                    Piece {
                        left,
                        right,
                        height,
                    },
                );
                x = next;
            },
        );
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

/// What passes through a row: the least and the greatest x of the edges that go down, and of those
/// that go up, and the height of the first.
#[derive(Clone, Copy)]
struct Passing {
    reaches: [Span; 2],
    descent: i32,
}

/// A row is solid between the edges that go down and those that go up, if they keep apart and
/// each kind crosses it just once.
#[inline(never)]
pub(super) fn cover(outline: &dyn Outline, band: Area, rows: &mut [Cover]) {
    let (first, last) = (band.left * FINE - 1, band.right * FINE);
    let mut found = [Passing {
        reaches: [Span::new(last, first); 2],
        descent: 0,
    }; BAND];
    outline.edges(band, &mut |from, to| {
        let Some(edge) = Edge::new(from, to, band) else {
            return;
        };
        let goes_up = edge.sign < 0;
        let mut pass = |row: usize, left: i32, right: i32, height: i32| {
            let Passing { reaches, descent } = &mut found[row];
            let reach = &mut reaches[usize::from(goes_up)];
            *reach = Span::new(reach.left.min(left), reach.right.max(right));
            if !goes_up {
                *descent = descent.wrapping_add(height);
            }
        };
        match edge.side {
            Side::Among => {
                edge.pieces(|row, piece| pass(row, piece.left, piece.right, piece.height))
            }
            side => {
                let x = if side == Side::Left { first } else { last };
                edge.rows(|row, _, height| pass(row, x, x, height));
            }
        }
    });
    for (
        row,
        Passing {
            reaches: [down, up],
            descent,
        },
    ) in rows.iter_mut().zip(&found)
    {
        let touched = [down.left.min(up.left), down.right.max(up.right)];
        let between = [down.right.min(up.right), down.left.max(up.left)];
        let span = |left, right| Span::new(left, right).intersection(band.columns());
        *row = Cover {
            touched: span(touched[0] >> FINE_BITS, (touched[1] >> FINE_BITS) + 1),
            solid: if *descent == FINE {
                span((between[0] >> FINE_BITS) + 1, between[1] >> FINE_BITS)
            } else {
                Span::EMPTY
            },
        };
    }
}
