//! Asking what a ball or a body touches.

use super::WorldView;
use crate::check::Error;
use crate::geometry::{Bounds, TOUCHING, direction_and_length, touching_distance};
use crate::math::Vec2;
use crate::model::{BallId, BodyId, BodySlot, Movable, Partner, Thing, Touch, Which};
use crate::report::Presence;
use crate::rigid::{Scene, tolerance};

/// The cosine of the steepest slope that counts as ground.
const GROUND: f32 = 0.5;

/// # Touches
impl WorldView {
    /// All that a ball or a body touches and collides with, asleep or awake, to within a tenth of a
    /// pixel. One thing may touch it in several places, as a chain or the floor under a box does.
    pub fn touching(&self, id: impl Movable) -> Result<impl Iterator<Item = Touch>, Error> {
        let (of_ball, of_body) = match id.which() {
            Which::Ball(id) => (Some(self.touching_ball(id)?), None),
            Which::Body(id) => (None, Some(self.touching_body(id)?)),
        };
        Ok(of_ball
            .into_iter()
            .flatten()
            .chain(of_body.into_iter().flatten()))
    }

    /// Whether a ball or a body touches something under it, on a slope of up to 60°. "Under" is
    /// where it would fall; with no gravity, down the screen. A one-way obstacle that it is jumping up
    /// through does not count.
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
    pub fn is_grounded(&self, id: impl Movable) -> Result<bool, Error> {
        let (gravity_scale, velocity, way) = match id.which() {
            Which::Ball(id) => {
                let (ball, profile) = self.ball_slot(id)?;
                let way = ball.position - ball.previous;
                (profile.gravity_scale(), ball.velocity, way)
            }
            Which::Body(id) => {
                let body = self.body_slot(id)?;
                let way = body.position - body.previous;
                (body.nature.gravity_scale, body.motion.velocity, way)
            }
        };
        let (up, _) = direction_and_length(self.gravity() * -gravity_scale);
        Ok(self.touching(id)?.any(|touch| {
            touch.normal.dot(up) >= GROUND && !self.rises_through(&touch, velocity, way)
        }))
    }

    /// Whether what has this velocity, and came by `way` in the last step, is on its way out of a one-way obstacle.
    fn rises_through(&self, touch: &Touch, velocity: Vec2, way: Vec2) -> bool {
        let Thing::Obstacle(id) = touch.other else {
            return false;
        };
        let (all, rate) = (self.storage.parts().all_obstacles(), self.step_rate());
        all.get(id).is_ok_and(|wall| {
            let surface = wall.surface_velocity(touch.point, touch.normal, 0.0);
            let leaves = |velocity: Vec2| (velocity - surface).dot(touch.normal) > TOUCHING * rate;
            wall.state.is_one_way && leaves(velocity) && leaves(way * rate)
        })
    }

    fn touching_ball(&self, id: BallId) -> Result<impl Iterator<Item = Touch>, Error> {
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
        let bodies = self.body_slots().filter_map(move |(id, body)| {
            let (normal, distance) = self.where_they_touch(&ball, body)?;
            Some((Thing::Body(id), normal, distance))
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

        Ok(balls.chain(bodies).chain(obstacles).chain(edges).map(
            move |(other, normal, distance)| Touch {
                other,
                point: centre - normal * distance,
                normal,
            },
        ))
    }

    fn touching_body(&self, id: BodyId) -> Result<impl Iterator<Item = Touch>, Error> {
        let (body, stored) = (self.body_slot(id)?, self.stored());
        let (settings, obstacles) = (&self.state.settings, self.storage.parts().all_obstacles());
        let scene = Scene::between_steps(stored.members, stored.parts, obstacles, settings);
        let (area, touching) = (
            Bounds::point(body.position).grown(body.reach + 1.0),
            touching_distance(body.grain()),
        );

        let balls = self.ball_slots().filter_map(move |(id, ball, profile)| {
            let (normal, _) =
                self.where_they_touch(&Presence::of(id.index(), ball, profile)?, body)?;
            Some(Touch {
                other: id.into(),
                point: ball.position - normal * ball.radius,
                normal: -normal,
            })
        });
        let bodies = self.body_slots().filter(move |&(other_id, other)| {
            other_id != id
                && body.meets(other.nature.layers, other.nature.mask)
                && settings.short_way(other.position - body.position).length()
                    <= body.reach + other.reach + 1.0
                && !stored.joints.iter().flatten().any(|member| {
                    member
                        .joint
                        .keeps_from_colliding([id, other_id].map(BodyId::index))
                })
        });
        let solids = obstacles.iter().filter(move |(_, obstacle)| {
            !obstacle.state.sensor && obstacle.state.layers & body.nature.mask != 0
        });
        let pieces = solids.flat_map(move |(id, obstacle)| {
            let near = obstacle.pieces().filter(move |&piece| {
                area.overlaps(&obstacle.bounds(obstacles.points, piece..piece + 1, 0.0))
            });
            near.map(move |piece| (Partner::obstacle(id.index() as u16), piece))
        });
        let whole = bodies
            .map(|(id, _)| Partner::body(id.index()))
            .chain(settings.edges.walls().map(Partner::edge));
        let keys = (whole.map(|partner| (partner, 0)).chain(pieces))
            .flat_map(move |(partner, piece)| scene.keys(id.index(), partner, piece..piece + 1));
        let manifolds = keys.filter_map(move |key| {
            scene
                .thing(key.partner)
                .zip(scene.manifold(key, Vec2::ZERO, tolerance(body.grain())))
        });
        Ok(balls.chain(manifolds.flat_map(move |(other, manifold)| {
            let places = manifold
                .points
                .into_iter()
                .zip(manifold.gaps)
                .take(manifold.count.into());
            places
                .filter(move |&(_, gap)| gap <= touching)
                .map(move |(point, gap)| Touch {
                    other,
                    point: body.position + point - manifold.normal * (0.5 * gap),
                    normal: manifold.normal,
                })
        })))
    }

    /// The normal of a body's surface, and its distance from the ball's centre.
    fn where_they_touch(&self, ball: &Presence, body: &BodySlot) -> Option<(Vec2, f32)> {
        let offset = self
            .state
            .settings
            .short_way(ball.disc.centre - body.position);
        let is_near =
            body.meets(ball.layers, ball.mask) && offset.length() <= body.reach + ball.reach();
        let nearest = is_near.then(|| body.nearest(self.stored().parts, body.position + offset))?;
        (nearest.distance <= ball.reach()).then_some((nearest.normal, nearest.distance))
    }
}
