//! A panel's worth of pixels.

use std::convert::Infallible;
use std::path::Path;

use anyhow::Result;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::{prelude::*, primitives::Circle};

/// What a panel shows, or should. One-bit panels are black and white.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: Size,
    pixels: Vec<Rgb565>,
}

impl Picture {
    pub(crate) fn from_fn(size: Size, color_at: impl Fn(usize, usize) -> Rgb565) -> Self {
        let (width, height) = (size.width as usize, size.height as usize);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| color_at(x, y)));
        }
        Self { size, pixels }
    }

    /// With all but the largest circle covered in grey.
    pub(crate) fn in_bezel(mut self) -> Self {
        let glass = Circle::new(Point::zero(), self.size.width);
        let points = self.bounding_box().points();
        for (pixel, point) in self.pixels.iter_mut().zip(points) {
            if !glass.contains(point) {
                *pixel = Rgb888::new(72, 72, 72).into();
            }
        }
        self
    }

    /// Its pixels, row by row from the top left.
    pub fn pixels(&self) -> &[Rgb565] {
        &self.pixels
    }

    /// Writes it as a PNG file.
    pub fn save(&self, path: &Path) -> Result<()> {
        let file = std::fs::File::create(path)?;
        let mut encoder = png::Encoder::new(file, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgb);
        let colors = self.pixels.iter().map(|&pixel| Rgb888::from(pixel));
        let bytes: Vec<u8> = colors.flat_map(|c| [c.r(), c.g(), c.b()]).collect();
        Ok(encoder.write_header()?.write_image_data(&bytes)?)
    }
}

impl OriginDimensions for Picture {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Picture {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb565>>,
    {
        for Pixel(at, color) in pixels {
            self.pixels[(at.y * self.size.width as i32 + at.x) as usize] = color;
        }
        Ok(())
    }
}
