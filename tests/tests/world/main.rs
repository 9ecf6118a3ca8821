//! The world, tested through its public API against values that are worked out from mechanics.

mod bad_input;
mod cases;
mod check;
mod promises;
mod scene;
mod snapshots;
