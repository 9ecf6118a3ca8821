//! How many balls each board's world holds, which is how many `tumble` shows.
//!
//! docs/boards.md gives the budget for a frame that these come from.

/// The Pico 2, which steps on one core and draws on the other.
pub const PICO_2: usize = 610;
/// The Pico, which has two cores and no FPU.
pub const PICO: usize = 400;
/// The Black Pill, which has an FPU and one core.
pub const BLACK_PILL: usize = 150;
/// The ESP32-C6, which has one core and no FPU, and waits for its bus.
pub const ESP32_C6: usize = 50;
/// The round board, which uses one of its cores and has no FPU. They are the hourglass's grains.
pub const ROUND: usize = 200;
