//! Which pixels a crisp shape covers, and painting them into a buffer. All of it is in integers.

mod canvas;
mod circle;
mod clear;
mod disc;
mod edge;
mod figure;
mod paint;
mod part;
mod polygon;
mod ratio;
mod stroke;
mod text;
mod trace;
mod tracer;

pub(crate) use self::{
    canvas::Canvas,
    circle::Circle,
    edge::{SUBPIXELS, pixel_at},
    paint::paint,
    polygon::Corners,
    ratio::{minus, plus},
    stroke::Stroke,
    text::TextLine,
    trace::{trace_change, trace_extent},
    tracer::Tracer,
};
