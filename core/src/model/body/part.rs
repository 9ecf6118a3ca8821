//! The convex parts that a body is made of, as they are given and as they are kept.

use crate::check::Error;
use crate::geometry::{Hull, Pose};
use crate::math::Vec2;
use crate::model::{Obstacle, Outline, ShapeKind};

/// One convex part of a [compound body](crate::Body::compound). Points and lengths are in pixels,
/// in the world's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Part<'a>(Obstacle<'a>);

impl<'a> Part<'a> {
    /// The most parts that a body may have.
    pub const MOST: usize = 32;

    /// A solid disc.
    pub fn circle(centre: impl Into<Vec2>, radius: f32) -> Self {
        Self::const_circle(centre.into(), radius)
    }

    /// Everything within `radius` of the line from `a` to `b`.
    pub fn capsule(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f32) -> Self {
        Self::const_capsule(a.into(), b.into(), radius)
    }

    /// A rectangle, upright until [`with_angle`](Self::with_angle) turns it.
    pub fn rect(centre: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self::const_rect(centre.into(), size.into())
    }

    /// A convex polygon, with up to [`Obstacle::MAX_CORNERS`] corners in either winding.
    pub const fn polygon(corners: &'a [Vec2]) -> Self {
        Self(Obstacle::polygon(corners))
    }

    /// Turned clockwise by `angle` radians, about the middle of the box around it. Default: 0.
    #[must_use]
    pub const fn with_angle(self, angle: f32) -> Self {
        Self(self.0.with_angle(angle))
    }

    /// Its shape: a circle, a capsule, a rectangle or a polygon.
    pub const fn outline(&self) -> Outline<'a> {
        self.0.outline()
    }

    /// How far it is turned clockwise, in radians.
    pub const fn angle(&self) -> f32 {
        self.0.angle()
    }

    /// [`circle`](Self::circle), for a `const`.
    #[inline]
    pub const fn const_circle(centre: Vec2, radius: f32) -> Self {
        Self(Obstacle::const_circle(centre, radius))
    }

    /// [`capsule`](Self::capsule), for a `const`.
    #[inline]
    pub const fn const_capsule(a: Vec2, b: Vec2, radius: f32) -> Self {
        Self(Obstacle::const_capsule(a, b, radius))
    }

    /// [`rect`](Self::rect), for a `const`.
    #[inline]
    pub const fn const_rect(centre: Vec2, size: Vec2) -> Self {
        Self(Obstacle::const_rect(centre, size))
    }

    /// As it is kept, with its points measured from `origin`.
    pub(crate) fn build(&self, origin: Vec2) -> Result<BodyPart, Error> {
        let mut points = [Vec2::ZERO; Obstacle::MAX_CORNERS];
        let (state, count) = self.0.build(&mut points)?;
        let pose = Pose {
            position: state.position - origin,
            heading: Vec2::from_angle(state.angle, 1.0),
        };
        Ok(BodyPart {
            points: points.map(|point| pose.to_world(point)),
            radius: state.radius,
            count: count as u8,
            shape: state.shape,
        })
    }
}

/// A part of a body, as [`body_parts`](crate::WorldView::body_parts) gives it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BodyPart {
    pub(super) points: [Vec2; Obstacle::MAX_CORNERS],
    pub(super) radius: f32,
    pub(super) count: u8,
    pub(super) shape: ShapeKind,
}

impl BodyPart {
    /// A circle, a capsule or a polygon.
    pub const fn shape(&self) -> ShapeKind {
        self.shape
    }

    /// The radius of a circle or a capsule, in pixels; 0 for a polygon.
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// Its points, in pixels from the body's centre of mass while its angle is 0.
    /// [`Body::to_world`](crate::Body::to_world) tells where they are now.
    #[inline]
    pub fn points(&self) -> &[Vec2] {
        self.points.get(..self.count.into()).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn hull(&self) -> Hull<'_> {
        Hull {
            points: self.points(),
            radius: self.radius,
        }
    }
}
