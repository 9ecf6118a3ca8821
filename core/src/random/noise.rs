//! Smooth noise.

use noise_functions::{Perlin, Sample};

use crate::math::Vec2;

/// Perlin noise: hills and hollows that change smoothly from place to place and with time.
///
/// ```
/// use carom::Vec2;
/// use carom::random::Noise;
///
/// let noise = Noise::new(7).with_wavelength(80.0);
/// let (here, near) = (Vec2::new(30.0, 50.0), Vec2::new(31.0, 50.0));
/// assert!((noise.at(here, 0.0) - noise.at(near, 0.0)).abs() < 0.05);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Noise {
    seed: u32,
    per_pixel: f32,
    per_second: f32,
}

impl Noise {
    /// The noise for this seed. Any seed will do, 0 too.
    pub const fn new(seed: u64) -> Self {
        Self {
            seed: (seed ^ (seed >> 32)) as u32,
            per_pixel: 1.0 / 100.0,
            per_second: 1.0 / 4.0,
        }
    }

    /// Sets the rough distance from one hill to the next, in pixels. The default is 100.
    #[must_use]
    pub const fn with_wavelength(mut self, pixels: f32) -> Self {
        self.per_pixel = 1.0 / pixels;
        self
    }

    /// Sets the rough time in which the pattern is renewed, in seconds. The default is 4.
    #[must_use]
    pub const fn with_period(mut self, seconds: f32) -> Self {
        self.per_second = 1.0 / seconds;
        self
    }

    /// The height at this place after `time` seconds, from −1 to 1.
    pub fn at(self, position: impl Into<Vec2>, time: f32) -> f32 {
        let Vec2 { x, y } = position.into() * self.per_pixel;
        Perlin.sample_with_seed([x, y, time * self.per_second], self.seed.cast_signed())
    }
}
