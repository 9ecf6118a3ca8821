//! The outlines of smooth lines and arrows.

use super::{
    outline::{self, FINE, Outline, Visit},
    round::{QUARTERS, Round},
    surface::Cover,
};
use crate::{
    area::Area,
    raster::{Fraction, HEAD_SLENDERNESS, Part, head_axis, head_length, line_misses, minus, plus},
};

/// An outline's steps in a quarter of a pixel.
pub(super) const IN_A_QUARTER: i32 = FINE / QUARTERS;

/// The sum of two radii at an angle a, times 1 / 2cos(a/2), is the radius between them. These are
/// that factor times 2²⁴, for a right angle and each half of the one before.
const HALVINGS: [i32; 8] = [
    11_863_283, 9_079_764, 8_552_951, 8_429_197, 8_398_725, 8_391_135, 8_389_240, 8_388_766,
];

/// A line or an arrow between the centres of its ends, in quarters of a pixel.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stroke {
    pub from: [i32; 2],
    pub to: [i32; 2],
    pub width: i32,
    pub has_head: bool,
}

impl Stroke {
    /// The furthest that it goes from its middle line, and a quarter more for rounding.
    fn reach(self) -> i32 {
        1 + if self.has_head {
            head_length(self.width, QUARTERS) / HEAD_SLENDERNESS
        } else {
            (self.width + 1) / 2
        }
    }

    /// An area that holds it, found without its geometry.
    pub fn bounds(self) -> Area {
        let radius = self.reach();
        let [from, to] = [self.from, self.to].map(|centre| Round { centre, radius }.bounds());
        from.hull(to)
    }

    /// Says quickly of most areas that it does not meet, that it does not.
    pub(super) fn misses(self, area: Area) -> bool {
        let [left, top, right, bottom] =
            [area.left, area.top, area.right, area.bottom].map(|at| at * QUARTERS);
        let near = Area::new(left, top, right, bottom).grown(self.reach());
        line_misses(self.from, self.to, near)
    }

    /// The shaft, and the corners of the head. They meet along the head's base.
    pub(super) fn parts(self) -> (Capsule, Option<[[i32; 2]; 3]>) {
        let [from, tip] = [self.from, self.to].map(|end| end.map(|at| at * IN_A_QUARTER));
        let width = self.width * IN_A_QUARTER;
        let shaft = Capsule::new(from, tip, width / 2);
        if !self.has_head || from == tip {
            return (shaft, None);
        }
        let length = head_length(width, FINE);
        let (axis, times) = head_axis(minus(tip, from), length, length);
        let base = minus(tip, axis.times(times, 1));
        let wing = axis.perpendicular().times(times, HEAD_SLENDERNESS);
        let shaft = Capsule {
            to: base,
            ends_flat: true,
            ..shaft
        };
        (shaft, Some([plus(base, wing), tip, minus(base, wing)]))
    }
}

/// A line with a round start, in an outline's steps.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Capsule {
    from: [i32; 2],
    to: [i32; 2],
    radius: i32,
    /// The radius that is a quarter turn clockwise of the way that it goes.
    side: [i32; 2],
    ends_flat: bool,
}

impl Capsule {
    /// One with two round ends.
    pub fn new(from: [i32; 2], to: [i32; 2], radius: i32) -> Self {
        let side = match minus(to, from) {
            [0, 0] => [0, radius],
            along => Fraction::unit(along, radius)
                .perpendicular()
                .times(radius, 1),
        };
        Self {
            from,
            to,
            radius,
            side,
            ends_flat: false,
        }
    }

    /// The half circle that turns anticlockwise about `centre` from `start` to its opposite.
    fn cap(&self, centre: [i32; 2], start: [i32; 2], area: Area, visit: &mut Visit) {
        let end = minus([0, 0], start);
        let is_near = |at: i32, first: i32, last: i32| {
            let reach = self.radius + IN_A_QUARTER;
            first * FINE < at + reach && at - reach < last * FINE
        };
        if !(is_near(centre[0], area.left, area.right) && is_near(centre[1], area.top, area.bottom))
        {
            return visit(plus(centre, start), plus(centre, end));
        }
        // Each halving quarters the gap between the chords and the circle. It ends under 1/24 px.
        let count = ((self.radius - 1).max(1).ilog2() as usize).saturating_sub(1) / 2;
        let halvings = &HALVINGS[..count.min(HALVINGS.len())];
        let ahead = [start[1], -start[0]];
        arc(centre, [start, ahead], halvings, visit);
        arc(centre, [ahead, end], halvings, visit);
    }
}

/// Visits the chords between two radii.
fn arc(centre: [i32; 2], [from, to]: [[i32; 2]; 2], halvings: &[i32], visit: &mut Visit) {
    let Some((&factor, rest)) = halvings.split_first() else {
        return visit(plus(centre, from), plus(centre, to));
    };
    let scaled = |sum: i32| ((i64::from(sum) * i64::from(factor) + (1 << 23)) >> 24) as i32;
    let between = plus(from, to).map(scaled);
    arc(centre, [from, between], rest, visit);
    arc(centre, [between, to], rest, visit);
}

impl Outline for Capsule {
    fn edges(&self, area: Area, visit: &mut Visit) {
        let Self { from, to, side, .. } = *self;
        visit(plus(from, side), plus(to, side));
        if self.ends_flat {
            visit(plus(to, side), minus(to, side));
        } else {
            self.cap(to, side, area, visit);
        }
        visit(minus(to, side), minus(from, side));
        self.cap(from, minus([0, 0], side), area, visit);
    }
}

impl Part for Capsule {
    type Row = Cover;

    fn cover(&self, band: Area, rows: &mut [Cover]) {
        outline::cover(self, band, rows);
    }
}

/// A shaft and its head. As one outline, they have no seam where they meet.
impl Outline for (Capsule, Option<[[i32; 2]; 3]>) {
    fn edges(&self, area: Area, visit: &mut Visit) {
        self.0.edges(area, visit);
        if let Some(head) = &self.1 {
            head.edges(area, visit);
        }
    }
}
