//! What the eye sees of a panel, enlarged: the content of a window, a PNG or a GIF's frame.

use std::io::Write;

use anyhow::Result;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics_simulator::OutputImage;

pub struct Picture {
    size: Size,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Copies `image`, and fills the rest of `size` with `margin`.
    pub fn new(image: &OutputImage<Rgb888>, size: Size, margin: Rgb888) -> Self {
        let mut pixels = vec![channels(margin); size.width as usize * size.height as usize];
        let image = image.as_image_buffer();
        let rows = image.as_raw().chunks(3 * image.width() as usize);
        for (row, source) in pixels.chunks_mut(size.width as usize).zip(rows) {
            row.as_flattened_mut()[..source.len()].copy_from_slice(source);
        }
        Self { size, pixels }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        self.pixels[(y * self.size.width + x) as usize]
    }

    /// Each pixel as `0x00RRGGBB`, row by row.
    pub fn to_words(&self) -> Vec<u32> {
        let word = |&[red, green, blue]: &[u8; 3]| u32::from_be_bytes([0, red, green, blue]);
        self.pixels.iter().map(word).collect()
    }

    /// Marks the border of an area that lies within the picture.
    pub fn outline(&mut self, area: Rectangle, colour: Rgb888) {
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

    pub fn write_png(&self, output: impl Write) -> Result<()> {
        let mut encoder = png::Encoder::new(output, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}

fn channels(colour: Rgb888) -> [u8; 3] {
    [colour.r(), colour.g(), colour.b()]
}
