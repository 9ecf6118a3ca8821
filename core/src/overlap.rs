//! Tests of overlap for rectangles and circles, with the shortest push-out.
//!
//! Shapes that only touch do not overlap. A push leaves them touching, to within the rounding of
//! an `f32`.
//!
//! ```
//! use carom::Vec2;
//! use carom::overlap::Rect;
//!
//! let wall = Rect::from_corner([100.0, 0.0], [50.0, 200.0]);
//! let mut player = Rect::from_corner([53.0, 80.0], [50.0, 50.0]);
//! if let Some(push) = player.push_out_of_rect(wall) {
//!     assert_eq!(push, Vec2::new(-3.0, 0.0));
//!     player = player.translate(push);
//! }
//! assert!(!player.overlaps_rect(wall));
//! ```

use crate::math::{Vec2, clamp};

/// A rectangle whose sides follow the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

/// A disc.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Circle {
    /// Its middle.
    pub centre: Vec2,
    /// In pixels.
    pub radius: f32,
}

impl Rect {
    /// The rectangle of this size about `centre`.
    pub fn from_centre(centre: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let (centre, half) = (centre.into(), size.into() * 0.5);
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    /// The rectangle of this size with this top left corner.
    pub fn from_corner(top_left: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let min = top_left.into();
        Self {
            min,
            max: min + size.into(),
        }
    }

    /// Its middle.
    pub fn centre(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// This rectangle moved by `offset`.
    #[must_use]
    pub fn translate(self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        Self {
            min: self.min + offset,
            max: self.max + offset,
        }
    }

    /// This rectangle with each side moved in by `margin`, or out if that is negative. Inset by a
    /// ball's radius, a room gives the places where the ball's centre can be.
    #[must_use]
    pub fn inset(self, margin: f32) -> Self {
        let margin = Vec2::new(margin, margin);
        Self {
            min: self.min + margin,
            max: self.max - margin,
        }
    }

    /// Whether `point` is inside or on the border.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The rectangle's nearest point to `point`, which is itself if it is inside.
    pub fn nearest_point(self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        Vec2::new(
            clamp(point.x, self.min.x, self.max.x),
            clamp(point.y, self.min.y, self.max.y),
        )
    }

    /// Whether the two share some area.
    pub fn overlaps_rect(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    /// Whether the two share some area.
    pub fn overlaps_circle(self, circle: Circle) -> bool {
        circle.overlaps_rect(self)
    }

    /// The shortest move that takes this rectangle out of `other`, if they overlap.
    pub fn push_out_of_rect(self, other: Self) -> Option<Vec2> {
        self.overlaps_rect(other).then(|| self.shortest_exit(other))
    }

    /// The shortest move that takes this rectangle out of `circle`, if they overlap.
    pub fn push_out_of_circle(self, circle: Circle) -> Option<Vec2> {
        circle.push_out_of_rect(self).map(|push| -push)
    }

    fn shortest_exit(self, other: Self) -> Vec2 {
        let shorter = |a: f32, b: f32| if b.abs() < a.abs() { b } else { a };
        let (back, forward) = (other.min - self.max, other.max - self.min);
        let (x, y) = (shorter(back.x, forward.x), shorter(back.y, forward.y));
        if x.abs() < y.abs() {
            Vec2::new(x, 0.0)
        } else {
            Vec2::new(0.0, y)
        }
    }
}

impl Circle {
    /// The circle of this radius about `centre`.
    pub fn new(centre: impl Into<Vec2>, radius: f32) -> Self {
        Self {
            centre: centre.into(),
            radius,
        }
    }

    /// Whether `point` is inside or on the rim.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        self.centre.distance(point.into()) <= self.radius
    }

    /// Whether the two share some area.
    pub fn overlaps_circle(self, other: Self) -> bool {
        self.centre.distance(other.centre) < self.radius + other.radius
    }

    /// Whether the two share some area.
    pub fn overlaps_rect(self, rect: Rect) -> bool {
        self.push_out_of_rect(rect).is_some()
    }

    /// The shortest move that takes this circle out of `other`, if they overlap. With one centre
    /// for both, the move is up.
    pub fn push_out_of_circle(self, other: Self) -> Option<Vec2> {
        let offset = self.centre - other.centre;
        let depth = self.radius + other.radius - offset.length();
        let direction = if offset == Vec2::ZERO {
            Vec2::new(0.0, -1.0)
        } else {
            offset.normalise()
        };
        (depth > 0.0).then(|| direction * depth)
    }

    /// The shortest move that takes this circle out of `rect`, if they overlap.
    pub fn push_out_of_rect(self, rect: Rect) -> Option<Vec2> {
        if rect.contains(self.centre) {
            // From inside, the way out is through a side, just as for the circle's bounding box.
            let diameter = 2.0 * self.radius;
            Rect::from_centre(self.centre, [diameter, diameter]).push_out_of_rect(rect)
        } else {
            self.push_out_of_circle(Self::new(rect.nearest_point(self.centre), 0.0))
        }
    }
}
