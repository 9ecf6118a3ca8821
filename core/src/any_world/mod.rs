//! Reading a world of either kind.

mod changing;

use core::ops::Deref;

pub use self::changing::{AnyWorldMut, AsWorldMut};
use crate::check::Error;
use crate::format::Page;
use crate::integer::IntegerWorldView;
use crate::math::Vec2;
use crate::model::{Ball, BallId, Edges, Filter, ObstacleId, ObstacleState, Thing};
use crate::world::WorldView;

/// A world of either kind, for code that only looks at one, as drawing does. Each method is that of
/// its name in the world.
///
/// ```
/// use carom::{AsWorld, IntegerWorld, World};
///
/// fn is_empty(world: &impl AsWorld) -> bool {
///     world.as_world().ball_count() == 0
/// }
///
/// assert!(is_empty(&World::<8>::new()) && is_empty(&IntegerWorld::<8>::new()));
/// ```
#[derive(Clone, Copy, Debug)]
pub enum AnyWorld<'a> {
    /// A [`World`](struct@crate::World).
    Float(&'a WorldView),
    /// An [`IntegerWorld`](crate::IntegerWorld).
    Integer(&'a IntegerWorldView),
}

/// A world of either kind, or whatever dereferences to one.
pub trait AsWorld {
    /// The world.
    fn as_world(&self) -> AnyWorld<'_>;
}

impl AsWorld for WorldView {
    #[inline(always)]
    fn as_world(&self) -> AnyWorld<'_> {
        AnyWorld::Float(self)
    }
}

impl AsWorld for IntegerWorldView {
    #[inline(always)]
    fn as_world(&self) -> AnyWorld<'_> {
        AnyWorld::Integer(self)
    }
}

impl AsWorld for AnyWorld<'_> {
    #[inline(always)]
    fn as_world(&self) -> AnyWorld<'_> {
        *self
    }
}

impl<T: Deref<Target: AsWorld> + ?Sized> AsWorld for T {
    #[inline(always)]
    fn as_world(&self) -> AnyWorld<'_> {
        (**self).as_world()
    }
}

/// Defines methods that call those of their names in the world.
macro_rules! getters {
    ($($(#[$doc:meta])* $name:ident -> $type:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(self) -> $type {
            match self {
                Self::Float(world) => world.$name(),
                Self::Integer(world) => world.$name(),
            }
        }
    )*};
}

impl<'a> AnyWorld<'a> {
    getters! {
        /// Its size, in pixels.
        size -> Vec2;
        /// What happens at its sides.
        edges -> Edges;
        /// Its gravity, in px/s².
        gravity -> Vec2;
        /// How many steps make a second.
        step_rate -> f32;
        /// The drag on every ball and body, in 1/s.
        drag -> f32;
        /// The restitution of its edges, if that overrides the ball's.
        edge_restitution -> Option<f32>;
        /// The friction of its edges, if that overrides the ball's.
        edge_friction -> Option<f32>;
        /// Whether what comes to rest falls asleep.
        may_sleep -> bool;
        /// The closing speed over which a hit is reported, in px/s.
        hit_threshold -> f32;
        /// How many balls there are.
        ball_count -> usize;
        /// How many balls there is room for.
        ball_capacity -> usize;
        /// How many obstacles there are.
        obstacle_count -> usize;
        /// How much room there is for obstacles.
        obstacle_capacity -> usize;
        /// How many times the last step ran out of room.
        overflow -> u32;
        /// A hash of where everything is and how it moves.
        state_hash -> u64;
    }

    /// As [`WorldView::save_pages`].
    pub fn save_pages<E>(
        self,
        write: impl FnMut(usize, &Page) -> Result<(), E>,
    ) -> Result<usize, E> {
        match self {
            Self::Float(world) => world.save_pages(write),
            Self::Integer(world) => world.save_pages(write),
        }
    }

    /// A copy of a ball as it is now.
    pub fn ball(self, id: BallId) -> Result<Ball, Error> {
        match self {
            Self::Float(world) => world.ball(id),
            Self::Integer(world) => world.ball(id),
        }
    }

    /// What overlaps a disc, in pixels.
    pub fn in_circle(
        self,
        centre: Vec2,
        radius: f32,
        filter: Filter,
    ) -> Result<impl Iterator<Item = Thing>, Error> {
        match self {
            Self::Float(world) => world.in_circle(centre, radius, filter).map(Either::Float),
            Self::Integer(world) => world.in_circle(centre, radius, filter).map(Either::Integer),
        }
    }

    /// Every ball, in the order of [`BallId::index`].
    #[inline]
    pub fn balls(self) -> impl Iterator<Item = (BallId, Ball)> + Clone {
        match self {
            Self::Float(world) => Either::Float(world.balls()),
            Self::Integer(world) => Either::Integer(world.balls()),
        }
    }

    /// Every obstacle, in the order of [`ObstacleId::index`].
    #[inline]
    pub fn obstacles(self) -> impl Iterator<Item = (ObstacleId, ObstacleState)> + Clone {
        match self {
            Self::Float(world) => Either::Float(world.obstacles()),
            Self::Integer(world) => Either::Integer(world.obstacles()),
        }
    }

    /// Where an obstacle's points are now, in pixels; `None` if it has been removed.
    #[inline]
    pub fn obstacle_points(self, id: ObstacleId) -> Option<impl Iterator<Item = Vec2> + Clone> {
        match self {
            Self::Float(world) => world.obstacle_points(id).ok().map(Either::Float),
            Self::Integer(world) => world.obstacle_points(id).ok().map(Either::Integer),
        }
    }

    /// The world, if it is a [`World`](struct@crate::World).
    pub fn float(self) -> Option<&'a WorldView> {
        match self {
            Self::Float(world) => Some(world),
            Self::Integer(_) => None,
        }
    }
}

#[derive(Clone)]
enum Either<F, I> {
    Float(F),
    Integer(I),
}

impl<F: Iterator, I: Iterator<Item = F::Item>> Iterator for Either<F, I> {
    type Item = F::Item;

    #[inline]
    fn next(&mut self) -> Option<F::Item> {
        match self {
            Self::Float(items) => items.next(),
            Self::Integer(items) => items.next(),
        }
    }
}
