//! The angle that makes a ring an arc.

use super::{
    Tracer,
    ratio::{minus, product},
    tracer::SLICE,
};
use crate::{area::Area, slot::Ends};

/// The steps in a pixel, for a wedge's points.
pub(crate) const EIGHTHS: i32 = 8;

/// How much of an area a wedge holds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Overlap {
    None,
    /// It may hold a part.
    Cut,
    Whole,
}

/// What lies between two rays from a centre.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Wedge {
    /// In eighths of a pixel.
    pub centre: [i32; 2],
    pub ends: Ends,
}

impl Wedge {
    /// How far a point is inside the line of each end, in eighths of a pixel times `Ends::UNIT`.
    #[inline(never)]
    pub fn depths(&self, point: [i32; 2]) -> [i64; 2] {
        let [x, y] = minus(point, self.centre);
        let cross = |[dx, dy]: [i16; 2]| product(dx.into(), y) - product(dy.into(), x);
        let [from, to] = self.ends.directions;
        [cross(from), -cross(to)]
    }

    /// Whether it holds a pixel's centre.
    #[inline(never)]
    pub fn holds(&self, x: i32, y: i32) -> bool {
        let [from, to] = self.depths([x, y].map(|at| at * EIGHTHS + EIGHTHS / 2));
        if self.ends.is_wide {
            from >= 0 || to > 0
        } else {
            from >= 0 && to > 0
        }
    }

    /// How much of an area is inside the line of each end.
    #[inline(never)]
    fn sides(&self, area: Area) -> [Overlap; 2] {
        let middle = [area.left + area.right, area.top + area.bottom];
        let depths = self.depths(middle.map(|twice| twice * (EIGHTHS / 2)));
        [0, 1].map(|end| {
            let [dx, dy] = self.ends.directions[end].map(|part| i32::from(part).abs());
            // An area is on a panel, so this fits 31 bits.
            let reach = i64::from(dx * area.height() + dy * area.width()) * i64::from(EIGHTHS / 2);
            match depths[end] {
                depth if depth >= reach => Overlap::Whole,
                depth if depth <= -reach => Overlap::None,
                _ => Overlap::Cut,
            }
        })
    }

    pub fn overlap(&self, area: Area) -> Overlap {
        let [from, to] = self.sides(area);
        if (from < to) == self.ends.is_wide {
            to
        } else {
            from
        }
    }

    /// Whether an area lies across an end that the two share, and clear of their other ends.
    fn shares_cut(&self, other: &Self, area: Area) -> bool {
        let sides = self.sides(area);
        let is_alike = |end: usize| {
            sides[end] != Overlap::Cut || self.ends.directions[end] == other.ends.directions[end]
        };
        (self.centre, self.ends.is_wide, sides)
            == (other.centre, other.ends.is_wide, other.sides(area))
            && is_alike(0)
            && is_alike(1)
    }
}

/// A ring with no wedge is whole everywhere.
pub(crate) fn overlap(wedge: &Option<Wedge>, area: Area) -> Overlap {
    wedge.map_or(Overlap::Whole, |wedge| wedge.overlap(area))
}

impl Tracer<'_> {
    /// Reports what may differ between two rings or arcs. `change` traces what differs between the
    /// whole rings, and `extent` one of them.
    #[inline(never)]
    pub fn arc_change(
        &mut self,
        [before, after]: [Option<Wedge>; 2],
        change: &dyn Fn(&mut Tracer),
        extent: &dyn Fn(&mut Tracer),
    ) {
        if before.is_none() && after.is_none() {
            return change(self);
        }
        let overlaps = |area| [overlap(&before, area), overlap(&after, area)];
        self.sift(change, &|area| overlaps(area) != [Overlap::None; 2]);
        if before != after {
            self.sift(extent, &|area| {
                let [was, is] = overlaps(area);
                let is_shared = |(a, b): (Wedge, Wedge)| a.shares_cut(&b, area);
                was != is || is == Overlap::Cut && !before.zip(after).is_some_and(is_shared)
            });
        }
    }

    /// Reports the pixels of a ring or an arc. `extent` traces the whole ring.
    pub fn arc_extent(&mut self, wedge: Option<Wedge>, extent: &dyn Fn(&mut Tracer)) {
        match wedge {
            Some(wedge) => self.sift(extent, &|area| wedge.overlap(area) != Overlap::None),
            None => extent(self),
        }
    }

    /// Cuts what `trace` finds into small squares, and reports those that are wanted.
    #[inline(never)]
    fn sift(&mut self, trace: &dyn Fn(&mut Tracer), is_wanted: &dyn Fn(Area) -> bool) {
        trace(&mut Tracer {
            area: self.area,
            report: &mut |area| {
                if !is_wanted(area) {
                    return;
                }
                for left in (area.left..area.right).step_by(SLICE as usize) {
                    let right = area.right.min(left + SLICE);
                    let square = Area {
                        left,
                        right,
                        ..area
                    };
                    if is_wanted(square) {
                        (self.report)(square);
                    }
                }
            },
        });
    }
}
