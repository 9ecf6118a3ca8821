//! The rows of a circle.

use super::{
    part::Part,
    ratio::{product, root},
};
use crate::area::{Area, Span};

/// Circles up to this wide take their rows from a table, with no square root.
const TABLED: usize = 32;

/// For each diameter, how many pixels each row leaves out at either end.
static INSETS: [[u8; TABLED]; TABLED + 1] = {
    let mut table = [[0; TABLED]; TABLED + 1];
    let mut diameter = 1;
    while diameter <= TABLED {
        table[diameter] = Circle::insets_of(diameter);
        diameter += 1;
    }
    table
};

/// In half pixels from the circle's centre, a pixel is inside if x² + y² < diameter². As in
/// embedded-graphics, the smallest circles are a little tighter, or they would be squares.
const fn inset(diameter: i32, row: i32) -> i32 {
    let (d, y) = (diameter as i64, (2 * row + 1 - diameter) as i64);
    let tighter = if d <= 4 { d / 2 } else { 0 };
    let room = (d * d - tighter - y * y - 1) as u64;
    (diameter - root(room) as i32) / 2
}

/// The circle that fills a square of whole pixels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Circle {
    pub left: i32,
    pub top: i32,
    pub diameter: i32,
}

impl Circle {
    /// The pixels that each row of a small circle leaves out at either end.
    pub const fn insets_of(diameter: usize) -> [u8; TABLED] {
        let (mut insets, mut row) = ([0; TABLED], 0);
        while row < diameter {
            insets[row] = inset(diameter as i32, row as i32) as u8;
            row += 1;
        }
        insets
    }

    #[inline]
    pub fn bounds(self) -> Area {
        Area::square(self.left, self.top, self.diameter)
    }

    #[inline]
    pub fn grown(self, by: i32) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            diameter: self.diameter + 2 * by,
        }
    }

    /// The pixels that each row leaves out at either end, if the circle is small.
    #[inline]
    pub fn insets(self) -> Option<&'static [u8; TABLED]> {
        INSETS.get(self.diameter as usize)
    }

    /// Says quickly of most areas whose pixels are all inside, that they are.
    #[inline(never)]
    pub fn holds(self, area: Area) -> bool {
        let [across, down] = self.offsets(area).map(|[first, last]| last.max(-first));
        // A half pixel less allows for the tighter small circles.
        let radius = (self.diameter - 1).max(0);
        product(across, across) + product(down, down) < product(radius, radius)
    }

    /// Says quickly of most areas with no pixel inside, that they have none.
    pub fn misses(self, area: Area) -> bool {
        let [across, down] = (self.offsets(area)).map(|[first, last]| first.max(-last).max(0));
        product(across, across) + product(down, down) >= product(self.diameter, self.diameter)
    }

    /// For each axis, the half pixels from the centre to those of an area's first and last pixels.
    #[inline(always)]
    fn offsets(self, area: Area) -> [[i32; 2]; 2] {
        let offset = |pixel: i32, start: i32| 2 * (pixel - start) + 1 - self.diameter;
        [
            [
                offset(area.left, self.left),
                offset(area.right - 1, self.left),
            ],
            [
                offset(area.top, self.top),
                offset(area.bottom - 1, self.top),
            ],
        ]
    }

    #[inline(never)]
    pub fn row(self, y: i32) -> Span {
        let row = y - self.top;
        if row < 0 || row >= self.diameter {
            return Span::EMPTY;
        }
        let inset = match self.insets() {
            Some(insets) => insets[row as usize].into(),
            None => inset(self.diameter, row),
        };
        self.inset_by(inset)
    }

    #[inline]
    pub fn inset_by(self, inset: i32) -> Span {
        Span::new(self.left + inset, self.left + self.diameter - inset)
    }
}

impl Part for Circle {
    type Row = Span;

    fn cover(&self, band: Area, rows: &mut [Span]) {
        for (row, y) in rows.iter_mut().zip(band.top..) {
            *row = self.row(y).intersection(band.columns());
        }
    }
}
