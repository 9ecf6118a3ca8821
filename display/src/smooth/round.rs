//! How much of each pixel a circle covers.
//!
//! A square of side s, whose centre is d from that of a circle of radius r, is about
//! 1/2 + (r − d)/s covered. Near the edge r − d is close to (r² − d²)/2r, which needs no root and
//! gives the circle its exact area in all. That is good while r is several times s, so a small
//! circle takes each pixel as sixteen cells.

use super::surface::Cover;
use crate::{
    area::{Area, Span},
    blend::WHOLE,
    raster::{Part, Row, divide, product, root},
};

/// The steps in a pixel, for the places and sizes of circles and strokes.
pub(crate) const QUARTERS: i32 = 4;
/// The largest radius that is taken in cells, in quarters.
pub(super) const SMALL: i32 = 4 * QUARTERS;
/// The centres of a pixel's cells along an axis, in eighths of a pixel from its own.
pub(super) const CELLS: [i32; 4] = [-3, -1, 1, 3];

/// A circle, in quarters of a pixel. One of radius 0 covers nothing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Round {
    pub centre: [i32; 2],
    pub radius: i32,
}

impl Round {
    pub fn bounds(self) -> Area {
        let ([x, y], radius) = (self.centre, self.radius);
        Area::new(
            (x - radius) >> 2,
            (y - radius) >> 2,
            (x + radius + 3) >> 2,
            (y + radius + 3) >> 2,
        )
    }

    #[inline(always)]
    pub(super) fn with_radius(self, radius: i32) -> Self {
        Self { radius, ..self }
    }

    /// From the centre to that of a pixel.
    #[inline(always)]
    pub(super) fn offset(self, x: i32, y: i32) -> [i32; 2] {
        let offset = |pixel: i32, centre: i32| pixel * QUARTERS + QUARTERS / 2 - centre;
        [offset(x, self.centre[0]), offset(y, self.centre[1])]
    }

    /// How much of a pixel it covers, in 256ths.
    #[inline]
    pub(super) fn coverage(self, x: i32, y: i32) -> u32 {
        let [x, y] = self.offset(x, y);
        if self.radius <= SMALL {
            return small_coverage([x, y], self.radius);
        }
        self.ramp(product(self.radius, self.radius) - product(x, x) - product(y, y))
    }

    /// How much it covers of the cell that is this many eighths from its centre, in 256ths.
    pub(super) fn cell_coverage(self, [x, y]: [i32; 2]) -> u32 {
        match 2 * self.radius {
            0 => 0,
            radius => self.ramp(product(radius, radius) - product(x, x) - product(y, y)),
        }
    }

    /// `room` is r² − d²: in quarters for a pixel, or in eighths for a cell.
    #[inline(always)]
    fn ramp(self, room: i64) -> u32 {
        let half_way = i64::from(4 * self.radius);
        let room = room.max(-half_way).min(half_way) as i32;
        (divide(room, 32, self.radius).0 + 128) as u32
    }

    /// The squares of the distances within which a pixel may be touched, and is surely solid.
    #[inline]
    fn reaches(self) -> [i64; 2] {
        /// Half a pixel's diagonal, rounded up.
        const CORNER: i32 = 3;
        match self.radius {
            0 => [-1, -1],
            radius @ ..=SMALL => {
                let (outer, inner) = (radius + CORNER, radius - CORNER);
                [outer * outer, inner * inner.abs()].map(i64::from)
            }
            radius => [product(radius, radius + 4), product(radius, radius - 4)],
        }
    }

    /// The squares of the least and the greatest distance to the centres of an area's pixels.
    #[inline]
    fn distances(self, area: Area) -> [i64; 2] {
        let [left, top] = self.offset(area.left, area.top);
        let [right, bottom] = self.offset(area.right - 1, area.bottom - 1);
        let square = |x, y| product(x, x) + product(y, y);
        [
            square(left.max(-right).max(0), top.max(-bottom).max(0)),
            square(right.max(-left), bottom.max(-top)),
        ]
    }

    /// Says quickly of most areas that it does not touch, that it does not.
    pub(super) fn misses(self, area: Area) -> bool {
        self.distances(area)[0] > self.reaches()[0]
    }

    /// Says quickly of most areas that it covers wholly, that it does.
    pub(super) fn holds(self, area: Area) -> bool {
        self.distances(area)[1] <= self.reaches()[1]
    }

    /// What it covers of some columns of a row.
    pub(super) fn row(self, y: i32, columns: Span) -> Cover {
        let [_, down] = self.offset(0, y);
        let within = |reach: i64| {
            let Ok(room) = u64::try_from(reach - product(down, down)) else {
                return Span::EMPTY;
            };
            let (middle, half) = (self.centre[0] - QUARTERS / 2, root(room) as i32);
            Span::new((middle - half + 3) >> 2, ((middle + half) >> 2) + 1).intersection(columns)
        };
        let [outer, inner] = self.reaches();
        match within(outer) {
            touched if touched.is_empty() => Cover::EMPTY,
            touched => Cover {
                touched,
                solid: within(inner),
            },
        }
    }
}

impl Part for Round {
    type Row = Cover;

    fn cover(&self, band: Area, rows: &mut [Cover]) {
        for (row, y) in rows.iter_mut().zip(band.top..) {
            *row = self.row(y, band.columns());
        }
    }
}

/// How much a small circle covers of the pixel that is this many quarters from its centre.
pub(super) const fn small_coverage([x, y]: [i32; 2], radius: i32) -> u32 {
    let (x, y, reach) = (x.abs(), y.abs(), radius + 3);
    if radius == 0 || x >= reach || y >= reach || x * x + y * y >= reach * reach {
        return 0;
    }
    if (x + 2) * (x + 2) + (y + 2) * (y + 2) < radius * radius {
        return WHOLE;
    }
    let (half_way, mut sum, mut cell) = (4 * radius, 0, 0);
    while cell < 16 {
        let (x, y) = (2 * x + CELLS[cell % 4], 2 * y + CELLS[cell / 4]);
        let room = 4 * radius * radius - x * x - y * y;
        if room >= half_way {
            sum += 2 * half_way;
        } else if room > -half_way {
            sum += room + half_way;
        }
        cell += 1;
    }
    (2 * sum / radius) as u32
}
