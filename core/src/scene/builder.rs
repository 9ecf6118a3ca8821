//! Filling a world with one thing after another.

use super::Settings;
use crate::any_world::{AnyWorld, AnyWorldMut, AsWorld, AsWorldMut};
use crate::check::{Capacity, Error};
use crate::math::Vec2;
use crate::model::{
    Ball, BallId, Body, BodyId, Joint, JointId, Link, LinkId, Obstacle, ObstacleId, Shape, Thing,
};
use crate::world::Taken;

/// Fills a world as [`Scene::fill`](super::Scene::fill) does, for code that makes up a scene as it
/// goes. It takes and gives [numbered](BallId::numbered) handles, and has the world's own errors.
///
/// A world's `add_` methods look at all that it holds already. With obstacles first and balls after
/// bodies, these do not, so they take time in proportion to the scene. The exceptions are balls
/// with touch events, and the obstacles of an integer world.
///
/// ```
/// use carom::scene::Builder;
/// use carom::{Ball, Link, World};
///
/// let mut world = World::<100, 0, 99>::new();
/// let mut builder = Builder::new(&mut world);
/// let mut last = builder.add_ball(Ball::new([0.0, 0.0], 1.0))?;
/// for x in 1..100 {
///     let next = builder.add_ball(Ball::new([3.0 * x as f32, 0.0], 1.0))?;
///     builder.add_link(Link::rod(last, next, 3.0))?;
///     last = next;
/// }
/// assert_eq!(world.link_count(), 99);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Debug)]
pub struct Builder<'w> {
    world: AnyWorldMut<'w>,
    taken: Taken,
}

impl<'w> Builder<'w> {
    /// Empties a world of either kind, in order to fill it.
    #[inline(always)]
    pub fn new(world: &'w mut (impl AsWorldMut + ?Sized)) -> Self {
        let mut world = world.as_world_mut();
        world.reset();
        Self {
            world,
            taken: Taken::NONE,
        }
    }

    /// Gives the world these settings, up to the first that it refuses.
    #[inline(always)]
    pub fn set(&mut self, settings: &Settings) -> Result<(), Error> {
        settings.apply(&mut self.world)
    }

    /// Adds an obstacle.
    #[inline(always)]
    pub fn add_obstacle(&mut self, obstacle: Obstacle<'_>) -> Result<ObstacleId, Error> {
        let id;
        (id, self.taken) = match &mut self.world {
            AnyWorldMut::Float(world) => world.append_obstacle(obstacle, self.taken)?,
            AnyWorldMut::Integer(world) => (world.add_obstacle(obstacle)?, self.taken),
        };
        Ok(ObstacleId::numbered(id.index() as u16))
    }

    /// Adds a body. An integer world has no room for one.
    #[inline(always)]
    pub fn add_body(&mut self, body: Body<Shape<'_>>) -> Result<BodyId, Error> {
        let world = self.world.float().ok_or(Error::Full(Capacity::Bodies))?;
        Ok(BodyId::numbered(world.append_body(body)?.index() as u16))
    }

    /// Adds a ball.
    #[inline(always)]
    pub fn add_ball(&mut self, ball: Ball) -> Result<BallId, Error> {
        let id = match &mut self.world {
            AnyWorldMut::Float(world) => world.append_ball(ball),
            AnyWorldMut::Integer(world) => world.add_ball(ball),
        };
        Ok(BallId::numbered(id?.index() as u16))
    }

    /// Adds a joint, whose ends are numbered. An integer world has no room for one.
    #[inline(always)]
    pub fn add_joint(&mut self, mut joint: Joint) -> Result<JointId, Error> {
        let world = self.world.float().ok_or(Error::Full(Capacity::Joints))?;
        (joint.body, joint.to) = (
            world.body_numbered(joint.body)?,
            world.thing_numbered(joint.to)?,
        );
        Ok(JointId::numbered(world.append_joint(joint)?.index() as u16))
    }

    /// Adds a link, whose ends are numbered. An integer world has no room for one.
    #[inline(always)]
    pub fn add_link(&mut self, mut link: Link) -> Result<LinkId, Error> {
        let world = self.world.float().ok_or(Error::Full(Capacity::Links))?;
        (link.ball, link.to) = (
            world.ball_numbered(link.ball)?,
            world.thing_numbered(link.to)?,
        );
        Ok(LinkId::numbered(world.append_link(link)?.index() as u16))
    }

    /// Where a link or a joint holds a numbered ball or body by default, in pixels: at its centre of
    /// mass. A point is its own centre. `None` for anything else, and in an integer world.
    pub fn centre(&self, thing: Thing) -> Option<Vec2> {
        let world = self.as_world().float()?;
        match world.thing_numbered(thing).ok()? {
            Thing::Ball(id) => world.ball(id).ok().map(|ball| ball.position()),
            Thing::Body(id) => world.body(id).ok().map(|body| body.position()),
            Thing::Point(point) => Some(point),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn last_serial(&self) -> u32 {
        match &self.world {
            AnyWorldMut::Float(world) => world.last_serial(),
            AnyWorldMut::Integer(world) => world.last_serial(),
        }
    }
}

impl AsWorld for Builder<'_> {
    fn as_world(&self) -> AnyWorld<'_> {
        self.world.as_world()
    }
}
