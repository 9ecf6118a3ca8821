//! Names for the things in a world.

use crate::{Side, Vec2};

/// A slot, and the serial number of the thing that was put in it. A world never repeats a serial
/// number within 2³² additions, so a later tenant of the slot is not taken for this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Handle {
    slot: u16,
    pub serial: u32,
}

impl Handle {
    #[inline]
    pub const fn new(slot: usize, serial: u32) -> Self {
        Self {
            slot: slot as u16,
            serial,
        }
    }
}

/// Names a ball. Once the ball is removed, every call refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BallId(pub(crate) Handle);

/// Names an obstacle. Once the obstacle is removed, every call refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ObstacleId(pub(crate) Handle);

/// Names a link. Once the link or one of its balls is removed, every call refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct LinkId(pub(crate) Handle);

impl BallId {
    /// A number below the world's ball capacity that no other living ball has: an index for a
    /// table of your own, such as colours. A new ball takes the lowest one that is free.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.slot as usize
    }
}

impl ObstacleId {
    /// A number below the world's obstacle capacity that no other living obstacle has.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.slot as usize
    }
}

impl LinkId {
    /// A number below the world's link capacity that no other living link has.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.slot as usize
    }
}

/// What an event, a query or a link refers to.
///
/// It compares equal to the handle or side that it holds: `hit.other() == paddle`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Thing {
    /// A ball.
    Ball(BallId),
    /// An obstacle or a sensor.
    Obstacle(ObstacleId),
    /// An edge of the world.
    Edge(Side),
    /// A fixed point, in pixels, from which a link hangs.
    Point(Vec2),
}

impl From<BallId> for Thing {
    fn from(ball: BallId) -> Self {
        Self::Ball(ball)
    }
}

impl From<ObstacleId> for Thing {
    fn from(obstacle: ObstacleId) -> Self {
        Self::Obstacle(obstacle)
    }
}

impl From<Side> for Thing {
    fn from(side: Side) -> Self {
        Self::Edge(side)
    }
}

impl From<Vec2> for Thing {
    fn from(point: Vec2) -> Self {
        Self::Point(point)
    }
}

impl From<[f32; 2]> for Thing {
    fn from(point: [f32; 2]) -> Self {
        Self::Point(point.into())
    }
}

impl PartialEq<BallId> for Thing {
    fn eq(&self, ball: &BallId) -> bool {
        *self == Self::Ball(*ball)
    }
}

impl PartialEq<ObstacleId> for Thing {
    fn eq(&self, obstacle: &ObstacleId) -> bool {
        *self == Self::Obstacle(*obstacle)
    }
}

impl PartialEq<Side> for Thing {
    fn eq(&self, side: &Side) -> bool {
        *self == Self::Edge(*side)
    }
}
