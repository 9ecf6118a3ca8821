//! Painting an outline with the exact area that it covers of each pixel.
//!
//! An edge that goes down adds to each pixel the area of it that lies on the edge's right, and one
//! that goes up takes that away. Past the edge this is the same for the rest of the row, so only
//! the steps from pixel to pixel are kept, and few of them are not zero.

use super::{
    outline::{Edge, FINE, FINE_BITS, Outline, Piece},
    surface::{Pixel, Surface},
};
use crate::{
    Blend,
    area::{Area, Span},
    blend::WHOLE,
    raster::{BAND, Pattern, Side, blocks, divide, fill_run},
};

/// A covered pixel. Twice this wraps round to 0, so what is inside twice is outside.
const COVERED: u32 = 128;
/// What a strip across a pixel covers, if it is one of an outline's steps high.
const IN_A_STEP: i32 = COVERED as i32 / FINE;

/// The steps in coverage along one row of a block.
#[derive(Clone, Copy)]
struct Steps {
    /// A bit for each column that may have a step.
    columns: u32,
    steps: [u8; u32::BITS as usize],
}

impl Steps {
    const NONE: Self = Self {
        columns: 0,
        steps: [0; u32::BITS as usize],
    };

    #[inline(always)]
    fn add(&mut self, column: i32, step: i32) {
        let column = column as u32 % u32::BITS;
        self.columns |= 1 << column;
        self.steps[column as usize] = self.steps[column as usize].wrapping_add(step as u8);
    }

    /// Adds a piece to a row of these columns.
    #[inline(always)]
    fn add_piece(&mut self, piece: Piece, sign: i32, columns: Span) {
        let (first, last) = (piece.left >> FINE_BITS, piece.right >> FINE_BITS);
        let mut before = 0;
        for column in first.max(columns.left)..(last + 1).min(columns.right) {
            let area = sign * area_on_right(piece, column);
            self.add(column - columns.left, area - before);
            before = area;
        }
        if last + 1 < columns.right {
            let whole = sign * piece.height * IN_A_STEP;
            self.add((last + 1 - columns.left).max(0), whole - before);
        }
    }
}

/// Of a pixel that a piece meets, the area that is level with the piece and on its right.
#[inline(always)]
fn area_on_right(piece: Piece, column: i32) -> i32 {
    let (start, end) = (column * FINE, (column + 1) * FINE);
    let (enters, leaves) = (piece.left.max(start), piece.right.min(end));
    let (length, under) = (piece.right - piece.left, leaves - enters);
    // The mean height that the piece has reached while it is over this pixel.
    let reached = if under == length {
        piece.height >> 1
    } else {
        divide(enters - piece.left + (under >> 1), piece.height, length).0
    };
    const UNIT: i32 = FINE * FINE / COVERED as i32;
    (under * reached + (end - leaves) * piece.height + UNIT / 2).div_euclid(UNIT)
}

/// Paints what an outline covers of an area of the surface that is not empty.
#[inline(never)]
pub(super) fn paint<C: Blend, P: Pixel<C>>(
    surface: &mut Surface<P>,
    area: Area,
    outline: &dyn Outline,
    colour: C,
    pattern: Pattern,
) {
    let mut rows = [Steps::NONE; BAND];
    for block in blocks(area) {
        add_outline(&mut rows, block, outline);
        for (row, y) in rows.iter_mut().zip(block.rows()) {
            if row.columns != 0 {
                let pixels = surface.run(y, block.columns());
                paint_row(pixels, row, [block.left, y], colour, &pattern);
            }
        }
    }
}

#[inline(never)]
fn add_outline(rows: &mut [Steps; BAND], block: Area, outline: &dyn Outline) {
    outline.edges(block, &mut |from, to| {
        let Some(edge) = Edge::new(from, to, block).filter(|_| from[1] != to[1]) else {
            return;
        };
        match edge.side {
            Side::Left => {
                edge.rows(|row, _, height| rows[row].add(0, edge.sign * height * IN_A_STEP))
            }
            Side::Among => {
                edge.pieces(|row, piece| rows[row].add_piece(piece, edge.sign, block.columns()))
            }
            Side::Right => {}
        }
    });
}

/// Paints the row of pixels that starts at `left` and `y` by its steps, and leaves it with none.
#[inline(always)]
fn paint_row<C: Blend, P: Pixel<C>>(
    pixels: &mut [P],
    row: &mut Steps,
    [left, y]: [i32; 2],
    colour: C,
    pattern: &Pattern,
) {
    let (mut columns, mut sum) = (core::mem::take(&mut row.columns), 0u8);
    let mut start = columns.trailing_zeros() as usize;
    while columns != 0 {
        sum = sum.wrapping_add(core::mem::take(&mut row.steps[start % row.steps.len()]));
        columns &= columns - 1;
        let end = pixels.len().min(columns.trailing_zeros() as usize);
        let share = u32::from((sum as i8).unsigned_abs()) * (WHOLE / COVERED);
        let run = &mut pixels[start..end];
        match share {
            0 => {}
            _ if *pattern != Pattern::Solid => {
                paint_dashes(run, [left + start as i32, y], colour, share, pattern)
            }
            WHOLE => fill_run(run, P::of(colour)),
            _ => run.iter_mut().for_each(|pixel| pixel.blend(colour, share)),
        }
        start = end;
    }
}

#[inline(never)]
fn paint_dashes<C: Blend, P: Pixel<C>>(
    run: &mut [P],
    [left, y]: [i32; 2],
    colour: C,
    share: u32,
    pattern: &Pattern,
) {
    for (pixel, x) in run.iter_mut().zip(left..) {
        if pattern.covers(x, y) {
            pixel.blend(colour, share);
        }
    }
}
