//! Ball physics for microcontrollers.

#![no_std]

mod math;
#[cfg(feature = "mint")]
mod mint_conversions;
pub mod motion;
pub mod overlap;
pub mod particles;
pub mod random;
pub mod slices;
mod vec2;
mod vec3;
mod vector;

pub use vec2::{LineSide, Vec2};
pub use vec3::Vec3;
pub use vector::Vector;
