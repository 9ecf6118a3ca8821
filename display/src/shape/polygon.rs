//! Triangles and other convex polygons.

use carom::Vec2;
use embedded_graphics::pixelcolor::PixelColor;

use super::{FAR, Store, nearest};
use crate::{
    Error, ShapesView,
    area::Area,
    raster::{SUBPIXELS, pixel_at},
    slot::{Kind, Slot},
};

/// A filled triangle or other convex polygon: the pixels whose centres are inside it.
///
/// The corners may go either way round. If they are not convex, a crisp polygon fills each row
/// from its leftmost edge to its rightmost, and a smooth one fills what its edges go round an odd
/// number of times.
///
/// ```
/// use carom_display::{Polygon, Shapes};
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
///
/// let mut shapes = Shapes::<_, 4>::new();
/// shapes.add(Polygon::new([[10.0, 10.0], [50.0, 20.0], [10.0, 30.0]], Rgb565::YELLOW))?;
/// # Ok::<(), carom_display::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Polygon<C, I> {
    corners: I,
    colour: C,
    stippled: bool,
}

impl<C: PixelColor, I: IntoIterator<Item: Into<Vec2>>> Polygon<C, I> {
    /// The polygon with these corners: an array of points, or any iterator.
    pub fn new(corners: I, colour: C) -> Self {
        Self {
            corners,
            colour,
            stippled: false,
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

impl<C: PixelColor, I: IntoIterator<Item: Into<Vec2>>> Store<C> for Polygon<C, I> {
    fn store(self, list: &mut ShapesView<C>) -> Result<(), Error> {
        let kind = if self.stippled {
            Kind::StippledPolygon
        } else {
            list.choose(Kind::Polygon, Kind::SmoothPolygon)
        };
        let corners = &mut self.corners.into_iter().map(Into::into);
        store_points(list, kind, self.colour, corners, |count, hull| {
            (count >= 3).then_some(hull)
        })
    }
}

/// Stores a head and a `Pair` for each point. `bounds_of` is given their count and their hull, and
/// gives the shape's bounds if they make one.
pub(super) fn store_points<C: PixelColor>(
    list: &mut ShapesView<C>,
    kind: Kind,
    colour: C,
    corners: &mut dyn Iterator<Item = Vec2>,
    bounds_of: fn(usize, Area) -> Option<Area>,
) -> Result<(), Error> {
    let head = list.mark();
    list.push(Slot::Empty)?;
    let mut bounds = Area::EMPTY;
    for corner in corners {
        if !(corner.x.abs() <= FAR && corner.y.abs() <= FAR) {
            list.truncate(head);
            return Ok(());
        }
        let [x, y] = [corner.x, corner.y].map(|value| nearest(value * SUBPIXELS as f32));
        list.push(Slot::Pair([x, y]))?;
        bounds.include(Area::square(pixel_at(x), pixel_at(y), 1));
    }
    match bounds_of(list.mark() - head - 1, bounds).and_then(Area::within_reach) {
        Some(bounds) => {
            list.since(head)[0] = Slot::Head {
                kind,
                colour,
                bounds,
            }
        }
        None => list.truncate(head),
    }
    Ok(())
}
