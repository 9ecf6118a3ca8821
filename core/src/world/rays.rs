//! Casting rays and circles.

use super::WorldView;
use crate::check::{Error, Quantity, check_direction};
use crate::geometry::{Arrival, Convex, Piece, SKIN, closes};
use crate::math::{Vec2, max, min};
use crate::model::{Filter, RayHit, Thing};

/// # Rays
impl WorldView {
    /// The first thing within `max_distance` pixels of `origin` along `direction`, which may have
    /// any length. `max_distance` may be infinite.
    ///
    /// **A ray passes out of whatever holds its origin**, inside or on the surface, and goes on to
    /// the next thing. That is so for every shape, and for an edge with the origin beyond it. A
    /// chain has no inside. A one-way obstacle stops a ray only where it would stop a ball. Rays
    /// do not wrap.
    ///
    /// ```
    /// use carom::{Ball, Filter, World};
    ///
    /// let mut world = World::<2>::new();
    /// world.add_ball(Ball::new([0.0, 0.0], 5.0))?;
    /// let target = world.add_ball(Ball::new([100.0, 0.0], 10.0))?;
    /// let hit = world.cast_ray([0.0, 0.0], [1.0, 0.0], 500.0, Filter::new())?.unwrap();
    /// assert_eq!(hit.thing(), target);
    /// assert!((hit.distance() - 90.0).abs() < 1e-3);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoDirection`], or [`Error::OutOfRange`] for the origin or the distance.
    pub fn cast_ray(
        &self,
        origin: impl Into<Vec2>,
        direction: impl Into<Vec2>,
        max_distance: f32,
        filter: Filter,
    ) -> Result<Option<RayHit>, Error> {
        self.cast(origin.into(), 0.0, direction.into(), max_distance, filter)
    }

    /// The first thing that a circle of `radius` pixels would hit on its way from `origin`, by the
    /// rules of [`cast_ray`](Self::cast_ray). What it already overlaps, but for its centre, it hits
    /// at distance 0 if it heads further in.
    pub fn cast_circle(
        &self,
        origin: impl Into<Vec2>,
        radius: f32,
        direction: impl Into<Vec2>,
        max_distance: f32,
        filter: Filter,
    ) -> Result<Option<RayHit>, Error> {
        let radius = if radius == 0.0 {
            radius
        } else {
            Quantity::Radius.check(radius)?
        };
        self.cast(
            origin.into(),
            radius,
            direction.into(),
            max_distance,
            filter,
        )
    }

    fn cast(
        &self,
        origin: Vec2,
        radius: f32,
        direction: Vec2,
        max_distance: f32,
        filter: Filter,
    ) -> Result<Option<RayHit>, Error> {
        let (origin, direction) = (
            Quantity::Position.check_vector(origin)?,
            check_direction(direction)?,
        );
        let farthest = *Quantity::Length.range().end();
        let length = Quantity::Length.check(if max_distance > farthest {
            farthest
        } else {
            max_distance
        })?;
        let path = direction * length;
        let skin = if radius == 0.0 {
            max(SKIN, 2e-7 * (origin.x.abs() + origin.y.abs()))
        } else {
            0.0
        };

        let mut first: Option<RayHit> = None;
        let mut offer = |thing: Thing, share: f32, normal: Vec2| {
            let distance = share * length;
            if first.is_none_or(|first| distance < first.distance) {
                first = Some(RayHit {
                    thing,
                    point: origin + direction * distance - normal * radius,
                    normal,
                    distance,
                });
            }
        };
        let meet = |shape: Piece<'_>, thickness: f32, from: Vec2, path: Vec2| -> Option<Arrival> {
            shape
                .sweep_far(from, path, thickness + radius + skin)
                .filter(|_| shape.nearest(from).distance > thickness)
        };
        for (thing, ball) in self.balls_in(filter) {
            if let Some(arrival) = meet(
                Piece::Convex(Convex(&[ball.centre])),
                ball.radius,
                origin,
                path,
            ) {
                offer(thing, arrival.time, arrival.normal);
            }
        }
        let holds_origin = |thing: Thing| {
            let Thing::Body(id) = thing else { return false };
            (self.body_slot(id))
                .is_ok_and(|body| body.nearest(self.stored().parts, origin).distance <= 0.0)
        };
        for (thing, stored, points) in self.shapes_in(filter) {
            let pose = stored.pose();
            let (from, path) = (pose.to_local(origin), pose.turn_back(path));
            stored.for_pieces(points, stored.pieces(), |piece| {
                if let Some(arrival) = meet(piece, stored.state.thickness(), from, path)
                    && stored.blocks(pose, pose.turn(arrival.normal))
                    && !holds_origin(thing)
                {
                    offer(thing, arrival.time, pose.turn(arrival.normal));
                }
            });
        }
        for side in self
            .edges()
            .walls()
            .filter(|&side| filter.admits(side.into(), 0, false))
        {
            let (distance, closing) = (side.distance(origin, self.size()), -side.inward(path));
            if distance > 0.0 && closes(path, side.normal()) && distance - radius <= closing {
                offer(
                    side.into(),
                    min(max(distance - radius - skin, 0.0) / closing, 1.0),
                    side.normal(),
                );
            }
        }
        Ok(first)
    }
}
