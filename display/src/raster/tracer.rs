//! Follows parts row by row, and reports what it finds as small areas.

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

    /// Reports the pixels that a part touches.
    #[inline]
    pub fn extent<T: Part>(&mut self, part: &T) {
        self.around(part, &None::<T>);
    }

    /// Reports the pixels that a part touches, outside its hole.
    #[inline]
    pub fn around<R: Row>(&mut self, part: &dyn Part<Row = R>, hole: &dyn Part<Row = R>) {
        self.trace([part, hole], beside_hole);
    }

    #[inline(never)]
    fn trace<R: Row>(&mut self, parts: [&dyn Part<Row = R>; 2], pick: impl Fn(R, R) -> [Span; 2]) {
        let (mut first, mut second) = ([R::EMPTY; BAND], [R::EMPTY; BAND]);
        let [mut one, mut other] = [Area::EMPTY; 2];
        for band in bands(self.area) {
            let rows = band.height() as usize;
            parts[0].cover(band, &mut first[..rows]);
            parts[1].cover(band, &mut second[..rows]);
            for ((&a, &b), y) in first[..rows].iter().zip(&second).zip(band.top..) {
                let [left, right] = pick(a, b);
                self.extend(&mut one, left, y);
                self.extend(&mut other, right, y);
            }
        }
        self.flush(&one);
        self.flush(&other);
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
fn unshared<R: Row>(a: R, b: R) -> [Span; 2] {
    let shared = a.solid().intersection(b.solid());
    let (a, b) = (a.touched(), b.touched());
    if shared.is_empty() {
        return [a, b];
    }
    Span::new(a.left.min(b.left), a.right.max(b.right)).without(shared)
}

#[inline(always)]
fn beside_hole<R: Row>(part: R, hole: R) -> [Span; 2] {
    part.touched().without(hole.solid())
}
