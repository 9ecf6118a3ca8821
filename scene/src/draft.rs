//! A scene while it is being read.

use bumpalo::Bump;
use carom::scene::{Builder, Change, Scene, Settings};
use carom::{
    AnyWorld, AsWorld, Ball, BallId, Body, BodyId, Error, Joint, JointId, Link, LinkId, Obstacle,
    ObstacleId, Shape, Thing, Vec2, WorldView,
};

use crate::source::Fault;
use crate::table::Table;

/// The tables so far. Each thing is tried in a world as it is added, so that the file can be blamed
/// at the right place. Handles are numbered.
pub struct Draft<'a, 'w> {
    /// Owns what the tables borrow.
    pub arena: &'a Bump,
    builder: Builder<'w>,
    settings: Settings,
    obstacles: Vec<Obstacle<'a>>,
    bodies: Vec<Body<Shape<'a>>>,
    balls: Vec<Ball>,
    joints: Vec<Joint>,
    links: Vec<Link>,
}

impl<'a, 'w> Draft<'a, 'w> {
    pub fn new(builder: Builder<'w>, arena: &'a Bump) -> Self {
        Self {
            arena,
            builder,
            settings: Settings::DEFAULT,
            obstacles: Vec::new(),
            bodies: Vec::new(),
            balls: Vec::new(),
            joints: Vec::new(),
            links: Vec::new(),
        }
    }

    pub fn set(&mut self, change: impl FnOnce(&mut Settings)) -> Result<(), Error> {
        change(&mut self.settings);
        self.builder.set(&self.settings)
    }

    pub fn add_obstacle(&mut self, obstacle: Obstacle<'a>) -> Result<ObstacleId, Error> {
        (self.builder.add_obstacle(obstacle)).inspect(|_| self.obstacles.push(obstacle))
    }

    pub fn add_body(&mut self, body: Body<Shape<'a>>) -> Result<BodyId, Error> {
        (self.builder.add_body(body)).inspect(|_| self.bodies.push(body))
    }

    pub fn add_ball(&mut self, ball: Ball) -> Result<BallId, Error> {
        (self.builder.add_ball(ball)).inspect(|_| self.balls.push(ball))
    }

    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId, Error> {
        (self.builder.add_joint(joint)).inspect(|_| self.joints.push(joint))
    }

    pub fn add_link(&mut self, link: Link) -> Result<LinkId, Error> {
        (self.builder.add_link(link)).inspect(|_| self.links.push(link))
    }

    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub fn centre(&self, thing: Thing) -> Option<Vec2> {
        self.builder.centre(thing)
    }

    pub fn world(&self) -> AnyWorld<'_> {
        self.builder.as_world()
    }

    /// The world, for a table of `things` that only a float one has.
    pub fn float_only(&self, table: Table, things: &str) -> Result<&WorldView, Fault> {
        (self.world().float())
            .ok_or_else(|| table.fault(format!("an integer world has no {things}")))
    }

    pub fn finish(self, changes: &[Change]) -> Scene<'a> {
        let arena = self.arena;
        Scene {
            settings: self.settings,
            obstacles: arena.alloc_slice_copy(&self.obstacles),
            bodies: arena.alloc_slice_copy(&self.bodies),
            balls: arena.alloc_slice_copy(&self.balls),
            joints: arena.alloc_slice_copy(&self.joints),
            links: arena.alloc_slice_copy(&self.links),
            changes: arena.alloc_slice_copy(changes),
        }
    }
}
