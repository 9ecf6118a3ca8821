//! Small discs, from a table. Crowds are made of them, and nearly all their pixels are on an edge.

use super::{
    light::Light,
    round::{QUARTERS, SMALL, small_coverage},
    surface::Pixel,
};
use crate::{Blend, area::Area, slot::Fine};

/// A stamp for each of the sixteen places in a pixel.
const PHASES: usize = (QUARTERS * QUARTERS) as usize;

/// Where each radius starts in [`STAMPS`], and then the table's end.
const STARTS: [u16; SMALL as usize + 2] = {
    let (mut starts, mut radius) = ([0; SMALL as usize + 2], 1);
    while radius <= SMALL as usize {
        let side = Fine::side_for(radius as i32) as u16;
        starts[radius + 1] = starts[radius] + PHASES as u16 * side * side;
        radius += 1;
    }
    starts
};
const SIZE: usize = STARTS[SMALL as usize + 1] as usize;
/// A pixel that the disc does not cover. It stands for no shares, as they would be too many.
const CLEAR: u8 = 0xFF;

/// The pixels of each small disc's square, by radius, phase, row and column. The upper four bits
/// are the 16ths of it that the disc leaves uncovered, and the lower the 16ths that take the disc's
/// lightest tone. Its darkest has the rest.
static STAMPS: [u8; SIZE] = {
    let (mut stamps, mut at, mut radius) = ([CLEAR; SIZE], 0, 1);
    while radius <= SMALL {
        let (side, light) = (Fine::side_for(radius), Light::on(radius));
        let mut number = 0;
        while number < PHASES as i32 * side * side {
            let (phase, row, column) =
                (number / (side * side), number / side % side, number % side);
            let offset = [
                column * QUARTERS + QUARTERS / 2 - radius - phase % QUARTERS,
                row * QUARTERS + QUARTERS / 2 - radius - phase / QUARTERS,
            ];
            let coverage = (small_coverage(offset, radius) + 8) / 16;
            if coverage > 0 {
                let lit = (coverage * light.at(offset) * 15 / 16 + 128) >> 8;
                stamps[at] = ((16 - coverage) << 4 | lit) as u8;
            }
            (at, number) = (at + 1, number + 1);
        }
        radius += 1;
    }
    stamps
};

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
    let stamp = i32::from(STARTS[fine.radius() as usize]) + fine.phase() * side * side;
    let from = (stamp + (part.top - top) * side + part.left - left) as usize;
    let to = ((part.top - area.top) * width + part.left - area.left) as usize;
    let (cells, pixels) = (
        &STAMPS[from..][..((part.height() - 1) * side + part.width()) as usize],
        &mut pixels[to..],
    );
    let strides = [side as usize, width as usize];
    match part.width() {
        1 => stamp_rows::<C, P, 1>(cells, pixels, strides, tones),
        2 => stamp_rows::<C, P, 2>(cells, pixels, strides, tones),
        3 => stamp_rows::<C, P, 3>(cells, pixels, strides, tones),
        4 => stamp_rows::<C, P, 4>(cells, pixels, strides, tones),
        5 => stamp_rows::<C, P, 5>(cells, pixels, strides, tones),
        6 => stamp_rows::<C, P, 6>(cells, pixels, strides, tones),
        7 => stamp_rows::<C, P, 7>(cells, pixels, strides, tones),
        8 => stamp_rows::<C, P, 8>(cells, pixels, strides, tones),
        _ => stamp_rows::<C, P, { Fine::side_for(SMALL) as usize }>(cells, pixels, strides, tones),
    }
}

/// Paints `COLUMNS` pixels of each row until the cells run out. With that known, a row has no loop.
#[inline(always)]
fn stamp_rows<C: Blend, P: Pixel<C>, const COLUMNS: usize>(
    mut cells: &[u8],
    mut pixels: &mut [P],
    [side, width]: [usize; 2],
    [dark, light]: [C; 2],
) {
    while let Some((row, from)) = pixels
        .first_chunk_mut::<COLUMNS>()
        .zip(cells.first_chunk::<COLUMNS>())
    {
        for (pixel, &cell) in row.iter_mut().zip(from) {
            let cell = u32::from(cell);
            if cell < 16 {
                *pixel = P::of(dark.mix(light, cell << 4));
            } else if cell != u32::from(CLEAR) {
                let shares = [(cell & 15) << 4, cell & 0xF0];
                *pixel = P::of(dark.mix_two([light, pixel.colour()], shares));
            }
        }
        let Some(rest) = cells.get(side..).zip(pixels.get_mut(width..)) else {
            return;
        };
        (cells, pixels) = rest;
    }
}
