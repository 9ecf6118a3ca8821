//! A vector in space.

use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::math::{Vec2, sin_cos, sqrt, vector};

/// A point or a vector in space. The axes are right-handed: x right, y down, z into the screen.
///
/// ```
/// use carom::Vec3;
///
/// let (x, y) = (Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 1.0, 0.0));
/// assert_eq!(x.cross(y), Vec3::new(0.0, 0.0, 1.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vec3 {
    /// To the right.
    pub x: f32,
    /// Down the screen.
    pub y: f32,
    /// Into the screen.
    pub z: f32,
}

impl Vec3 {
    /// The vector of no length.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    /// The vector with these components.
    #[inline]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// What is seen of it on the screen, with no perspective.
    #[inline]
    pub const fn xy(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// The dot product: positive when the two point the same way.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The cross product: at right angles to both, and as long as the area that they span.
    #[inline]
    #[must_use]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The square of the length, which needs no root.
    #[inline]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        sqrt(self.length_squared())
    }

    /// The distance to the point `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The vector of length 1 that points this way. Zero, which has no direction, gives zero, and
    /// so does a vector that is not finite.
    #[doc(alias = "normalize")]
    #[must_use]
    pub fn normalise(self) -> Self {
        vector::normalise(self)
    }

    /// This vector, shortened if it is longer than `max_length`.
    #[must_use]
    pub fn limit(self, max_length: f32) -> Self {
        vector::limit(self, max_length)
    }

    /// This vector mirrored in a surface. The surface's `normal` may have any length.
    #[must_use]
    pub fn reflect(self, normal: Self) -> Self {
        vector::reflect(self, normal)
    }

    /// This vector turned `angle` radians about `axis`, clockwise when looking along the axis.
    /// The axis may have any length; one of no length turns nothing.
    ///
    /// ```
    /// # use carom::Vec3;
    /// let turned = Vec3::new(1.0, 0.0, 0.0).rotate(Vec3::new(0.0, 0.0, 1.0), 90f32.to_radians());
    /// assert!(turned.distance(Vec3::new(0.0, 1.0, 0.0)) < 1e-6);
    /// ```
    #[must_use]
    pub fn rotate(self, axis: Self, angle: f32) -> Self {
        let axis = axis.normalise();
        if axis == Self::ZERO {
            return self;
        }
        // Rodrigues: the part along the axis stays, and the rest turns in its own plane.
        let (sin, cos) = sin_cos(angle);
        let along = axis * axis.dot(self);
        along + (self - along) * cos + axis.cross(self) * sin
    }

    /// The point `fraction` of the way to `other`.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        self + (other - self) * fraction
    }

    /// Whether no component is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }
}

impl From<[f32; 3]> for Vec3 {
    #[inline]
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Vec3> for [f32; 3] {
    #[inline]
    fn from(vector: Vec3) -> Self {
        [vector.x, vector.y, vector.z]
    }
}

impl Add for Vec3 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Div<f32> for Vec3 {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor, self.z / divisor)
    }
}

impl Neg for Vec3 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f32> for Vec3 {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

impl DivAssign<f32> for Vec3 {
    #[inline]
    fn div_assign(&mut self, divisor: f32) {
        *self = *self / divisor;
    }
}

impl Mul<Vec3> for f32 {
    type Output = Vec3;

    #[inline]
    fn mul(self, vector: Vec3) -> Vec3 {
        vector * self
    }
}

impl Sum for Vec3 {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}
