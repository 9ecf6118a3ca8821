//! 2D physics for microcontrollers: no heap, no panic, and the same bits on every chip.
//!
//! ```
//! use carom::{Ball, Edges, World};
//!
//! let mut world = World::<32>::new();
//! world.set_bounds([240.0, 240.0], Edges::Bounce)?;
//! world.set_gravity([0.0, 360.0])?;
//! let ball = world.add_ball(Ball::new([120.0, 40.0], 8.0).with_restitution(0.5))?;
//! for _ in 0..300 {
//!     world.step();
//! }
//! assert_eq!(world.ball(ball)?.position().y, 232.0);
//! assert!(world.ball(ball)?.is_asleep());
//! # Ok::<(), carom::Error>(())
//! ```
//!
//! Units are pixels, seconds and radians. y points down, and a positive angle is clockwise on
//! screen.
//!
//! | To | Use |
//! | --- | --- |
//! | Make balls collide | [`World`](struct@World), whose methods are on [`WorldView`], and [`Ball`] |
//! | Add boxes, polygons and wheels | [`Body`], in a world from [`World!`] |
//! | Hinge, weld or drive them | [`Joint`] |
//! | Move hundreds of balls on a chip with no FPU | [`IntegerWorld`] |
//! | Add walls, pegs, paddles and sensors | [`Obstacle`] |
//! | Tie balls with rods, ropes and springs | [`Link`] |
//! | Play a sound or keep a score | [`Event`] |
//! | Ask what is where | [`WorldView::touching`], [`WorldView::cast_ray`] and [`Filter`] |
//! | Pick up a ball or a body, and throw it | [`WorldView::grab`] |
//! | Keep a whole level in flash | [`scene`] |
//! | Save a game, and load it | [`WorldView::save`] and [`WorldView::load`] |
//! | Keep real time at any frame rate | [`Clock`] |
//! | Move things without a world | [`motion`], [`overlap`], [`particles`] and [`random`] |
//!
//! The Cargo feature `defmt` adds logging of the plain values, and `mint` conversions of vectors.

#![no_std]

// The layers. Each imports only from those before it, which `tests/layers.rs` checks.
mod tuning;

mod math;

mod check;

mod geometry;

mod format;

mod model;

mod broad;

mod wall;

mod report;

mod contact;

mod constraint;

mod impact;

mod island;

mod rigid;

mod step;

mod world;

mod integer;

mod any_world;

pub mod scene;

// The toolkit, which needs no world.
pub mod overlap;

pub mod motion;

pub mod random;

mod clock;

pub mod particles;

pub mod slices;

pub use any_world::{AnyWorld, AnyWorldMut, AsWorld, AsWorldMut};
pub use check::{Capacity, Error, Feature, Quantity};
pub use clock::Clock;
pub use format::{LoadError, PAGE_SIZE, Page};
pub use integer::{IntegerDisc, IntegerWorld, IntegerWorldView};
pub use math::{LineSide, Vec2, Vec3, Vector};
pub use model::{
    Axis, Ball, BallId, Body, BodyId, BodyPart, Crossing, Edges, Event, Filter, Hit, Joint,
    JointId, JointKind, Link, LinkId, LinkKind, Meeting, Movable, Obstacle, ObstacleId,
    ObstacleState, Outline, Part, RayHit, Shape, ShapeKind, Side, Thing, Touch,
};
#[doc(hidden)]
pub use world::{BodyArrays, NoBodies};
pub use world::{Capacities, World, WorldView};
