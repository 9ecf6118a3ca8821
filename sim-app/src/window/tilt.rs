//! Standing in for an accelerometer.

use carom::Vec2;
use carom::motion::move_toward;
use carom_game::{Buttons, Input, STEP_RATE};

/// How fast the keys lean the panel, in g a second.
const LEAN_RATE: f32 = 4.0;
const UPRIGHT: Vec2 = Vec2::new(0.0, 1.0);

/// What stands in for an accelerometer in the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Tilt {
    /// Nothing, as on a board with no sensor
    #[default]
    Off,
    /// The arrows lean the panel, and it stays as it is left; WASD still steer
    Keys,
    /// The panel leans toward the pointer, and lies flat with that in its middle
    Mouse,
}

/// The panel, as it is held.
pub struct Tray {
    moved_by: Tilt,
    /// In g.
    tilt: Vec2,
}

impl Tray {
    pub fn new(moved_by: Tilt) -> Self {
        Self {
            moved_by,
            tilt: UPRIGHT,
        }
    }

    pub fn moved_by(&self) -> Tilt {
        self.moved_by
    }

    /// Stands upright again, for the next way to move it.
    pub fn switch(&mut self) {
        *self = Self::new(match self.moved_by {
            Tilt::Off => Tilt::Keys,
            Tilt::Keys => Tilt::Mouse,
            Tilt::Mouse => Tilt::Off,
        });
    }

    /// The pointer and the panel's size are in pixels.
    pub fn step(&mut self, arrows: Buttons, pointer: Option<Vec2>, panel: Vec2) {
        let mut keys = Input::default();
        keys.update(arrows.into());
        match (self.moved_by, pointer) {
            (Tilt::Keys, _) if keys.stick() != Vec2::ZERO => {
                self.tilt = move_toward(self.tilt, keys.stick(), LEAN_RATE, 1.0 / STEP_RATE);
            }
            (Tilt::Mouse, Some(pointer)) => {
                let reach = panel.x.min(panel.y) / 2.0;
                self.tilt = ((pointer - panel / 2.0) / reach).limit(1.0);
            }
            _ => {}
        }
    }

    pub fn tilt(&self) -> Option<Vec2> {
        (self.moved_by != Tilt::Off).then_some(self.tilt)
    }
}
