//! Anything that a ball or a body can touch or be tied to.

use crate::math::Vec2;
use crate::model::{BallId, BodyId, ObstacleId, Side};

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
    /// A body.
    Body(BodyId),
}

/// A [`BallId`] or a [`BodyId`], for the calls that take either.
pub trait Movable: Copy + Into<Thing> {
    #[doc(hidden)]
    fn which(self) -> Which;
}

/// Nothing outside this crate can name it, and so implement [`Movable`].
pub enum Which {
    Ball(BallId),
    Body(BodyId),
}

impl Movable for BallId {
    #[inline(always)]
    fn which(self) -> Which {
        Which::Ball(self)
    }
}

impl Movable for BodyId {
    #[inline(always)]
    fn which(self) -> Which {
        Which::Body(self)
    }
}

impl From<BodyId> for Thing {
    fn from(body: BodyId) -> Self {
        Self::Body(body)
    }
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

impl PartialEq<BodyId> for Thing {
    fn eq(&self, body: &BodyId) -> bool {
        *self == Self::Body(*body)
    }
}

impl PartialEq<Side> for Thing {
    fn eq(&self, side: &Side) -> bool {
        *self == Self::Edge(*side)
    }
}
