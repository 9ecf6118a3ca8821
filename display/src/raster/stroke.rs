//! The rows of a line or an arrow.

use super::{
    Circle, SUBPIXELS,
    part::Part,
    ratio::{Fraction, Ramp, minus, plus, product},
};
use crate::area::{Area, Span};

/// An arrow's head is this many times as long as half its base.
pub(crate) const HEAD_SLENDERNESS: i32 = 2;
/// The most of an arrow's length that its head takes, as a fraction.
const HEAD_SHARE: [i32; 2] = [3, 5];

/// The length of an arrow's head where there is room for it, in units of which `pixel` make one.
pub(crate) fn head_length(width: i32, pixel: i32) -> i32 {
    2 * width + 4 * pixel
}

/// From the base of a head to its tip: a fraction, and the number to multiply it by. `along` is
/// the whole arrow, and `longest` is as for [`Fraction::unit`].
pub(crate) fn head_axis(along: [i32; 2], length: i32, longest: i32) -> (Fraction, i32) {
    let [above, below] = HEAD_SHARE;
    let square = |value| product(value, value);
    if square(length * below) < square(along[0] * above) + square(along[1] * above) {
        return (Fraction::unit(along, longest), length);
    }
    let share = Fraction {
        vector: along,
        divisor: below,
    };
    (share, above)
}

/// Whether the endless line through two points is clear of an area, all in one unit.
#[inline]
pub(crate) fn line_misses(from: [i32; 2], to: [i32; 2], area: Area) -> bool {
    let [run, rise] = minus(to, from);
    // Both sides are twice a distance from the line, times its length.
    let to_centre = product(area.left + area.right - 2 * from[0], rise)
        - product(area.top + area.bottom - 2 * from[1], run);
    to_centre.abs() > product(area.width(), rise.abs()) + product(area.height(), run.abs())
}

/// A round pen's way between two places, which are the top left corners of its square.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stroke {
    pub from: [i32; 2],
    pub to: [i32; 2],
    pub width: i32,
    pub has_head: bool,
}

impl Stroke {
    /// An area that holds it, found without its geometry.
    pub fn bounds(self) -> Area {
        let [from, to] = [self.from, self.to].map(|[x, y]| Area::square(x, y, self.width));
        from.hull(to).grown(self.wings())
    }

    /// How far a head may stick out past the pen.
    fn wings(self) -> i32 {
        if self.has_head {
            (head_length(self.width, 1) - self.width) / 2 + 1
        } else {
            0
        }
    }

    /// Says quickly of most areas that it does not meet, that it does not.
    #[inline]
    pub fn misses(self, area: Area) -> bool {
        let corners = Area {
            left: area.left - self.width,
            top: area.top - self.width,
            ..area
        };
        line_misses(self.from, self.to, corners.grown(self.wings()))
    }

    /// The shaft, and the corners of the head in subpixels.
    pub fn parts(self) -> (Shaft, Option<[[i32; 2]; 3]>) {
        let Self {
            from, to, width, ..
        } = self;
        if !self.has_head || from == to {
            return (Shaft::new(from, to, width), None);
        }
        let length = head_length(width, 1);
        let (axis, times) = head_axis(minus(to, from), length, length * SUBPIXELS);
        let tip = centre(to, width);
        let base = minus(tip, axis.times(times * SUBPIXELS, 1));
        let side = (axis.perpendicular()).times(times * SUBPIXELS, HEAD_SLENDERNESS);
        // A wide shaft stops inside the head, or its round end would blunt the tip.
        let stop = if width > 1 {
            minus(to, axis.times(3 * times, 4))
        } else {
            to
        };
        let head = [tip, plus(base, side), minus(base, side)];
        (Shaft::new(from, stop, width), Some(head))
    }
}

/// What a round pen covers between two top left corners of its square.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shaft {
    from: [i32; 2],
    to: [i32; 2],
    width: i32,
    /// From the middle to one side, in subpixels. A pen of one pixel has no use for it.
    side: [i32; 2],
}

impl Shaft {
    pub fn new(from: [i32; 2], to: [i32; 2], width: i32) -> Self {
        let half = width * (SUBPIXELS / 2);
        let side = if width > 1 && from != to {
            let across = Fraction::unit(minus(to, from), half).perpendicular();
            across.times(half, 1)
        } else {
            [0; 2]
        };
        Self {
            from,
            to,
            width,
            side,
        }
    }
}

impl Part for Shaft {
    type Row = Span;

    fn cover(&self, band: Area, rows: &mut [Span]) {
        let Self {
            from,
            to,
            width,
            side,
        } = *self;
        if width == 1 {
            return hairline_rows(from, to, band, rows);
        }
        let [a, b] = [centre(from, width), centre(to, width)];
        [plus(a, side), plus(b, side), minus(b, side), minus(a, side)].cover(band, rows);
        for [left, top] in [from, to] {
            let end = Circle {
                left,
                top,
                diameter: width,
            };
            for y in end.bounds().intersection(band).rows() {
                let (run, row) = (end.row(y), &mut rows[(y - band.top) as usize]);
                row.reach(run.left.max(band.left).min(band.right));
                row.reach(run.right.max(band.left).min(band.right));
            }
        }
    }
}

/// A line one pixel wide has the nearest pixel for each step along its longer axis.
fn hairline_rows(a: [i32; 2], b: [i32; 2], band: Area, rows: &mut [Span]) {
    let ([x0, y0], [x1, y1]) = if a[1] <= b[1] { (a, b) } else { (b, a) };
    let (run, rise) = ((x1 - x0).abs(), y1 - y0);
    let (top, bottom) = (y0.max(band.top), (y1 + 1).min(band.bottom));
    rows.fill(Span::EMPTY);
    if top >= bottom {
        return;
    }
    let rows = &mut rows[(top - band.top) as usize..(bottom - band.top) as usize];
    // The columns are counted from the upper end.
    let span = |first: i32, last: i32| {
        let whole = if x0 <= x1 {
            Span::new(x0 + first, x0 + last + 1)
        } else {
            Span::new(x0 - last, x0 - first + 1)
        };
        whole.intersection(band.columns())
    };
    if rise == 0 {
        rows.fill(span(0, run));
    } else if run <= rise {
        let mut half_columns = Ramp::new(2 * run, top - y0, 1, rise);
        for row in rows {
            let column = (half_columns.take() + 1) >> 1;
            *row = span(column, column);
        }
    } else {
        // The last column before each border between two rows.
        let mut borders = Ramp::new(run, 2 * (top - y0) - 1, 2, 2 * rise);
        let mut first = (borders.take() + 1).max(0);
        for row in rows {
            let last = borders.take().min(run);
            *row = span(first, last);
            first = last + 1;
        }
    }
}

/// In subpixels.
fn centre([left, top]: [i32; 2], width: i32) -> [i32; 2] {
    let half = width * (SUBPIXELS / 2);
    [left * SUBPIXELS + half, top * SUBPIXELS + half]
}
