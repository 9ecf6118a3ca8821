//! Ball physics for microcontrollers.

#![no_std]

mod math;
mod vec2;

pub use vec2::Vec2;
