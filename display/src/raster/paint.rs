//! Painting one crisp shape on a canvas.

use embedded_graphics::prelude::*;

use super::{
    Canvas, Corners, Overlap, TextLine,
    disc::Disc,
    figure::{Figure, Form, Pattern, Ring},
    image::paint_image,
    overlap,
    part::{BAND, Part, bands},
};
use crate::{
    area::{Area, Span},
    slot::{Slot, Trim, split_shape},
};

/// Paints the shape that starts at `slots[0]`, whose bounds meet the canvas. A smooth one is left
/// to `paint_smooth`.
#[inline]
pub(crate) fn paint<C: PixelColor, P: Copy>(
    canvas: &mut Canvas<P, impl Fn(C) -> P + Copy>,
    slots: &[Slot<C>],
    paint_smooth: &impl Fn(&Area, &mut [P], &[Slot<C>]),
) {
    match Disc::read(slots) {
        Some(disc) if disc.trim == Trim::NONE => {
            canvas.fill_circle(disc.circle, (canvas.encode)(disc.colour));
        }
        None if matches!(slots, [Slot::SmoothDisc { .. }, ..]) => {
            paint_smooth(&canvas.area, canvas.pixels, slots)
        }
        _ => paint_other(canvas, slots, paint_smooth),
    }
}

#[inline(never)]
fn paint_other<C: PixelColor, P: Copy>(
    canvas: &mut Canvas<P, impl Fn(C) -> P + Copy>,
    slots: &[Slot<C>],
    paint_smooth: &impl Fn(&Area, &mut [P], &[Slot<C>]),
) {
    if slots.first().is_some_and(Slot::is_smooth) {
        return paint_smooth(&canvas.area, canvas.pixels, slots);
    }
    let (shape, _) = split_shape(slots);
    if let Some(disc) = Disc::read(shape) {
        paint_trimmed(canvas, disc);
    } else if let Some(figure) = Figure::read(shape) {
        paint_figure(canvas, figure);
    } else if let Some(line) = TextLine::read(shape) {
        paint_text(canvas, &line);
    } else {
        paint_image(canvas, shape);
    }
}

#[inline(never)]
fn paint_trimmed<C: PixelColor, P: Copy>(
    canvas: &mut Canvas<P, impl Fn(C) -> P + Copy>,
    disc: Disc<C>,
) {
    let trim = (canvas.encode)(disc.trim_colour);
    if disc.trim.is_outlined() {
        canvas.fill_circle(disc.circle, trim);
    }
    canvas.fill_circle(disc.face(), (canvas.encode)(disc.colour));
    if let Some(spoke) = disc.spoke() {
        let area = disc.circle.bounds().intersection(canvas.area);
        paint_part(canvas, area, &spoke, trim, &Pattern::Solid);
    }
}

#[inline(never)]
fn paint_text<C: PixelColor, P: Copy>(
    canvas: &mut Canvas<P, impl Fn(C) -> P + Copy>,
    line: &TextLine<C>,
) {
    let area = canvas.area;
    for (letter, cell) in line.cells().take_while(|(_, cell)| cell.left < area.right) {
        if cell.right > area.left {
            let (is_set, corner) = (line.glyph(letter), Point::new(cell.left, cell.top));
            canvas.shade(cell, |point| is_set(point - corner).then_some(line.colour));
        }
    }
}

#[inline(always)]
fn paint_figure<C: PixelColor, P: Copy>(
    canvas: &mut Canvas<P, impl Fn(C) -> P + Copy>,
    figure: Figure<C>,
) {
    let area = figure.bounds.intersection(canvas.area);
    let (pixel, pattern) = ((canvas.encode)(figure.colour), &figure.pattern);
    match figure.form {
        Form::Rect { hole } if *pattern == Pattern::Solid && hole.is_empty() => {
            canvas.fill(area, pixel);
        }
        Form::Rect { hole } if hole.holds(area) => {}
        Form::Rect { hole } => paint_around(canvas, area, [&area, &hole], pixel, pattern),
        Form::Ring(ring) => paint_ring(canvas, area, &ring, pixel, pattern),
        Form::Ground(ground) => ground.paint(canvas, area, pixel),
        Form::Polygon(corners) => paint_polygon(canvas, area, corners, pixel, pattern),
        Form::Stroke(stroke) if stroke.misses(area) => {}
        Form::Stroke(stroke) => {
            let (shaft, head) = stroke.parts();
            paint_part(canvas, area, &shaft, pixel, pattern);
            if let Some(head) = head {
                paint_part(canvas, area, &head, pixel, &Pattern::Solid);
            }
        }
    }
}

