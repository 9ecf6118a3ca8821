//! The rows of a line or an arrow.

use carom::Vec2;

use super::{
    Circle, SUBPIXELS,
    convex::{self, floor_of_ratio},
};
use crate::{
    area::{Area, Span},
    shape::nearest,
};

/// An arrow's head is this many times as long as half its base.
const HEAD_SLENDERNESS: f32 = 2.0;
/// The most of an arrow's length that its head takes.
const HEAD_SHARE: f32 = 0.6;

/// The length of an arrow's head, where there is room for it.
fn head_length(width: i32) -> i32 {
    2 * width + 4
}

/// What a round pen covers on its way between two places, and perhaps an arrow's head.
pub(crate) struct Stroke {
    ends: [Circle; 2],
    /// The rectangle between the ends, in subpixels, unless the pen is a single pixel.
    body: Option<[[i32; 2]; 4]>,
    head: Option<[[i32; 2]; 3]>,
}

impl Stroke {
    /// The stroke between two top left corners of the pen.
    pub fn line(from: [i32; 2], to: [i32; 2], width: i32) -> Self {
        let ends = [from, to].map(|[left, top]| Circle {
            left,
            top,
            diameter: width,
        });
        let body = (width > 1 && from != to).then(|| {
            let along = between(ends);
            let side = subpixels(along.perpendicular() * (0.5 * width as f32 / along.length()));
            let [a, b] = ends.map(centre);
            [
                shift(a, side, 1),
                shift(b, side, 1),
                shift(b, side, -1),
                shift(a, side, -1),
            ]
        });
        Self {
            ends,
            body,
            head: None,
        }
    }

    pub fn arrow(from: [i32; 2], to: [i32; 2], width: i32) -> Self {
        if from == to {
            return Self::line(from, to, width);
        }
        let ends = [from, to].map(|[left, top]| Circle {
            left,
            top,
            diameter: width,
        });
        let along = between(ends);
        let share = head_length(width) as f32 / along.length();
        let back = along
            * if share < HEAD_SHARE {
                share
            } else {
                HEAD_SHARE
            };
        let tip = centre(ends[1]);
        let base = shift(tip, subpixels(back), -1);
        let side = subpixels(back.perpendicular() * (1.0 / HEAD_SLENDERNESS));
        // A wide shaft stops inside the head, or its round end would blunt the tip.
        let short = if width > 1 { back * 0.75 } else { Vec2::ZERO };
        let stop = shift(to, [nearest(short.x), nearest(short.y)], -1);
        let head = Some([tip, shift(base, side, 1), shift(base, side, -1)]);
        Self {
            head,
            ..Self::line(from, stop, width)
        }
    }

    /// An area that holds the stroke, found without its geometry.
    pub fn bounds(from: [i16; 2], to: [i16; 2], width: u16, has_head: bool) -> Area {
        let width = i32::from(width);
        let [from, to] = [from, to].map(|[x, y]| Area::square(x.into(), y.into(), width));
        let wings = if has_head {
            (head_length(width) - width) / 2 + 1
        } else {
            0
        };
        from.hull(to).grown(wings)
    }

    /// The pixels of row `y` in the shaft, and in the head.
    pub fn row(&self, y: i32) -> [Span; 2] {
        let [from, to] = self.ends;
        let shaft = match self.body {
            Some(body) => convex::row(body.into_iter(), y)
                .hull(from.row(y))
                .hull(to.row(y)),
            None if from.diameter > 1 => from.row(y),
            None => hairline_row([from.left, from.top], [to.left, to.top], y),
        };
        [
            shaft,
            self.head
                .map_or(Span::EMPTY, |head| convex::row(head.into_iter(), y)),
        ]
    }
}

/// A line one pixel wide has the nearest pixel for each step along its longer axis.
fn hairline_row(a: [i32; 2], b: [i32; 2], y: i32) -> Span {
    let ([x0, y0], [x1, y1]) = if a[1] <= b[1] { (a, b) } else { (b, a) };
    let (run, rise, row) = ((x1 - x0).abs(), y1 - y0, y - y0);
    if row < 0 || row > rise {
        return Span::EMPTY;
    }
    // The columns are counted from the upper end.
    let (first, last) = if rise == 0 {
        (0, run)
    } else if run <= rise {
        let column = (floor_of_ratio(2 * run, row, rise) + 1) / 2;
        (column, column)
    } else {
        let last_before = |half_rows| floor_of_ratio(run, half_rows, 2 * rise);
        (
            (last_before(2 * row - 1) + 1).max(0),
            last_before(2 * row + 1).min(run),
        )
    };
    if x0 <= x1 {
        Span::new(x0 + first, x0 + last + 1)
    } else {
        Span::new(x0 - last, x0 - first + 1)
    }
}

fn between([from, to]: [Circle; 2]) -> Vec2 {
    Vec2::new((to.left - from.left) as f32, (to.top - from.top) as f32)
}

fn centre(pen: Circle) -> [i32; 2] {
    [pen.left, pen.top].map(|edge| edge * SUBPIXELS + pen.diameter * (SUBPIXELS / 2))
}

fn subpixels(vector: Vec2) -> [i32; 2] {
    [vector.x, vector.y].map(|value| nearest(value * SUBPIXELS as f32))
}

fn shift([x, y]: [i32; 2], [dx, dy]: [i32; 2], sign: i32) -> [i32; 2] {
    [x + sign * dx, y + sign * dy]
}
