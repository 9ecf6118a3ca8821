//! Colours by hue, saturation and lightness.

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};

/// A colour by hue, saturation and lightness, as in CSS.
///
/// ```
/// use carom_display::Hsl;
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
///
/// assert_eq!(Rgb565::from(Hsl::new(120.0, 1.0, 0.5)), Rgb565::GREEN);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hsl {
    /// In degrees, wrapping: 0 is red, 120 green and 240 blue.
    pub hue: f32,
    /// From 0 for grey to 1 for pure colour.
    pub saturation: f32,
    /// From 0 for black, through 0.5 for the fullest colour, to 1 for white.
    pub lightness: f32,
}

impl Hsl {
    /// The colour with these parts. When it is converted, the saturation and the lightness are
    /// clamped, and a NaN or an infinite hue counts as 0.
    pub const fn new(hue: f32, saturation: f32, lightness: f32) -> Self {
        Self {
            hue,
            saturation,
            lightness,
        }
    }

    /// The nearest colour of eight bits a channel, from which embedded-graphics converts to each
    /// of its other colour types. It can fill a palette at compile time.
    pub const fn to_rgb(self) -> Rgb888 {
        let lightness = unit(self.lightness);
        let swing = unit(self.saturation) * (0.5 - (lightness - 0.5).abs());
        let turn = fraction(self.hue / 360.0);
        Rgb888::new(
            channel(turn, 0.0, lightness, swing),
            channel(turn, 1.0 / 3.0, lightness, swing),
            channel(turn, 2.0 / 3.0, lightness, swing),
        )
    }
}

/// A channel is `lightness + swing` within a sixth of a turn of its peak, `lightness - swing`
/// beyond a third, and linear between.
const fn channel(turn: f32, peak: f32, lightness: f32, swing: f32) -> u8 {
    let from_peak = 0.5 - ((turn - peak).abs() - 0.5).abs();
    let level = 2.0 * unit(2.0 - 6.0 * from_peak) - 1.0;
    ((lightness + swing * level) * 255.0 + 0.5) as u8
}

const fn fraction(turns: f32) -> f32 {
    let rest = turns - turns as i32 as f32;
    if rest.abs() < 1.0 {
        if rest < 0.0 { rest + 1.0 } else { rest }
    } else {
        0.0
    }
}

const fn unit(value: f32) -> f32 {
    if value.is_nan() {
        0.0
    } else {
        value.clamp(0.0, 1.0)
    }
}

impl From<Hsl> for Rgb888 {
    fn from(colour: Hsl) -> Self {
        colour.to_rgb()
    }
}

impl From<Hsl> for Rgb565 {
    fn from(colour: Hsl) -> Self {
        colour.to_rgb().into()
    }
}
