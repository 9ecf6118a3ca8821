//! Seeded random numbers and smooth noise. A seed gives the same values on every chip.
//!
//! ```
//! use carom::random::Random;
//!
//! let mut random = Random::new(7);
//! let velocity = random.direction() * random.uniform(60.0, 120.0);
//! assert!((59.9..120.1).contains(&velocity.length()));
//! ```

mod noise;
mod spread;

use core::f32::consts::PI;
use core::fmt;

use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::math::{Vec2, sqrt};
use crate::overlap::Rect;
pub use noise::Noise;
pub use spread::Spread;

/// A stream of random numbers, in 16 bytes. It is not for secrets.
#[derive(Clone, PartialEq, Eq)]
pub struct Random(Xoshiro128PlusPlus);

impl Random {
    /// The stream for this seed. Any seed will do, 0 too.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(seed))
    }

    /// Its state, to store beside a [saved](crate::WorldView::save) world.
    pub fn to_bytes(&self) -> [u8; 16] {
        self.0.state()
    }

    /// Goes on from where the one that gave these bytes was.
    pub fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(Xoshiro128PlusPlus::from_seed(bytes))
    }

    /// 32 random bits.
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A whole number from 0 to `count` − 1, or 0 if `count` is 0.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(count)) >> 32) as u32
    }

    /// `true` with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// A number from `low` up to but not including `high`, each as likely as any other.
    pub fn uniform(&mut self, low: f32, high: f32) -> f32 {
        let value = low + (high - low) * self.fraction();
        // Rounding can carry the last fractions up to `high`.
        if value == high { low } else { value }
    }

    /// A number from the bell curve: 68% fall within one `deviation` of `mean`, and none beyond
    /// 5.8.
    pub fn normal(&mut self, mean: f32, deviation: f32) -> f32 {
        // Box–Muller: √(−2 ln u) · cos θ. Taking u from (0, 1] keeps the logarithm finite.
        let radius = sqrt(-2.0 * libm::logf(1.0 - self.fraction()));
        mean + deviation * radius * self.direction().x
    }

    /// A vector of length 1, in any direction.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.uniform(-PI, PI), 1.0)
    }

    /// A point anywhere in `area`.
    pub fn point_in(&mut self, area: Rect) -> Vec2 {
        Vec2::new(
            self.uniform(area.min.x, area.max.x),
            self.uniform(area.min.y, area.max.y),
        )
    }

    /// From 0 up to 1, with the 24 bits that an `f32` holds exactly.
    fn fraction(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }
}

impl fmt::Debug for Random {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Random").finish_non_exhaustive()
    }
}
