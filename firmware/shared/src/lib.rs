//! How the demos start on every board: their memory, their first demo and their tour. A board's
//! library then plays them as it would any game.

#![no_std]

pub mod balls;
mod stage;

pub use stage::{BodyStage, Controls, IntegerStage, Stage, slots};
