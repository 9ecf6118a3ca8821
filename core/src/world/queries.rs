//! Asking what is at a place. Each query looks once at every ball and obstacle.

use super::WorldView;
use super::rays::SKIN;
use crate::check::{Error, Quantity};
use crate::geometry::{Bounds, Convex, Disc, direction_and_length};
use crate::math::Vec2;
use crate::model::{BallId, Filter, ObstacleSlot, Thing, Touch};
use crate::report::Presence;

/// The cosine of the steepest slope that counts as ground.
const GROUND: f32 = 0.5;

/// # Queries
///
/// Each looks once at every ball and obstacle, and sees the world as it is now.
impl WorldView {
    /// All that a ball touches and collides with, asleep or awake, to within a tenth of a pixel.
    /// A chain may touch it in several places.
    pub fn touching(&self, id: BallId) -> Result<impl Iterator<Item = Touch>, Error> {
        let ball = self
            .presence(id.index())
            .filter(|ball| ball.id == id)
            .ok_or(Error::StaleHandle)?;
        let (all, settings, centre) = (
            self.storage.parts().all_obstacles(),
            &self.state.settings,
            ball.disc.centre,
        );

        let balls = self
            .ball_slots()
            .filter_map(move |(other, stored, profile)| {
                let is_touching = other != id
                    && ball.touches_ball(&Presence::of(other.index(), stored, profile)?, settings);
                is_touching.then(|| {
                    let (normal, distance) =
                        direction_and_length(settings.short_way(centre - stored.position));
                    (Thing::Ball(other), normal, distance - stored.radius)
                })
            });
        let obstacles = all.iter().flat_map(move |(id, stored)| {
            let places = stored.touches(all.points, stored.pose(), ball.disc, ball.mask);
            places.map(move |place| (Thing::Obstacle(id), place.normal, place.distance))
        });
        let sides = settings
            .edges
            .walls()
            .filter(move |&side| ball.touches_edge(side, settings));
        let edges = sides.map(move |side| {
            (
                Thing::Edge(side),
                side.normal(),
                side.distance(centre, settings.size),
            )
        });

        Ok(balls
            .chain(obstacles)
            .chain(edges)
            .map(move |(other, normal, distance)| Touch {
                other,
                point: centre - normal * distance,
                normal,
            }))
    }

    /// Whether a ball touches something under it, on a slope of up to 60°. "Under" is where it
    /// would fall; with no gravity, down the screen.
    ///
    /// ```
    /// # use carom::{Ball, Edges, World};
    /// # let mut world = World::<1>::new();
    /// world.set_bounds([100.0, 100.0], Edges::Bounce)?;
    /// let player = world.add_ball(Ball::new([50.0, 95.0], 5.0))?;
    /// if world.is_grounded(player)? {
    ///     world.set_velocity(player, [0.0, -300.0])?; // Jump.
    /// }
    /// world.step();
    /// assert!(!world.is_grounded(player)?);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn is_grounded(&self, id: BallId) -> Result<bool, Error> {
        let weight = self.gravity() * self.ball_slot(id)?.1.gravity_scale();
        let (up, _) = direction_and_length(-weight);
        Ok(self
            .touching(id)?
            .any(|touch| touch.normal.dot(up) >= GROUND))
    }

    /// The ball that covers `point`; of several, the one whose centre is nearest.
    pub fn ball_at(&self, point: impl Into<Vec2>) -> Option<BallId> {
        let point = point.into();
        let covering = self
            .ball_slots()
            .filter(|(_, stored, _)| are_within(point, stored.position, stored.radius));
        let distances =
            covering.map(|(id, stored, _)| (id, (stored.position - point).length_squared()));
        distances
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(id, _)| id)
    }

    /// Every ball, then every obstacle, that overlaps a disc. Edges are never listed.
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

    /// Every ball, then every obstacle, that overlaps an upright rectangle. Edges are never listed.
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
            filter,
            move |ball| area.reaches(ball.centre, ball.radius),
            move |stored, points| stored.reaches(points, area),
        ))
    }

    fn things_where(
        &self,
        filter: Filter,
        has_ball: impl Fn(Disc) -> bool,
        has_obstacle: impl Fn(&ObstacleSlot, &[Vec2]) -> bool,
    ) -> impl Iterator<Item = Thing> {
        let points = self.storage.parts().points;
        let balls = self
            .balls_in(filter)
            .filter_map(move |(thing, ball)| has_ball(ball).then_some(thing));
        balls.chain(
            self.obstacles_in(filter)
                .filter_map(move |(thing, stored)| has_obstacle(stored, points).then_some(thing)),
        )
    }

    pub(super) fn balls_in(&self, filter: Filter) -> impl Iterator<Item = (Thing, Disc)> {
        let admitted = self
            .ball_slots()
            .filter(move |&(id, _, profile)| filter.admits(id.into(), profile.layers, false));
        admitted.map(|(id, stored, _)| (id.into(), stored.disc()))
    }

    pub(super) fn obstacles_in(
        &self,
        filter: Filter,
    ) -> impl Iterator<Item = (Thing, &ObstacleSlot)> {
        let all = self
            .storage
            .parts()
            .all_obstacles()
            .iter()
            .map(|(id, stored)| (id.into(), stored));
        all.filter(move |&(thing, stored)| {
            filter.admits(thing, stored.state.layers, stored.state.sensor)
        })
    }
}

fn are_within(a: Vec2, b: Vec2, distance: f32) -> bool {
    (a - b).length_squared() <= distance * distance
}

impl ObstacleSlot {
    /// Whether any of it is in `area`.
    fn reaches(&self, pool: &[Vec2], area: Bounds) -> bool {
        let (Bounds { low, high }, pose, radius) = (area, self.pose(), self.state.thickness());
        let corners = [
            low,
            Vec2::new(high.x, low.y),
            high,
            Vec2::new(low.x, high.y),
        ]
        .map(|corner| pose.to_local(corner));
        let mut reaches = false;
        self.for_pieces(pool, self.pieces(), |piece| {
            reaches |= area.reaches(pose.to_world(piece.point()), radius);
            // Otherwise the area's outline must meet it.
            reaches |= Convex(&corners).faces().any(|(start, run)| {
                piece.nearest(start).distance <= radius
                    || piece.sweep(start, run, radius + SKIN).is_some()
            });
        });
        reaches
    }
}
