//! What every game does.

use carom::{IntegerWorldView, WorldView};
use carom_display::ShapesView;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use crate::{Colour, Error, Input};

/// The steps that a game takes in a second. A new `World` has the same rate.
pub const STEP_RATE: f32 = 60.0;

/// Input in, shapes out. The crate's front page has an example.
///
/// Whatever plays a game makes it by calling a function of yours with a [`Setup`](crate::Setup).
/// A game that takes time only from its steps, and chance only from that seed, shows the same
/// pixels for the same setup and input on the desktop and on every board.
///
/// An error stops the game. A board then shows its message on the panel.
pub trait Game {
    /// The most slots that [`draw`](Self::draw) fills. Default: 256. The docs of `Shapes` give
    /// each shape's. A board sets 44 bytes aside for each, and the simulator refuses a frame that
    /// has more, so that you learn of it before you flash.
    const SLOTS: usize = 256;

    /// Advances by 1/60 s.
    fn step(&mut self, input: &Input) -> Result<(), Error>;

    /// Adds all that is on screen to an empty list, from back to front, in the panel's pixels.
    /// A slow panel skips frames, so this may not follow every step.
    fn draw<C: Colour>(&self, shapes: &mut ShapesView<C>) -> Result<(), Error>;

    /// What shows where no shape is. Default: black. In one bit, only a light colour is lit.
    fn background(&self) -> Rgb888 {
        Rgb888::BLACK
    }

    /// The world for the simulator's traces and statistics to describe. Default: none.
    fn world(&self) -> Option<&WorldView> {
        None
    }

    /// The same, for a game whose world is an `IntegerWorld`. Default: none.
    fn integer_world(&self) -> Option<&IntegerWorldView> {
        None
    }
}
