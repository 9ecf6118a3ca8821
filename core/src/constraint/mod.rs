//! Holds what rests and what is linked: contacts in sub-steps, links by a direct solve, and piles
//! by a sweep from the floor up.

mod bend;
mod brake;
mod climber;
mod factor;
mod guests;
mod height;
mod hosts;
mod lead;
mod links;
mod pass;
mod recoil;
mod substeps;
mod support;

pub(crate) use bend::{Bends, Ride};
pub(crate) use climber::Footing;
pub(crate) use factor::{Envelope, Equation, eliminate, stiffen, substitute};
pub(crate) use guests::{Guests, Turn};
pub(crate) use hosts::{Host, Hosts};
pub(crate) use links::{
    ENTRIES_PER_LINK, End, Linkage, Linkages, Links, Push, Reaction, Row, Substep,
};
pub(crate) use substeps::{Others, solve};
pub(crate) use support::Support;

/// A disc gives way three times as easily along its rim: it spins as well as slides.
pub(crate) const RIM_MASS: f32 = 1.0 / 3.0;

/// In hertz. A swing of a spring takes at least eight sub-steps.
pub(crate) const MOST_FREQUENCY: f32 = crate::tuning::SUBSTEP_RATE / 8.0;
