//! A whole world at once: its balls, bodies, obstacles, links and joints.

use carom::{AnyWorld, AsWorld, Vec2, WorldView};
use embedded_graphics::pixelcolor::Rgb888;

use super::{Canvas, Figure};
use crate::palette::{BACKGROUND, GREY, Ink};

impl Canvas<'_> {
    /// Each ball, body and obstacle in the ink that its tag gives. In one bit they are all solid.
    pub fn world(&mut self, world: &WorldView, ink: impl Fn(u16) -> Ink) {
        self.inked_world(world.as_world(), &ink, None);
    }

    /// As [`world`](Self::world), with a mark on each ball that shows its spin.
    pub fn marked_world(&mut self, world: &WorldView, ink: impl Fn(u16) -> Ink) {
        self.inked_world(world.as_world(), &ink, Some(self.resolve(BACKGROUND).0));
    }

    /// The quickest way to draw many balls: in six inks by turns, which by default are a rainbow.
    pub fn crowd(&mut self, world: AnyWorld, inks: Option<&[Ink; 6]>) {
        if self.layout.one_bit {
            self.inked_world(world, &|_| GREY, None);
        } else {
            let palette = inks.map(|inks| inks.map(|ink| ink.colour));
            self.list_world(world, None, palette, None);
        }
    }

    fn inked_world(&mut self, world: AnyWorld, ink: &dyn Fn(u16) -> Ink, mark: Option<Rgb888>) {
        let one_bit = self.layout.one_bit;
        self.list_world(world, Some(&|tag| ink(tag).on(one_bit).0), None, mark);
    }

    fn list_world(
        &mut self,
        world: AnyWorld,
        colours: Option<&dyn Fn(u16) -> Rgb888>,
        palette: Option<[Rgb888; 6]>,
        mark: Option<Rgb888>,
    ) {
        // A world that starts at the panel's corner is the stage, and so is all in view.
        let mut camera = self.camera();
        if self.origin != Vec2::ZERO {
            camera = camera.with_panel(self.layout.panel);
        }
        let figure = Figure::World {
            world,
            camera,
            colours,
            palette,
            outline: self.layout.one_bit.then(|| self.resolve(BACKGROUND).0),
            mark,
        };
        self.surface.add(figure, self.resolve(GREY).0);
    }
}
