//! The rows of a polygon, each from its leftmost edge to its rightmost.

use embedded_graphics::pixelcolor::PixelColor;

use super::{
    edge::{Edge, Side},
    part::Part,
};
use crate::{
    area::{Area, Span},
    slot::Slot,
};

/// The corners of a stored polygon, in subpixels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Corners<'a, C: 'static>(pub &'a [Slot<C>]);

impl<C: PixelColor> Corners<'_, C> {
    #[inline(always)]
    pub fn points(self) -> impl DoubleEndedIterator<Item = [i32; 2]> + Clone {
        self.0.iter().map(|slot| match *slot {
            Slot::Pair(corner) => corner,
            _ => [0; 2],
        })
    }

    /// The two ends of each edge.
    #[inline(always)]
    pub fn edges(self) -> impl Iterator<Item = [[i32; 2]; 2]> {
        let mut from = self.points().next_back().unwrap_or_default();
        self.points()
            .map(move |to| [core::mem::replace(&mut from, to), to])
    }

    /// A bit for each row of a band that is covered, unless an edge passes among its pixels.
    #[inline(always)]
    pub fn whole_rows(self, band: Area) -> Option<u32> {
        let (mut on_left, mut on_right) = (0, 0);
        for [from, to] in self.edges() {
            if let Some(edge) = Edge::new(from, to, band) {
                let rows = (1 << edge.rows.end) - (1 << edge.rows.start);
                match edge.side(band) {
                    Side::Left => on_left |= rows,
                    Side::Right => on_right |= rows,
                    Side::Among => return None,
                }
            }
        }
        Some(on_left & on_right)
    }
}

/// Widens each row to reach an edge.
#[inline(never)]
fn reach_edge(from: [i32; 2], to: [i32; 2], band: &Area, rows: &mut [Span]) {
    if let Some(edge) = Edge::new(from, to, *band) {
        edge.cross(*band, rows, Span::reach);
    }
}

impl<C: PixelColor> Part for Corners<'_, C> {
    type Row = Span;

    fn cover(&self, band: Area, rows: &mut [Span]) {
        rows.fill(Span::INSIDE_OUT);
        for [from, to] in self.edges() {
            reach_edge(from, to, &band, rows);
        }
    }
}

/// A polygon that is worked out and not stored, in subpixels.
impl<const N: usize> Part for [[i32; 2]; N] {
    type Row = Span;

    fn cover(&self, band: Area, rows: &mut [Span]) {
        rows.fill(Span::INSIDE_OUT);
        let mut from = self[N - 1];
        for &to in self {
            reach_edge(from, to, &band, rows);
            from = to;
        }
    }
}
