//! The demos of [carom] and their menu, as one [`Game`](carom_game::Game). The same code runs on
//! the desktop and on boards.
//!
//! ```
//! use carom::{World, particles::Particles};
//! use carom_demos::App;
//! use carom_display::Shapes;
//! use carom_game::{Game, Input, Setup};
//! use embedded_graphics::pixelcolor::Rgb565;
//!
//! let mut world = World::<{ App::BALLS }, { App::OBSTACLES }, { App::LINKS }>::new();
//! let mut particles = Particles::<{ App::PARTICLES }>::new();
//! let mut shapes = Shapes::<Rgb565, { App::slots(App::BALLS) }>::new();
//!
//! let mut app = App::new(&mut world, &mut particles, Setup::new([240, 240]));
//! assert!(app.open("orbit", 1));
//! app.step(&Input::default())?;
//! app.draw(&mut shapes)?;
//! # Ok::<(), carom_game::Error>(())
//! ```

#![cfg_attr(not(test), no_std)]

mod app;
mod body_demos;
mod canvas;
mod catalogue;
mod controls;
mod demo;
mod demos;
mod hint;
mod layout;
mod menu;
mod number;
mod palette;
mod round;
mod run;
mod shake;
mod sparks;
mod stage;
#[cfg(test)]
mod tests;
mod tilter;
mod tour;
mod trail;
mod worlds;

pub use app::App;
pub use worlds::SharedWorlds;
