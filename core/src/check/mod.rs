//! The range of each number that a call takes, and why a call is refused.

mod error;
mod feature;
mod quantity;
mod spelt;

pub use error::{Capacity, Error};
pub use feature::Feature;
pub use quantity::Quantity;
pub(crate) use quantity::{
    MAX_COORDINATE, MAX_FAR_COORDINATE, MAX_SPEED, MAX_SPIN, check_direction, check_far_point,
};
