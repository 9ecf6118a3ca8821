//! An upright box, for cheap rejection.

use crate::math::{Vec2, clamp, max, min};

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
}

impl Bounds {
    /// Overlaps nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self {
        low: Vec2::new(f32::MAX, f32::MAX),
        high: Vec2::new(f32::MIN, f32::MIN),
    };

    /// Overlaps everything.
    pub const ALL: Self = Self {
        low: Self::EMPTY.high,
        high: Self::EMPTY.low,
    };

    pub fn point(point: Vec2) -> Self {
        Self {
            low: point,
            high: point,
        }
    }

    pub fn of(points: impl IntoIterator<Item = Vec2>) -> Self {
        points
            .into_iter()
            .map(Self::point)
            .fold(Self::EMPTY, Self::union)
    }

    /// Around a disc that goes from `from` to `to`.
    pub fn swept(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self::point(from).union(Self::point(to)).grown(radius)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            low: Vec2::new(min(self.low.x, other.low.x), min(self.low.y, other.low.y)),
            high: Vec2::new(
                max(self.high.x, other.high.x),
                max(self.high.y, other.high.y),
            ),
        }
    }

    pub fn grown(self, margin: f32) -> Self {
        let margin = Vec2::new(margin, margin);
        Self {
            low: self.low - margin,
            high: self.high + margin,
        }
    }

    #[inline]
    pub fn shifted(self, way: Vec2) -> Self {
        Self {
            low: self.low + way,
            high: self.high + way,
        }
    }

    pub fn centre(&self) -> Vec2 {
        (self.low + self.high) * 0.5
    }

    /// Whether a disc overlaps it.
    pub fn reaches(&self, centre: Vec2, radius: f32) -> bool {
        let nearest = Vec2::new(
            clamp(centre.x, self.low.x, self.high.x),
            clamp(centre.y, self.low.y, self.high.y),
        );
        (centre - nearest).length_squared() <= radius * radius
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.low.x <= other.high.x
            && other.low.x <= self.high.x
            && self.low.y <= other.high.y
            && other.low.y <= self.high.y
    }
}
