//! Asking what is at a place. Each query looks once at every ball, body and obstacle.

use super::WorldView;
use crate::check::{Error, Quantity};
use crate::geometry::{Bounds, Disc};
use crate::math::Vec2;
use crate::model::{BallId, BodyId, Filter, Motion, ObstacleSlot, Thing};

/// # Queries
///
/// Each looks once at every ball, body and obstacle, and sees the world as it is now. Balls and bodies
/// are also found across an edge that wraps.
impl WorldView {
    /// The ball that covers `point`; of several, the one whose centre is nearest.
    pub fn ball_at(&self, point: impl Into<Vec2>) -> Option<BallId> {
        let (point, settings) = (point.into(), &self.state.settings);
        let distances = self.ball_slots().filter_map(|(id, stored, _)| {
            let distance = settings.short_way(stored.position - point).length_squared();
            (distance <= stored.radius * stored.radius).then_some((id, distance))
        });
        distances
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(id, _)| id)
    }

    /// The body that covers `point`; of several, the one that it lies deepest in.
    pub fn body_at(&self, point: impl Into<Vec2>) -> Option<BodyId> {
        let (point, parts) = (point.into(), self.stored().parts);
        let covering = self.body_slots().filter_map(|(id, body)| {
            let point = self.state.settings.seen_from(body.position, point);
            let is_near = are_within(point, body.position, body.reach);
            let distance = is_near.then(|| body.nearest(parts, point).distance)?;
            (distance <= 0.0).then_some((id, distance))
        });
        covering
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(id, _)| id)
    }

    /// Every ball, then every body and obstacle, that overlaps a disc. Edges are never listed.
    pub fn in_circle(
        &self,
        centre: impl Into<Vec2>,
        radius: f32,
        filter: Filter,
    ) -> Result<impl Iterator<Item = Thing>, Error> {
        let (centre, radius) = (
            Quantity::Position.check_vector(centre.into())?,
            Quantity::Length.check(radius)?,
        );
        Ok(self.things_where(
            centre,
            filter,
            move |ball| are_within(centre, ball.centre, radius + ball.radius),
            move |stored, points| {
                stored
                    .nearest(points, stored.pieces(), stored.pose(), centre)
                    .distance
                    <= radius
            },
        ))
    }

    /// Every ball, then every body and obstacle, that overlaps an upright rectangle.
    pub fn in_rect(
        &self,
        centre: impl Into<Vec2>,
        size: impl Into<Vec2>,
        filter: Filter,
    ) -> Result<impl Iterator<Item = Thing>, Error> {
        let (centre, half) = (
            Quantity::Position.check_vector(centre.into())?,
            Quantity::Length.check_vector(size.into())? * 0.5,
        );
        let area = Bounds {
            low: centre - half,
            high: centre + half,
        };
        Ok(self.things_where(
            centre,
            filter,
            move |ball| area.reaches(ball.centre, ball.radius),
            move |stored, points| stored.reaches(points, area),
        ))
    }

    fn things_where(
        &self,
        eye: Vec2,
        filter: Filter,
        has_ball: impl Fn(Disc) -> bool,
        has_shape: impl Fn(&ObstacleSlot, &[Vec2]) -> bool,
    ) -> impl Iterator<Item = Thing> {
        let settings = &self.state.settings;
        let balls = self.balls_in(filter).filter_map(move |(thing, mut ball)| {
            ball.centre = settings.seen_from(eye, ball.centre);
            has_ball(ball).then_some(thing)
        });
        let shapes = self
            .shapes_in(filter)
            .filter_map(move |(thing, mut shape, points)| {
                if let Thing::Body(_) = thing {
                    shape.state.position = settings.seen_from(eye, shape.state.position);
                }
                has_shape(&shape, points).then_some(thing)
            });
        // A body is listed once, however many of its parts overlap.
        let mut last = None;
        balls.chain(shapes.filter(move |&thing| last.replace(thing) != Some(thing)))
    }

    pub(super) fn balls_in(&self, filter: Filter) -> impl Iterator<Item = (Thing, Disc)> {
        let admitted = self
            .ball_slots()
            .filter(move |&(id, _, profile)| filter.admits(id.into(), profile.layers, false));
        admitted.map(|(id, stored, _)| (id.into(), stored.disc()))
    }

    /// Each part of a body, as an obstacle, and then each obstacle; with the pool of its points.
    pub(super) fn shapes_in(
        &self,
        filter: Filter,
    ) -> impl Iterator<Item = (Thing, ObstacleSlot, &[Vec2])> {
        let (all, pool) = (self.storage.parts().all_obstacles(), self.stored().parts);
        let bodies = self
            .body_slots()
            .filter(move |&(id, body)| filter.admits(id.into(), body.nature.layers, false));
        let parts = bodies.flat_map(move |(id, body)| {
            pool[body.parts()].iter().map(move |part| {
                (
                    id.into(),
                    body.as_obstacle(part, Motion::ZERO, 1.0),
                    part.points(),
                )
            })
        });
        let obstacles = all.iter().filter(move |&(id, stored)| {
            filter.admits(id.into(), stored.state.layers, stored.state.sensor)
        });
        parts.chain(obstacles.map(move |(id, stored)| (id.into(), *stored, all.points)))
    }
}

fn are_within(a: Vec2, b: Vec2, distance: f32) -> bool {
    (a - b).length_squared() <= distance * distance
}
