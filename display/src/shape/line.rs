//! Lines and arrows.

use carom::Vec2;
use embedded_graphics::pixelcolor::PixelColor;

use super::{Store, snap, snap_size};
use crate::{
    Error, ShapesView,
    raster::Stroke,
    slot::{Kind, Slot},
};

/// Lines are cut this far from the origin, where even the widest end is off every panel.
const CUT: f32 = 24_000.0;
const MAX_WIDTH: i32 = 15_000;

/// A straight line with round ends. Both ends are drawn.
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

    /// Sets the width, which is rounded to between 1 and 15,000 pixels. The default is 1.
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

    fn pen(self) -> Option<Slot<C>> {
        let width = snap_size(self.width)?.min(MAX_WIDTH);
        let half = width as f32 * 0.5;
        let corner = |end: Vec2| Some([snap(end.x - half)? as i16, snap(end.y - half)? as i16]);
        let [from, to] = cut([self.from, self.to])?;
        let (from, to) = (corner(from)?, corner(to)?);
        Some(Slot::Pen {
            dash: self.dash,
            width: width as u16,
            from,
            to,
        })
    }

    fn store_as(self, kind: Kind, list: &mut ShapesView<C>) -> Result<(), Error> {
        let Some(
            pen @ Slot::Pen {
                width, from, to, ..
            },
        ) = self.pen()
        else {
            return Ok(());
        };
        let stroke = Stroke {
            from: from.map(i32::from),
            to: to.map(i32::from),
            width: width.into(),
            has_head: kind == Kind::Arrow,
        };
        let Some(bounds) = stroke.bounds().within_reach() else {
            return Ok(());
        };
        list.push(Slot::Head {
            kind,
            colour: self.colour,
            bounds,
        })?;
        list.push(pen)
    }
}

impl<C: PixelColor> Store<C> for Line<C> {
    fn store(self, list: &mut ShapesView<C>) -> Result<(), Error> {
        self.store_as(Kind::Line, list)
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
        self.0.store_as(Kind::Arrow, list)
    }
}
