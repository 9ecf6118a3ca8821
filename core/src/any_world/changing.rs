//! Changing a world of either kind.

use core::ops::DerefMut;

use super::{AnyWorld, AsWorld};
use crate::check::Error;
use crate::format::LoadError;
use crate::integer::IntegerWorldView;
use crate::math::Vec2;
use crate::model::{Ball, BallId, Edges, Event, Obstacle, ObstacleId, ObstacleState};
use crate::world::WorldView;

/// A world of either kind, for a program that chooses between them as it runs. Each method is that
/// of its name in the world, and [`as_world`](AsWorld::as_world) gives those that only read.
///
/// ```
/// use carom::{AnyWorldMut, AsWorld, Ball, IntegerWorld};
///
/// let mut integers = IntegerWorld::<8>::new();
/// let mut world = AnyWorldMut::Integer(&mut integers);
/// world.add_ball(Ball::new([0.0, 0.0], 4.0))?;
/// assert_eq!(world.as_world().ball_count(), 1);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Debug)]
pub enum AnyWorldMut<'a> {
    /// A [`World`](struct@crate::World).
    Float(&'a mut WorldView),
    /// An [`IntegerWorld`](crate::IntegerWorld).
    Integer(&'a mut IntegerWorldView),
}

impl AsWorld for AnyWorldMut<'_> {
    fn as_world(&self) -> AnyWorld<'_> {
        match self {
            Self::Float(world) => AnyWorld::Float(world),
            Self::Integer(world) => AnyWorld::Integer(world),
        }
    }
}

/// A world of either kind that can be changed, or whatever dereferences to one.
pub trait AsWorldMut {
    /// The world.
    fn as_world_mut(&mut self) -> AnyWorldMut<'_>;
}

impl AsWorldMut for WorldView {
    #[inline(always)]
    fn as_world_mut(&mut self) -> AnyWorldMut<'_> {
        AnyWorldMut::Float(self)
    }
}

impl AsWorldMut for IntegerWorldView {
    #[inline(always)]
    fn as_world_mut(&mut self) -> AnyWorldMut<'_> {
        AnyWorldMut::Integer(self)
    }
}

impl AsWorldMut for AnyWorldMut<'_> {
    #[inline(always)]
    fn as_world_mut(&mut self) -> AnyWorldMut<'_> {
        match self {
            Self::Float(world) => AnyWorldMut::Float(world),
            Self::Integer(world) => AnyWorldMut::Integer(world),
        }
    }
}

impl<T: DerefMut<Target: AsWorldMut> + ?Sized> AsWorldMut for T {
    #[inline(always)]
    fn as_world_mut(&mut self) -> AnyWorldMut<'_> {
        (**self).as_world_mut()
    }
}

/// Defines methods that call those of their names in the world.
macro_rules! calls {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        $(#[$doc])*
        pub fn $name(&mut self, $($argument: $type),*) $(-> $result)? {
            match self {
                Self::Float(world) => world.$name($($argument),*),
                Self::Integer(world) => world.$name($($argument),*),
            }
        }
    )*};
}

impl AnyWorldMut<'_> {
    calls! {
        /// Moves everything on by one step.
        step();
        /// Makes it as a new world again.
        reset();
        /// Becomes the world whose save is at the start of `bytes`, if that is of the same kind.
        load(bytes: &[u8]) -> Result<(), LoadError>;
        /// Sets its size, in pixels, and its edges.
        set_bounds(size: impl Into<Vec2>, edges: Edges) -> Result<(), Error>;
        /// Sets gravity, in px/s².
        set_gravity(gravity: impl Into<Vec2>) -> Result<(), Error>;
        /// Sets the drag on every ball, in 1/s.
        set_drag(drag: f32) -> Result<(), Error>;
        /// Sets how many steps make a second.
        set_step_rate(step_rate: f32) -> Result<(), Error>;
        /// Gives the edges a restitution that overrides the ball's.
        set_edge_restitution(restitution: Option<f32>) -> Result<(), Error>;
        /// Gives the edges a friction that overrides the ball's.
        set_edge_friction(friction: Option<f32>) -> Result<(), Error>;
        /// Sets whether what comes to rest falls asleep.
        set_sleep(may_sleep: bool);
        /// Reports only hits that close faster than this, in px/s.
        set_hit_threshold(closing_speed: f32) -> Result<(), Error>;
        /// Adds a ball.
        add_ball(ball: Ball) -> Result<BallId, Error>;
        /// Replaces all that there is to a ball.
        set_ball(id: BallId, ball: Ball) -> Result<(), Error>;
        /// Changes a ball's momentum at once, in mass · px/s.
        apply_impulse(id: BallId, impulse: impl Into<Vec2>) -> Result<(), Error>;
        /// Removes a ball, and gives it back.
        remove_ball(id: BallId) -> Result<Ball, Error>;
        /// Adds an obstacle.
        add_obstacle(obstacle: Obstacle<'_>) -> Result<ObstacleId, Error>;
        /// Removes an obstacle, and gives back its last state.
        remove_obstacle(id: ObstacleId) -> Result<ObstacleState, Error>;
        /// Takes the oldest event that has not been read.
        next_event() -> Option<Event>;
        /// How many events were lost to a full queue since this was last called.
        take_lost_events() -> u32;
    }

    /// The world, if it is a [`World`](struct@crate::World).
    pub fn float(&mut self) -> Option<&mut WorldView> {
        match self {
            Self::Float(world) => Some(world),
            Self::Integer(_) => None,
        }
    }
}
