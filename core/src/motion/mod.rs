//! Rules of motion that need no world.
//!
//! Each rule takes `dt`, the seconds since the last frame, and gives the same motion at any frame
//! rate. A `dt` that is negative or not finite counts as 0. No rule panics; any other number that
//! is not finite gives a meaningless result.
//!
//! ```
//! use carom::Vec2;
//! use carom::motion::Mover;
//!
//! let gravity = Vec2::new(0.0, 720.0);
//! for rate in [10, 33, 60] {
//!     let mut shot = Mover::new([0.0, 0.0], [300.0, -240.0]);
//!     for _ in 0..rate {
//!         shot.accelerate(gravity, 1.0 / rate as f32);
//!     }
//!     assert!(shot.position.distance(Vec2::new(300.0, 120.0)) < 0.001);
//! }
//! ```

mod change;
mod friction;
mod mover;
mod orbit;
pub mod per_frame;
mod steering;

pub use change::{advance, move_toward, parallax, turn_toward, wrap, wrap_angle, wrap_point};
pub use friction::Friction;
pub use mover::Mover;
pub use orbit::Orbit;
pub use steering::Seek;

use crate::math::clamp;

/// A field has no closed form, so a frame is cut into at least this many slices a second.
pub(crate) const FIELD_RATE: f32 = 60.0;

/// The time that a caller's `dt` stands for. One bad reading of a timer must not spoil a position.
#[inline]
pub(crate) fn elapsed(dt: f32) -> f32 {
    if dt > 0.0 && dt.is_finite() { dt } else { 0.0 }
}

/// How many even slices `dt` is cut into, so that there are at least `per_second`, and how long
/// each is.
pub(crate) fn slices(dt: f32, per_second: f32) -> (u32, f32) {
    /// Bounds the work of one call: a frame of more seconds than this gets longer slices.
    const LONGEST_FRAME: f32 = 4.0;
    let dt = elapsed(dt);
    if dt == 0.0 {
        return (0, 0.0);
    }
    // Rounds up, but not for a frame that is a hair too long.
    let count = clamp(dt * per_second + 0.99, 1.0, LONGEST_FRAME * per_second) as u32;
    (count, dt / count as f32)
}
