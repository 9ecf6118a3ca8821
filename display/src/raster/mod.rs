//! Which pixels a crisp shape covers, and painting them into a buffer. All of it is in integers.

mod canvas;
mod circle;
mod clear;
mod disc;
mod edge;
mod figure;
mod ground;
mod image;
mod paint;
mod part;
mod polygon;
mod ratio;
mod stroke;
mod text;
mod trace;
mod tracer;
mod wedge;

pub(crate) use self::{
    canvas::{Canvas, fill_run},
    circle::Circle,
    disc::heading,
    edge::{SUBPIXELS, Side, pixel_at},
    figure::{Pattern, read_wedge},
    ground::Ground,
    paint::paint,
    part::{BAND, Part, Row, blocks},
    polygon::Corners,
    ratio::{Fraction, Ramp, divide, minus, plus, product, root},
    stroke::{HEAD_SLENDERNESS, Stroke, head_axis, head_length, line_misses},
    text::TextLine,
    trace::{trace_change, trace_extent},
    tracer::Tracer,
    wedge::{EIGHTHS, Overlap, Wedge, overlap},
};
