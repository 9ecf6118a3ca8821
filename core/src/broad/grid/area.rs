//! The rectangle over a ball's path, in whole units.

use bytemuck::{Pod, Zeroable};

use crate::math::Vec2;

/// Units added all round a path, so that rounding loses no pair that touches.
const SLACK: f32 = 0.6;
/// The longest side that an [`Outline`] can tell. Two of them must fit in seven bits.
pub(super) const LONGEST: u32 = 63;
/// Each level's units are this many bits coarser than the last's.
const LEVEL_SHIFT: u32 = 2;

/// A rectangle that includes its edges.
#[derive(Clone, Copy, Default)]
pub(crate) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    /// Over a disc that moves by `path` from `start`, with `scale` units in a pixel.
    #[inline(always)]
    pub fn swept(start: Vec2, path: Vec2, radius: f32, scale: f32) -> Self {
        let (reach, half_path) = (SLACK + radius * scale, path * (0.5 * scale));
        let half = Vec2::new(reach + half_path.x.abs(), reach + half_path.y.abs());
        let centre = half_path + start * scale;
        let (low, high) = (centre - half, centre + half);
        Self {
            left: low.x as i32,
            top: low.y as i32,
            right: high.x as i32,
            bottom: high.y as i32,
        }
    }

    /// The longer of its sides.
    #[inline(always)]
    pub fn side(self) -> u32 {
        (self.right.wrapping_sub(self.left) as u32).max(self.bottom.wrapping_sub(self.top) as u32)
    }

    /// The finest level on which it is sure to be no longer than [`LONGEST`].
    #[inline(always)]
    pub fn level(self) -> u32 {
        // Rounding both ends may add one to a side.
        (u32::BITS - (self.side().saturating_sub(1) / LONGEST).leading_zeros())
            .div_ceil(LEVEL_SHIFT)
    }

    /// In the units of a level.
    #[inline(always)]
    pub fn on_level(self, level: u32) -> Self {
        let shift = LEVEL_SHIFT * level;
        Self {
            left: self.left >> shift,
            top: self.top >> shift,
            right: self.right >> shift,
            bottom: self.bottom >> shift,
        }
    }

    #[inline(always)]
    pub fn overlaps(&self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline(always)]
    pub(super) fn outline(self) -> Outline {
        let [low, high] = self.corners();
        Outline(high.wrapping_sub(low << 16))
    }

    #[inline(always)]
    pub(super) fn probe(self) -> Probe {
        let [low, high] = self.corners();
        Probe((high << 16).wrapping_sub(low))
    }

    /// Its top left and its bottom right, each as x + 2⁸·y.
    #[inline(always)]
    fn corners(self) -> [u32; 2] {
        [(self.left, self.top), (self.right, self.bottom)]
            .map(|(x, y)| x.wrapping_add(y << 8) as u32)
    }
}

/// An area in one word: right + 2⁸·bottom − 2¹⁶·left − 2²⁴·top.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Outline(u32);

/// An area that is being looked in: −left − 2⁸·top + 2¹⁶·right + 2²⁴·bottom.
#[derive(Clone, Copy)]
pub(super) struct Probe(u32);

impl Probe {
    /// Two areas overlap if neither's right less the other's left is negative, nor its bottom less
    /// the other's top. One addition leaves those four in a byte each, as long as the areas' sides
    /// add up to under 128. A few far areas pass too.
    #[inline(always)]
    pub fn may_overlap(self, outline: Outline) -> bool {
        self.0.wrapping_add(outline.0) & 0x8080_8080 == 0
    }
}
