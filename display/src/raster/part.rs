//! The pieces that shapes are made of, each with one run of pixels in a row.

use crate::area::{Area, Span};

/// The most rows that a part is asked for at once.
pub(crate) const BAND: usize = 16;

/// What a part covers of one row.
pub(crate) trait Row: Copy {
    const EMPTY: Self;

    /// It holds the pixels that are covered at all.
    fn touched(self) -> Span;

    /// Pixels that are covered wholly.
    fn solid(self) -> Span;

    /// What is left of it round a hole that lies within it, in two runs.
    fn around(self, hole: Self) -> [Self; 2];
}

impl Row for Span {
    const EMPTY: Self = Span::EMPTY;

    #[inline(always)]
    fn touched(self) -> Span {
        self
    }

    #[inline(always)]
    fn solid(self) -> Span {
        self
    }

    #[inline(always)]
    fn around(self, hole: Self) -> [Self; 2] {
        self.without(hole)
    }
}

pub(crate) trait Part {
    type Row: Row;

    /// Sets one of `rows` for each row of `band`, to what the part covers within the band.
    fn cover(&self, band: Area, rows: &mut [Self::Row]);
}

impl<T: Part> Part for Option<T> {
    type Row = T::Row;

    fn cover(&self, band: Area, rows: &mut [T::Row]) {
        match self {
            Some(part) => part.cover(band, rows),
            None => rows.fill(Row::EMPTY),
        }
    }
}

impl Part for Area {
    type Row = Span;

    fn cover(&self, band: Area, rows: &mut [Span]) {
        let columns = self.columns().intersection(band.columns());
        for (row, y) in rows.iter_mut().zip(band.top..) {
            let is_inside = self.rows().contains(&y);
            *row = if is_inside { columns } else { Span::EMPTY };
        }
    }
}

/// Cuts an area that is not empty into bands of at most [`BAND`] rows.
#[inline(always)]
pub(crate) fn bands(mut area: Area) -> impl Iterator<Item = Area> {
    core::iter::from_fn(move || {
        let band = Area {
            bottom: area.bottom.min(area.top + BAND as i32),
            ..area
        };
        area.top = band.bottom;
        (band.top < band.bottom).then_some(band)
    })
}

/// Cuts an area that is not empty into bands, and those into blocks with a column for each bit of
/// a word.
#[inline(always)]
pub(crate) fn blocks(area: Area) -> impl Iterator<Item = Area> {
    let (mut left, mut top) = (area.left, area.top);
    core::iter::from_fn(move || {
        let block = Area::new(left, top, left + u32::BITS as i32, top + BAND as i32);
        (left, top) = if block.right < area.right {
            (block.right, top)
        } else {
            (area.left, block.bottom)
        };
        (block.top < area.bottom).then(|| block.intersection(area))
    })
}
