//! Finds what is near what: a grid for the balls, and a tree for the obstacles.

mod grid;
mod images;
mod neighbours;
mod obstacles;
mod tree;

pub(crate) use neighbours::{Neighbours, Track};
pub(crate) use obstacles::{Obstacles, ObstaclesMut, Summary};
pub(crate) use tree::Node;
