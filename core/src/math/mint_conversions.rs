//! Conversions to and from `mint`, through which other vector libraries exchange values.

use crate::math::{Vec2, Vec3};

impl From<mint::Vector2<f32>> for Vec2 {
    fn from(value: mint::Vector2<f32>) -> Self {
        Self::new(value.x, value.y)
    }
}

impl From<Vec2> for mint::Vector2<f32> {
    fn from(value: Vec2) -> Self {
        <[f32; 2]>::from(value).into()
    }
}

impl From<mint::Point2<f32>> for Vec2 {
    fn from(value: mint::Point2<f32>) -> Self {
        Self::new(value.x, value.y)
    }
}

impl From<Vec2> for mint::Point2<f32> {
    fn from(value: Vec2) -> Self {
        <[f32; 2]>::from(value).into()
    }
}

impl mint::IntoMint for Vec2 {
    type MintType = mint::Vector2<f32>;
}

impl From<mint::Vector3<f32>> for Vec3 {
    fn from(value: mint::Vector3<f32>) -> Self {
        Self::new(value.x, value.y, value.z)
    }
}

impl From<Vec3> for mint::Vector3<f32> {
    fn from(value: Vec3) -> Self {
        <[f32; 3]>::from(value).into()
    }
}

impl From<mint::Point3<f32>> for Vec3 {
    fn from(value: mint::Point3<f32>) -> Self {
        Self::new(value.x, value.y, value.z)
    }
}

impl From<Vec3> for mint::Point3<f32> {
    fn from(value: Vec3) -> Self {
        <[f32; 3]>::from(value).into()
    }
}

impl mint::IntoMint for Vec3 {
    type MintType = mint::Vector3<f32>;
}
