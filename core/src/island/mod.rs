//! Puts balls that have come to rest to sleep, and wakes them.
//!
//! Balls that touch or are linked form an island, which wakes as one. It need not sleep as one: a
//! ball that is far from any that moves sleeps, and its neighbours lean on it as on a wall.

mod gravity;
mod sleep;
mod wake;

pub(crate) use gravity::GravityWatch;
pub(crate) use sleep::{Lull, READY, SleepTimer};
pub(crate) use wake::{wake_in_the_way, wake_islands};
