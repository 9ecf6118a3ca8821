//! Smooth shapes of one colour, read from their slots.

use super::{
    outline::{Inside, Outline},
    ring::Ring,
    round::{QUARTERS, Round},
    sheet,
    stroke::Stroke,
    surface::{Pixel, Surface},
};
use crate::{
    Blend,
    area::Area,
    raster::{Corners, EIGHTHS, Ground, Pattern, Tracer, minus, read_wedge},
    slot::{Kind, Slot},
};

enum Form<'a, C: 'static> {
    Ring(Ring),
    Polygon(Corners<'a, C>),
    Ground(Ground<'a, C>),
    /// The pattern is the shaft's.
    Stroke(Stroke, Pattern),
}

pub(super) struct Figure<'a, C: 'static> {
    colour: C,
    bounds: Area,
    form: Form<'a, C>,
}

impl<'a, C: Blend> Figure<'a, C> {
    /// Reads the slots of one shape, if it is one.
    #[inline]
    pub fn read(shape: &'a [Slot<C>]) -> Option<Self> {
        let [
            Slot::Head {
                kind,
                colour,
                bounds,
            },
            ref detail @ ..,
        ] = *shape
        else {
            return None;
        };
        let form = match kind {
            Kind::SmoothRing => read_ring(detail)?,
            Kind::SmoothPolygon => Form::Polygon(Corners(detail)),
            Kind::SmoothGround => Form::Ground(Ground(Corners(detail))),
            Kind::SmoothLine | Kind::SmoothArrow => read_stroke(detail, kind == Kind::SmoothArrow)?,
            _ => return None,
        };
        Some(Self {
            colour,
            bounds: bounds.unpack(),
            form,
        })
    }

    /// Paints it on a surface that its bounds meet.
    #[inline]
    pub fn paint<P: Pixel<C>>(&self, surface: &mut Surface<P>) {
        let (area, colour) = (self.bounds.intersection(surface.area), self.colour);
        let mut paint = |outline: &dyn Outline, pattern| {
            sheet::paint(surface, area, outline, colour, pattern);
        };
        match self.form {
            Form::Ring(ref ring) => ring.paint(surface, area, colour),
            Form::Polygon(corners) => paint(&corners, Pattern::Solid),
            Form::Ground(ground) => paint(&ground, Pattern::Solid),
            Form::Stroke(stroke, _) if stroke.misses(area) => {}
            Form::Stroke(stroke, Pattern::Solid) => paint(&stroke.parts(), Pattern::Solid),
            Form::Stroke(stroke, dashes) => {
                let (shaft, head) = stroke.parts();
                paint(&shaft, dashes);
                head.inspect(|head| paint(head, Pattern::Solid));
            }
        }
    }

    /// If the two differ only in where their parts are, reports the pixels that may differ and
    /// returns true.
    pub fn trace_change(self, after: Self, tracer: &mut Tracer) -> bool {
        match (self.form, after.form) {
            _ if self.colour != after.colour => return false,
            (Form::Ring(was), Form::Ring(is)) => was.trace_change(&is, tracer),
            (Form::Polygon(was), Form::Polygon(is)) => tracer.change(&Inside(was), &Inside(is)),
            (Form::Ground(was), Form::Ground(is)) => was.trace(Some(is), tracer),
            (Form::Stroke(was, pattern), Form::Stroke(is, other)) if pattern == other => {
                let (was, is) = (was.parts(), is.parts());
                tracer.change(&was.0, &is.0);
                tracer.change(&was.1.map(Inside), &is.1.map(Inside));
            }
            _ => return false,
        }
        true
    }

    /// Reports the pixels that it may touch.
    pub fn trace_extent(self, tracer: &mut Tracer) {
        match self.form {
            Form::Ring(ring) => ring.trace_extent(tracer),
            Form::Polygon(corners) => tracer.extent(&Inside(corners)),
            Form::Ground(ground) => ground.trace(None, tracer),
            Form::Stroke(stroke, _) => {
                let (shaft, head) = stroke.parts();
                tracer.extent(&shaft);
                head.inspect(|&head| tracer.extent(&Inside(head)));
            }
        }
    }
}

fn read_ring<C>(detail: &[Slot<C>]) -> Option<Form<'_, C>> {
    let [
        Slot::Pair(centre),
        Slot::Pair([radius, inner]),
        ref rest @ ..,
    ] = *detail
    else {
        return None;
    };
    let outer = Round { centre, radius };
    Some(Form::Ring(Ring {
        outer,
        hole: outer.with_radius(inner),
        wedge: read_wedge(rest, centre.map(|at| at * (EIGHTHS / QUARTERS))),
    }))
}

fn read_stroke<C>(detail: &[Slot<C>], has_head: bool) -> Option<Form<'_, C>> {
    let (dash, width, from, to) = match *detail {
        [
            Slot::SmoothPen {
                dash,
                width,
                from,
                to,
            },
        ] => (dash, width, from.map(i32::from), to.map(i32::from)),
        [Slot::FarPen { dash, width, from }, Slot::Pair(to)] => (dash, width, from, to),
        _ => return None,
    };
    let stroke = Stroke {
        from,
        to,
        width: width.into(),
        has_head,
    };
    let start = from.map(|at| at.div_euclid(QUARTERS));
    Some(Form::Stroke(
        stroke,
        Pattern::of_line(start, minus(to, from), dash),
    ))
}
