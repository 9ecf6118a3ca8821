//! The simulated panel: the renderer, the wire and the display, as a board has them.

use std::panic::resume_unwind;
use std::thread;

use anyhow::{Result, ensure};
use carom_display::{Blend, Renderer, Shapes};
use carom_game::{Colour, Setup};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Rectangle};

use crate::picture::Picture;
use crate::show::{self, List, Show};
use crate::wire::{self, Wire};

/// The most pixels along a side of a panel, or of its enlarged picture.
pub const MAX_SIDE: u32 = 4096;

const OLED_DARK: Rgb888 = Rgb888::new(0, 12, 24);
const OLED_LIT: Rgb888 = Rgb888::new(120, 225, 255);

/// From this scale up, an OLED shows the gaps between its pixels.
const LEAST_SCALE_WITH_GAPS: u32 = 3;

/// What surrounds the glass of a round panel.
const BEZEL: Rgb888 = Rgb888::new(72, 72, 72);

const OUTLINE: Rgb888 = Rgb888::MAGENTA;

/// Room to build a list and a renderer in. They take megabytes, and the main thread's stack has
/// just one on Windows.
const BUILDING_STACK: usize = 64 << 20;

pub struct Panel {
    kind: Kind,
    size: Size,
    is_round: bool,
    /// The windows of the last frame.
    sent: Vec<Rectangle>,
}

enum Kind {
    Colour(Device<Rgb565>),
    Mono(Device<BinaryColor>),
}

impl Panel {
    pub fn new(setup: Setup) -> Result<Self> {
        let kind = if setup.is_one_bit() {
            Kind::Mono(Device::new(setup)?)
        } else {
            Kind::Colour(Device::new(setup)?)
        };
        Ok(Self {
            kind,
            size: setup.panel(),
            is_round: setup.is_round(),
            sent: Vec::new(),
        })
    }

    /// Sends a frame that shows `fraction` of the way through the last step, and takes the show's
    /// size. What was listed before an error is sent too.
    pub fn present(&mut self, show: &dyn Show, fraction: f32) -> Result<()> {
        self.sent.clear();
        self.size = show.setup().panel();
        match &mut self.kind {
            Kind::Colour(device) => {
                let drawn = show.draw(List::Colour(&mut device.memory.shapes), fraction);
                drawn.and(device.send(self.size, show.background(), &mut self.sent))
            }
            Kind::Mono(device) => {
                let drawn = show.draw(List::Mono(&mut device.memory.shapes), fraction);
                drawn.and(device.send(self.size, show.background(), &mut self.sent))
            }
        }
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What the last frame cost.
    pub fn wire_bytes(&self) -> u64 {
        self.sent.iter().map(wire::bytes).sum()
    }

    /// The slots that the last frame filled.
    pub fn slots(&self) -> usize {
        match &self.kind {
            Kind::Colour(device) => device.memory.shapes.len(),
            Kind::Mono(device) => device.memory.shapes.len(),
        }
    }

    /// The last frame as the eye sees it, in which one bit has the look of an OLED.
    pub fn picture(&self, scale: u32) -> Picture {
        match &self.kind {
            Kind::Colour(device) => self.framed(device.colours(), scale, None),
            Kind::Mono(device) => {
                let glow = |pixel: &BinaryColor| if pixel.is_on() { OLED_LIT } else { OLED_DARK };
                let colours: Vec<_> = device.pixels.iter().map(glow).collect();
                let gap = (scale >= LEAST_SCALE_WITH_GAPS).then_some(OLED_DARK);
                self.framed(colours, scale, gap)
            }
        }
    }

    /// The last frame in the colours that the panel's memory holds.
    pub fn plain_picture(&self) -> Picture {
        let colours = match &self.kind {
            Kind::Colour(device) => device.colours(),
            Kind::Mono(device) => device.colours(),
        };
        self.framed(colours, 1, None)
    }

    /// The picture of these `colours`, with a bezel over those that a round panel lacks.
    fn framed(&self, mut colours: Vec<Rgb888>, scale: u32, gap: Option<Rgb888>) -> Picture {
        if self.is_round {
            let diameter = self.size.width.min(self.size.height);
            let margin = (self.size - Size::new_equal(diameter)) / 2;
            let glass = Circle::new(Point::zero() + margin, diameter);
            let points = Rectangle::new(Point::zero(), self.size).points();
            for (colour, point) in colours.iter_mut().zip(points) {
                if !glass.contains(point) {
                    *colour = BEZEL;
                }
            }
        }
        Picture::enlarged(self.size, &colours, scale, gap)
    }

    pub fn outline_sent(&self, picture: &mut Picture, scale: u32) {
        for window in &self.sent {
            let enlarged = Rectangle::new(window.top_left * scale as i32, window.size * scale);
            picture.outline(enlarged, OUTLINE);
        }
    }
}

pub fn largest_scale(size: Size) -> u32 {
    MAX_SIDE / size.width.max(size.height)
}

/// Refuses a panel that has no pixels, or too many.
pub fn check_size(Size { width, height }: Size) -> Result<()> {
    ensure!(
        [width, height]
            .iter()
            .all(|side| (1..=MAX_SIDE).contains(side)),
        "the panel is {width}x{height}, and each side must have from 1 to {MAX_SIDE} pixels"
    );
    Ok(())
}

pub fn picture_size(size: Size, scale: u32) -> Result<Size> {
    let Size { width, height } = size * scale;
    ensure!(
        scale <= largest_scale(size),
        "--scale {scale} makes a picture of {width}x{height}, and a side may have at most {MAX_SIDE} pixels"
    );
    Ok(Size { width, height })
}

struct Memory<C: 'static> {
    shapes: Shapes<C, { show::SLOTS }>,
    renderer: Renderer<C, { show::SLOTS }>,
}

struct Device<C: 'static> {
    memory: Box<Memory<C>>,
    /// Row by row.
    pixels: Vec<C>,
}

impl<C: Colour + Blend + Into<Rgb888> + Send + Sync> Device<C> {
    fn new(setup: Setup) -> Result<Self> {
        let build = || {
            Box::new(Memory {
                shapes: Shapes::new(),
                renderer: Renderer::new(),
            })
        };
        let builder = thread::Builder::new().stack_size(BUILDING_STACK);
        let built = builder.spawn(build)?.join();
        let mut memory = built.unwrap_or_else(|panic| resume_unwind(panic));
        memory.shapes.set_smooth(setup.is_smooth());
        memory.renderer.set_round(setup.is_round());
        Ok(Self {
            memory,
            pixels: Vec::new(),
        })
    }

    /// The renderer notices a new size, and sends that frame whole.
    fn send(&mut self, size: Size, background: Rgb888, sent: &mut Vec<Rectangle>) -> Result<()> {
        let Memory { shapes, renderer } = &mut *self.memory;
        let (background, width) = (C::from(background), size.width as usize);
        let pixels = &mut self.pixels;
        pixels.resize(width * size.height as usize, background);
        // Two rows, as a board would spare.
        let mut buffer = vec![background; 2 * width];
        let mut wire = Wire { size, pixels, sent };
        Ok(renderer.present(shapes, background, &mut buffer, &mut wire)?)
    }

    fn colours(&self) -> Vec<Rgb888> {
        self.pixels.iter().map(|&pixel| pixel.into()).collect()
    }
}
