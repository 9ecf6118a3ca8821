//! A 320 × 240 panel with no bus.

use core::convert::Infallible;
use core::hint::black_box;
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 240;
pub const SIZE: Size = Size::new(WIDTH as u32, HEIGHT as u32);

/// Reads every pixel that it is sent, as a driver would, and keeps none.
pub struct Panel;

impl OriginDimensions for Panel {
    fn size(&self) -> Size {
        SIZE
    }
}

impl DrawTarget for Panel {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, _: I) -> Result<(), Infallible> {
        probe::fail("it sent single pixels")
    }

    fn fill_contiguous<I>(&mut self, window: &Rectangle, colours: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Rgb565>,
    {
        black_box(window);
        colours.into_iter().for_each(|colour| _ = black_box(colour));
        Ok(())
    }
}
