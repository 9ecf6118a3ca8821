//! Smooth discs, with their outlines, marks and shading.

use super::{
    light::{Light, tones},
    ring::Ring,
    round::{QUARTERS, Round, SMALL},
    sheet,
    stamp::stamp,
    stroke::{Capsule, IN_A_QUARTER},
    surface::{Pixel, Surface},
};
use crate::{
    Blend,
    area::Area,
    raster::{Pattern, Tracer, heading, plus},
    slot::{Fine, Slot, Trim},
};

/// A smooth disc, as it is stored.
#[derive(Clone, Copy)]
pub(super) struct Disc<C> {
    /// That of its square.
    corner: [i32; 2],
    fine: Fine,
    colour: C,
    trim: Trim,
    trim_colour: C,
}

impl<C: Blend> Disc<C> {
    /// Reads the shape that starts at `slots[0]`, if it is one.
    #[inline(always)]
    pub fn read(slots: &[Slot<C>]) -> Option<Self> {
        let Slot::SmoothDisc {
            trim,
            colour,
            trim_colour,
            left,
            top,
            fine,
        } = *slots.first()?
        else {
            return None;
        };
        Some(Self {
            corner: [left.into(), top.into()],
            fine,
            colour,
            trim,
            trim_colour,
        })
    }

    /// It includes the outline.
    pub fn round(self) -> Round {
        Round {
            centre: self.fine.centre(self.corner),
            radius: self.fine.radius(),
        }
    }

    /// What the outline goes round.
    fn face(self) -> Round {
        let outline = QUARTERS * i32::from(self.trim.is_outlined());
        self.round().with_radius(self.fine.radius() - outline)
    }

    /// The mark: from the centre to a pixel short of the rim, so that the rim stays whole.
    fn spoke(self) -> Option<Capsule> {
        let (face, heading) = (self.face(), heading(self.trim.mark()?));
        let width = QUARTERS + face.radius / 12;
        let length = (face.radius - QUARTERS - width / 2).max(0) * IN_A_QUARTER;
        let hub = face.centre.map(|at| at * IN_A_QUARTER);
        let tip = plus(hub, heading.map(|share| (length * share + 128) >> 8));
        Some(Capsule::new(hub, tip, width * IN_A_QUARTER / 2))
    }

    /// Whether it is small, and has no outline or mark.
    #[inline(always)]
    pub fn is_one_stamp(self) -> bool {
        self.trim == Trim::NONE && self.fine.radius() <= SMALL
    }

    /// Paints such a disc on the pixels of an area that its square meets.
    #[inline(always)]
    pub fn stamp<P: Pixel<C>>(self, area: &Area, pixels: &mut [P]) {
        stamp(area, pixels, self.corner, self.fine, self.colour);
    }

    /// Paints any disc. Its small parts go to `paint_slots`, which has the one copy of the stamps' code.
    pub fn paint<P: Pixel<C>>(self, surface: &mut Surface<P>, paint_slots: PaintSlots<C, P>) {
        if self.trim.is_outlined() {
            paint_round(surface, self.round(), self.trim_colour, false, paint_slots);
        }
        paint_round(
            surface,
            self.face(),
            self.colour,
            self.fine.is_shaded(),
            paint_slots,
        );
        if let Some(spoke) = self.spoke() {
            let area = self.round().bounds().intersection(surface.area);
            sheet::paint(surface, area, &spoke, self.trim_colour, Pattern::Solid);
        }
    }

    /// If the two differ only in where their parts are, reports the pixels that may differ and
    /// returns true.
    pub fn trace_change(self, after: Self, tracer: &mut Tracer) -> bool {
        // The light moves with a ball, and changes its middle too.
        let look = |disc: Self| {
            let light = disc.fine.is_shaded().then(|| disc.round());
            (
                disc.colour,
                disc.trim_colour,
                disc.trim.is_outlined(),
                light,
            )
        };
        if look(self) != look(after) {
            return false;
        }
        tracer.change(&self.round(), &after.round());
        if self.trim.is_outlined() {
            tracer.change(&self.face(), &after.face());
        }
        tracer.change(&self.spoke(), &after.spoke());
        true
    }
}

type PaintSlots<C, P> = fn(&Area, &mut [P], &[Slot<C>]);

#[inline(never)]
fn paint_round<C: Blend, P: Pixel<C>>(
    surface: &mut Surface<P>,
    round: Round,
    colour: C,
    is_shaded: bool,
    paint_slots: PaintSlots<C, P>,
) {
    let area = round.bounds().intersection(surface.area);
    if area.is_empty() {
        return;
    }
    if round.radius <= SMALL {
        let ([left, top], fine) = Fine::new(round.centre, round.radius, is_shaded);
        let plain = Slot::SmoothDisc {
            trim: Trim::NONE,
            colour,
            trim_colour: colour,
            left: left as i16,
            top: top as i16,
            fine,
        };
        paint_slots(&surface.area, surface.pixels, &[plain]);
    } else if is_shaded {
        paint_shaded(surface, area, round, colour);
    } else {
        Ring::filled(round).paint(surface, area, colour);
    }
}

fn paint_shaded<C: Blend, P: Pixel<C>>(
    surface: &mut Surface<P>,
    area: Area,
    round: Round,
    colour: C,
) {
    let (light, [dark, bright]) = (Light::on(round.radius), tones(colour));
    for y in area.rows() {
        let row = round.row(y, area.columns());
        if row.touched.is_empty() {
            continue;
        }
        for (pixel, x) in surface
            .run(y, row.touched)
            .iter_mut()
            .zip(row.touched.left..)
        {
            let colour = dark.mix(bright, light.at(round.offset(x, y)));
            if row.solid.contains(x) {
                *pixel = P::of(colour);
            } else {
                pixel.blend(colour, round.coverage(x, y));
            }
        }
    }
}
