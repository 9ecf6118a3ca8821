//! Painting one stored shape on a canvas.

use embedded_graphics::prelude::*;

use super::{Canvas, Circle, Figure, Stroke, TextLine, figure::Pattern};
use crate::slot::{Slot, Trim, split_shape};

/// 256·sin(k·90°/16), for a quarter of a mark's directions.
const SINES: [i16; 17] = [
    0, 25, 50, 74, 98, 121, 142, 162, 181, 198, 213, 226, 237, 245, 251, 255, 256,
];

/// Paints the shape that starts at `slots[0]`, whose bounds meet the canvas.
#[inline]
pub(crate) fn paint<C: PixelColor, P: Copy>(
    canvas: &mut Canvas<P, impl Fn(C) -> P + Copy>,
    slots: &[Slot<C>],
) {
    let [
        Slot::Disc {
            trim,
            colour,
            trim_colour,
            left,
            top,
            side,
        },
        ..,
    ] = *slots
    else {
        return paint_other(canvas, slots);
    };
    let circle = Circle {
        left: left.into(),
        top: top.into(),
        diameter: side.into(),
    };

    if trim == Trim::NONE {
        canvas.fill_circle(circle, (canvas.encode)(colour));
    } else {
        paint_trimmed(canvas, circle, colour, trim, trim_colour);
    }
}

#[inline(never)]
fn paint_trimmed<C: PixelColor + 'static, P: Copy>(
    canvas: &mut Canvas<P, impl Fn(C) -> P + Copy>,
    mut circle: Circle,
    colour: C,
    trim: Trim,
    trim_colour: C,
) {
    if trim.is_outlined() {
        canvas.fill_circle(circle, (canvas.encode)(trim_colour));
        circle = circle.grown(-1);
    }
    canvas.fill_circle(circle, (canvas.encode)(colour));
    if let Some(direction) = trim.mark() {
        let spoke = spoke(circle, direction);
        paint_figure(canvas, &Figure::stroke(spoke, circle.bounds(), trim_colour));
    }
}

/// The line from a circle's centre to a pixel short of its rim, so that the rim stays whole.
fn spoke(circle: Circle, direction: u8) -> Stroke {
    let width = 1 + circle.diameter / 24;
    let slack = circle.diameter - width;
    // The pen's corner at a distance from the centre that is given in half pixels.
    let pen = |distance: i32| {
        let offset = |direction| (slack * 256 + distance * sine(direction) + 256) >> 9;
        [
            circle.left + offset(direction + Trim::DIRECTIONS / 4),
            circle.top + offset(direction),
        ]
    };
    Stroke::line(pen(1), pen(slack - 2), width)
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

#[inline(never)]
fn paint_other<C: PixelColor, P: Copy>(
    canvas: &mut Canvas<P, impl Fn(C) -> P + Copy>,
    slots: &[Slot<C>],
) {
    let (shape, _) = split_shape(slots);
    if let [Slot::Image { left, top, sprite }] = *shape {
        let corner = Point::new(left.into(), top.into());
        canvas.shade(shape[0].bounds(), |point| {
            sprite.0.opaque_pixel(point - corner)
        });
    } else if let Some(line) = TextLine::read(shape) {
        paint_text(canvas, &line);
    } else if let Some(figure) = Figure::read(shape) {
        paint_figure(canvas, &figure);
    }
}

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

#[inline(never)]
fn paint_figure<C: PixelColor, P: Copy>(
    canvas: &mut Canvas<P, impl Fn(C) -> P + Copy>,
    figure: &Figure<C>,
) {
    let part = figure.bounds.intersection(canvas.area);
    let pixel = (canvas.encode)(figure.colour);
    for y in part.rows() {
        for (span, &pattern) in figure.row(y).iter().zip(&figure.patterns) {
            let run = span.intersection(part.columns());
            match pattern {
                _ if run.is_empty() => {}
                Pattern::Solid => canvas.fill_span(y, run, pixel),
                _ => canvas.shade(run.on_row(y), |at| {
                    pattern.covers(at.x, at.y).then_some(figure.colour)
                }),
            }
        }
    }
}
