//! Discs.

use core::f32::consts::TAU;

use carom::Vec2;
use embedded_graphics::pixelcolor::PixelColor;

use super::{Store, ring::Circles, snap, snap_circle, snap_round};
use crate::{
    Error, ShapesView,
    area::Area,
    raster::Circle,
    slot::{Fine, Kind, Slot, Trim},
    smooth::{QUARTERS, Round},
};

/// The largest radius of a smooth disc in one slot, in quarters. It leaves room for an outline.
const LARGEST_SMOOTH: i32 = (Fine::MAX_RADIUS / QUARTERS - 1) * QUARTERS;

/// A filled circle. A crisp one has the pixels of embedded-graphics' `Circle`, and is at least a
/// pixel wide. A smooth one is at least half a pixel wide.
///
/// One that reaches past ±32,000 pixels, or is smooth with a radius over 510, takes three slots and
/// has no outline, mark or shading.
///
/// ```
/// use carom_display::{Disc, Shapes};
/// use embedded_graphics::pixelcolor::BinaryColor::{Off, On};
///
/// let mut shapes = Shapes::<_, 1>::new();
/// shapes.add(Disc::new([20.0, 20.0], 6.0, On).with_outline(Off).with_mark(1.0, Off))?;
/// # Ok::<(), carom_display::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Disc<C> {
    centre: Vec2,
    radius: f32,
    colour: C,
    outline: Option<C>,
    mark: Option<(f32, C)>,
    is_shaded: bool,
}

impl<C: PixelColor> Disc<C> {
    /// A plain disc.
    #[inline]
    pub fn new(centre: impl Into<Vec2>, radius: f32, colour: C) -> Self {
        Self {
            centre: centre.into(),
            radius,
            colour,
            outline: None,
            mark: None,
            is_shaded: false,
        }
    }

    /// Adds a pixel of `colour` all round the outside. In the background's colour, it tells
    /// touching discs apart on a one-bit panel.
    #[inline]
    pub fn with_outline(self, colour: C) -> Self {
        Self {
            outline: Some(colour),
            ..self
        }
    }

    /// Lights it as a ball, from the upper left, which tells touching discs of one colour apart.
    /// Only a [smooth](ShapesView::set_smooth) disc is shaded. The default is a flat colour.
    ///
    /// The light moves with it, so a shaded disc that moves is sent whole, however large it is.
    #[inline]
    pub fn with_shading(self) -> Self {
        Self {
            is_shaded: true,
            ..self
        }
    }

    /// Adds a spoke that shows spin, at `angle` radians clockwise from the right, if the disc is
    /// at least 4 pixels wide. A mark and an outline of different colours take a second slot.
    #[inline]
    pub fn with_mark(self, angle: f32, colour: C) -> Self {
        Self {
            mark: Some((angle, colour)),
            ..self
        }
    }
}

impl<C: PixelColor> Store<C> for Disc<C> {
    #[inline(always)]
    fn store(self, list: &mut ShapesView<C>) -> Result<(), Error> {
        if list.is_smooth() {
            self.store_smooth(list)
        } else {
            self.store_crisp(list)
        }
    }
}

impl<C: PixelColor> Disc<C> {
    #[inline(always)]
    pub(crate) fn store_crisp(self, list: &mut ShapesView<C>) -> Result<(), Error> {
        match snap_usual_circle(self.centre, self.radius) {
            Some(circle) if self.mark.is_none() => {
                let (outlined, rim) = (self.outline.is_some(), self.outline.unwrap_or(self.colour));
                let circle = circle.grown(outlined.into());
                list.push(disc_slot(
                    circle,
                    Trim::new(outlined, None),
                    self.colour,
                    rim,
                ))
            }
            _ => store_any_disc(
                list,
                self.centre,
                self.radius,
                self.colour,
                self.outline,
                self.mark.unzip(),
            ),
        }
    }

