//! The simulated panel: the renderer, the wire and the display, as a board has them.

use anyhow::{Result, ensure};
use carom::Vec2;
use carom_display::{Renderer, Shapes};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics_simulator::{BinaryColorTheme, OutputSettings, SimulatorDisplay};
use static_cell::ConstStaticCell;

use crate::picture::Picture;
use crate::show::{self, List, Show};
use crate::wire::{self, Wire};

/// The most pixels along a side of a panel, or of its enlarged picture.
pub const MAX_SIDE: u32 = 4096;

const OLED_DARK: Rgb888 = Rgb888::new(0, 12, 24);
const OLED_LIT: Rgb888 = Rgb888::new(120, 225, 255);

/// From this scale up, an OLED shows the gaps between its pixels.
const LEAST_SCALE_WITH_GAPS: u32 = 3;

const OUTLINE: Rgb888 = Rgb888::MAGENTA;

// These take megabytes, which is more than a stack has.
static COLOUR: ConstStaticCell<Memory<Rgb565>> = ConstStaticCell::new(Memory::new());
static MONO: ConstStaticCell<Memory<BinaryColor>> = ConstStaticCell::new(Memory::new());

pub struct Panel {
    kind: Kind,
    size: Size,
    scale: u32,
    /// The windows of the last frame.
    sent: Vec<Rectangle>,
}

enum Kind {
    Colour(Device<Rgb565>),
    Mono(Device<BinaryColor>),
}

impl Panel {
    /// A process has memory for one panel, so this is called once.
    pub fn new(size: Size, mono: bool, scale: u32) -> Result<Self> {
        picture_size(size, scale)?;
        let kind = if mono {
            Kind::Mono(Device::new(MONO.take(), size))
        } else {
            Kind::Colour(Device::new(COLOUR.take(), size))
        };
        Ok(Self {
            kind,
            size,
            scale,
            sent: Vec::new(),
        })
    }

    /// The renderer notices the new size, and sends the next frame whole.
    pub fn resize(&mut self, size: Size, scale: u32) {
        (self.size, self.scale) = (size, scale);
        match &mut self.kind {
            Kind::Colour(device) => device.display = SimulatorDisplay::new(size),
            Kind::Mono(device) => device.display = SimulatorDisplay::new(size),
        }
    }

    /// Sends a frame that shows `fraction` of the way through the last step.
    pub fn present(&mut self, show: &dyn Show, fraction: f32) -> Result<()> {
        self.sent.clear();
        match &mut self.kind {
            Kind::Colour(device) => {
                show.draw(List::Colour(&mut device.memory.shapes), fraction)?;
                device.send(show.background().into(), &mut self.sent)
            }
            Kind::Mono(device) => {
                show.draw(List::Mono(&mut device.memory.shapes), fraction)?;
                device.send(BinaryColor::Off, &mut self.sent)
            }
        }
    }

    /// What the last frame cost.
    pub fn wire_bytes(&self) -> u64 {
        self.sent.iter().map(wire::bytes).sum()
    }

    pub fn picture_size(&self) -> Size {
        self.size * self.scale
    }

    pub fn picture(&self) -> Picture {
        let plain = OutputSettings {
            scale: self.scale,
            ..OutputSettings::default()
        };
        let image = match &self.kind {
            Kind::Colour(device) => device.display.to_rgb_output_image(&plain),
            Kind::Mono(device) => {
                let gap = u32::from(self.scale >= LEAST_SCALE_WITH_GAPS);
                device.display.to_rgb_output_image(&OutputSettings {
                    scale: self.scale - gap,
                    pixel_spacing: gap,
                    theme: BinaryColorTheme::Custom {
                        color_off: OLED_DARK,
                        color_on: OLED_LIT,
                    },
                })
            }
        };
        // The image has no gap after its last row and column.
        Picture::new(&image, self.picture_size(), OLED_DARK)
    }

    pub fn outline_sent(&self, picture: &mut Picture) {
        for window in &self.sent {
            let enlarged = Rectangle::new(
                window.top_left * self.scale as i32,
                window.size * self.scale,
            );
            picture.outline(enlarged, OUTLINE);
        }
    }
}

pub fn largest_scale(size: Size) -> u32 {
    MAX_SIDE / size.width.max(size.height)
}

pub fn picture_size(size: Size, scale: u32) -> Result<Size> {
    let Size { width, height } = size * scale;
    ensure!(
        scale <= largest_scale(size),
        "--scale {scale} makes a picture of {width}x{height}, and a side may have at most {MAX_SIDE} pixels"
    );
    Ok(Size { width, height })
}

pub fn to_vector(size: Size) -> Vec2 {
    Vec2::new(size.width as f32, size.height as f32)
}

struct Memory<C: 'static> {
    shapes: Shapes<C, { show::SLOTS }>,
    renderer: Renderer<C, { show::SLOTS }>,
}

impl<C: PixelColor> Memory<C> {
    const fn new() -> Self {
        Self {
            shapes: Shapes::new(),
            renderer: Renderer::new(),
        }
    }
}

struct Device<C: 'static> {
    memory: &'static mut Memory<C>,
    display: SimulatorDisplay<C>,
}

impl<C: PixelColor + From<BinaryColor>> Device<C> {
    fn new(memory: &'static mut Memory<C>, size: Size) -> Self {
        Self {
            memory,
            display: SimulatorDisplay::new(size),
        }
    }

    fn send(&mut self, background: C, sent: &mut Vec<Rectangle>) -> Result<()> {
        let Memory { shapes, renderer } = self.memory;
        // Two rows, as a board would spare.
        let mut buffer = vec![background; 2 * self.display.size().width as usize];
        let mut wire = Wire {
            display: &mut self.display,
            sent,
        };
        Ok(renderer.present(shapes, background, &mut buffer, &mut wire)?)
    }
}
