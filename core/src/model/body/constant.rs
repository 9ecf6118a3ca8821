//! Describing a body in a `const`.

use super::{Body, Part, Shape};
use crate::math::Vec2;

/// # In a `const`
///
/// A `const fn` cannot convert its arguments, so each method that does has a twin here.
///
/// ```
/// use carom::{Body, Part, Shape, Vec2};
///
/// static TOOLS: [Body<Shape>; 2] = [
///     Body::const_rect(Vec2::new(20.0, 50.0), Vec2::new(8.0, 40.0)).with_mass(90.0),
///     Body::compound(&[
///         Part::const_rect(Vec2::new(50.0, 50.0), Vec2::new(40.0, 6.0)),
///         Part::const_circle(Vec2::new(70.0, 50.0), 8.0),
///     ]),
/// ];
/// assert_eq!(TOOLS[0], Body::rect([20.0, 50.0], [8.0, 40.0]).with_mass(90.0));
/// assert_eq!(TOOLS[1].parts().len(), 2);
/// ```
impl Body<Shape<'_>> {
    /// [`circle`](Self::circle), for a `const`.
    #[inline]
    pub const fn const_circle(centre: Vec2, radius: f32) -> Self {
        Self::from_part(Part::const_circle(centre, radius))
    }

    /// [`capsule`](Self::capsule), for a `const`.
    #[inline]
    pub const fn const_capsule(a: Vec2, b: Vec2, radius: f32) -> Self {
        Self::from_part(Part::const_capsule(a, b, radius))
    }

    /// [`rect`](Self::rect), for a `const`.
    #[inline]
    pub const fn const_rect(centre: Vec2, size: Vec2) -> Self {
        Self::from_part(Part::const_rect(centre, size))
    }

    /// [`with_centre_of_mass`](Self::with_centre_of_mass), for a `const`.
    #[inline]
    #[must_use]
    pub const fn const_with_centre_of_mass(mut self, point: Vec2) -> Self {
        self.shape.centre_of_mass = Some(point);
        self
    }
}

impl<S> Body<S> {
    /// [`with_position`](Self::with_position), for a `const`.
    #[inline]
    #[must_use]
    pub const fn const_with_position(mut self, position: Vec2) -> Self {
        self.previous_position = position;
        self.position = Some(self.previous_position);
        self
    }

    /// [`with_velocity`](Self::with_velocity), for a `const`.
    #[inline]
    #[must_use]
    pub const fn const_with_velocity(mut self, velocity: Vec2) -> Self {
        self.motion.velocity = velocity;
        self
    }
}
