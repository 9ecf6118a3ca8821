//! Lines and arrows.

use carom::Vec2;
use embedded_graphics::pixelcolor::PixelColor;

use super::{Store, quarters, size_in_quarters, snap, snap_size};
use crate::{
    Error, ShapesView,
    raster::Stroke,
    slot::{Kind, Slot},
    smooth::{self, QUARTERS},
};

/// Lines are cut this far from the origin, where even the widest end is off every panel.
const CUT: f32 = 24_000.0;
const MAX_WIDTH: i32 = 15_000;

/// A straight line with round ends. Both ends are drawn.
///
/// A smooth line a pixel wide is sharpest along the centres of pixels, such as at y = 10.5. One
/// with an end more than 8,191 pixels from the origin takes a third slot.
///
/// ```
/// use carom_display::{Line, Shapes};
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
///
/// let mut shapes = Shapes::<_, 2>::new();
/// shapes.add(Line::new([0.0, 0.0], [90.0, 40.0], Rgb565::WHITE).with_width(2.0).with_dashes(4.0))?;
/// # Ok::<(), carom_display::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Line<C> {
    from: Vec2,
    to: Vec2,
    width: f32,
    dash: u8,
    colour: C,
}

impl<C: PixelColor> Line<C> {
    /// A solid line, a pixel wide.
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>, colour: C) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            width: 1.0,
            dash: 0,
            colour,
        }
    }

    /// Sets the width, which is rounded to between 1 and 15,000 pixels, or to quarters of a pixel if
    /// the line is smooth. The default is 1.
    pub fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Makes dashes and gaps of `length`, rounded to between 1 and 255 pixels along the axis that
    /// the line is nearer to. The default is 0, a solid line.
    pub fn with_dashes(self, length: f32) -> Self {
        Self {
            dash: snap_size(length).map_or(0, |pixels| pixels.min(u8::MAX.into()) as u8),
            ..self
        }
    }

    fn store_as(self, has_head: bool, list: &mut ShapesView<C>) -> Result<(), Error> {
        let stored = if list.is_smooth() {
            self.store_smooth(has_head, list)
        } else {
            self.store_crisp(has_head, list)
        };
        stored.unwrap_or(Ok(()))
    }

    /// It gives `None` for a line that could never show.
    fn store_crisp(self, has_head: bool, list: &mut ShapesView<C>) -> Option<Result<(), Error>> {
        let width = snap_size(self.width)?.min(MAX_WIDTH);
        let half = width as f32 * 0.5;
        let corner = |end: Vec2| Some([snap(end.x - half)?, snap(end.y - half)?]);
        let [from, to] = cut([self.from, self.to])?;
        let (from, to) = (corner(from)?, corner(to)?);
        let stroke = Stroke {
            from,
            to,
            width,
            has_head,
        };
        let head = Slot::Head {
            kind: if has_head { Kind::Arrow } else { Kind::Line },
            colour: self.colour,
            bounds: stroke.bounds().within_reach()?,
        };
        let pen = Slot::Pen {
            dash: self.dash,
            width: width as u16,
            from: from.map(|at| at as i16),
            to: to.map(|at| at as i16),
        };
        Some(list.extend(&[head, pen]))
    }

    /// It gives `None` for a line that could never show.
    fn store_smooth(self, has_head: bool, list: &mut ShapesView<C>) -> Option<Result<(), Error>> {
        let width = size_in_quarters(self.width)?.min(MAX_WIDTH * QUARTERS);
        let centre = |end: Vec2| Some([quarters(end.x)?, quarters(end.y)?]);
        let [from, to] = cut([self.from, self.to])?;
        let (from, to) = (centre(from)?, centre(to)?);
        let stroke = smooth::Stroke {
            from,
            to,
            width,
            has_head,
        };
        let head = Slot::Head {
            kind: if has_head {
                Kind::SmoothArrow
            } else {
                Kind::SmoothLine
            },
            colour: self.colour,
            bounds: stroke.bounds().within_reach()?,
        };
        let (dash, width) = (self.dash, width as u16);
        let short = |[x, y]: [i32; 2]| Some([x.try_into().ok()?, y.try_into().ok()?]);
        Some(match short(from).zip(short(to)) {
            Some((from, to)) => list.extend(&[
                head,
                Slot::SmoothPen {
                    dash,
                    width,
                    from,
                    to,
                },
            ]),
            None => list.extend(&[head, Slot::FarPen { dash, width, from }, Slot::Pair(to)]),
        })
    }
}

impl<C: PixelColor> Store<C> for Line<C> {
    fn store(self, list: &mut ShapesView<C>) -> Result<(), Error> {
        self.store_as(false, list)
    }
}

/// The part of a line that is within [`CUT`] of the origin on both axes.
fn cut(mut ends: [Vec2; 2]) -> Option<[Vec2; 2]> {
    if ends
        .iter()
        .all(|end| end.x.abs() <= CUT && end.y.abs() <= CUT)
    {
        return Some(ends);
    }
    for _axis in 0..2 {
        for end in 0..2 {
            let (far, other) = (ends[end], ends[1 - end]);
            if far.x.abs() > CUT {
                let x = CUT.copysign(far.x);
                if other.x / x > 1.0 {
                    return None;
                }
                // Measured from the other end, which keeps its precision if it is near.
                let slope = (far.y - other.y) / (far.x - other.x);
                ends[end] = Vec2::new(x, other.y + slope * (x - other.x));
            }
        }
        ends = ends.map(|end| Vec2::new(end.y, end.x));
    }
    // Rounding at huge coordinates can throw an end out again, and NaN was never in.
    let near = |value: f32| value.abs() <= CUT + 1.0;
    ends.iter()
        .all(|end| near(end.x) && near(end.y))
        .then_some(ends)
}

/// A line with a solid head, whose size follows the width and shrinks on a short arrow.
///
/// ```
/// use carom_display::{Arrow, Shapes};
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
///
/// let mut shapes = Shapes::<_, 2>::new();
/// shapes.add(Arrow::new([10.0, 50.0], [40.0, 10.0], Rgb565::BLUE).with_width(2.0))?;
/// # Ok::<(), carom_display::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Arrow<C>(Line<C>);

impl<C: PixelColor> Arrow<C> {
    /// An arrow with a solid shaft a pixel wide.
    pub fn new(tail: impl Into<Vec2>, tip: impl Into<Vec2>, colour: C) -> Self {
        Self(Line::new(tail, tip, colour))
    }

    /// Sets the shaft's width, as [`Line::with_width`] does.
    pub fn with_width(self, width: f32) -> Self {
        Self(self.0.with_width(width))
    }

    /// Dashes the shaft, as [`Line::with_dashes`] does.
    pub fn with_dashes(self, length: f32) -> Self {
        Self(self.0.with_dashes(length))
    }
}

impl<C: PixelColor> Store<C> for Arrow<C> {
    fn store(self, list: &mut ShapesView<C>) -> Result<(), Error> {
        self.0.store_as(true, list)
    }
}
