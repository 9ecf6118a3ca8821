//! Filled ground.

use carom::Vec2;
use embedded_graphics::pixelcolor::PixelColor;

use super::{Store, polygon::store_points};
use crate::{
    Error, ShapesView,
    area::{Area, PANEL_REACH},
    slot::Kind,
};

/// Everything under a chain of points, down to the bottom of the panel.
///
/// The chain may run either way, and may overhang. As it scrolls, only its surface is sent.
///
/// ```
/// use carom_display::{Ground, Shapes};
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
///
/// let hill = [[0.0, 200.0], [120.0, 150.0], [240.0, 210.0]];
/// let mut shapes = Shapes::<_, 4>::new();
/// shapes.add(Ground::new(hill, Rgb565::GREEN))?;
/// # Ok::<(), carom_display::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Ground<C, I> {
    points: I,
    colour: C,
}

impl<C: PixelColor, I: IntoIterator<Item: Into<Vec2>>> Ground<C, I> {
    /// The ground under two or more points, in pixels: an array of them, or any iterator.
    pub fn new(points: I, colour: C) -> Self {
        Self { points, colour }
    }
}

impl<C: PixelColor, I: IntoIterator<Item: Into<Vec2>>> Store<C> for Ground<C, I> {
    fn store(self, list: &mut ShapesView<C>) -> Result<(), Error> {
        let kind = list.choose(Kind::Ground, Kind::SmoothGround);
        let points = &mut self.points.into_iter().map(Into::into);
        store_points(list, kind, self.colour, points, |count, hull| {
            (count >= 2).then_some(Area {
                bottom: PANEL_REACH,
                ..hull
            })
        })
    }
}
