//! The panels. For another, change the nearest, and check it against the `test-card` demo:
//!
//! ```text
//! Panel { top_kilohertz: 15_000, ..panel::ST7789_320X240 }
//! ```

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{Point, Size};
pub use mipidsi::models;
pub use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};

/// A model of mipidsi's that takes 16-bit pixels over SPI, in a window that is set by the standard
/// commands.
///
/// That leaves out the ILI9486 and the ILI9488, which take only 18 bits there, and the ILI9225,
/// which has commands of its own. `carom_game::Easel::play` drives those through mipidsi.
pub trait Controller: models::Model<ColorFormat = Rgb565> {}

impl Controller for models::GC9107 {}
impl Controller for models::GC9A01 {}
impl Controller for models::ILI9341Rgb565 {}
impl Controller for models::ILI9342CRgb565 {}
impl Controller for models::RM67162 {}
impl Controller for models::ST7735s {}
impl Controller for models::ST7789 {}
impl Controller for models::ST7796 {}

/// What there is to know about a panel module.
pub struct Panel<C> {
    /// Its chip, which must be a [`Controller`].
    pub controller: C,
    /// In pixels, as it is held.
    pub size: Size,
    /// Where its top left corner is in the controller's memory, in pixels, as it is held.
    pub offset: Point,
    /// How it is held.
    pub orientation: Orientation,
    /// Whether its glass needs colours inverted.
    pub inversion: ColorInversion,
    /// The order of its glass's colours.
    pub color_order: ColorOrder,
    /// The controller's rated SPI clock, in kHz. It gets the nearest that is no faster, from 2 to
    /// 62,500.
    pub top_kilohertz: u32,
}

const LANDSCAPE: Orientation = Orientation::new().rotate(Rotation::Deg90);

/// Waveshare's Pico-LCD-1.3, of 240 × 240 pixels, with its stick on the left.
pub const PICO_LCD_1_3: Panel<models::ST7789> = Panel {
    controller: models::ST7789,
    size: Size::new(240, 240),
    offset: Point::zero(),
    orientation: LANDSCAPE,
    inversion: ColorInversion::Inverted,
    color_order: ColorOrder::Rgb,
    // The ST7789VW's rating. The older ST7789V's is 15 MHz.
    top_kilohertz: 62_500,
};

/// A module of 320 × 240 pixels with the same controller.
pub const ST7789_320X240: Panel<models::ST7789> = Panel {
    size: Size::new(320, 240),
    ..PICO_LCD_1_3
};

/// The common modules of 2.2 to 3.2 inches and 320 × 240 pixels.
pub const ILI9341: Panel<models::ILI9341Rgb565> = Panel {
    controller: models::ILI9341Rgb565,
    size: Size::new(320, 240),
    offset: Point::zero(),
    orientation: LANDSCAPE.flip_vertical(),
    inversion: ColorInversion::Normal,
    color_order: ColorOrder::Bgr,
    top_kilohertz: 10_000,
};
