//! Finds what is near what: a grid for the balls, and a tree for the obstacles or the bodies.

mod grid;
mod images;
mod neighbours;
mod obstacles;
pub(crate) mod tree;

pub(crate) use neighbours::{Neighbours, Track};
pub(crate) use obstacles::{Obstacles, ObstaclesMut, Summary};
pub(crate) use tree::Node;
