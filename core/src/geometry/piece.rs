//! What obstacles are made of.

use super::{Arc, Arrival, Convex, Nearest};
use crate::math::Vec2;

#[derive(Clone, Copy)]
pub(crate) enum Piece<'a> {
    Convex(Convex<'a>),
    Arc(&'a Arc),
}

impl Piece<'_> {
    #[inline]
    pub fn nearest(self, point: Vec2) -> Nearest {
        match self {
            Self::Convex(convex) => convex.nearest(point),
            Self::Arc(arc) => arc.nearest(point),
        }
    }

    /// At most the square of its distance from `point`, and quicker to find.
    #[inline]
    pub fn clearance_squared(self, point: Vec2) -> f32 {
        match self {
            Self::Convex(convex) => convex.clearance_squared(point),
            Self::Arc(arc) => {
                let height = point.distance(arc.centre) - arc.radius;
                height * height
            }
        }
    }

    /// The first time that a point, moving by `path`, is within `radius` and closing.
    #[inline]
    pub fn sweep(self, from: Vec2, path: Vec2, radius: f32) -> Option<Arrival> {
        // Twice the way, so that rounding loses nothing that it would reach.
        let reach = 1.01 * radius + 2.0 * path.extent();
        if self.clearance_squared(from) > reach * reach {
            return None;
        }
        self.sweep_far(from, path, radius)
    }

    /// The same, for a path so long that it is no use to ask first whether the piece is in reach.
    #[inline]
    pub fn sweep_far(self, from: Vec2, path: Vec2, radius: f32) -> Option<Arrival> {
        match self {
            Self::Convex(convex) => convex.sweep(from, path, radius),
            Self::Arc(arc) => arc.sweep(from, path, radius),
        }
    }

    /// Some point of it.
    pub fn point(self) -> Vec2 {
        match self {
            Self::Convex(Convex(points)) => points.first().copied().unwrap_or_default(),
            Self::Arc(Arc {
                ends: Some([first, _]),
                ..
            }) => *first,
            Self::Arc(arc) => arc.centre + Vec2::new(arc.radius, 0.0),
        }
    }
}
