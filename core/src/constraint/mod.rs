//! Holds what rests and what is linked: contacts in sub-steps, links by a direct solve, and piles
//! by a sweep from the floor up.

mod bend;
mod brake;
mod climber;
mod height;
mod lead;
mod links;
mod pass;
mod recoil;
mod substeps;
mod support;

pub(crate) use links::{ENTRIES_PER_LINK, End, Linkage, Linkages, Links, Push, Reaction, Row};
pub(crate) use substeps::solve;
pub(crate) use support::Support;

/// A disc gives way three times as easily along its rim: it spins as well as slides.
pub(crate) const RIM_MASS: f32 = 1.0 / 3.0;
