//! Rings and arcs.

use core::f32::consts::{PI, TAU};

use carom::Vec2;
use embedded_graphics::pixelcolor::PixelColor;

use super::{Store, nearest, size_in_quarters, snap_circle, snap_round, snap_size};
use crate::{
    Error, ShapesView,
    area::Area,
    raster::Circle,
    slot::{Ends, Kind, Slot},
    smooth::Round,
};

/// The outline of a circle, or an arc of it.
///
/// ```
/// use carom_display::{Ring, Shapes};
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
///
/// let mut shapes = Shapes::<_, 3>::new();
/// shapes.add(Ring::new([120.0, 120.0], 50.0, Rgb565::CYAN).with_width(2.0))?;
/// # Ok::<(), carom_display::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Ring<C> {
    centre: Vec2,
    radius: f32,
    width: f32,
    colour: C,
    stippled: bool,
    sweep: Sweep,
}

impl<C: PixelColor> Ring<C> {
    /// A ring whose outer edge is at `radius`.
    pub fn new(centre: impl Into<Vec2>, radius: f32, colour: C) -> Self {
        Self {
            centre: centre.into(),
            radius,
            width: 1.0,
            colour,
            stippled: false,
            sweep: Sweep::Whole,
        }
    }

    /// Sets how far the ring reaches inward, in pixels. The default is 1.
    pub fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Draws only the arc that starts `start` radians clockwise from the right, and goes on
    /// clockwise for `sweep` radians, or back if that is negative. Its ends are cut toward the
    /// centre, so one as wide as its radius is a slice of a pie. The default is the whole ring.
    ///
    /// ```
    /// # use carom_display::{Ring, Shapes};
    /// # use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
    /// let gauge = Ring::new([120.0, 120.0], 100.0, Rgb565::GREEN).with_width(8.0);
    /// let mut shapes = Shapes::<_, 4>::new();
    /// shapes.add(gauge.with_arc(135f32.to_radians(), 200f32.to_radians()))?;
    /// # Ok::<(), carom_display::Error>(())
    /// ```
    pub fn with_arc(self, start: f32, sweep: f32) -> Self {
        Self {
            sweep: Sweep::from_angles(start, sweep),
            ..self
        }
    }

    /// Draws only the arc that runs clockwise from one direction to another. Unlike angles, they
    /// take no trigonometry to find.
    pub(crate) fn with_ends(self, first: Vec2, last: Vec2) -> Self {
        let ends = [first, last].map(|end| end.normalise() * Ends::UNIT as f32);
        Self {
            sweep: Sweep::between(ends, first.cross(last) < 0.0),
            ..self
        }
    }

    /// Draws only every other pixel, as on a chessboard.
    pub fn with_stipple(self) -> Self {
        Self {
            stippled: true,
            ..self
        }
    }
}

impl<C: PixelColor> Store<C> for Ring<C> {
    fn store(self, list: &mut ShapesView<C>) -> Result<(), Error> {
        let ends = match self.sweep {
            Sweep::Nothing => return Ok(()),
            Sweep::Between(ends) => Some(ends),
            Sweep::Whole => None,
        };
        let circles = if list.is_smooth() && !self.stippled {
            let sizes = snap_round(self.centre, self.radius).zip(size_in_quarters(self.width));
            sizes.map(|(round, width)| Circles::smooth(round, (round.radius - width).max(0)))
        } else {
            let kind = if self.stippled {
                Kind::StippledRing
            } else {
                Kind::Ring
            };
            let sizes = snap_circle(self.centre, self.radius).zip(snap_size(self.width));
            sizes.map(|(circle, width)| {
                Circles::crisp(kind, circle, (circle.diameter - 2 * width).max(0))
            })
        };
        circles.map_or(Ok(()), |circles| circles.store(list, self.colour, ends))
    }
}

/// A ring's two circles, as they are stored.
pub(super) struct Circles {
    kind: Kind,
    bounds: Area,
    place: [i32; 2],
    sizes: [i32; 2],
}

impl Circles {
    pub fn crisp(kind: Kind, circle: Circle, inner_diameter: i32) -> Self {
        Self {
            kind,
            bounds: circle.bounds(),
            place: [circle.left, circle.top],
            sizes: [circle.diameter, inner_diameter],
        }
    }

    pub fn smooth(round: Round, inner_radius: i32) -> Self {
        Self {
            kind: Kind::SmoothRing,
            bounds: round.bounds(),
            place: round.centre,
            sizes: [round.radius, inner_radius],
        }
    }

    #[inline(never)]
    pub fn store<C: PixelColor>(
        self,
        list: &mut ShapesView<C>,
        colour: C,
        ends: Option<Ends>,
    ) -> Result<(), Error> {
        let Some(bounds) = self.bounds.within_reach() else {
            return Ok(());
        };
        let head = Slot::Head {
            kind: self.kind,
            colour,
            bounds,
        };
        list.extend(&[head, Slot::Pair(self.place), Slot::Pair(self.sizes)])?;
        ends.map_or(Ok(()), |ends| list.push(Slot::Ends(ends)))
    }
}

/// How much of a ring an arc takes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Sweep {
    Nothing,
    Between(Ends),
    Whole,
}

impl Sweep {
    fn from_angles(start: f32, sweep: f32) -> Self {
        let size = sweep.abs();
        if !start.is_finite() || size.is_nan() {
            return Self::Nothing;
        }
        if size >= TAU {
            return Self::Whole;
        }
        let first = Vec2::from_angle(start, Ends::UNIT as f32);
        let mut ends = [first, first.rotate(sweep)];
        if sweep < 0.0 {
            ends.reverse();
        }
        Self::between(ends, size > PI)
    }

    /// Clockwise between two directions of length [`Ends::UNIT`].
    fn between(ends: [Vec2; 2], is_wide: bool) -> Self {
        let directions = ends.map(|end| [nearest(end.x), nearest(end.y)]);
        // Ends that nearly meet may round to the same direction, or past each other.
        let [[x0, y0], [x1, y1]] = directions;
        let (turn, are_near) = (x0 * y1 - y0 * x1, x0 * x1 + y0 * y1 > 0);
        match is_wide {
            false if are_near && turn <= 0 => Self::Nothing,
            true if are_near && turn >= 0 => Self::Whole,
            _ => Self::Between(Ends {
                is_wide: turn < 0,
                directions: directions.map(|end| end.map(|part| part as i16)),
            }),
        }
    }
}
