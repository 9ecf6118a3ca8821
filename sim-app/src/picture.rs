//! What the eye sees of a panel, enlarged: the content of a window, a PNG or a GIF's frame.

use std::fmt;
use std::io::Write;
use std::iter::repeat_n;

use anyhow::Result;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

/// What a panel shows, in colours of 24 bits.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: Size,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Shows each of a panel's `colours`, row by row, as `scale` by `scale` pixels. With a `gap`,
    /// the last row and column of those have that colour.
    pub(crate) fn enlarged(
        panel: Size,
        colours: &[Rgb888],
        scale: u32,
        gap: Option<Rgb888>,
    ) -> Self {
        let size = panel * scale;
        let (width, lit) = (
            size.width as usize,
            scale as usize - usize::from(gap.is_some()),
        );
        let mut pixels = Vec::with_capacity(width * size.height as usize);
        for row in colours.chunks(panel.width as usize) {
            let start = pixels.len();
            for &colour in row {
                pixels.extend(repeat_n(channels(colour), lit).chain(gap.map(channels)));
            }
            for _ in 1..lit {
                pixels.extend_from_within(start..start + width);
            }
            if let Some(gap) = gap {
                pixels.extend(repeat_n(channels(gap), width));
            }
        }
        Self { size, pixels }
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour in column `x` of row `y`, if that is within the picture. A colour panel has 16
    /// bits, and a one-bit panel is black and white. The corners of a round one are grey.
    pub fn colour_at(&self, x: u32, y: u32) -> Option<Rgb888> {
        let is_within = x < self.size.width && y < self.size.height;
        let [red, green, blue] = is_within.then(|| self.pixel(x, y))?;
        Some(Rgb888::new(red, green, blue))
    }

    pub(crate) fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        self.row(y)[x as usize]
    }

    pub(crate) fn row(&self, y: u32) -> &[[u8; 3]] {
        let width = self.size.width as usize;
        &self.pixels[y as usize * width..][..width]
    }

    /// Marks the border of an area that lies within the picture.
    pub(crate) fn outline(&mut self, area: Rectangle, colour: Rgb888) {
        let Some(last) = area.bottom_right() else {
            return;
        };
        let first = area.top_left;
        let top_and_bottom = area.columns().flat_map(|x| [(x, first.y), (x, last.y)]);
        let sides = area.rows().flat_map(|y| [(first.x, y), (last.x, y)]);
        for (x, y) in top_and_bottom.chain(sides) {
            self.pixels[(y * self.size.width as i32 + x) as usize] = channels(colour);
        }
    }

    pub(crate) fn write_png(&self, output: impl Write) -> Result<()> {
        let mut encoder = png::Encoder::new(output, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}

pub fn channels(colour: Rgb888) -> [u8; 3] {
    [colour.r(), colour.g(), colour.b()]
}
