//! A game to test with: a square that goes right by a pixel a step.

use carom::{Ball, World};
use carom_display::{Rect, ShapesView};
use carom_game::{Button, Colour, Error, Game, Input};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

pub const PANEL: Size = Size::new(128, 64);
/// The square's side, in pixels.
pub const SIDE: u32 = 4;

#[derive(Default)]
pub struct Walker {
    pub steps: u32,
    pub presses: u32,
}

impl Game for Walker {
    const SLOTS: usize = 1;

    fn step(&mut self, input: &Input) -> Result<(), Error> {
        if input.held(Button::B) {
            World::<1>::new().add_ball(Ball::new([0.0, 0.0], -1.0))?;
        }
        self.steps += 1;
        self.presses += u32::from(input.pressed(Button::A));
        Ok(())
    }

    fn draw<C: Colour>(&self, shapes: &mut ShapesView<C>) -> Result<(), Error> {
        let (corner, size) = ([self.steps as f32, 0.0], [SIDE as f32; 2]);
        Ok(shapes.add(Rect::from_corner(corner, size, C::ink(Rgb888::RED)))?)
    }
}
