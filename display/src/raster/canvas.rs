//! The caller's buffer, standing for one rectangle of the panel.

use embedded_graphics::prelude::*;

use super::Circle;
use crate::area::{Area, Span};

/// The pixels of `area`, row by row, each a `P` that `encode` makes from a colour.
pub(crate) struct Canvas<'a, P, E> {
    pub area: Area,
    pub pixels: &'a mut [P],
    pub encode: E,
}

impl<P: Copy, E> Canvas<'_, P, E> {
    /// The pixels of a span of row `y`, all of which are in the area.
    #[inline]
    pub fn run(&mut self, y: i32, span: Span) -> &mut [P] {
        let start = (y - self.area.top) * self.area.width() - self.area.left;
        &mut self.pixels[(start + span.left) as usize..(start + span.right) as usize]
    }

    /// Fills as much of `area` as is on the canvas.
    #[inline]
    pub fn fill(&mut self, area: Area, pixel: P) {
        let part = area.intersection(self.area);
        if part == self.area {
            fill_run(self.pixels, pixel);
        } else if part.left < part.right {
            for y in part.rows() {
                self.fill_span(y, part.columns(), pixel);
            }
        }
    }

    /// Fills a span in each row from `top` down. Each is empty, or on the canvas.
    #[inline]
    pub fn fill_rows(&mut self, top: i32, rows: &[Span], pixel: P) {
        let (width, pixels) = (self.area.width(), &mut *self.pixels);
        let mut start = (top - self.area.top) * width - self.area.left;
        for &Span { left, right } in rows {
            if left < right {
                let run = (start + left) as usize..(start + right) as usize;
                fill_run(&mut pixels[run], pixel);
            }
            start += width;
        }
    }

    /// Fills the chosen columns of a span of row `y`, which is empty or on the canvas.
    #[inline]
    pub fn fill_where(&mut self, y: i32, span: Span, pixel: P, is_chosen: impl Fn(i32) -> bool) {
        if !span.is_empty() {
            for (old, x) in self.run(y, span).iter_mut().zip(span.left..) {
                if is_chosen(x) {
                    *old = pixel;
                }
            }
        }
    }

    /// Sets those pixels of `area` on the canvas for which `colour_at` has a colour.
    #[inline]
    pub fn shade<C>(&mut self, area: Area, mut colour_at: impl FnMut(Point) -> Option<C>)
    where
        E: Fn(C) -> P + Copy,
    {
        let (part, encode) = (area.intersection(self.area), self.encode);
        if part.left < part.right {
            for y in part.rows() {
                for (pixel, x) in self.run(y, part.columns()).iter_mut().zip(part.left..) {
                    if let Some(colour) = colour_at(Point::new(x, y)) {
                        *pixel = encode(colour);
                    }
                }
            }
        }
    }

    /// Fills a span of row `y`, which is on the canvas and not empty.
    #[inline]
    pub fn fill_span(&mut self, y: i32, span: Span, pixel: P) {
        fill_run(self.run(y, span), pixel);
    }

    /// Fills a circle that meets the canvas.
    #[inline(always)]
    pub fn fill_circle(&mut self, circle: Circle, pixel: P) {
        let (width, left, top) = (
            self.area.width(),
            circle.left - self.area.left,
            circle.top - self.area.top,
        );
        let is_uncut = left >= 0 && left + circle.diameter <= width;
        let fill = match circle.diameter {
            2 if is_uncut => fill_tiny_circle::<P, 2>,
            3 if is_uncut => fill_tiny_circle::<P, 3>,
            4 if is_uncut => fill_tiny_circle::<P, 4>,
            5 if is_uncut => fill_tiny_circle::<P, 5>,
            6 if is_uncut => fill_tiny_circle::<P, 6>,
            7 if is_uncut => fill_tiny_circle::<P, 7>,
            8 if is_uncut => fill_tiny_circle::<P, 8>,
            _ => return self.fill_any_circle(left, top, circle.diameter, pixel),
        };
        fill(
            self.pixels,
            (top * width + left) as usize,
            width as usize,
            pixel,
        );
    }

    /// `left` and `top` are counted from the canvas's corner.
    #[inline(never)]
    fn fill_any_circle(&mut self, left: i32, top: i32, diameter: i32, pixel: P) {
        let (circle, width) = (
            Circle {
                left,
                top,
                diameter,
            },
            self.area.width(),
        );
        let rows = top.max(0)..(top + diameter).min(self.area.height());
        let (pixels, mut start) = (&mut *self.pixels, rows.start * width);
        let insets = circle
            .insets()
            .and_then(|insets| insets.get((rows.start - top) as usize..(rows.end - top) as usize));
        let Some(insets) = insets else {
            return self.fill_large_circle(circle, pixel);
        };
        for &inset in insets {
            let Span { left, right } = circle
                .inset_by(inset.into())
                .intersection(Span::new(0, width));
            if left < right {
                fill_run(
                    &mut pixels[(start + left) as usize..(start + right) as usize],
                    pixel,
                );
            }
            start += width;
        }
    }

    #[inline(never)]
    fn fill_large_circle(&mut self, mut circle: Circle, pixel: P) {
        (circle.left, circle.top) = (circle.left + self.area.left, circle.top + self.area.top);
        if circle.holds(self.area) {
            return fill_run(self.pixels, pixel);
        }
        for y in circle.bounds().intersection(self.area).rows() {
            let run = circle.row(y).intersection(self.area.columns());
            if !run.is_empty() {
                self.fill_span(y, run, pixel);
            }
        }
    }
}

/// Crowds are made of tiny circles, and with the size known, each row is a store or two. `corner`
/// wraps round if it is above the canvas, so rows that are off the canvas are off the slice.
#[inline(never)]
fn fill_tiny_circle<P: Copy, const DIAMETER: usize>(
    pixels: &mut [P],
    corner: usize,
    width: usize,
    pixel: P,
) {
    for (row, &inset) in const { Circle::insets_of(DIAMETER) }[..DIAMETER]
        .iter()
        .enumerate()
    {
        let run = pixels
            .get_mut(corner.wrapping_add(row * width)..)
            .and_then(<[P]>::first_chunk_mut::<DIAMETER>);
        if let Some(run) = run {
            fill_run(&mut run[inset.into()..DIAMETER - usize::from(inset)], pixel);
        }
    }
}

/// Most runs are short, so a block at each end is quicker than a loop. The blocks may overlap.
#[inline(always)]
pub(crate) fn fill_run<P: Copy>(run: &mut [P], pixel: P) {
    match run.len() {
        4..=8 => fill_ends(run, [pixel; 4]),
        2..4 => fill_ends(run, [pixel; 2]),
        1 => run[0] = pixel,
        0 => {}
        _ => fill_long_run(run, [pixel; 4]),
    }
}

#[inline(always)]
fn fill_ends<P: Copy, const N: usize>(run: &mut [P], block: [P; N]) {
    let last = run.len() - N;
    run[..N].copy_from_slice(&block);
    run[last..].copy_from_slice(&block);
}

#[inline(never)]
fn fill_long_run<P: Copy>(run: &mut [P], block: [P; 4]) {
    for eight in run.as_chunks_mut::<8>().0 {
        fill_ends(eight, block);
    }
    if let Some(eight) = run.last_chunk_mut::<8>() {
        fill_ends(eight, block);
    }
}
