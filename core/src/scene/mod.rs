//! A whole level as plain data, which can live in flash and fill a world.
//!
//! `carom-scene` reads a [`Scene`] from a file, and `carom-scene-macro` does so as a program is
//! built. One can be written by hand too. Each thing's *number* is its place in its table, and
//! links, joints and changes name things by [numbered](crate::BallId::numbered) handles.
//!
//! ```
//! use carom::scene::{Action, Change, Item, Scene, Settings};
//! use carom::{Ball, BallId, Link, Thing, Vec2, World};
//!
//! const BOB: BallId = BallId::numbered(0);
//! static PENDULUM: Scene = Scene {
//!     settings: Settings { gravity: Vec2::new(0.0, 500.0), ..Settings::DEFAULT },
//!     balls: &[Ball::const_new(Vec2::new(100.0, 0.0), 8.0)],
//!     links: &[Link::const_rod(BOB, Thing::Point(Vec2::ZERO), 100.0)],
//!     changes: &[Change { step: 30, action: Action::Remove(Item::Ball(BOB)) }],
//!     ..Scene::EMPTY
//! };
//!
//! let mut world = World::<1, 0, 1>::new();
//! let handles = PENDULUM.fill(&mut world)?;
//! for step in 0..60 {
//!     PENDULUM.apply_changes(step, &handles, &mut world)?;
//!     assert_eq!(world.ball(handles.ball(0)).is_ok(), step < 30);
//!     world.step();
//! }
//! # Ok::<(), carom::Error>(())
//! ```

mod builder;
mod change;
mod handles;
mod motion;
mod settings;
mod solids;

pub use crate::broad::Node;
pub use builder::Builder;
pub use change::{Action, Change, Item};
pub use handles::Handles;
pub use motion::Motion;
pub use settings::Settings;
pub use solids::Solids;

use crate::any_world::{AnyWorld, AsWorld, AsWorldMut};
use crate::check::{Capacity, Error};
use crate::model::{Ball, Body, Joint, Link, Obstacle, Shape};
use crate::world::Capacities;

/// What a world starts with, and what is done to it later.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Scene<'a> {
    /// What holds for the whole world.
    pub settings: Settings,
    /// Its obstacles and sensors.
    pub obstacles: &'a [Obstacle<'a>],
    /// Its bodies.
    pub bodies: &'a [Body<Shape<'a>>],
    /// Its balls.
    pub balls: &'a [Ball],
    /// Its joints, whose ends are numbered.
    pub joints: &'a [Joint],
    /// Its links, whose ends are numbered.
    pub links: &'a [Link],
    /// Its changes, which must be in the order of their steps.
    pub changes: &'a [Change],
}

// These are inlined so that a program links nothing for an empty table, or for the other kind of world.
impl Scene<'_> {
    /// With default settings, and nothing in it.
    pub const EMPTY: Self = Self {
        settings: Settings::DEFAULT,
        obstacles: &[],
        bodies: &[],
        balls: &[],
        joints: &[],
        links: &[],
        changes: &[],
    };

    /// The least capacities that hold it. Those for events and for contacts are the defaults.
    #[inline(always)]
    pub fn capacities(&self) -> Capacities {
        Capacities {
            balls: self.balls.len(),
            obstacles: self.obstacles.iter().map(Obstacle::units).sum(),
            links: self.links.len(),
            bodies: self.bodies.iter().map(|body| body.parts().len()).sum(),
            joints: self.joints.len(),
            ..Capacities::DEFAULT
        }
    }

    /// Empties a world of either kind, and fills it. Each thing's `index` is then its number.
    ///
    /// # Errors
    /// [`Error::Full`] for a world that is too small, which stays as it was. If the world refuses a
    /// setting or a thing, that is the error, and the world is left empty.
    #[inline(always)]
    pub fn fill(&self, world: &mut (impl AsWorldMut + ?Sized)) -> Result<Handles, Error> {
        let mut world = world.as_world_mut();
        self.check_room(world.as_world())?;
        let mut builder = Builder::new(&mut world);
        let handles = self.handles_from_bits(builder.last_serial());
        let added = self.add_all(&mut builder);
        if added.is_err() {
            world.reset();
        }
        added.map(|()| handles)
    }

    /// Makes the changes that are due once `step` steps have run. Call it before each step.
    ///
    /// # Errors
    /// That of the first [change](Change::apply) that is refused. The rest are not made.
    #[inline(always)]
    pub fn apply_changes(
        &self,
        step: u64,
        handles: &Handles,
        world: &mut (impl AsWorldMut + ?Sized),
    ) -> Result<(), Error> {
        if self.changes.is_empty() {
            return Ok(());
        }
        let due = &self.changes[Change::due(self.changes, step)];
        (due.iter()).try_for_each(|change| change.apply(handles, world))
    }

    #[inline(always)]
    fn check_room(&self, world: AnyWorld<'_>) -> Result<(), Error> {
        let (needs, float) = (self.capacities(), world.float());
        let [links, bodies, joints] = float.map_or([0; 3], |world| {
            [
                world.link_capacity(),
                world.body_capacity(),
                world.joint_capacity(),
            ]
        });
        let shortages = [
            (Capacity::Balls, needs.balls > world.ball_capacity()),
            (
                Capacity::Obstacles,
                needs.obstacles > world.obstacle_capacity(),
            ),
            (Capacity::Links, needs.links > links),
            (Capacity::Bodies, needs.bodies > bodies),
            (Capacity::Joints, needs.joints > joints),
        ];
        match shortages.into_iter().find(|&(_, is_short)| is_short) {
            Some((capacity, _)) => Err(Error::Full(capacity)),
            None => Ok(()),
        }
    }

    /// In the order that [`Handles`] counts on.
    #[inline(always)]
    fn add_all(&self, builder: &mut Builder<'_>) -> Result<(), Error> {
        builder.set(&self.settings)?;
        for &obstacle in self.obstacles {
            builder.add_obstacle(obstacle)?;
        }
        for &body in self.bodies {
            builder.add_body(body)?;
        }
        for &ball in self.balls {
            builder.add_ball(ball)?;
        }
        for &joint in self.joints {
            builder.add_joint(joint)?;
        }
        for &link in self.links {
            builder.add_link(link)?;
        }
        Ok(())
    }
}
