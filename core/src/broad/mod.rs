//! Finds what is near what: a grid for the balls, a tree for the obstacles, and a rank for the bodies.

mod grid;
mod images;
mod neighbours;
mod obstacles;
pub(crate) mod rank;
pub(crate) mod tree;

pub(crate) use grid::{Area, Entry, Grid, TYPICAL_SIDE};
pub(crate) use neighbours::{Neighbours, Track};
pub(crate) use obstacles::{Obstacles, ObstaclesMut, Summary};
pub use tree::Node;