    #[inline(always)]
    pub(crate) fn store_smooth(self, list: &mut ShapesView<C>) -> Result<(), Error> {
        match snap_usual_round(self.centre, self.radius) {
            Some(round) if self.mark.is_none() && self.outline.is_none() => list.push(smooth_slot(
                round,
                self.is_shaded,
                Trim::NONE,
                self.colour,
                self.colour,
            )),
            _ => store_any_smooth_disc(
                list,
                self.centre,
                self.radius,
                self.colour,
                self.outline,
                self.mark.unzip(),
                self.is_shaded,
            ),
        }
    }
}

/// It takes a disc in pieces, which stay in registers until it is called.
#[inline(never)]
fn store_any_disc<C: PixelColor>(
    list: &mut ShapesView<C>,
    centre: Vec2,
    radius: f32,
    colour: C,
    outline: Option<C>,
    (angle, mark): (Option<f32>, Option<C>),
) -> Result<(), Error> {
    let Some(circle) = snap_circle(centre, radius) else {
        return Ok(());
    };
    if !fits_one_slot(circle.bounds()) {
        return Circles::crisp(Kind::Ring, circle, 0).store(list, colour, None);
    }
    let mark = angle
        .and_then(|angle| direction(angle, circle.diameter, 1))
        .zip(mark);
    store_trimmed(
        list,
        colour,
        outline,
        mark,
        |grown, trim, colour, trim_colour| {
            disc_slot(circle.grown(grown), trim, colour, trim_colour)
        },
    )
}

/// As [`store_any_disc`].
#[inline(never)]
fn store_any_smooth_disc<C: PixelColor>(
    list: &mut ShapesView<C>,
    centre: Vec2,
    radius: f32,
    colour: C,
    outline: Option<C>,
    (angle, mark): (Option<f32>, Option<C>),
    is_shaded: bool,
) -> Result<(), Error> {
    let Some(round) = snap_round(centre, radius) else {
        return Ok(());
    };
    if round.radius > LARGEST_SMOOTH || !fits_one_slot(round.bounds()) {
        return Circles::smooth(round, 0).store(list, colour, None);
    }
    let diameter = 2 * round.radius / QUARTERS;
    let mark = angle
        .and_then(|angle| direction(angle, diameter, QUARTERS))
        .zip(mark);
    store_trimmed(
        list,
        colour,
        outline,
        mark,
        |grown, trim, colour, trim_colour| {
            let radius = round.radius + grown * QUARTERS;
            // A disc that is only another's outline stays flat.
            let is_face = grown == 0 || trim.is_outlined();
            smooth_slot(
                Round { radius, ..round },
                is_shaded && is_face,
                trim,
                colour,
                trim_colour,
            )
        },
    )
}

/// A slot has one colour for its trim, so an outline of another is a larger disc behind. `slot`
/// makes the slot of the disc grown by some pixels, with a trim, a colour and the trim's colour.
#[inline(always)]
fn store_trimmed<C: PixelColor>(
    list: &mut ShapesView<C>,
    colour: C,
    outline: Option<C>,
    mark: Option<(u8, C)>,
    slot: impl Fn(i32, Trim, C, C) -> Slot<C>,
) -> Result<(), Error> {
    let (heading, trim_colour) = mark.unzip();
    let trim_colour = trim_colour.or(outline).unwrap_or(colour);
    let outlined = outline == Some(trim_colour);
    if let Some(outline) = outline.filter(|_| !outlined) {
        list.push(slot(1, Trim::NONE, outline, outline))?;
    }
    list.push(slot(
        outlined.into(),
        Trim::new(outlined, heading),
        colour,
        trim_colour,
    ))
}

#[inline]
fn fits_one_slot(bounds: Area) -> bool {
    const LIMIT: i32 = 32_000;
    Area::new(-LIMIT, -LIMIT, LIMIT, LIMIT).holds(bounds)
}

#[inline(always)]
fn smooth_slot<C>(round: Round, is_shaded: bool, trim: Trim, colour: C, trim_colour: C) -> Slot<C> {
    let ([left, top], fine) = Fine::new(round.centre, round.radius, is_shaded);
    Slot::SmoothDisc {
        trim,
        colour,
        trim_colour,
        left: left as i16,
        top: top as i16,
        fine,
    }
}

