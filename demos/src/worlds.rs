//! The memory for the demos' world, which may be of either kind in turn.

use core::ops::{Deref, DerefMut};

use carom::{AnyWorld, AnyWorldMut, AsWorld, IntegerWorld, IntegerWorldView, World, WorldView};

use crate::App;

/// Room for the ten corners of `hourglass`.
const INTEGER_OBSTACLES: usize = 3;

/// The least float world with which every demo runs.
type LeastWorld = World<{ App::BALLS }, { App::OBSTACLES }, { App::LINKS }>;

/// An integer world of `BALLS` balls, and in the same memory the least float world with which every
/// demo runs. [`App::sharing`] takes it. A new one is all zero bytes, for a `static`.
#[derive(Debug)]
pub struct SharedWorlds<const BALLS: usize>(Tenant<BALLS>);

// With a tag of its own, the first is all zero bytes.
#[derive(Debug)]
#[repr(u32)]
#[allow(clippy::large_enum_variant, reason = "they are meant to overlap")]
enum Tenant<const BALLS: usize> {
    Float(LeastWorld),
    Integer(IntegerWorld<BALLS, INTEGER_OBSTACLES>),
}

impl<const BALLS: usize> SharedWorlds<BALLS> {
    /// With nothing in either.
    pub const fn new() -> Self {
        Self(Tenant::Float(World::new()))
    }
}

impl<const BALLS: usize> Default for SharedWorlds<BALLS> {
    fn default() -> Self {
        Self::new()
    }
}

/// [`SharedWorlds`] of any capacity. To ask for the kind that it does not hold makes a new one.
pub trait Room {
    fn current(&self) -> AnyWorld<'_>;
    fn float(&mut self) -> &mut WorldView;
    fn integer(&mut self) -> &mut IntegerWorldView;
}

// A constant is written in place, where what a call returns would be built on the stack.
impl<const BALLS: usize> Room for SharedWorlds<BALLS> {
    fn current(&self) -> AnyWorld<'_> {
        match &self.0 {
            Tenant::Float(world) => AnyWorld::Float(world),
            Tenant::Integer(world) => AnyWorld::Integer(world),
        }
    }

    fn float(&mut self) -> &mut WorldView {
        loop {
            match self.0 {
                Tenant::Float(ref mut world) => return world,
                Tenant::Integer(_) => self.0 = const { Tenant::Float(World::new()) },
            }
        }
    }

    fn integer(&mut self) -> &mut IntegerWorldView {
        loop {
            match self.0 {
                Tenant::Integer(ref mut world) => return world,
                Tenant::Float(_) => self.0 = const { Tenant::Integer(IntegerWorld::new()) },
            }
        }
    }
}

/// A stage's world. It dereferences to a float one, which is what most demos use.
pub enum Worlds<'a> {
    Float(&'a mut WorldView),
    Shared(&'a mut dyn Room),
}

impl Worlds<'_> {
    /// The world that is in use.
    pub fn current(&self) -> AnyWorld<'_> {
        match self {
            Self::Float(world) => world.as_world(),
            Self::Shared(room) => room.current(),
        }
    }

    /// The world for a crowd of plain balls: the integer one, where there is room for it.
    pub fn for_crowd(&mut self) -> AnyWorldMut<'_> {
        match self {
            Self::Float(world) => AnyWorldMut::Float(world),
            Self::Shared(room) => AnyWorldMut::Integer(room.integer()),
        }
    }
}

impl Deref for Worlds<'_> {
    type Target = WorldView;

    /// While the integer world is in use, the float one has nothing in it.
    fn deref(&self) -> &WorldView {
        static EMPTY: World<0, 0, 0, 0> = World::new();
        self.current().float().unwrap_or(&EMPTY)
    }
}

impl DerefMut for Worlds<'_> {
    fn deref_mut(&mut self) -> &mut WorldView {
        match self {
            Self::Float(world) => world,
            Self::Shared(room) => room.float(),
        }
    }
}
