//! Drawing once for panels of every kind.

use core::any::Any;

use carom_display::Sprite;
use embedded_graphics::pixelcolor::{PixelColor, Rgb888, RgbColor, raw::RawData};

use crate::Error;

/// The colour type of a panel, such as `Rgb565`, `Gray4` or `BinaryColor`. Every type that
/// converts from `Rgb888` is one.
pub trait Colour: PixelColor + From<Rgb888> + 'static {
    /// Whether a pixel can only be lit or dark.
    const IS_ONE_BIT: bool = Self::Raw::BITS_PER_PIXEL == 1;

    /// The nearest to `colour`. In one bit, all but black is lit: `from` would hide red and blue.
    ///
    /// ```
    /// use carom_game::Colour;
    /// use embedded_graphics::{pixelcolor::*, prelude::*};
    ///
    /// assert_eq!(Rgb565::ink(Rgb888::BLUE), Rgb565::BLUE);
    /// assert_eq!(BinaryColor::ink(Rgb888::BLUE), BinaryColor::On);
    /// assert_eq!(BinaryColor::ink(Rgb888::BLACK), BinaryColor::Off);
    /// ```
    fn ink(colour: Rgb888) -> Self {
        let is_lit = Self::IS_ONE_BIT && colour != Rgb888::BLACK;
        Self::from(if is_lit { Rgb888::WHITE } else { colour })
    }

    /// The one of these `Sprite`s that is in this colour type.
    ///
    /// ```
    /// use carom_display::Sprite;
    /// use carom_game::Colour;
    /// use embedded_graphics::{image::ImageRaw, pixelcolor::*};
    ///
    /// static SHIP: Sprite<Rgb565> = Sprite::new(&ImageRaw::<Rgb565>::new(&[0xF8, 0x00], 1));
    /// static LIT_SHIP: Sprite<BinaryColor> = Sprite::new(&ImageRaw::<BinaryColor>::new(&[0x80], 1));
    ///
    /// assert!(BinaryColor::sprite(&[&SHIP, &LIT_SHIP]).is_ok());
    /// assert!(BinaryColor::sprite(&[&SHIP]).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NoSprite`] if none is.
    fn sprite(versions: &[&'static dyn Any]) -> Result<&'static Sprite<Self>, Error> {
        let found = versions.iter().find_map(|&version| version.downcast_ref());
        found.ok_or(Error::NoSprite)
    }
}

impl<C: PixelColor + From<Rgb888> + 'static> Colour for C {}
