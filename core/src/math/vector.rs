//! What vectors of one, two and three dimensions have in common.

use core::ops::{Add, Div, Mul, Sub};

use crate::math::{Vec2, Vec3, max, sqrt};

/// `f32`, [`Vec2`] or [`Vec3`], for rules that hold in any number of dimensions. It is sealed.
pub trait Vector:
    Copy
    + Default
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
    + Sealed
{
}

/// Public only to be a bound of [`Vector`]: users cannot name it.
pub trait Sealed {
    #[doc(hidden)]
    fn inner_product(a: Self, b: Self) -> f32;
}

impl Vector for f32 {}
impl Vector for Vec2 {}
impl Vector for Vec3 {}

impl Sealed for f32 {
    #[inline]
    fn inner_product(a: Self, b: Self) -> f32 {
        a * b
    }
}

impl Sealed for Vec2 {
    #[inline]
    fn inner_product(a: Self, b: Self) -> f32 {
        a.dot(b)
    }
}

impl Sealed for Vec3 {
    #[inline]
    fn inner_product(a: Self, b: Self) -> f32 {
        a.dot(b)
    }
}

#[inline]
pub(crate) fn length_squared<V: Vector>(vector: V) -> f32 {
    V::inner_product(vector, vector)
}

#[inline]
pub(crate) fn normalise<V: Vector>(vector: V) -> V {
    let squared = length_squared(vector);
    if squared.is_normal() {
        vector / sqrt(squared)
    } else {
        normalise_extreme(vector, squared)
    }
}

/// For a vector whose length, squared, is too small or too large for an `f32`.
#[cold]
fn normalise_extreme<V: Vector>(vector: V, squared: f32) -> V {
    /// Brings the square of every such vector, if it is finite and not zero, back into range.
    const RESCALE: f32 = 1e30;
    let vector = if squared < 1.0 {
        vector * RESCALE
    } else {
        vector / RESCALE
    };
    match length_squared(vector) {
        squared if squared.is_normal() => vector / sqrt(squared),
        _ => V::default(),
    }
}

#[inline]
pub(crate) fn limit<V: Vector>(vector: V, max_length: f32) -> V {
    let max_length = max(max_length, 0.0);
    if length_squared(vector) > max_length * max_length {
        normalise(vector) * max_length
    } else {
        vector
    }
}

pub(crate) fn reflect<V: Vector>(vector: V, normal: V) -> V {
    let normal = normalise(normal);
    vector - normal * (2.0 * V::inner_product(vector, normal))
}