#[inline]
fn disc_slot<C>(circle: Circle, trim: Trim, colour: C, trim_colour: C) -> Slot<C> {
    let (left, top, side) = (
        circle.left as i16,
        circle.top as i16,
        circle.diameter as u16,
    );
    Slot::Disc {
        trim,
        colour,
        trim_colour,
        left,
        top,
        side,
    }
}

/// The nearest of a mark's directions. A small disc uses fewer, so that it is not sent again for
/// a turn that moves its tip by less than one of the `steps` in a pixel.
fn direction(angle: f32, diameter: i32, steps: i32) -> Option<u8> {
    let count = match diameter * steps {
        _ if diameter < 4 => return None,
        ..8 => 8,
        8..14 => 16,
        14..24 => 32,
        _ => i32::from(Trim::DIRECTIONS),
    };
    let step = snap(angle * (count as f32 * (1.0 / TAU)))? & (count - 1);
    Some((step * (i32::from(Trim::DIRECTIONS) / count)) as u8)
}

/// A quick [`snap_circle`] for most circles: where nothing is negative, a cast rounds down.
#[inline]
fn snap_usual_circle(centre: Vec2, radius: f32) -> Option<Circle> {
    let diameter = (radius + radius + 0.5) as i32;
    let half = diameter as f32 * 0.5;
    let [left, top] = [centre.x, centre.y].map(|at| at - half + 0.5);
    (is_usual(left) && is_usual(top) && (1..USUAL.into()).contains(&diameter)).then_some(Circle {
        left: left as i32,
        top: top as i32,
        diameter,
    })
}

/// The same for [`snap_round`].
#[inline]
fn snap_usual_round(centre: Vec2, radius: f32) -> Option<Round> {
    let [x, y, radius] = [centre.x, centre.y, radius].map(|at| at * QUARTERS as f32 + 0.5);
    (is_usual(x) && is_usual(y) && (1..=LARGEST_SMOOTH).contains(&(radius as i32))).then_some(
        Round {
            centre: [x as i32, y as i32],
            radius: radius as i32,
        },
    )
}

const USUAL: u16 = 8192;

/// As bits, negative numbers and NaN come after all the positive ones.
#[inline(always)]
fn is_usual(value: f32) -> bool {
    value.to_bits() < f32::from(USUAL).to_bits()
}

/// A [`FixedDisc`] has this many bits after the point.
pub(crate) const FIXED_BITS: u32 = 8;

/// A [`Disc`] whose lengths are whole numbers, and that is rounded as one is. It must fit one slot.
pub(crate) struct FixedDisc<C> {
    pub centre: [i32; 2],
    pub radius: i32,
    pub colour: C,
    pub outline: Option<C>,
    pub is_shaded: bool,
}

impl<C: PixelColor> FixedDisc<C> {
    #[inline(always)]
    pub(crate) fn store(self, list: &mut ShapesView<C>) -> Result<(), Error> {
        const HALF: i32 = 1 << (FIXED_BITS - 1);
        let whole = |length: i32| (length + HALF) >> FIXED_BITS;
        let ([x, y], grown) = (self.centre, i32::from(self.outline.is_some()));
        let trim = Trim::new(self.outline.is_some(), None);
        let rim = self.outline.unwrap_or(self.colour);
        list.push(if list.is_smooth() {
            let round = Round {
                centre: [whole(x * QUARTERS), whole(y * QUARTERS)],
                radius: whole(self.radius * QUARTERS).max(1) + grown * QUARTERS,
            };
            smooth_slot(round, self.is_shaded, trim, self.colour, rim)
        } else {
            let diameter = whole(2 * self.radius).max(1);
            let circle = Circle {
                left: whole(x - diameter * HALF),
                top: whole(y - diameter * HALF),
                diameter,
            };
            disc_slot(circle.grown(grown), trim, self.colour, rim)
        })
    }
}
