//! Smooth rings and arcs.

use super::{
    round::{CELLS, Round},
    surface::{Pixel, Surface},
};
use crate::{
    Blend,
    area::{Area, Span},
    blend::WHOLE,
    raster::{EIGHTHS, Overlap, Tracer, Wedge, minus, overlap},
    slot::Ends,
};

/// What lies between two circles with one centre, and within the wedge if there is one.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub outer: Round,
    pub hole: Round,
    pub wedge: Option<Wedge>,
}

impl Ring {
    pub fn filled(outer: Round) -> Self {
        Self {
            outer,
            hole: outer.with_radius(0),
            wedge: None,
        }
    }

    /// Paints it on an area of the surface that is not empty.
    #[inline(never)]
    pub fn paint<C: Blend, P: Pixel<C>>(&self, surface: &mut Surface<P>, area: Area, colour: C) {
        let overlap = overlap(&self.wedge, area);
        if overlap == Overlap::None || self.outer.misses(area) || self.hole.holds(area) {
            return;
        }
        let wedge = self.wedge.filter(|_| overlap == Overlap::Cut);
        if wedge.is_none() && self.outer.holds(area) && self.hole.misses(area) {
            return surface.fill(area, P::of(colour));
        }
        for y in area.rows() {
            let [outer, hole] = [self.outer, self.hole].map(|round| round.row(y, area.columns()));
            let solid = match wedge {
                Some(_) => [Span::EMPTY; 2],
                None => (outer.solid).without(hole.touched.intersection(outer.solid)),
            };
            for Span { mut left, right } in outer.touched.without(hole.solid) {
                while left < right {
                    if let Some(run) = solid.iter().find(|run| run.contains(left)) {
                        surface.fill_span(y, Span::new(left, run.right), P::of(colour));
                        left = run.right;
                    } else {
                        let share = self.coverage(wedge.as_ref(), left, y);
                        surface.run(y, Span::new(left, left + 1))[0].blend(colour, share);
                        left += 1;
                    }
                }
            }
        }
    }

    /// How much of a pixel it covers, in 256ths.
    fn coverage(&self, wedge: Option<&Wedge>, x: i32, y: i32) -> u32 {
        match wedge.map(|wedge| (wedge, wedge.overlap(Area::square(x, y, 1)))) {
            Some((_, Overlap::None)) => 0,
            Some((wedge, Overlap::Cut)) => self.end_coverage(wedge, x, y),
            _ => (self.outer.coverage(x, y)).saturating_sub(self.hole.coverage(x, y)),
        }
    }

    /// At an arc's end two edges meet, so the pixel is taken in cells, which few edges share.
    #[inline(never)]
    fn end_coverage(&self, wedge: &Wedge, x: i32, y: i32) -> u32 {
        let [x, y] = [x, y].map(|pixel| pixel * EIGHTHS + EIGHTHS / 2);
        let cells = CELLS
            .into_iter()
            .flat_map(|dy| CELLS.map(|dx| [x + dx, y + dy]));
        let shares = cells.map(|cell| {
            let offset = minus(cell, wedge.centre);
            let ring =
                (self.outer.cell_coverage(offset)).saturating_sub(self.hole.cell_coverage(offset));
            ring * cell_in_wedge(wedge, cell)
        });
        shares.sum::<u32>() / (16 * WHOLE)
    }

    pub fn trace_change(&self, after: &Self, tracer: &mut Tracer) {
        let change = |tracer: &mut Tracer| {
            tracer.change_around([&self.outer, &self.hole], [&after.outer, &after.hole]);
        };
        let extent = |tracer: &mut Tracer| tracer.around(&self.outer, &self.hole);
        tracer.arc_change([self.wedge, after.wedge], &change, &extent);
    }

    pub fn trace_extent(&self, tracer: &mut Tracer) {
        tracer.arc_extent(self.wedge, &|tracer| tracer.around(&self.outer, &self.hole));
    }
}

/// How much of a cell a wedge covers, in 256ths.
fn cell_in_wedge(wedge: &Wedge, cell: [i32; 2]) -> u32 {
    let [from, to] = wedge.depths(cell).map(|depth| {
        // A cell reaches an eighth of a pixel from its centre.
        let depth = depth.clamp((-Ends::UNIT).into(), Ends::UNIT.into()) as i32;
        (depth + Ends::UNIT) as u32 * WHOLE / (2 * Ends::UNIT as u32)
    });
    let [[x0, y0], [x1, y1]] = wedge.ends.directions.map(|end| end.map(i32::from));
    // Ends that point the same way cut into a cell from opposite sides, and others from one side.
    match (x0 * x1 + y0 * y1 > 0, wedge.ends.is_wide) {
        (true, false) => (from + to).saturating_sub(WHOLE),
        (true, true) => (from + to).min(WHOLE),
        (false, false) => from.min(to),
        (false, true) => from.max(to),
    }
}
