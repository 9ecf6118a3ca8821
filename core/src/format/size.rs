//! The most bytes that each thing takes in a save, with what the solver remembers of it.
//! The tests of `world::saving` and `integer::world::saving` add them up from the records.

use super::frame::{HEADER_SIZE, PAGE_SIZE, SEAL_SIZE};

/// All that does not grow with a capacity.
pub const WORLD: usize = 334;
pub const BALL: usize = 101;
pub const CONTACT: usize = 27;
/// One unit of capacity.
pub const OBSTACLE: usize = 120;
pub const LINK: usize = 51;
pub const EVENT: usize = 43;
/// With one part.
pub const BODY: usize = 217;
pub const JOINT: usize = 162;
pub const PAIR: usize = 113;
pub const MEETING: usize = 13;
pub const INTEGER_BALL: usize = 92;
pub const INTEGER_CONTACT: usize = 19;
pub const INTEGER_HIT: usize = 50;

/// Of a save whose records take `records` bytes.
pub const fn whole(records: usize) -> usize {
    (HEADER_SIZE + records + SEAL_SIZE).next_multiple_of(PAGE_SIZE)
}
