//! A velocity with a spin.

use core::ops::{Add, AddAssign, Mul, Sub};

use crate::math::Vec2;

/// How a body moves, or a change to that. Times a time, it is a way and a turn.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Motion {
    pub velocity: Vec2,
    pub spin: f32,
}

impl Motion {
    pub const ZERO: Self = Self::straight(Vec2::ZERO);

    #[inline]
    pub const fn straight(velocity: Vec2) -> Self {
        Self {
            velocity,
            spin: 0.0,
        }
    }

    /// The velocity at the end of `arm` from the centre.
    #[inline]
    pub fn at(self, arm: Vec2) -> Vec2 {
        self.velocity + arm.perpendicular() * self.spin
    }

    /// No point within `arm` of the centre is faster than this.
    #[inline]
    pub fn top_speed(self, arm: f32) -> f32 {
        self.velocity.extent() + self.spin.abs() * arm
    }
}

impl Add for Motion {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            velocity: self.velocity + other.velocity,
            spin: self.spin + other.spin,
        }
    }
}

impl AddAssign for Motion {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Motion {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            velocity: self.velocity - other.velocity,
            spin: self.spin - other.spin,
        }
    }
}

impl Mul<f32> for Motion {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self {
            velocity: self.velocity * factor,
            spin: self.spin * factor,
        }
    }
}
