//! Describing an obstacle in a `const`.

use super::{Given, Obstacle, ShapeKind};
use crate::math::Vec2;

/// # In a `const`
///
/// A `const fn` cannot convert its arguments, so each method that does has a twin here.
///
/// ```
/// use carom::{Obstacle, Vec2};
///
/// static WALLS: [Obstacle; 2] = [
///     Obstacle::const_circle(Vec2::new(60.0, 80.0), 10.0).with_restitution(1.5),
///     Obstacle::chain(&[Vec2::new(0.0, 40.0), Vec2::new(60.0, 90.0), Vec2::new(120.0, 40.0)]),
/// ];
/// assert_eq!(WALLS[0], Obstacle::circle([60.0, 80.0], 10.0).with_restitution(1.5));
/// ```
impl Obstacle<'_> {
    /// [`segment`](Self::segment), for a `const`.
    #[inline]
    pub const fn const_segment(a: Vec2, b: Vec2) -> Self {
        Self::new(ShapeKind::Chain, Given::Ends([a, b]), 0.0)
    }

    /// [`circle`](Self::circle), for a `const`.
    #[inline]
    pub const fn const_circle(centre: Vec2, radius: f32) -> Self {
        Self::new(ShapeKind::Circle, Given::Ends([centre; 2]), radius)
    }

    /// [`capsule`](Self::capsule), for a `const`.
    #[inline]
    pub const fn const_capsule(a: Vec2, b: Vec2, radius: f32) -> Self {
        Self::new(ShapeKind::Capsule, Given::Ends([a, b]), radius)
    }

    /// [`rect`](Self::rect), for a `const`.
    #[inline]
    pub const fn const_rect(centre: Vec2, size: Vec2) -> Self {
        Self::new(ShapeKind::Polygon, Given::Rect { centre, size }, 0.0)
    }

    /// [`hollow_circle`](Self::hollow_circle), for a `const`.
    #[inline]
    pub const fn const_hollow_circle(centre: Vec2, radius: f32) -> Self {
        Self::new(ShapeKind::HollowCircle, Given::Ends([centre; 2]), radius)
    }

    /// [`arc`](Self::arc), for a `const`.
    #[inline]
    pub const fn const_arc(centre: Vec2, radius: f32, start: f32, sweep: f32) -> Self {
        Self::new(
            ShapeKind::Arc,
            Given::Arc {
                centre,
                start,
                sweep,
            },
            radius,
        )
    }

    /// [`with_pivot`](Self::with_pivot), for a `const`.
    #[inline]
    #[must_use]
    pub const fn const_with_pivot(mut self, pivot: Vec2) -> Self {
        self.pivot = Some(pivot);
        self
    }

    /// [`with_velocity`](Self::with_velocity), for a `const`.
    #[inline]
    #[must_use]
    pub const fn const_with_velocity(mut self, velocity: Vec2) -> Self {
        self.state.velocity = velocity;
        self
    }

    /// [`with_one_way`](Self::with_one_way), for a `const`.
    #[inline]
    #[must_use]
    pub const fn const_with_one_way(mut self, direction: Vec2) -> Self {
        (self.state.one_way, self.state.is_one_way) = (direction, true);
        self
    }
}
