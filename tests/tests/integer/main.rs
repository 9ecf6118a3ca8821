//! The integer world, tested through its public API against values that are worked out from
//! mechanics. It borrows the other world's assertions, balls and measurements.

mod calls;
mod cases;
#[allow(dead_code, reason = "the other world's tests use the rest")]
#[path = "../world/check.rs"]
mod check;
#[allow(dead_code, reason = "the other world's tests use the rest")]
#[path = "../world/draw.rs"]
mod draw;
mod families;
mod fuzz;
mod laws;
mod mechanics;
#[allow(dead_code, reason = "the other world's tests use the rest")]
#[path = "../world/scene.rs"]
mod scene;
mod tank;
