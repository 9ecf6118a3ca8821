//! Shows what a game is told of its controls: `cargo run --example controls`.

use carom_display::{Arrow, Label, Ring, ShapesView};
use carom_game::{Button, Colour, Error, Game, Input, Setup};
use embedded_graphics::{mono_font::ascii::FONT_6X10, pixelcolor::Rgb888, prelude::*};

const BUTTONS: [Button; 9] = {
    use Button::*;
    [Up, Down, Left, Right, A, B, Key, Menu, Click]
};
/// The length of the arrow for 1 g, in pixels.
const ONE_G: f32 = 40.0;

struct Controls {
    setup: Setup,
    input: Input,
    /// For each button, its presses and the steps for which it has been down in all.
    counts: [(u32, u32); BUTTONS.len()],
}

impl Game for Controls {
    fn step(&mut self, input: &Input) -> Result<(), Error> {
        self.input = *input;
        for (button, (presses, steps)) in BUTTONS.into_iter().zip(&mut self.counts) {
            *presses += u32::from(input.pressed(button));
            *steps += u32::from(input.held(button));
        }
        Ok(())
    }

    fn draw<C: Colour>(&self, shapes: &mut ShapesView<C>) -> Result<(), Error> {
        let (white, yellow) = (C::ink(Rgb888::WHITE), C::ink(Rgb888::YELLOW));
        for (row, (button, (presses, steps))) in BUTTONS.into_iter().zip(self.counts).enumerate() {
            let top = 2.0 + 11.0 * row as f32;
            let ink = if self.input.held(button) {
                yellow
            } else {
                white
            };
            shapes.add(Label::new(
                [2.0, top],
                format_args!("{button:?}"),
                &FONT_6X10,
                ink,
            ))?;
            shapes.add(Label::new(
                [40.0, top],
                format_args!("{presses:3} presses {steps:4} steps"),
                &FONT_6X10,
                ink,
            ))?;
        }
        if let Some(pointer) = self.input.pointer() {
            shapes.add(Ring::new(pointer, 5.0, yellow))?;
        }
        if let Some(tilt) = self.input.tilt() {
            let middle = self.setup.size() / 2.0;
            shapes.add(Arrow::new(middle, middle + tilt * ONE_G, yellow))?;
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    carom_sim::Simulator::new([200, 140]).play(|setup| {
        Ok(Controls {
            setup,
            input: Input::default(),
            counts: Default::default(),
        })
    })
}
