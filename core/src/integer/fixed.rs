//! Fixed-point arithmetic in which every product fits 32 bits: a Cortex-M0+ multiplies those in
//! one instruction, and wider ones in 46.
//!
//! | Quantity | Unit |
//! | --- | --- |
//! | Length | 2⁻¹⁶ px |
//! | Velocity, rim speed, load | 2⁻¹⁶ px a sub-step, so time drops out |
//! | Time | 2⁻⁸ of a sub-step |
//! | Direction, restitution | 2⁻¹⁴ |
//! | Friction | 2⁻¹² |

use core::ops::{Add, AddAssign, Mul, Neg, Shr, Sub, SubAssign};

use crate::math::Vec2;

pub const PIXEL_BITS: u32 = 16;
pub const PIXEL: i32 = 1 << PIXEL_BITS;
pub const TIME_BITS: u32 = 8;
pub const SUBSTEP: i32 = 1 << TIME_BITS;
pub const UNIT_BITS: u32 = 14;
pub const UNIT: i32 = 1 << UNIT_BITS;
/// A contact's normal and share are in 2⁻¹⁰, which leaves 21 bits for what they multiply.
pub const COARSE_BITS: u32 = 10;
pub const FRICTION_BITS: u32 = 12;

/// `value` / 2^`bits`, to the nearest. Piles creep if it is rounded down.
#[inline(always)]
pub const fn round(value: i32, bits: u32) -> i32 {
    ((value >> (bits - 1)) + 1) >> 1
}

/// `value` · `factor` / 2^`bits`, to the nearest, where only `factor` · 2^`bits` need fit.
#[inline(always)]
pub const fn scale(value: i32, factor: i32, bits: u32) -> i32 {
    (value >> bits) * factor + round((value & ((1 << bits) - 1)) * factor, bits)
}

/// `value`, held within ±`limit`. Unlike `clamp`, it has no panic to link.
#[inline(always)]
pub fn within(value: i32, limit: i32) -> i32 {
    value.min(limit).max(-limit)
}

/// The nearest whole number to `value` · 2^`bits`.
pub fn from_float(value: f32, bits: u32) -> i32 {
    libm::roundf(value * (1 << bits) as f32) as i32
}

/// `value` / 2^`bits`.
#[inline]
pub fn to_float(value: i32, bits: u32) -> f32 {
    value as f32 * (1.0 / (1 << bits) as f32)
}

/// A vector of whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub struct IVec2 {
    pub x: i32,
    pub y: i32,
}

impl IVec2 {
    pub const ZERO: Self = Self::new(0, 0);

