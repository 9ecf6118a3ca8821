//! The files that `carom run` writes.

mod animation;
mod destination;
mod palette;
mod sink;
mod trace;

pub use animation::Animation;
pub use destination::{Destination, check_apart};
pub use sink::Output;
pub use trace::{Subject, Trace};
