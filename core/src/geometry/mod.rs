//! Shapes, their bounds, distances and casts. It knows no world.

mod bounds;
mod convex;
mod disc;
mod pose;

pub(crate) use bounds::Bounds;
pub(crate) use convex::{Arrival, Convex, Nearest, circle_entry, closes, direction_and_length};
pub(crate) use disc::{Disc, slop, touching_distance};
pub(crate) use pose::Pose;
