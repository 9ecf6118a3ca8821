//! How the stage maps on to a panel.
//!
//! Demos work in their own units, on a stage of the panel's shape that is at least 320 × 240. Only
//! drawing is scaled, so every figure is the same on every panel.

use carom::Vec2;
use carom::overlap::Rect;
use embedded_graphics::geometry::Size;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::iso_8859_1::{FONT_5X7, FONT_6X10, FONT_8X13};

const SMALLEST_STAGE: Vec2 = Vec2::new(320.0, 240.0);
/// A larger panel is magnified, which bounds the number of shapes that fill it.
const LARGEST_STAGE: Vec2 = Vec2::new(1920.0, 1200.0);

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// In pixels.
    pub panel: Vec2,
    /// The stage, in units.
    pub size: Vec2,
    /// Pixels for each unit.
    pub scale: f32,
    pub one_bit: bool,
    /// Whether there is room for only the most needed text.
    pub tiny: bool,
    pub font: &'static MonoFont<'static>,
}

impl Layout {
    pub fn new(panel: Size, one_bit: bool) -> Self {
        let tiny = panel.width < 200 || panel.height < 128;
        let font = if tiny {
            &FONT_5X7
        } else if panel.width >= 480 && panel.height >= 320 {
            &FONT_8X13
        } else {
            &FONT_6X10
        };
        let panel = Vec2::new(panel.width.max(1) as f32, panel.height.max(1) as f32);
        let shrink = (panel.x / SMALLEST_STAGE.x).min(panel.y / SMALLEST_STAGE.y);
        let magnify = (panel.x / LARGEST_STAGE.x).max(panel.y / LARGEST_STAGE.y);
        let scale = shrink.min(1.0).max(magnify);
        // Whole units, so that 64 pixels are 240 units and not 239.99998.
        let units = |pixels: f32, least: f32| ((pixels / scale + 0.01) as u32 as f32).max(least);
        Self {
            panel,
            size: Vec2::new(
                units(panel.x, SMALLEST_STAGE.x),
                units(panel.y, SMALLEST_STAGE.y),
            ),
            scale,
            one_bit,
            tiny,
            font,
        }
    }

    /// The same panel, with a pixel as the unit.
    pub fn in_pixels(&self) -> Self {
        Self {
            size: self.panel,
            scale: 1.0,
            ..*self
        }
    }

    /// The units that this many pixels cover.
    pub fn pixels(&self, count: f32) -> f32 {
        count / self.scale
    }

    /// The centre of the pixel that a point is in. A smooth line along such points is sharp.
    pub fn pixel_centre(&self, point: Vec2) -> Vec2 {
        let centre = |at: f32| self.pixels(libm::floorf(at * self.scale) + 0.5);
        Vec2::new(centre(point.x), centre(point.y))
    }

    /// The whole stage.
    pub fn bounds(&self) -> Rect {
        Rect::from_corner(Vec2::ZERO, self.size)
    }

    pub fn centre(&self) -> Vec2 {
        self.size * 0.5
    }

    /// The stage below the hint.
    pub fn area(&self) -> Rect {
        Rect {
            min: Vec2::new(0.0, self.margin() + self.letter().y),
            max: self.size,
        }
    }

    /// The units from one letter to the next, and from one line of text to the next.
    pub fn letter(&self) -> Vec2 {
        let Size { width, height } = self.font.character_size;
        Vec2::new(width as f32, (height + 1) as f32) / self.scale
    }

    /// The units between text and the panel's edge.
    pub fn margin(&self) -> f32 {
        self.pixels(if self.tiny { 1.0 } else { 4.0 })
    }

    /// The letters that fit on a line between the margins.
    pub fn columns(&self) -> usize {
        let panel = self.in_pixels();
        ((panel.size.x - 2.0 * panel.margin()) / panel.letter().x) as usize
    }
}
