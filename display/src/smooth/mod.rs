//! Shapes with blended edges: how much of each pixel they cover, and painting them. All of it is
//! in integers.
//!
//! The renderer reaches this code only through a [`Smoother`], which a list takes when it is made
//! smooth. So crisp drawing asks nothing of a colour, and links none of this.

mod disc;
mod figure;
mod light;
mod outline;
mod ring;
mod round;
mod sheet;
mod stamp;
mod stroke;
mod surface;

use embedded_graphics::pixelcolor::raw::RawData;

use self::{
    disc::Disc,
    figure::Figure,
    surface::{Pixel, Surface},
};
pub(crate) use self::{
    round::{QUARTERS, Round},
    stroke::Stroke,
};
use crate::{
    Blend,
    area::Area,
    raster::Tracer,
    slot::{Slot, split_shape},
};

/// The slots of one shape.
type Shape<'a, C> = &'a [Slot<C>];

/// What the renderer needs for smooth shapes in colours of type `C`.
pub(crate) struct Smoother<C: 'static> {
    /// Paints the shape that starts the slots on the pixels of an area that its bounds meet.
    pub paint_colours: fn(&Area, &mut [C], &[Slot<C>]),
    /// The same, where each pixel is its bytes, the most significant first.
    pub paint_bytes: fn(&Area, &mut [u8], &[Slot<C>]),
    /// As [`trace_change`](crate::raster::trace_change).
    pub trace_change: fn([Shape<C>; 2], &mut Tracer) -> bool,
    /// As [`trace_extent`](crate::raster::trace_extent).
    pub trace_extent: fn(Shape<C>, &mut Tracer),
}

impl<C: Blend> Smoother<C> {
    /// There is none for one bit, which has nothing between its two colours.
    pub const fn new() -> Option<&'static Self> {
        if C::Raw::BITS_PER_PIXEL == 1 {
            return None;
        }
        Some(&Self {
            paint_colours: paint::<C, C>,
            paint_bytes,
            trace_change,
            trace_extent,
        })
    }
}

fn paint_bytes<C: Blend>(area: &Area, bytes: &mut [u8], slots: &[Slot<C>]) {
    match C::Raw::BITS_PER_PIXEL {
        ..=8 => paint::<C, [u8; 1]>(area, bytes.as_chunks_mut().0, slots),
        9..=16 => paint::<C, [u8; 2]>(area, bytes.as_chunks_mut().0, slots),
        17..=24 => paint::<C, [u8; 3]>(area, bytes.as_chunks_mut().0, slots),
        _ => paint::<C, [u8; 4]>(area, bytes.as_chunks_mut().0, slots),
    }
}

#[inline(never)]
fn paint<C: Blend, P: Pixel<C>>(area: &Area, pixels: &mut [P], slots: &[Slot<C>]) {
    match Disc::read(slots) {
        Some(disc) if disc.is_one_stamp() => disc.stamp(area, pixels),
        _ => paint_other(area, pixels, slots),
    }
}

#[inline(never)]
fn paint_other<C: Blend, P: Pixel<C>>(area: &Area, pixels: &mut [P], slots: &[Slot<C>]) {
    if let Some(disc) = Disc::read(slots) {
        disc.paint(&mut Surface::new(*area, pixels), paint::<C, P>);
    } else if let Some(figure) = Figure::read(split_shape(slots).0) {
        figure.paint(&mut Surface::new(*area, pixels));
    }
}

fn trace_change<C: Blend>(shapes: [Shape<C>; 2], tracer: &mut Tracer) -> bool {
    if let [Some(before), Some(after)] = shapes.map(Disc::read) {
        before.trace_change(after, tracer)
    } else if let [Some(before), Some(after)] = shapes.map(Figure::read) {
        before.trace_change(after, tracer)
    } else {
        false
    }
}

fn trace_extent<C: Blend>(shape: Shape<C>, tracer: &mut Tracer) {
    if let Some(disc) = Disc::read(shape) {
        tracer.extent(&disc.round());
    } else if let Some(figure) = Figure::read(shape) {
        figure.trace_extent(tracer);
    }
}
