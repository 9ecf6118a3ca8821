//! The integer world's API, which takes and gives floats. Each file adds one group of methods.

mod balls;
mod check;
mod convert;
mod events;
mod loading;
mod obstacles;
mod queries;
mod saving;
mod settings;
mod snapshot;
mod storage;

use core::fmt;
use core::ops::{Deref, DerefMut};

use super::step::{self, State};
use crate::format::size;
use crate::model::Settings;
pub use balls::IntegerDisc;
use storage::{Arrays, CONTACTS_PER_BALL, Storage};

/// A world of many small balls for a chip with no FPU: its step uses no float. All of its methods
/// are those of [`IntegerWorldView`], to which it dereferences.
///
/// It takes the same values as a [`World`](struct@crate::World) and its methods have the same names, so a
/// program changes over by changing the type. On a Cortex-M0+ its step costs a small part of that
/// world's. With an FPU it gains nothing.
///
/// It has no bodies, links, forces, rays or pointer, and
/// refuses each [`Feature`](crate::Feature) of a ball or an obstacle. Its numbers must lie within
/// [`Quantity::integer_range`](crate::Quantity::integer_range). A ball that is driven past the top
/// speed is held to it, and one that reaches the end of the range of positions stops there.
///
/// | Parameter | Counts | Most | Bytes each |
/// | --- | --- | --- | --- |
/// | `BALLS` | Balls. Each brings room for three resting contacts, which all balls share. | 2,000 | 194 |
/// | `OBSTACLES` | Obstacles. One with over four points counts once for each four begun. | 1,000 | 344 |
/// | `EVENTS` | Hits that wait to be read. | | 48 |
///
/// A new one is all zero bytes. As with a `World`, put a large one in a `static`.
///
/// ```
/// use carom::{Ball, Edges, IntegerWorld};
///
/// let mut world = IntegerWorld::<32>::new();
/// world.set_bounds([240.0, 240.0], Edges::Bounce)?;
/// world.set_gravity([0.0, 360.0])?;
/// let ball = world.add_ball(Ball::new([120.0, 40.0], 8.0).with_restitution(0.5))?;
/// for _ in 0..300 {
///     world.step();
/// }
/// assert!((world.ball(ball)?.position().y - 232.0).abs() < 0.1);
/// assert!(world.ball(ball)?.is_asleep());
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone)]
pub struct IntegerWorld<const BALLS: usize, const OBSTACLES: usize = 0, const EVENTS: usize = 16>(
    IntegerWorldView<Arrays<BALLS, OBSTACLES, EVENTS>>,
);

/// An [`IntegerWorld`] of any capacities. Take `&mut IntegerWorldView` in your own functions, and
/// pass them `&mut world`. The type parameter is never written.
///
/// A call that returns an [`Error`](crate::Error) has changed nothing, and no call panics. Each
/// method does what that of its name does in a [`WorldView`](crate::WorldView), but for what its
/// own words say.
#[derive(Clone)]
pub struct IntegerWorldView<S: ?Sized = dyn Storage> {
    /// As they were given. The step reads only the rules that are made of them.
    settings: Settings,
    state: State,
    /// The serial number of the last ball or obstacle that was added.
    serial: u32,
    ball_count: usize,
    storage: S,
}

impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize>
    IntegerWorld<BALLS, OBSTACLES, EVENTS>
{
    /// No [save](IntegerWorldView::save) of such a world is longer than this, in bytes.
    pub const MOST_SAVED_SIZE: usize = size::whole(
        size::WORLD
            + BALLS * (size::INTEGER_BALL + CONTACTS_PER_BALL * size::INTEGER_CONTACT)
            + OBSTACLES * size::OBSTACLE
            + EVENTS * size::INTEGER_HIT,
    );

    /// An empty world with no edges, gravity or drag, at 60 steps a second.
    ///
    /// A capacity over its limit fails to compile.
    #[inline(always)]
    pub const fn new() -> Self {
        const {
            assert!(BALLS <= 2_000, "an integer world holds at most 2,000 balls");
            assert!(
                OBSTACLES <= 1_000,
                "an integer world holds at most 1,000 obstacles"
            );
        }
        Self(IntegerWorldView {
            settings: Settings::DEFAULT,
            state: State::NEW,
            serial: 0,
            ball_count: 0,
            storage: Arrays::new(),
        })
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize> Default
    for IntegerWorld<BALLS, OBSTACLES, EVENTS>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize> Deref
    for IntegerWorld<BALLS, OBSTACLES, EVENTS>
{
    type Target = IntegerWorldView;

    fn deref(&self) -> &IntegerWorldView {
        &self.0
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize> DerefMut
    for IntegerWorld<BALLS, OBSTACLES, EVENTS>
{
    fn deref_mut(&mut self) -> &mut IntegerWorldView {
        &mut self.0
    }
}

impl<const BALLS: usize, const OBSTACLES: usize, const EVENTS: usize> fmt::Debug
    for IntegerWorld<BALLS, OBSTACLES, EVENTS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl fmt::Debug for IntegerWorldView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IntegerWorld")
            .field("size", &self.size())
            .field("balls", &self.ball_count())
            .field("obstacles", &self.obstacle_count())
            .finish_non_exhaustive()
    }
}

/// # Stepping
impl IntegerWorldView {
    /// Moves everything on by one step: 1/60 s, unless [`set_step_rate`](Self::set_step_rate) says
    /// otherwise.
    pub fn step(&mut self) {
        step::run(&mut self.state, self.storage.parts_mut());
    }

    /// How many times the last step ran out of room for a contact, or a ball had too many
    /// neighbours to list. Those balls may overlap, but they stay inside their walls.
    pub fn overflow(&self) -> u32 {
        self.state.overflow
    }

    /// Makes it as a new world again, in place. Its old handles stay refused.
    pub fn reset(&mut self) {
        (self.settings, self.state, self.ball_count) = (Settings::DEFAULT, State::NEW, 0);
        let parts = self.storage.parts_mut();
        parts.balls.clear();
        parts.profiles.clear();
        parts.obstacles.clear();
        parts.blows.clear();
    }

    /// Wakes the balls, and has the next step look again at where each one is.
    fn note_change(&mut self) {
        self.state.has_changed = true;
        self.state.sleep.wake();
    }
}
