//! The rows of a convex polygon.

use crate::area::Span;

const SUBPIXEL_BITS: u32 = 4;
/// The steps in a pixel, for the corners of polygons.
pub(crate) const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

/// The pixel that holds a subpixel.
pub(crate) fn pixel_at(subpixel: i32) -> i32 {
    subpixel >> SUBPIXEL_BITS
}

/// The pixels of row `y` whose centres are inside the polygon. A centre on a left or top edge is
/// inside and one on a right or bottom edge is not, so neighbours neither overlap nor leave a gap.
pub(super) fn row(corners: impl DoubleEndedIterator<Item = [i32; 2]> + Clone, y: i32) -> Span {
    let Some(mut from) = corners.clone().next_back() else {
        return Span::EMPTY;
    };
    let level = y * SUBPIXELS + SUBPIXELS / 2;
    let mut span = Span::new(i32::MAX, i32::MIN);
    for to in corners {
        if (from[1] <= level) != (to[1] <= level) {
            let ([x0, y0], [x1, y1]) = if from[1] < to[1] {
                (from, to)
            } else {
                (to, from)
            };
            let crossing = x0 - floor_of_ratio(x0 - x1, level - y0, y1 - y0);
            let next_centre = pixel_at(crossing + SUBPIXELS / 2 - 1);
            span = Span::new(span.left.min(next_centre), span.right.max(next_centre));
        }
        from = to;
    }
    if span.is_empty() { Span::EMPTY } else { span }
}

/// ⌊a·b / divisor⌋ for a positive divisor. Division in 64 bits is slow on small chips, and only
/// huge shapes need it.
#[inline]
pub(super) fn floor_of_ratio(a: i32, b: i32, divisor: i32) -> i32 {
    match a.checked_mul(b) {
        Some(product) => product.div_euclid(divisor),
        None => (i64::from(a) * i64::from(b)).div_euclid(divisor.into()) as i32,
    }
}
