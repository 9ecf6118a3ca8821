//! The balls near a ball, on this side of a wrapping edge or across it.

use crate::broad::{Area, Entry, Grid, TYPICAL_SIDE};
use crate::integer::ball::BallSlot;
use crate::integer::fixed::{IVec2, PIXEL};
use crate::integer::rules::Rules;
use crate::integer::tuning::MARGIN;

pub struct Neighbours<'a> {
    grid: Grid<'a>,
    /// A unit of the grid is 2 to the power of this.
    shift: u32,
    /// In units, or 0 on an axis that does not wrap.
    period: IVec2,
    /// Around all that has been filed, if an edge wraps.
    extent: Option<Area>,
}

/// The power of two that suits the grid as a unit, for these balls.
pub fn unit_shift(balls: &[BallSlot]) -> u32 {
    let radii = balls.iter().filter(|ball| ball.is_live());
    let (sum, count) = radii.fold((0, 0), |(sum, count), ball| {
        (sum + (ball.radius >> 8) as u32, count + 1)
    });
    let side = ((2 * sum / u32::max(count, 1)) << 8) + 2 * PIXEL as u32;
    (side * 3 / (2 * u32::from(TYPICAL_SIDE))).ilog2()
}

impl<'a> Neighbours<'a> {
    /// With no ball filed yet. `entries` has one item for each ball, and `buckets` no fewer.
    #[inline(always)]
    pub fn new(
        entries: &'a mut [Entry],
        buckets: &'a mut [u16],
        rules: &Rules,
        shift: u32,
    ) -> Self {
        let size = rules.size >> shift;
        Self {
            grid: Grid::for_areas(entries, buckets, [size.x, size.y]),
            shift,
            period: rules
                .period
                .map(|length| (length >> shift) + i32::from(length > 0)),
            extent: rules.edges.wraps_at_all().then(Area::default),
        }
    }

    /// Files a ball under its next `substeps`, and lists those that have been filed near that.
    #[inline(never)]
    pub fn enter(&mut self, (slot, ball): (usize, &BallSlot), substeps: i32, found: &mut Found) {
        let (start, reach) = (ball.position, ball.radius + MARGIN / 2);
        let end = start + ball.velocity * substeps;
        let area = Area {
            left: (start.x.min(end.x) - reach) >> self.shift,
            top: (start.y.min(end.y) - reach) >> self.shift,
            right: (start.x.max(end.x) + reach) >> self.shift,
            bottom: (start.y.max(end.y) + reach) >> self.shift,
        };
        found.clear();
        (self.grid.enter_area(slot, area)).for_each(|other| _ = found.push(other as u16));
        if self.extent.is_some() {
            self.search_across_edges(slot, area, found);
        }
    }

    #[inline(never)]
    fn search_across_edges(&mut self, slot: usize, area: Area, found: &mut Found) {
        let extent = self.extent.map_or(area, |extent| extent.union(area));
        self.extent = Some(extent);
        let shifts = |period: i32| {
            [0, period, -period]
                .into_iter()
                .take(if period > 0 { 3 } else { 1 })
        };
        for y in shifts(self.period.y) {
            for x in shifts(self.period.x).filter(|&x| x | y != 0) {
                // A unit more all round makes up for the rounding of the period.
                let image = Area {
                    left: area.left + x - 1,
                    top: area.top + y - 1,
                    right: area.right + x + 1,
                    bottom: area.bottom + y + 1,
                };
                if image.overlaps(extent) {
                    self.grid.look_in(slot, image).for_each(|other| {
                        if !found.contains(&(other as u16)) {
                            _ = found.push(other as u16);
                        }
                    });
                }
            }
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, slot: usize) {
        self.grid.remove(slot);
    }
}

/// The slots that a search found. If it is full, some may have been left out.
pub type Found = heapless::Vec<u16, 256>;
