//! The wire to the simulated panel: what is sent, and what that costs.

use std::convert::Infallible;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

/// What an SPI panel takes to open a window, and for each pixel in it.
const WINDOW_BYTES: u64 = 11;
const PIXEL_BYTES: u64 = 2;

pub fn bytes(window: &Rectangle) -> u64 {
    WINDOW_BYTES + PIXEL_BYTES * u64::from(window.size.width * window.size.height)
}

/// Notes each window on its way to a panel's memory.
pub struct Wire<'a, C> {
    pub size: Size,
    /// Row by row.
    pub pixels: &'a mut [C],
    pub sent: &'a mut Vec<Rectangle>,
}

impl<C> OriginDimensions for Wire<'_, C> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<C: PixelColor> DrawTarget for Wire<'_, C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        pixels.into_iter().try_for_each(|Pixel(point, colour)| {
            self.fill_contiguous(&Rectangle::new(point, Size::new(1, 1)), [colour])
        })
    }

    fn fill_contiguous<I: IntoIterator<Item = C>>(
        &mut self,
        area: &Rectangle,
        colours: I,
    ) -> Result<(), Infallible> {
        self.sent.push(*area);
        // The renderer never writes outside the panel.
        for (point, colour) in area.points().zip(colours) {
            self.pixels[point.y as usize * self.size.width as usize + point.x as usize] = colour;
        }
        Ok(())
    }
}
