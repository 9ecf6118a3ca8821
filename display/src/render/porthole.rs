//! Keeps windows inside the circle of a round panel.

use crate::{area::Area, raster::Circle};

pub(super) struct Porthole {
    circle: Circle,
    /// What is left of the window that is being cut.
    rest: Area,
}

impl Porthole {
    /// The largest circle in the middle of a panel.
    pub fn new(panel: Area) -> Self {
        let diameter = panel.width().min(panel.height());
        let circle = Circle {
            left: panel.left + (panel.width() - diameter) / 2,
            top: panel.top + (panel.height() - diameter) / 2,
            diameter,
        };
        Self {
            circle,
            rest: Area::EMPTY,
        }
    }

    /// The next piece of the `windows` that is inside: a run of rows that the circle cuts alike.
    #[inline(never)]
    pub fn next(&mut self, windows: &mut dyn FnMut() -> Option<Area>) -> Option<Area> {
        loop {
            if self.rest.is_empty() {
                let window = windows()?;
                if self.circle.holds(window) {
                    return Some(window);
                }
                self.rest = window;
            }
            let Self { circle, rest } = *self;
            let inside = |y| circle.row(y).intersection(rest.columns());
            let span = inside(rest.top);
            let bottom = (rest.top + 1..rest.bottom).find(|&y| inside(y) != span);
            self.rest.top = bottom.unwrap_or(rest.bottom);
            if !span.is_empty() {
                return Some(Area::new(span.left, rest.top, span.right, self.rest.top));
            }
        }
    }
}
