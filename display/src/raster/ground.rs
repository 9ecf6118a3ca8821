//! What lies under a chain of points.

use embedded_graphics::pixelcolor::PixelColor;

use super::{
    Canvas, Corners, SUBPIXELS, Tracer,
    edge::Edge,
    part::{BAND, blocks},
    pixel_at,
    ratio::divide,
};
use crate::area::{Area, Span};

/// In subpixels, below every point that can be stored.
const FLOOR: i32 = 10_000_001 * SUBPIXELS;
/// How many columns are compared at a time. It is a power of two.
const STRIP: i32 = 8;

/// The pixels that have an odd number of the chain's segments above them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Ground<'a, C: 'static>(pub Corners<'a, C>);

impl<C: PixelColor> Ground<'_, C> {
    /// The ends of each edge, in subpixels: up from the floor, along the chain, and down again.
    #[inline]
    pub fn edges(self) -> impl Iterator<Item = [[i32; 2]; 2]> {
        let foot = |end: Option<[i32; 2]>| [end.unwrap_or_default()[0], FLOOR];
        let mut from = foot(self.0.points().next());
        let corners = self.0.points().chain([foot(self.0.points().next_back())]);
        corners.map(move |to| [core::mem::replace(&mut from, to), to])
    }

    /// Paints it, crisp, on an area of a canvas.
    #[inline(never)]
    pub fn paint<P: Copy, E>(self, canvas: &mut Canvas<P, E>, area: Area, pixel: P) {
        for block in blocks(area) {
            // A bit for each pixel. An edge turns over those on its right.
            let mut rows = [0u32; BAND];
            let on_right = |column: i32| u32::MAX.unbounded_shl((column - block.left) as u32);
            for [from, to] in self.edges() {
                if let Some(edge) = Edge::new(from, to, block) {
                    edge.cross(block, &mut rows, |row, column| *row ^= on_right(column));
                }
            }
            for (mut bits, y) in rows.into_iter().zip(block.rows()) {
                while bits != 0 {
                    let skipped = bits.trailing_zeros();
                    let left = block.left + skipped as i32;
                    let right = left + (bits >> skipped).trailing_ones() as i32;
                    canvas.fill_span(y, Span::new(left, right), pixel);
                    bits &= on_right(right);
                }
            }
        }
    }

    /// The edges that meet a strip of columns.
    fn edges_in(self, strip: Span) -> impl Iterator<Item = [[i32; 2]; 2]> {
        let mut edges = self.edges();
        core::iter::from_fn(move || next_in(&mut edges, strip))
    }

    /// Whether a column is between the chain's ends, and so is covered below all its segments.
    fn spans(self, column: i32) -> bool {
        let is_before = |end: Option<[i32; 2]>| end.is_some_and(|[x, _]| pixel_at(x) < column);
        is_before(self.0.points().next()) != is_before(self.0.points().next_back())
    }

    /// Reports the pixels that may differ from those of another ground, or of none. It serves
    /// crisp and smooth ground alike.
    #[inline(never)]
    pub fn trace(self, other: Option<Self>, tracer: &mut Tracer) {
        let (area, other) = (tracer.area, other.unwrap_or(Self(Corners(&[]))));
        for left in (area.left & -STRIP..area.right).step_by(STRIP as usize) {
            let strip = Span::new(left, left + STRIP);
            if self.edges_in(strip).eq(other.edges_in(strip)) {
                continue;
            }
            let mut changed = Area::new(strip.left, area.bottom, strip.right, area.top);
            for edge in self.edges_in(strip).chain(other.edges_in(strip)) {
                let [top, bottom] = rows_of(edge, strip);
                (changed.top, changed.bottom) = (changed.top.min(top), changed.bottom.max(bottom));
            }
            if self.spans(left) != other.spans(left) {
                changed.bottom = area.bottom;
            }
            let changed = changed.intersection(area);
            if !changed.is_empty() {
                (tracer.report)(changed);
            }
        }
    }
}

#[inline(never)]
fn next_in(edges: &mut impl Iterator<Item = [[i32; 2]; 2]>, strip: Span) -> Option<[[i32; 2]; 2]> {
    edges.find(|&[[x0, _], [x1, _]]| {
        pixel_at(x0.max(x1)) >= strip.left && pixel_at(x0.min(x1)) < strip.right
    })
}

/// The first row in which an edge passes through a strip of columns that it meets, and the one
/// after the last.
#[inline(never)]
fn rows_of([a, b]: [[i32; 2]; 2], strip: Span) -> [i32; 2] {
    let ([x0, y0], [x1, y1]) = if a[0] < b[0] { (a, b) } else { (b, a) };
    let height = |x: i32| y0 + divide(y1 - y0, x - x0, x1 - x0).0;
    // A smooth edge is rounded leftward, by less than a subpixel.
    let (left, right) = (strip.left * SUBPIXELS, strip.right * SUBPIXELS + 1);
    let first = if x0 < left { height(left) } else { y0 };
    let last = if x1 > right { height(right) } else { y1 };
    [pixel_at(first.min(last)), pixel_at(first.max(last)) + 1]
}
