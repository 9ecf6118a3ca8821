//! The world: what it is, and what it does as a whole. Each file here adds one group of methods.

mod balls;
mod bodies;
mod body_arrays;
mod capacities;
mod events;
mod filling;
mod forces;
mod grab;
mod joints;
mod ledger;
mod links;
mod loading;
mod memory;
mod motion;
mod obstacles;
mod queries;
mod rays;
mod saving;
mod settings;
mod snapshot;
mod storage;
mod touching;
mod winch;

pub use body_arrays::{BodyArrays, NoBodies};
pub use capacities::Capacities;

use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::contact::CONTACTS_PER_BALL;
use crate::format::size;
use crate::model::Partner;
use crate::rigid::Stored;
use crate::step::State;
use body_arrays::Annex;
use ledger::Ledger;
pub(crate) use obstacles::Taken;
pub(crate) use snapshot::Hash;
use storage::{Arrays, Storage};

/// Balls, obstacles and links, in arrays whose sizes are in the type. All of its methods are those
/// of [`WorldView`], to which it dereferences.
///
/// | Parameter | Counts | Most | Bytes each |
/// | --- | --- | --- | --- |
/// | `BALLS` | Balls. Each brings room for three resting contacts, which all balls share. | 20,000 | 176 |
/// | `OBSTACLES` | Obstacles and sensors. One with over four points counts once for each four begun. | 4,000 | 160 |
/// | `LINKS` | Rods, ropes and springs. | 20,000 | 396 |
/// | `EVENTS` | Events that wait to be read. | | 48 |
///
/// Only `BALLS` must be given: by default there is room for no obstacle, no link and 16 events.
/// For a world with bodies and joints, write [`World!`](crate::World!), which fills in `B` too.
/// Capacities never change a result, unless [`overflow`](WorldView::overflow) says so.
///
/// A new world is all zero bytes, so as a `static` it takes no flash. Put one that is larger than a
/// few kilobytes there, and clear it with [`reset`](WorldView::reset): building or assigning a
/// world may copy it through the stack.
///
/// ```
/// use carom::{Ball, World};
/// use std::sync::Mutex; // On a board: static_cell::ConstStaticCell.
///
/// static WORLD: Mutex<World<1000>> = Mutex::new(World::new());
///
/// let mut world = WORLD.lock().unwrap();
/// let ball = world.add_ball(Ball::new([0.0, 0.0], 3.0).with_velocity([60.0, 0.0]))?;
/// world.step();
/// assert_eq!(world.ball(ball)?.position().x, 1.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone)]
pub struct World<
    const BALLS: usize,
    const OBSTACLES: usize = 0,
    const LINKS: usize = 0,
    const EVENTS: usize = 16,
    B = NoBodies,
>(WorldView<Arrays<BALLS, OBSTACLES, LINKS, EVENTS, B>>);

/// A [`World`] of any capacities. Take `&mut WorldView` in your own functions, and pass them
/// `&mut world`. The type parameter is never written.
///
/// A call that returns an [`Error`](crate::Error) has changed nothing, and no call panics. Any call
/// refuses a handle to what has been removed, and a number outside the range of its
/// [`Quantity`](crate::Quantity). A handle is for the world that gave it and for copies of that
/// world: another world may take it for one of its own.
///
/// ```
/// use carom::{Ball, Error, World, WorldView};
///
/// fn fill(world: &mut WorldView) -> Result<(), Error> {
///     for index in 0..world.ball_capacity() {
///         world.add_ball(Ball::new([10.0 * index as f32, 0.0], 4.0))?;
///     }
///     Ok(())
/// }
///
/// let mut world = World::<8>::new();
/// fill(&mut world)?;
/// assert_eq!(world.ball_count(), 8);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct WorldView<S: ?Sized = dyn Storage> {
    state: State,
    ledger: Ledger,
    storage: S,
}

impl<const BALLS: usize, const OBSTACLES: usize, const LINKS: usize, const EVENTS: usize, B: Annex>
    World<BALLS, OBSTACLES, LINKS, EVENTS, B>
{
    /// No [save](WorldView::save) of such a world is longer than this, in bytes.
    pub const MOST_SAVED_SIZE: usize = size::whole(
        size::WORLD
            + BALLS * (size::BALL + CONTACTS_PER_BALL * size::CONTACT)
            + OBSTACLES * size::OBSTACLE
            + LINKS * size::LINK
            + EVENTS * size::EVENT
            + B::MOST_SAVED_SIZE,
    );

    /// An empty world with no edges, gravity or drag, at 60 steps a second.
    ///
    /// A capacity over its limit fails to compile.
    #[inline(always)]
    pub const fn new() -> Self {
        const {
            assert!(
                BALLS <= Partner::MOST_BALLS,
                "a world holds at most 20,000 balls"
            );
            assert!(
                OBSTACLES <= Partner::MOST_OBSTACLES,
                "a world holds at most 4,000 obstacles"
            );
            assert!(LINKS <= 20_000, "a world holds at most 20,000 links");
        }
        Self(WorldView {
            state: State::NEW,
            ledger: Ledger::NEW,
            storage: Arrays::new(),
        })
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const LINKS: usize, const EVENTS: usize, B: Annex>
    Default for World<BALLS, OBSTACLES, LINKS, EVENTS, B>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const LINKS: usize, const EVENTS: usize, B: Annex>
    Deref for World<BALLS, OBSTACLES, LINKS, EVENTS, B>
{
    type Target = WorldView;

    fn deref(&self) -> &WorldView {
        &self.0
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const LINKS: usize, const EVENTS: usize, B: Annex>
    DerefMut for World<BALLS, OBSTACLES, LINKS, EVENTS, B>
{
    fn deref_mut(&mut self) -> &mut WorldView {
        &mut self.0
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const LINKS: usize, const EVENTS: usize, B: Annex>
    fmt::Debug for World<BALLS, OBSTACLES, LINKS, EVENTS, B>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl fmt::Debug for WorldView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("size", &self.size())
            .field("balls", &self.ball_count())
            .field("bodies", &self.body_count())
            .field("joints", &self.joint_count())
            .field("obstacles", &self.obstacle_count())
            .field("links", &self.link_count())
            .finish_non_exhaustive()
    }
}

/// # Stepping
impl WorldView {
    /// Moves everything on by one step: 1/60 s, unless [`set_step_rate`](Self::set_step_rate) says
    /// otherwise. A [`Clock`](crate::Clock) tells how many steps a frame needs.
    pub fn step(&mut self) {
        self.pull_grabbed();
        self.storage.step(&mut self.state);
    }

    /// How many times the last step ran out of room for a contact or a wall, or something ran out of
    /// bounces or of [work](Self::set_work_limit); 0 in any ordinary scene.
    ///
    /// It happens when balls are heaped on one point, crammed into too small a space, or crowded
    /// and very fast. Those balls may overlap or lose speed, but they stay inside their walls.
    pub fn overflow(&self) -> u32 {
        self.state.overflow
    }

    /// Makes it as a new world again, in place. Its old handles stay refused.
    pub fn reset(&mut self) {
        self.state = State::NEW;
        self.ledger = Ledger {
            serial: self.ledger.serial,
            ..Ledger::NEW
        };
        let parts = self.storage.parts_mut();
        parts.balls.clear();
        parts.profiles.clear();
        parts.obstacles.clear();
        parts.nodes.clear();
        parts.links.clear();
        parts.linkages.clear();
        parts.events.clear();
        if let Some(bodies) = parts.bodies {
            bodies.store().copy_from(&Stored::NONE);
        }
    }
}