    #[inline(always)]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn from_float(vector: Vec2, bits: u32) -> Self {
        Self::new(from_float(vector.x, bits), from_float(vector.y, bits))
    }

    #[inline]
    pub fn to_float(self, bits: u32) -> Vec2 {
        Vec2::new(to_float(self.x, bits), to_float(self.y, bits))
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(i32) -> i32) -> Self {
        Self::new(change(self.x), change(self.y))
    }

    #[inline(always)]
    pub fn round(self, bits: u32) -> Self {
        Self::new(round(self.x, bits), round(self.y, bits))
    }

    #[inline(always)]
    pub fn scale(self, factor: i32, bits: u32) -> Self {
        Self::new(scale(self.x, factor, bits), scale(self.y, factor, bits))
    }

    #[inline(always)]
    pub const fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y
    }

    /// Turned a quarter clockwise on screen.
    #[inline(always)]
    pub const fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// |x| + |y|, which is no less than its length.
    #[inline(always)]
    pub const fn extent(self) -> i32 {
        self.x.abs() + self.y.abs()
    }

    /// Its part along a direction, however long it is.
    #[inline(always)]
    pub const fn along(self, direction: Self) -> i32 {
        let rest = Self::new(self.x & (UNIT - 1), self.y & (UNIT - 1));
        Self::new(self.x >> UNIT_BITS, self.y >> UNIT_BITS).dot(direction)
            + round(rest.dot(direction), UNIT_BITS)
    }

    /// The vector of this length in this direction.
    #[inline(always)]
    pub const fn with_length(self, length: i32) -> Self {
        Self::new(
            scale(length, self.x, UNIT_BITS),
            scale(length, self.y, UNIT_BITS),
        )
    }

    /// `value` over the square of this direction's length, which rounding has left a little off 1.
    #[inline(always)]
    pub const fn over_square(self, value: i32) -> i32 {
        // 1/s ≈ 2 − s.
        let shortfall = (UNIT * UNIT - self.dot(self)) >> 8;
        value + scale(value >> 6, shortfall, UNIT_BITS)
    }

    /// Its direction and its length, each to about a part in 5,000. Zero points along x.
    #[inline(always)]
    pub fn polar(self) -> (Self, i32) {
        // The longer component gets 15 bits. The search starts where a small ball's offsets end.
        let (longer, mut shift) = (self.x.abs() | self.y.abs(), 4);
        while longer >> shift >= 2 * UNIT {
            shift += 1;
        }
        while longer >> shift < UNIT && shift > 0 {
            shift -= 1;
        }
        if longer < UNIT {
            return self.short_polar();
        }
        let short = self >> shift;
        let square = (short.x * short.x) as u32 + (short.y * short.y) as u32;
        let (guess, square) = (
            i32::from(INVERSE_ROOTS[(square >> 23) as usize]),
            (square >> 15) as i32,
        );
        // Newton's step for y = 1/√s is y·(1 + (1 − s·y²)/2).
        let error = (1 << 28) - square * ((guess * guess) >> 15);
        let inverse = guess + ((guess * (error >> 13)) >> 16);
        (
            (short * inverse).round(15),
            ((square * inverse) >> 14) << shift,
        )
    }

    /// The same, with a length that is right to a part in 100,000, as a large circle needs.
    #[inline(never)]
    pub fn exact_polar(self) -> (Self, i32) {
        let direction = self.polar().0;
        let along = self.along(direction);
        (direction, (along + direction.over_square(along)) / 2)
    }

    #[cold]
    fn short_polar(self) -> (Self, i32) {
        if self == Self::ZERO {
            return (Self::new(UNIT, 0), 0);
        }
        let (direction, length) = (self * UNIT).polar();
        (direction, length >> UNIT_BITS)
    }
}

/// 2²⁹/√s in the middle of each 2²³ of s, from 2²⁸ to 2³¹.
static INVERSE_ROOTS: [u16; 257] = {
    let (mut table, mut index) = ([0; 257], 32);
    while index < table.len() {
        table[index] = ((1u64 << 36) / (2 * index as u64 + 1)).isqrt() as u16;
        index += 1;
    }
    table
};

impl Add for IVec2 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for IVec2 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for IVec2 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<i32> for IVec2 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Shr<u32> for IVec2 {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self::new(self.x >> bits, self.y >> bits)
    }
}

impl AddAssign for IVec2 {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for IVec2 {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_and_a_length_are_right_to_a_part_in_three_thousand_at_any_size() {
        for bits in 0..30 {
            for turn in 0..500 {
                let vector = IVec2::from_float(Vec2::from_angle(turn as f32, 1.3), bits);
                let (exact, (direction, length)) = (vector.to_float(0), vector.polar());
                let stray = direction.to_float(UNIT_BITS).distance(exact.normalise());
                assert!(stray < 1.0 / 3000.0, "{vector:?}");
                let error = (length as f32 - exact.length()).abs();
                assert!(error <= 1.0 + exact.length() / 3000.0, "{vector:?}");
            }
        }
    }

    #[test]
    fn a_split_product_is_the_wide_one_rounded() {
        for value in [0, 1, -1, 12_345, -987_654_321, 1 << 30] {
            for factor in [0, 1, -7_777, UNIT, -UNIT] {
                let wide = (i64::from(value) * i64::from(factor) + (1 << 13)) >> 14;
                assert_eq!(i64::from(scale(value, factor, 14)), wide);
            }
        }
    }
}
