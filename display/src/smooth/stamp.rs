//! Small discs, from a table. Crowds are made of them, and nearly all their pixels are on an edge.

use super::{
    light::Light,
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

/// A pixel that the disc does not cover. It stands for no shares, as they would be too many.
const CLEAR: u8 = 0xFF;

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
            cells[column as usize] = ((16 - coverage) << 4 | lit) as u8;
        }
        column += 1;
    }
    cells
}

/// Paints a small disc on the pixels of an area that it meets. Its square has this corner, and its
/// colours go from the first of `tones` to the second with the light.
#[inline(always)]
pub(super) fn stamp<C: Blend, P: Pixel<C>>(
    area: &Area,
    pixels: &mut [P],
    [left, top]: [i32; 2],
    fine: Fine,
    tones: [C; 2],
) {
    let (side, width) = (fine.side(), area.width());
    let part = Area::square(left, top, side).intersection(*area);
    let stamp = i32::from(STARTS[fine.radius() as usize]) + fine.phase() * side - top;
    let rows = Rows {
        cells: &STAMPS[(stamp + part.top) as usize..(stamp + part.bottom) as usize],
        skipped: (part.left - left) as usize,
        pixels: &mut pixels[((part.top - area.top) * width + part.left - area.left) as usize..],
        width: width as usize,
    };
    match part.width() {
        1 => rows.paint::<C, 1>(tones),
        2 => rows.paint::<C, 2>(tones),
        3 => rows.paint::<C, 3>(tones),
        4 => rows.paint::<C, 4>(tones),
        5 => rows.paint::<C, 5>(tones),
        6 => rows.paint::<C, 6>(tones),
        7 => rows.paint::<C, 7>(tones),
        8 => rows.paint::<C, 8>(tones),
        _ => rows.paint::<C, WIDTH>(tones),
    }
}

/// The rows of a stamp that are to be painted.
struct Rows<'a, P> {
    cells: &'a [[u8; WIDTH]],
    /// How many cells are left out at the start of each.
    skipped: usize,
    /// From the first that is painted.
    pixels: &'a mut [P],
    /// The pixels from one row to the next.
    width: usize,
}

impl<P> Rows<'_, P> {
    /// Paints `COLUMNS` pixels of each. With that known, a row has no loop.
    #[inline(always)]
    fn paint<C: Blend, const COLUMNS: usize>(self, [dark, light]: [C; 2])
    where
        P: Pixel<C>,
    {
        let (skipped, mut start) = (self.skipped.min(WIDTH - COLUMNS), 0);
        for cells in self.cells {
            let Some(run) = self
                .pixels
                .get_mut(start..)
                .and_then(<[P]>::first_chunk_mut::<COLUMNS>)
            else {
                return;
            };
            for (pixel, &cell) in run.iter_mut().zip(&cells[skipped..][..COLUMNS]) {
                let cell = u32::from(cell);
                if cell < 16 {
                    *pixel = P::of(dark.mix(light, cell << 4));
                } else if cell != u32::from(CLEAR) {
                    let shares = [(cell & 15) << 4, cell & 0xF0];
                    *pixel = P::of(dark.mix_two([light, pixel.colour()], shares));
                }
            }
            start += self.width;
        }
    }
}
