//! The demos, one to a file. `catalogue` lists them.

pub mod boxes;
pub mod cannon;
pub mod flow;
pub mod follow;
pub mod frame_rate;
pub mod glide;
pub mod orbit;
pub mod parallax;
pub mod ship;
pub mod splash;
pub mod test_card;
pub mod thrust;
pub mod vectors;
pub mod vectors_3d;
pub mod velocity;
