//! The parts of a disc: its outline, its face and its mark.

use embedded_graphics::pixelcolor::PixelColor;

use super::{Circle, stroke::Shaft};
use crate::slot::{Slot, Trim};

/// 256·sin(k·90°/16), for a quarter of a mark's directions.
const SINES: [i16; 17] = [
    0, 25, 50, 74, 98, 121, 142, 162, 181, 198, 213, 226, 237, 245, 251, 255, 256,
];

/// A crisp disc, as it is stored.
#[derive(Clone, Copy)]
pub(crate) struct Disc<C> {
    /// It includes the outline.
    pub circle: Circle,
    pub colour: C,
    pub trim: Trim,
    pub trim_colour: C,
}

impl<C: PixelColor> Disc<C> {
    /// Reads the shape that starts at `slots[0]`, if it is one.
    #[inline(always)]
    pub fn read(slots: &[Slot<C>]) -> Option<Self> {
        let Slot::Disc {
            trim,
            colour,
            trim_colour,
            left,
            top,
            side,
        } = *slots.first()?
        else {
            return None;
        };
        let circle = Circle {
            left: left.into(),
            top: top.into(),
            diameter: side.into(),
        };
        Some(Self {
            circle,
            colour,
            trim,
            trim_colour,
        })
    }

    /// What the outline goes round.
    #[inline]
    pub fn face(self) -> Circle {
        self.circle.grown(-i32::from(self.trim.is_outlined()))
    }

    /// The mark: from the centre to a pixel short of the rim, so that the rim stays whole.
    pub fn spoke(self) -> Option<Shaft> {
        let (face, [cosine, sine]) = (self.face(), heading(self.trim.mark()?));
        let width = 1 + face.diameter / 24;
        let slack = face.diameter - width;
        // The pen's corner at a distance from the centre that is given in half pixels.
        let pen = |distance: i32| {
            let offset = |share: i32| (slack * 256 + distance * share + 256) >> 9;
            [face.left + offset(cosine), face.top + offset(sine)]
        };
        Some(Shaft::new(pen(1), pen(slack - 2), width))
    }
}

/// The vector of length 256 in one of a mark's directions.
pub(crate) fn heading(direction: u8) -> [i32; 2] {
    [sine(direction + Trim::DIRECTIONS / 4), sine(direction)]
}

fn sine(direction: u8) -> i32 {
    let half_turn = Trim::DIRECTIONS / 2;
    let within = direction % half_turn;
    let size = i32::from(SINES[usize::from(within.min(half_turn - within))]);
    if direction % Trim::DIRECTIONS < half_turn {
        size
    } else {
        -size
    }
}
