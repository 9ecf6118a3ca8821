//! The demos, one to a file. `catalogue` lists them.

pub mod billiards;
pub mod bounce;
pub mod bowl;
pub mod boxes;
pub mod cannon;
pub mod click;
pub mod collide;
pub mod cradle;
pub mod drop;
pub mod flow;
pub mod follow;
pub mod frame_rate;
pub mod glide;
pub mod hourglass;
pub mod orbit;
pub mod parallax;
pub mod pinball;
pub mod rays;
pub mod ship;
pub mod splash;
pub mod test_card;
pub mod thrust;
pub mod tumble;
pub mod vectors;
pub mod vectors_3d;
pub mod velocity;
