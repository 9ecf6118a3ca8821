//! Chooses the grid's units and cells for one step.

use super::area::{Area, LONGEST};
use crate::math::Vec2;
use crate::model::{BallSlot, flag};

/// The side of a typical ball's area, in the grid's units.
pub(crate) const TYPICAL_SIDE: u16 = 30;
/// Cells are 2⁶ units wide.
const CELL_SHIFT: u32 = 6;
/// How many balls are looked at to find the typical size.
const SAMPLES: usize = 4;
/// Buckets in a row, at the least: as many as the cells that one search on a level can span.
const LEAST_STRIDE: u32 = (2 * LONGEST).div_ceil(1 << CELL_SHIFT) + 1;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// Units in a pixel.
    pub scale: f32,
    /// The last whole unit inside the world, on each axis.
    size: [i32; 2],
    /// Buckets from one row of cells to the next.
    pub stride: u32,
    /// A power of two.
    pub buckets: u32,
    /// Whether the cells of a search on the finest level are sure to have a bucket each.
    pub is_roomy: bool,
}

/// The cells in which an area can be filed if it overlaps a given one.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub first: u32,
    pub more_columns: u32,
    pub more_rows: u32,
}

impl Layout {
    #[inline(never)]
    pub fn new(balls: &[BallSlot], size: Vec2, has_piles: bool) -> Self {
        let buckets = 1u32 << balls.len().max(1).ilog2();
        // In a thin gas, larger cells are fewer to look in, and hold no more balls than a bucket.
        let side = typical_side(balls);
        let is_thin = !has_piles && size.x * size.y > 16.0 * side * side * buckets as f32;
        let typical = f32::from(TYPICAL_SIDE);
        let scale = if is_thin { 0.5 * typical } else { typical } / side;
        let size = [size.x, size.y].map(|length| (length * scale) as i32);
        Self::of_size(balls.len(), size, scale)
    }

    /// For `count` balls, in a world whose size is given in units.
    #[inline(always)]
    pub fn of_size(count: usize, size: [i32; 2], scale: f32) -> Self {
        let bits = count.max(1).ilog2();
        let (buckets, root) = (1u32 << bits, 1 << (bits / 2));
        let size = size.map(|length| length.max(1) - 1);
        // Rows follow on from each other, so that cells share a bucket only when they must.
        let stride = ((size[0] >> CELL_SHIFT) as u32 + 1)
            .max(root)
            .min(4 * root)
            .min(buckets / (LEAST_STRIDE + 1))
            | 1;
        let is_roomy = stride >= LEAST_STRIDE && stride * LEAST_STRIDE <= buckets;
        Self {
            scale,
            size,
            stride,
            buckets,
            is_roomy,
        }
    }

    /// Not negative if an area lies wholly inside the world's size.
    #[inline(always)]
    pub fn clearance(&self, area: Area) -> i32 {
        area.left.wrapping_sub(1)
            | area.top.wrapping_sub(1)
            | self.size[0].wrapping_sub(area.right)
            | self.size[1].wrapping_sub(area.bottom)
    }

    #[inline(always)]
    pub fn cell(&self, x: i32, y: i32) -> u32 {
        ((y >> CELL_SHIFT) as u32)
            .wrapping_mul(self.stride)
            .wrapping_add((x >> CELL_SHIFT) as u32)
    }

    /// Where to look for the areas that overlap this one, and have no side over `longest`.
    #[inline(always)]
    pub fn window(&self, area: Area, longest: u32) -> Window {
        let [left, top] = [area.left, area.top].map(|low| low.saturating_sub(longest as i32));
        let more = |low: i32, high: i32| ((high >> CELL_SHIFT) - (low >> CELL_SHIFT)) as u32;
        Window {
            first: self.cell(left, top),
            more_columns: more(left, area.right),
            more_rows: more(top, area.bottom),
        }
    }
}

/// The geometric mean of a sample, but small enough that its smallest balls do not crowd a cell.
fn typical_side(balls: &[BallSlot]) -> f32 {
    // The bits of a positive float are close to its logarithm.
    let (mut sum, mut count, mut least) = (0, 0, u32::MAX);
    for run in balls.chunks(balls.len().div_ceil(SAMPLES).max(1)) {
        if let Some(ball) = run.iter().find(|ball| ball.is(flag::LIVE)) {
            let bits = (2.0 * ball.radius + 0.5 * ball.path.extent()).to_bits() >> 8;
            (sum, count, least) = (sum + bits, count + 1, least.min(bits));
        }
    }
    let twice = 1 << (23 - 8);
    f32::from_bits((sum / count.max(1)).min(least.saturating_add(twice)) << 8)
}
