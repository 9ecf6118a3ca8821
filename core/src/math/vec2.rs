//! A vector in the plane.

use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::math::{sin_cos, sqrt, vector};

/// A point or a vector in the plane, with y down.
///
/// ```
/// use carom::Vec2;
///
/// let sum = Vec2::new(1.0, 1.0) + Vec2::new(2.0, 3.0);
/// assert_eq!(sum.length(), 5.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Down the screen.
    pub y: f32,
}

/// Where a point lies for someone who travels along a line on screen. See [`Vec2::side_of`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LineSide {
    /// An anticlockwise turn away.
    Left,
    /// Straight ahead or straight behind.
    On,
    /// A clockwise turn away.
    Right,
}

impl Vec2 {
    /// The vector of no length.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The vector with these components.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The vector of this length, `angle` radians clockwise on screen from the x axis.
    ///
    /// ```
    /// # use carom::Vec2;
    /// let down = Vec2::from_angle(90f32.to_radians(), 60.0);
    /// assert!(down.distance(Vec2::new(0.0, 60.0)) < 1e-4);
    /// ```
    #[inline]
    pub fn from_angle(angle: f32, length: f32) -> Self {
        let (sin, cos) = sin_cos(angle);
        Self::new(cos, sin) * length
    }

    /// The dot product: positive when the two point the same way.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` points clockwise of `self` on screen.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// This vector turned a quarter turn clockwise on screen.
    #[inline]
    #[must_use]
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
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
    ///
    /// ```
    /// # use carom::Vec2;
    /// assert_eq!(Vec2::new(0.0, -7.0).normalise(), Vec2::new(0.0, -1.0));
    /// assert_eq!(Vec2::ZERO.normalise(), Vec2::ZERO);
    /// ```
    #[doc(alias = "normalize")]
    #[inline]
    #[must_use]
    pub fn normalise(self) -> Self {
        vector::normalise(self)
    }

    /// This vector, shortened if it is longer than `max_length`.
    ///
    /// ```
    /// # use carom::Vec2;
    /// assert_eq!(Vec2::new(900.0, 0.0).limit(600.0), Vec2::new(600.0, 0.0));
    /// ```
    #[inline]
    #[must_use]
    pub fn limit(self, max_length: f32) -> Self {
        vector::limit(self, max_length)
    }

    /// This vector mirrored in a surface. The surface's `normal` may have any length.
    ///
    /// ```
    /// # use carom::Vec2;
    /// let up = Vec2::new(0.0, -1.0);
    /// assert_eq!(Vec2::new(3.0, 4.0).reflect(up), Vec2::new(3.0, -4.0));
    /// ```
    #[must_use]
    pub fn reflect(self, normal: Self) -> Self {
        vector::reflect(self, normal)
    }

    /// The angle clockwise on screen from the x axis, from −π to π. Zero gives 0.
    pub fn angle(self) -> f32 {
        if self == Self::ZERO {
            0.0
        } else {
            libm::atan2f(self.y, self.x)
        }
    }

    /// The shortest turn from this direction to that of `other`, from −π to π.
    pub fn angle_to(self, other: Self) -> f32 {
        Self::new(self.dot(other), self.cross(other)).angle()
    }

    /// This vector turned `angle` radians clockwise on screen.
    #[inline]
    #[must_use]
    pub fn rotate(self, angle: f32) -> Self {
        let (sin, cos) = sin_cos(angle);
        self * cos + self.perpendicular() * sin
    }

    /// Which side this point is on, seen from `origin` looking along `direction`.
    ///
    /// ```
    /// # use carom::{LineSide, Vec2};
    /// let (missile, heading) = (Vec2::new(10.0, 50.0), Vec2::new(1.0, 0.0));
    /// assert_eq!(Vec2::new(90.0, 20.0).side_of(missile, heading), LineSide::Left);
    /// ```
    pub fn side_of(self, origin: Self, direction: Self) -> LineSide {
        match direction.cross(self - origin) {
            area if area > 0.0 => LineSide::Right,
            area if area < 0.0 => LineSide::Left,
            _ => LineSide::On,
        }
    }

    /// The point `fraction` of the way to `other`.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        self + (other - self) * fraction
    }

    /// The sizes of its components, added: at least its length, and quicker to find.
    #[inline]
    pub(crate) fn extent(self) -> f32 {
        self.x.abs() + self.y.abs()
    }

    /// Whether neither component is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

impl Add for Vec2 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f32> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

impl DivAssign<f32> for Vec2 {
    #[inline]
    fn div_assign(&mut self, divisor: f32) {
        *self = *self / divisor;
    }
}

impl Mul<Vec2> for f32 {
    type Output = Vec2;

    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Sum for Vec2 {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}
