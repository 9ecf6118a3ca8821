//! Asking what is where.

use super::{IntegerWorldView, check};
use crate::check::{Error, Quantity};
use crate::geometry::Disc;
use crate::integer::ball::BallSlot;
use crate::integer::fixed::{IVec2, PIXEL_BITS, from_float};
use crate::math::Vec2;
use crate::model::{BallId, Filter, Thing};

/// The one layer that everything is on.
const LAYERS: u8 = 1;

/// # Queries
///
/// Balls are also found across an edge that wraps.
impl IntegerWorldView {
    /// The ball that covers `point`, in pixels; of several, the one whose centre is nearest.
    pub fn ball_at(&self, point: impl Into<Vec2>) -> Option<BallId> {
        let point = check::vector(Quantity::Position, point.into()).ok()?;
        let point = IVec2::from_float(point, PIXEL_BITS);
        let covering = (self.ball_slots())
            .filter_map(|(id, ball, _)| Some((self.distance_within(ball, point, 0)?, id)));
        covering.min().map(|(_, id)| id)
    }

    /// Every ball, then every obstacle, that overlaps a disc, in pixels. Edges are never listed.
    pub fn in_circle(
        &self,
        centre: impl Into<Vec2>,
        radius: f32,
        filter: Filter,
    ) -> Result<impl Iterator<Item = Thing>, Error> {
        let disc = Disc {
            centre: check::vector(Quantity::Position, centre.into())?,
            radius: check::number(Quantity::Length, radius)?,
        };
        let centre = IVec2::from_float(disc.centre, PIXEL_BITS);
        let (reach, parts) = (from_float(radius, PIXEL_BITS), self.storage.parts());
        let balls = (self.ball_slots())
            .filter(move |(_, ball, _)| self.distance_within(ball, centre, reach).is_some())
            .map(|(id, ..)| id.into());
        let obstacles = (self.obstacle_slots())
            .filter(move |(_, stored)| stored.overlaps(parts.points, stored.pose(), disc))
            .map(|(id, _)| id.into());
        Ok((balls.chain(obstacles)).filter(move |&thing| filter.admits(thing, LAYERS, false)))
    }

    /// How far a ball's centre is from `point`, if its rim is within `reach` of that.
    fn distance_within(&self, ball: &BallSlot, point: IVec2, reach: i32) -> Option<i32> {
        let (offset, most) = (
            self.state.rules.short_way(ball.position - point),
            ball.radius + reach,
        );
        let distance = (offset.extent() / 2 <= most).then(|| offset.exact_polar().1);
        distance.filter(|&distance| distance <= most)
    }
}
