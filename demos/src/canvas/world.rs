//! A whole world at once: its balls, obstacles and links.

use carom::{Vec2, WorldView};
use embedded_graphics::pixelcolor::Rgb888;

use super::{Canvas, Figure};
use crate::palette::{BACKGROUND, GREY, Ink};

impl Canvas<'_> {
    /// Each ball and obstacle in the ink that its tag gives. In one bit they are all solid.
    pub fn world(&mut self, world: &WorldView, ink: impl Fn(u16) -> Ink) {
        self.inked_world(world, &ink, None);
    }

    /// As [`world`](Self::world), with a mark on each ball that shows its spin.
    pub fn marked_world(&mut self, world: &WorldView, ink: impl Fn(u16) -> Ink) {
        self.inked_world(world, &ink, Some(self.resolve(BACKGROUND).0));
    }

    /// The quickest way to draw many balls: in six colours by turns.
    pub fn crowd(&mut self, world: &WorldView) {
        if self.layout.one_bit {
            self.world(world, |_| GREY);
        } else {
            self.list_world(world, None, None);
        }
    }

    fn inked_world(&mut self, world: &WorldView, ink: &dyn Fn(u16) -> Ink, mark: Option<Rgb888>) {
        let one_bit = self.layout.one_bit;
        self.list_world(world, Some(&|tag| ink(tag).on(one_bit).0), mark);
    }

    fn list_world(
        &mut self,
        world: &WorldView,
        colours: Option<&dyn Fn(u16) -> Rgb888>,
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
            outline: self.layout.one_bit.then(|| self.resolve(BACKGROUND).0),
            mark,
        };
        self.surface.add(figure, self.resolve(GREY).0);
    }
}
