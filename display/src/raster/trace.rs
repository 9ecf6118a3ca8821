//! Which pixels a crisp shape covers, and which of them change when it does.
//!
//! A pixel's colour follows from which parts of a shape cover it. So while the colours stay, it
//! can change only where one of the parts has come or gone.

use embedded_graphics::pixelcolor::PixelColor;

use super::{
    Tracer,
    disc::Disc,
    figure::{Figure, Form},
};
use crate::slot::Slot;

/// If two crisp shapes differ only in where their parts are, reports the pixels that may differ
/// and returns true.
pub(crate) fn trace_change<C: PixelColor>(shapes: [&[Slot<C>]; 2], tracer: &mut Tracer) -> bool {
    if let [Some(before), Some(after)] = shapes.map(Disc::read) {
        return disc_change(before, after, tracer);
    }
    let [Some(before), Some(after)] = shapes.map(Figure::read) else {
        return false;
    };
    if (before.colour, before.pattern) != (after.colour, after.pattern) {
        return false;
    }
    match (before.form, after.form) {
        (Form::Rect { hole: was }, Form::Rect { hole: is }) => {
            tracer.change_around([&before.bounds, &was], [&after.bounds, &is]);
        }
        (Form::Ring(was), Form::Ring(is)) => {
            let change = |tracer: &mut Tracer| {
                tracer.change_around([&was.outer, &was.hole], [&is.outer, &is.hole]);
            };
            let extent = |tracer: &mut Tracer| tracer.around(&was.outer, &was.hole);
            tracer.arc_change([was.wedge, is.wedge], &change, &extent);
        }
        (Form::Ground(was), Form::Ground(is)) => was.trace(Some(is), tracer),
        (Form::Polygon(was), Form::Polygon(is)) => tracer.change(&was, &is),
        (Form::Stroke(was), Form::Stroke(is)) => {
            let (was, is) = (was.parts(), is.parts());
            tracer.change(&was.0, &is.0);
            tracer.change(&was.1, &is.1);
        }
        _ => return false,
    }
    true
}

fn disc_change<C: PixelColor>(before: Disc<C>, after: Disc<C>, tracer: &mut Tracer) -> bool {
    let look = |disc: Disc<C>| (disc.colour, disc.trim_colour, disc.trim.is_outlined());
    if look(before) != look(after) {
        return false;
    }
    tracer.change(&before.circle, &after.circle);
    if before.trim.is_outlined() {
        tracer.change(&before.face(), &after.face());
    }
    tracer.change(&before.spoke(), &after.spoke());
    true
}

/// Reports the pixels that a shape may cover: all its bounds, if it has no parts to follow.
pub(crate) fn trace_extent<C: PixelColor>(shape: &[Slot<C>], tracer: &mut Tracer) {
    if let Some(disc) = Disc::read(shape) {
        return tracer.extent(&disc.circle);
    }
    let Some(figure) = Figure::read(shape) else {
        return (tracer.report)(tracer.area);
    };
    match figure.form {
        Form::Rect { hole } => tracer.around(&figure.bounds, &hole),
        Form::Ring(ring) => {
            tracer.arc_extent(ring.wedge, &|tracer| tracer.around(&ring.outer, &ring.hole));
        }
        Form::Ground(ground) => ground.trace(None, tracer),
        Form::Polygon(corners) => tracer.extent(&corners),
        Form::Stroke(stroke) => {
            let (shaft, head) = stroke.parts();
            tracer.extent(&shaft);
            head.inspect(|head| tracer.extent(head));
        }
    }
}
