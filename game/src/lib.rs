//! Write a game once, and play it in a window and on a board.
//!
//! | To | Use |
//! | --- | --- |
//! | Write a game | [`Game`], [`Setup`], [`Input`], [`Colour`] and [`Error`] |
//! | Play it on any `DrawTarget` | [`Easel::play`] |
//! | Play it with an async driver | [`Easel::play_async`] |
//! | Write a loop of your own, as for a second core | [`Console`] |
//! | Feed it input that is written down | [`Script`] |
//!
//! The crate `carom-sim` plays a game in a window, records it, and tests it.
//!
//! ```no_run
//! use carom::{Ball, BallId, Edges, World};
//! use carom_display::{Camera, ShapesView, WorldStyle};
//! use carom_game::{Button, Colour, Easel, Error, Game, Input, Reading, Setup, slots};
//! use embedded_graphics::pixelcolor::Rgb565;
//! # use embedded_graphics::prelude::Size;
//! # let mut panel = embedded_graphics_simulator::SimulatorDisplay::new(Size::new(240, 240));
//! # let (is_key_down, micros) = (|| false, || 0);
//!
//! struct Hop {
//!     world: World<1>,
//!     ball: BallId,
//! }
//!
//! impl Hop {
//!     fn new(setup: Setup) -> Result<Self, Error> {
//!         let mut world = World::new();
//!         world.set_bounds(setup.size(), Edges::Bounce)?;
//!         world.set_gravity([0.0, 360.0])?;
//!         let ball = world.add_ball(Ball::new(setup.size() / 2.0, 8.0))?;
//!         Ok(Self { world, ball })
//!     }
//! }
//!
//! impl Game for Hop {
//!     fn step(&mut self, input: &Input) -> Result<(), Error> {
//!         if input.pressed(Button::A) {
//!             self.world.set_velocity(self.ball, [0.0, -200.0])?;
//!         }
//!         self.world.step();
//!         Ok(())
//!     }
//!
//!     fn draw<C: Colour>(&self, shapes: &mut ShapesView<C>) -> Result<(), Error> {
//!         Ok(shapes.add_world(&self.world, Camera::new(), &WorldStyle::new())?)
//!     }
//! }
//!
//! let mut easel = Easel::<Rgb565, { slots::<Hop>() }>::new();
//! let read = || Reading::from_iter(is_key_down().then_some(Button::A));
//! easel.play(Hop::new, read, micros, &mut panel, |_| true)?;
//! # Ok::<(), carom_display::Error>(())
//! ```

#![cfg_attr(not(test), no_std)]

mod button;
mod caption;
mod colour;
mod console;
mod debouncer;
mod easel;
mod error;
mod game;
mod input;
mod meter;
mod reading;
mod script;
mod setup;

pub use button::{Button, Buttons};
pub use colour::Colour;
pub use console::{Console, slots};
pub use easel::Easel;
pub use error::Error;
pub use game::{Game, STEP_RATE};
pub use input::Input;
pub use reading::Reading;
pub use script::{Script, ScriptError};
pub use setup::Setup;
