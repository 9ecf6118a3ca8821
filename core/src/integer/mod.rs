//! The integer world. Its modules are layers too: each imports only from those before it.

mod tuning;

mod fixed;

mod ball;

mod rules;

mod piece;

mod step;

mod world;

pub use world::{IntegerDisc, IntegerWorld, IntegerWorldView};
