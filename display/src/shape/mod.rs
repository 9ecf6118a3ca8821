//! The shapes that a list takes, and how each is rounded into slots.

mod disc;
mod ground;
mod image;
mod label;
mod line;
mod polygon;
mod rect;
mod ring;

use carom::Vec2;
use embedded_graphics::pixelcolor::PixelColor;

pub(crate) use self::disc::{FIXED_BITS, FixedDisc};
pub use self::{
    disc::Disc,
    ground::Ground,
    image::Image,
    label::Label,
    line::{Arrow, Line},
    polygon::Polygon,
    rect::Rect,
    ring::Ring,
};
use crate::{
    Error, ShapesView,
    raster::Circle,
    smooth::{QUARTERS, Round},
};

/// What [`ShapesView::add`] takes. Only this crate's types implement it.
pub trait Shape<C: PixelColor>: Store<C> {}

impl<C: PixelColor, S: Store<C>> Shape<C> for S {}

/// Public only to be a bound of [`Shape`]: users cannot name it.
pub trait Store<C: PixelColor> {
    /// Appends the shape's slots, or none if it could never show.
    #[doc(hidden)]
    fn store(self, list: &mut ShapesView<C>) -> Result<(), Error>;
}

/// The furthest coordinate. An `f32` still counts whole pixels here, and an `i32` subpixels.
const FAR: f32 = 1e7;

/// The nearest whole number, halves going up, unless `value` is NaN or beyond [`FAR`].
#[inline]
fn snap(value: f32) -> Option<i32> {
    (value.abs() <= FAR).then(|| nearest(value))
}

/// The nearest whole number, halves going up, to a value that an `i32` holds.
#[inline]
fn nearest(value: f32) -> i32 {
    let raised = value + 0.5;
    let toward_zero = raised as i32;
    toward_zero - i32::from(toward_zero as f32 > raised)
}

/// A size in whole pixels, from 1 to [`FAR`], unless it is NaN or not above 0.
#[inline]
fn snap_size(size: f32) -> Option<i32> {
    (size > 0.0).then(|| ((size + 0.5) as i32).clamp(1, FAR as i32))
}

/// The diameter is rounded first, so that a circle keeps its size as it moves.
#[inline]
fn snap_circle(centre: Vec2, radius: f32) -> Option<Circle> {
    if !(radius > 0.0 && radius <= FAR) {
        return None;
    }
    let diameter = ((radius + radius + 0.5) as i32).max(1);
    let half = diameter as f32 * 0.5;
    Some(Circle {
        left: snap(centre.x - half)?,
        top: snap(centre.y - half)?,
        diameter,
    })
}

/// The nearest quarter of a pixel, unless `value` is NaN or beyond [`FAR`].
#[inline]
fn quarters(value: f32) -> Option<i32> {
    (value.abs() <= FAR).then(|| nearest(value * QUARTERS as f32))
}

/// A size in quarters of a pixel, from 1 to [`FAR`] pixels, unless it is NaN or not above 0.
#[inline]
fn size_in_quarters(size: f32) -> Option<i32> {
    (size > 0.0).then(|| ((size * QUARTERS as f32 + 0.5) as i32).clamp(1, FAR as i32 * QUARTERS))
}

/// As [`snap_circle`], for a smooth one.
#[inline]
fn snap_round(centre: Vec2, radius: f32) -> Option<Round> {
    Some(Round {
        centre: [quarters(centre.x)?, quarters(centre.y)?],
        radius: size_in_quarters(radius).filter(|_| radius <= FAR)?,
    })
}
