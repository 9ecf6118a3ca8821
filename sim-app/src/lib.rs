//! The desktop's end of carom: a window for any [`Game`](carom_game::Game), recordings of it, and
//! tests that play it with no screen.
//!
//! | To | Use |
//! | --- | --- |
//! | Give a game a window and a command line | [`Simulator`] |
//! | Test a game | [`Player`] |
//!
//! ```no_run
//! # use carom_game::{Colour, Error, Game, Input, Setup};
//! # struct Hop;
//! # impl Hop { fn new(_: Setup) -> Result<Self, Error> { Ok(Self) } }
//! # impl Game for Hop {
//! #     fn step(&mut self, _: &Input) -> Result<(), Error> { Ok(()) }
//! #     fn draw<C: Colour>(&self, _: &mut carom_display::ShapesView<C>) -> Result<(), Error> { Ok(()) }
//! # }
//! fn main() -> std::process::ExitCode {
//!     carom_sim::Simulator::new([240, 240]).play(Hop::new)
//! }
//! ```

mod args;
mod command;
mod error;
mod new;
mod output;
mod panel;
mod picture;
mod player;
mod progress;
mod run;
mod show;
mod simulator;
mod stats;
mod window;
mod wire;

pub use command::command;
pub use error::Error;
pub use picture::Picture;
pub use player::Player;
pub use simulator::Simulator;
pub use window::Tilt;
