//! Small discs, from a table. Crowds are made of them, and nearly all their pixels are on an edge.

use super::{
    light::{Light, brush},
    round::{QUARTERS, SMALL, small_coverage},
    surface::Pixel,
};
use crate::{Blend, area::Area, slot::Fine};

/// A stamp for each of the sixteen places in a pixel.
const PHASES: i32 = QUARTERS * QUARTERS;

/// That of the largest stamp. Every row is given this much room.
const WIDTH: usize = Fine::side_for(SMALL) as usize;

/// The row at which each radius starts in [`STAMPS`], and then the table's end.
const STARTS: [u16; SMALL as usize + 2] = {
    let (mut starts, mut radius) = ([0; SMALL as usize + 2], 1);
    while radius <= SMALL as usize {
        starts[radius + 1] = starts[radius] + (PHASES * Fine::side_for(radius as i32)) as u16;
        radius += 1;
    }
    starts
};
const ROWS: usize = STARTS[SMALL as usize + 1] as usize;

/// A pixel that the disc does not cover. One that it covers always has a little light.
const CLEAR: u8 = 0;

/// The pixels of each small disc's square, by radius, phase, row and column. The upper four bits
/// are the 16ths of it that the disc leaves uncovered, and the lower the 16ths that take the disc's
/// lightest tone. Its darkest has the rest.
static STAMPS: [[u8; WIDTH]; ROWS] = {
    let (mut stamps, mut at, mut radius) = ([[CLEAR; WIDTH]; ROWS], 0, 1);
    while radius <= SMALL {
        let mut number = 0;
        while number < PHASES * Fine::side_for(radius) {
            stamps[at] = row_of(
                radius,
                number / Fine::side_for(radius),
                number % Fine::side_for(radius),
            );
            (at, number) = (at + 1, number + 1);
        }
        radius += 1;
    }
    stamps
};

const fn row_of(radius: i32, phase: i32, row: i32) -> [u8; WIDTH] {
    let (mut cells, mut column, light) = ([CLEAR; WIDTH], 0, Light::on(radius));
    while column < Fine::side_for(radius) {
        let offset = [
            column * QUARTERS + QUARTERS / 2 - radius - phase % QUARTERS,
            row * QUARTERS + QUARTERS / 2 - radius - phase / QUARTERS,
        ];
        let coverage = (small_coverage(offset, radius) + 8) / 16;
        if coverage > 0 {
            // Four bits hold no more than 15.
            let lit = (coverage * light.at(offset) * 15 / 16 + 128) >> 8;
            let shares = ((16 - coverage) << 4 | lit) as u8;
            cells[column as usize] = if shares == CLEAR { 1 } else { shares };
        }
        column += 1;
    }
    cells
}

/// Paints a small disc on the pixels of an area that it meets. Its square has this corner.
#[inline(always)]
pub(super) fn stamp<C: Blend, P: Pixel<C>>(
    area: &Area,
    pixels: &mut [P],
    [left, top]: [i32; 2],
    fine: Fine,
    colour: C,
) {
    let (side, width) = (fine.side(), area.width());
    let (x, y) = (left - area.left, top - area.top);
    let (column, row) = (x.max(0), y.max(0));
    let first = i32::from(STARTS[fine.radius() as usize]) + fine.phase() * side;
    let brush = brush(colour, fine.is_shaded());
    let cells = &STAMPS[(first + row - y) as usize..(first + side) as usize];
    let pixels = &mut pixels[(row * width) as usize..];
    let paint = match (x + side).min(width) - column {
        1 => paint_rows::<C, P, _, 1>,
        2 => paint_rows::<C, P, _, 2>,
        3 => paint_rows::<C, P, _, 3>,
        4 => paint_rows::<C, P, _, 4>,
        5 => paint_rows::<C, P, _, 5>,
        6 => paint_rows::<C, P, _, 6>,
        7 => paint_rows::<C, P, _, 7>,
        8 => paint_rows::<C, P, _, 8>,
        _ => paint_rows::<C, P, _, WIDTH>,
    };
    paint(pixels, cells, x, width as usize, brush);
}

/// Paints `COLUMNS` cells of each row, whose first is at the column `x`, on rows of `width` pixels,
/// until either run out. With their number known, a row has no loop.
#[inline(never)]
fn paint_rows<C: Blend, P: Pixel<C>, B: Fn(C, u8) -> C, const COLUMNS: usize>(
    pixels: &mut [P],
    cells: &[[u8; WIDTH]],
    x: i32,
    width: usize,
    brush: B,
) {
    let (column, skipped) = (x.max(0) as usize, (x.max(0) - x) as usize);
    if column + COLUMNS > width || skipped > WIDTH - COLUMNS {
        return;
    }
    for (row, cells) in pixels.chunks_exact_mut(width).zip(cells) {
        let run = &mut row[column..column + COLUMNS];
        for (pixel, &cell) in run.iter_mut().zip(&cells[skipped..skipped + COLUMNS]) {
            if cell != CLEAR {
                *pixel = P::of(brush(pixel.colour(), cell));
            }
        }
    }
}