#[inline(never)]
fn paint_ring<P: Copy, E>(
    canvas: &mut Canvas<P, E>,
    area: Area,
    ring: &Ring,
    pixel: P,
    pattern: &Pattern,
) {
    if ring.outer.misses(area) || ring.hole.holds(area) {
        return;
    }
    match (overlap(&ring.wedge, area), ring.wedge) {
        (Overlap::None, _) => {}
        (Overlap::Cut, Some(wedge)) => {
            let is_on_arc = |x, y| pattern.covers(x, y) && wedge.holds(x, y);
            for y in area.rows() {
                for span in ring.outer.row(y).without(ring.hole.row(y)) {
                    paint_chosen(
                        canvas,
                        y,
                        span.intersection(area.columns()),
                        pixel,
                        &is_on_arc,
                    );
                }
            }
        }
        _ => paint_around(canvas, area, [&ring.outer, &ring.hole], pixel, pattern),
    }
}

#[inline(never)]
fn paint_chosen<P: Copy, E>(
    canvas: &mut Canvas<P, E>,
    y: i32,
    span: Span,
    pixel: P,
    is_chosen: &dyn Fn(i32, i32) -> bool,
) {
    canvas.fill_where(y, span, pixel, |x| is_chosen(x, y));
}

#[inline(never)]
fn paint_polygon<C: PixelColor, P: Copy, E>(
    canvas: &mut Canvas<P, E>,
    area: Area,
    corners: Corners<C>,
    pixel: P,
    pattern: &Pattern,
) {
    for band in bands(area) {
        match corners.whole_rows(band) {
            Some(0) => {}
            Some(rows) if rows + 1 == 1 << band.height() && *pattern == Pattern::Solid => {
                canvas.fill(band, pixel);
            }
            _ => paint_part(canvas, band, &corners, pixel, pattern),
        }
    }
}

/// Paints what a part covers of an area of the canvas.
#[inline(never)]
fn paint_part<P: Copy, E>(
    canvas: &mut Canvas<P, E>,
    area: Area,
    part: &dyn Part<Row = Span>,
    pixel: P,
    pattern: &Pattern,
) {
    let mut rows = [Span::EMPTY; BAND];
    for band in bands(area) {
        let rows = &mut rows[..band.height() as usize];
        part.cover(band, rows);
        paint_rows(canvas, band.top, rows, pixel, pattern);
    }
}

/// As [`paint_part`], for a part and its hole.
#[inline(never)]
fn paint_around<P: Copy, E>(
    canvas: &mut Canvas<P, E>,
    area: Area,
    [part, hole]: [&dyn Part<Row = Span>; 2],
    pixel: P,
    pattern: &Pattern,
) {
    let (mut lefts, mut rights) = ([Span::EMPTY; BAND], [Span::EMPTY; BAND]);
    for band in bands(area) {
        let count = band.height() as usize;
        let (lefts, rights) = (&mut lefts[..count], &mut rights[..count]);
        part.cover(band, lefts);
        hole.cover(band, rights);
        for (left, right) in lefts.iter_mut().zip(rights.iter_mut()) {
            [*left, *right] = left.without(*right);
        }
        paint_rows(canvas, band.top, lefts, pixel, pattern);
        paint_rows(canvas, band.top, rights, pixel, pattern);
    }
}

/// Paints a span in each row from `top` down. Each is empty, or on the canvas.
#[inline(never)]
fn paint_rows<P: Copy, E>(
    canvas: &mut Canvas<P, E>,
    top: i32,
    rows: &[Span],
    pixel: P,
    pattern: &Pattern,
) {
    if *pattern == Pattern::Solid {
        return canvas.fill_rows(top, rows, pixel);
    }
    for (&span, y) in rows.iter().zip(top..) {
        canvas.fill_where(y, span, pixel, |x| pattern.covers(x, y));
    }
}
