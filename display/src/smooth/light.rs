//! The light on a shaded ball.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use crate::{Blend, blend::WHOLE};

/// How far a ball's darkest colour is toward black, and its lightest toward white, in 256ths.
const SHADOW: u32 = 160;
const GLEAM: u32 = 40;
/// The light is kept to this many bits more than 256ths as it is worked out.
const FINER: u32 = 22;

/// Light that is brightest up and left of a ball's centre, and falls with the square of the
/// distance from there to none at the far rim. Lengths are in quarters of a pixel.
#[derive(Clone, Copy)]
pub(super) struct Light {
    /// From the brightest point to the centre, along each axis.
    shift: i32,
    /// The square of the distance at which it is dark.
    reach: u32,
    falloff: u32,
}

impl Light {
    /// For a radius from 1 to 2,047.
    pub const fn on(radius: i32) -> Self {
        let reach = (9 * radius * radius / 4) as u32;
        Self {
            shift: radius / 3,
            reach,
            falloff: (WHOLE << FINER) / reach,
        }
    }

    /// In 256ths, at an offset from the centre that is within a pixel of the ball's bounds.
    #[inline(always)]
    pub const fn at(self, [x, y]: [i32; 2]) -> u32 {
        let (x, y) = (x + self.shift, y + self.shift);
        let square = (x * x + y * y) as u32;
        if square >= self.reach {
            return 0;
        }
        WHOLE - ((square * self.falloff) >> FINER)
    }
}

/// The colours of a ball in no light, and in full light.
#[inline(always)]
pub(super) fn tones<C: Blend>(colour: C) -> [C; 2] {
    [
        colour.mix(Rgb888::BLACK.into(), SHADOW),
        colour.mix(Rgb888::WHITE.into(), GLEAM),
    ]
}

/// The [brush](Blend::brush) with those two, or with a ball's own colour alone.
#[inline(always)]
pub(super) fn brush<C: Blend>(colour: C, is_shaded: bool) -> impl Fn(C, u8) -> C {
    let shares = [SHADOW, GLEAM].map(|share| share * u32::from(is_shaded));
    colour.brush([Rgb888::BLACK, Rgb888::WHITE].map(C::from), shares)
}
