//! Shapes, their bounds, distances and casts. It knows no world.

mod arc;
mod area;
mod bounds;
mod convex;
mod disc;
mod hull;
mod manifold;
mod piece;
mod pose;

pub(crate) use arc::Arc;
pub(crate) use area::Area;
pub(crate) use bounds::Bounds;
pub(crate) use convex::{
    Arrival, Convex, Nearest, SKIN, circle_entry, closes, direction_and_length,
};
pub(crate) use disc::{Disc, TOUCHING, outruns_a_bend, seam, slop, touching_distance};
pub(crate) use hull::Hull;
pub(crate) use manifold::{Manifold, Tolerance};
pub(crate) use piece::Piece;
pub(crate) use pose::Pose;
