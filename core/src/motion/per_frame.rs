//! Converts figures for one frame, as tutorials give them, to figures for a second.
//!
//! ```
//! use carom::motion::per_frame;
//!
//! assert_eq!(per_frame::speed(2.0, 60.0), 120.0);
//! assert_eq!(per_frame::acceleration(0.3, 60.0).round(), 1080.0);
//! assert!((per_frame::drag(0.98, 60.0) - 1.212).abs() < 0.001);
//! ```

use crate::math::Vector;

/// Pixels a second, from pixels a frame. It serves for any rate, such as radians a frame.
pub fn speed<V: Vector>(per_frame: V, frame_rate: f32) -> V {
    per_frame * frame_rate
}

/// Pixels a second², from pixels a frame².
pub fn acceleration<V: Vector>(per_frame_squared: V, frame_rate: f32) -> V {
    per_frame_squared * (frame_rate * frame_rate)
}

/// The drag, per second, that leaves `kept` of the speed after each frame, as `velocity *= 0.98`
/// does. [`Friction`](super::Friction), particles and worlds all take drag in this form.
pub fn drag(kept: f32, frame_rate: f32) -> f32 {
    // e^(−drag / frame_rate) = kept. Subtracting from 0 makes no drag +0, not −0.
    0.0 - libm::logf(kept) * frame_rate
}
