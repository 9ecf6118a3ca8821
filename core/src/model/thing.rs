//! Anything that a ball can touch or be tied to.

use crate::math::Vec2;
use crate::model::{BallId, ObstacleId, Side};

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
