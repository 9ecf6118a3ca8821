//! Follows parts row by row, and reports what it finds as small areas.

use core::marker::PhantomData;

use super::part::{BAND, Part, Row, bands};
use crate::area::{Area, Span};

/// How many rows make one area. It is a power of two.
pub(crate) const SLICE: i32 = 4;

pub(crate) struct Tracer<'a> {
    /// Where to look. It is on the panel, and not empty.
    pub area: Area,
    pub report: &'a mut dyn FnMut(Area),
}

impl Tracer<'_> {
    /// Reports the pixels that a part may cover differently in two places.
    #[inline]
    pub fn change<T: Part + PartialEq>(&mut self, before: &T, after: &T) {
        if before != after {
            self.trace([before, after], unshared);
        }
    }

    /// The same for a part and its hole.
    #[inline]
    pub fn change_around<T: Part + PartialEq>(&mut self, before: [&T; 2], after: [&T; 2]) {
        if before != after {
            self.trace([before[0], before[1], after[0], after[1]], unshared_sides);
        }
    }

    /// Reports the pixels that a part touches.
    #[inline]
    pub fn extent<T: Part>(&mut self, part: &T) {
        self.trace([part, &Nothing(PhantomData)], unshared);
    }

    /// Reports the pixels that a part touches, outside its hole.
    #[inline]
    pub fn around<T: Part>(&mut self, part: &T, hole: &T) {
        let nothing = &Nothing(PhantomData);
        self.trace([part, hole, nothing, nothing], unshared_sides);
    }

    /// Reports the spans that `pick` makes of the parts' rows.
    #[inline(never)]
    fn trace<R: Row, const N: usize>(
        &mut self,
        parts: [&dyn Part<Row = R>; N],
        pick: impl Fn([R; N]) -> [Span; N],
    ) {
        let (mut rows, mut slices) = ([[R::EMPTY; BAND]; N], [Area::EMPTY; N]);
        for band in bands(self.area) {
            let count = BAND.min(band.height() as usize);
            for (part, rows) in parts.iter().zip(&mut rows) {
                part.cover(band, &mut rows[..count]);
            }
            for (row, y) in (0..count).zip(band.top..) {
                let spans = pick(core::array::from_fn(|part| rows[part][row]));
                for (slice, span) in slices.iter_mut().zip(spans) {
                    self.extend(slice, span, y);
                }
            }
        }
        slices.iter().for_each(|slice| self.flush(slice));
    }

    /// Adds a span of row `y` to a slice, or starts the next slice with it.
    #[inline(always)]
    fn extend(&mut self, slice: &mut Area, span: Span, y: i32) {
        if span.is_empty() {
            return;
        }
        // A span can jump, as it does where the top of a ring meets its sides.
        let is_near = span.left < slice.right + SLICE && slice.left - SLICE < span.right;
        if is_near && (y ^ slice.top) & -SLICE == 0 && slice.top < slice.bottom {
            slice.left = slice.left.min(span.left);
            slice.right = slice.right.max(span.right);
            slice.bottom = y + 1;
        } else {
            self.flush(slice);
            *slice = span.on_row(y);
        }
    }

    #[inline(always)]
    fn flush(&mut self, slice: &Area) {
        if slice.top < slice.bottom {
            (self.report)(*slice);
        }
    }
}

/// What either touches, but for what both cover wholly.
#[inline(always)]
fn unshared<R: Row>([a, b]: [R; 2]) -> [Span; 2] {
    let shared = a.solid().intersection(b.solid());
    let (a, b) = (a.touched(), b.touched());
    if shared.is_empty() {
        return [a, b];
    }
    Span::new(a.left.min(b.left), a.right.max(b.right)).without(shared)
}

/// The same for two parts with holes, on the left of the holes and on the right.
#[inline(always)]
fn unshared_sides<R: Row>([a, a_hole, b, b_hole]: [R; 4]) -> [Span; 4] {
    let ([a_left, a_right], [b_left, b_right]) = (a.around(a_hole), b.around(b_hole));
    let ([first, second], [third, fourth]) =
        (unshared([a_left, b_left]), unshared([a_right, b_right]));
    [first, second, third, fourth]
}

/// The part that covers nothing.
struct Nothing<R>(PhantomData<R>);

impl<R: Row> Part for Nothing<R> {
    type Row = R;

    fn cover(&self, _: Area, rows: &mut [R]) {
        rows.fill(R::EMPTY);
    }
}
