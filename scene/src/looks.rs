//! How a scene asks to be drawn.

use carom::scene::Item;
use embedded_graphics_core::pixelcolor::Rgb888;

/// How a scene asks to be drawn. Each list of colours is by the things' numbers, and ends with the
/// last that has one. `carom_display::SceneLooks` makes a style of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Looks {
    /// The colour behind the world, if it gives one.
    pub background: Option<Rgb888>,
    /// Whether each ball has a line that shows its angle.
    pub has_spin_marks: bool,
    /// The colours of its balls.
    pub balls: Vec<Option<Rgb888>>,
    /// The colours of its obstacles.
    pub obstacles: Vec<Option<Rgb888>>,
    /// The colours of its bodies.
    pub bodies: Vec<Option<Rgb888>>,
    /// The colours of its joints.
    pub joints: Vec<Option<Rgb888>>,
}

impl Looks {
    /// Things of one kind must come in the order of their numbers.
    pub(crate) fn paint(&mut self, item: Item, colour: Rgb888) {
        let colours = match item {
            Item::Ball(_) => &mut self.balls,
            Item::Obstacle(_) => &mut self.obstacles,
            Item::Body(_) => &mut self.bodies,
            Item::Joint(_) => &mut self.joints,
            Item::Link(_) => return,
        };
        colours.resize(item.number().into(), None);
        colours.push(Some(colour));
    }
}
