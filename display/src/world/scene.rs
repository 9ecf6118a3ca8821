//! The colours that a scene file gives, as a style.

use carom::{BallId, BodyId, JointId, ObstacleId};
use embedded_graphics::pixelcolor::{PixelColor, Rgb888, RgbColor, raw::RawData};

use super::WorldStyle;

const BACKGROUND: Rgb888 = Rgb888::new(16, 20, 33);
const GREY: Rgb888 = Rgb888::new(140, 152, 176);
const PALETTE: [Rgb888; 6] = [
    Rgb888::new(255, 107, 107),
    Rgb888::new(255, 159, 67),
    Rgb888::new(255, 209, 102),
    Rgb888::new(6, 214, 160),
    Rgb888::new(76, 201, 240),
    Rgb888::new(167, 139, 250),
];

/// How a [scene](carom::scene) asks to be drawn. A compiled scene has one, and a `style` made of it.
///
/// Colours go by each handle's `index`, so a thing that is added in the place of one that is gone
/// takes its colour. Where there is none, balls and bodies have six by turns, and all else is grey.
/// In one bit, everything is lit on a dark background.
///
/// ```
/// use carom_display::SceneLooks;
/// use embedded_graphics::{pixelcolor::*, prelude::*};
///
/// const LOOKS: SceneLooks = SceneLooks { balls: &[None, Some(Rgb888::RED)], ..SceneLooks::PLAIN };
/// assert_eq!(LOOKS.ball::<Rgb565>(carom::BallId::numbered(1)), Rgb565::RED);
/// let style = LOOKS.bare_style::<Rgb565>().with_ball_colours(&|id, _| LOOKS.ball(id));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SceneLooks<'a> {
    /// The colour behind the world. Default: `None`, for dark blue.
    pub background: Option<Rgb888>,
    /// Whether each ball has a line that shows its angle. Default: false.
    pub has_spin_marks: bool,
    /// The colours of the first balls.
    pub balls: &'a [Option<Rgb888>],
    /// The colours of the first obstacles.
    pub obstacles: &'a [Option<Rgb888>],
    /// The colours of the first bodies.
    pub bodies: &'a [Option<Rgb888>],
    /// The colours of the first joints.
    pub joints: &'a [Option<Rgb888>],
}

impl SceneLooks<'_> {
    /// Those of a scene that gives no colour.
    pub const PLAIN: Self = Self {
        background: None,
        has_spin_marks: false,
        balls: &[],
        obstacles: &[],
        bodies: &[],
        joints: &[],
    };

    /// The colour behind the world.
    pub fn background<C: PixelColor + From<Rgb888>>(&self) -> C {
        unless_one_bit(self.background.unwrap_or(BACKGROUND), Rgb888::BLACK)
    }

    /// The colour of a ball.
    pub fn ball<C: PixelColor + From<Rgb888>>(&self, id: BallId) -> C {
        pick(self.balls, id.index(), &PALETTE)
    }

    /// The colour of an obstacle.
    pub fn obstacle<C: PixelColor + From<Rgb888>>(&self, id: ObstacleId) -> C {
        pick(self.obstacles, id.index(), &[GREY])
    }

    /// The colour of a body.
    pub fn body<C: PixelColor + From<Rgb888>>(&self, id: BodyId) -> C {
        pick(self.bodies, id.index(), &PALETTE)
    }

    /// The colour of a joint.
    pub fn joint<C: PixelColor + From<Rgb888>>(&self, id: JointId) -> C {
        pick(self.joints, id.index(), &[GREY])
    }

    /// The colour for the world's edges, which a style does not draw.
    pub fn edge<C: PixelColor + From<Rgb888>>(&self) -> C {
        unless_one_bit(GREY, Rgb888::WHITE)
    }

    /// Its shading, outlines and marks. A style borrows the functions that give its colours, so
    /// those are left to add.
    pub fn bare_style<'s, C: PixelColor + From<Rgb888>>(&self) -> WorldStyle<'s, C> {
        let background = self.background();
        let style = WorldStyle::new()
            .with_shading()
            .with_body_outlines(Some(background));
        if self.has_spin_marks {
            style.with_marks(background)
        } else {
            style
        }
    }
}

fn pick<C: PixelColor + From<Rgb888>>(own: &[Option<Rgb888>], index: usize, usual: &[Rgb888]) -> C {
    let colour = own.get(index).copied().flatten();
    unless_one_bit(colour.unwrap_or(usual[index % usual.len()]), Rgb888::WHITE)
}

fn unless_one_bit<C: PixelColor + From<Rgb888>>(colour: Rgb888, in_one_bit: Rgb888) -> C {
    let is_one_bit = C::Raw::BITS_PER_PIXEL == 1;
    C::from(if is_one_bit { in_one_bit } else { colour })
}
