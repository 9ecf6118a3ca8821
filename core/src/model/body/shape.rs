//! The shape of a new body, and the mass that follows from it.

use super::{Body, BodyPart, Part};
use crate::check::{Error, Quantity};
use crate::geometry::Area;
use crate::math::Vec2;

/// The shape of a [`Body`] that has yet to be added to a world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Shape<'a> {
    parts: Parts<'a>,
    pub(super) centre_of_mass: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Parts<'a> {
    One(Part<'a>),
    Several(&'a [Part<'a>]),
}

/// # New bodies
///
/// Points and lengths are in pixels, in the world's coordinates.
impl<'a> Body<Shape<'a>> {
    /// A solid disc. Unlike a [`Ball`](crate::Ball), it can be a wheel on a joint.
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

    /// A convex polygon, with up to 8 corners in either winding.
    pub const fn polygon(corners: &'a [Vec2]) -> Self {
        Self::from_part(Part::polygon(corners))
    }

    /// Up to [`Part::MOST`] parts that move as one. Each takes the room of one body in a world.
    /// Where they overlap, their area counts twice.
    ///
    /// ```
    /// # use carom::{Body, Part};
    /// # let mut world = <carom::World![bodies: 2]>::new();
    /// let parts = [Part::rect([50.0, 50.0], [40.0, 6.0]), Part::circle([70.0, 50.0], 8.0)];
    /// let hammer = world.add_body(Body::compound(&parts))?;
    /// assert!(world.body(hammer)?.position().x > 55.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub const fn compound(parts: &'a [Part<'a>]) -> Self {
        Self::with_shape(Shape {
            parts: Parts::Several(parts),
            centre_of_mass: None,
        })
    }

    /// A body of one part.
    #[inline]
    pub const fn from_part(part: Part<'a>) -> Self {
        Self::with_shape(Shape {
            parts: Parts::One(part),
            centre_of_mass: None,
        })
    }

    /// With its centre of mass at `point`, as it is drawn up: low down, for a car that does not tip.
    /// Its inertia stays as it is. Default: the centre of its area.
    #[must_use]
    pub fn with_centre_of_mass(self, point: impl Into<Vec2>) -> Self {
        self.const_with_centre_of_mass(point.into())
    }

    /// Its one or more parts.
    #[inline]
    pub const fn parts(&self) -> &[Part<'a>] {
        match &self.shape.parts {
            Parts::One(part) => core::slice::from_ref(part),
            Parts::Several(parts) => parts,
        }
    }

    /// Its centre of mass as it is drawn up, in pixels, unless that follows from its shape.
    pub const fn given_centre_of_mass(&self) -> Option<Vec2> {
        self.shape.centre_of_mass
    }

    /// Where its centre of mass is moved to, in pixels, unless it stays where its shape is.
    pub const fn given_position(&self) -> Option<Vec2> {
        self.position
    }

    /// Its mass, unless that follows from its shape.
    pub const fn given_mass(&self) -> Option<f32> {
        self.mass
    }

    /// Its inertia, in mass · px², unless that follows from its mass and its shape.
    pub const fn given_inertia(&self) -> Option<f32> {
        self.inertia
    }

    /// Checks its shape. Gives it with all that follows from that, and its parts.
    pub(crate) fn build(&self) -> Result<(Body, impl ExactSizeIterator<Item = BodyPart>), Error> {
        let parts = self.parts();
        if parts.len() > Part::MOST {
            return Err(Error::TooManyParts);
        }
        // Far from the origin, an area would be lost to rounding.
        let first = parts.first().ok_or(Error::NoParts)?.build(Vec2::ZERO)?;
        let origin = first.points()[0];
        let area = parts.iter().try_fold(Area::default(), |area, part| {
            Ok(area.with(Area::of(part.build(origin)?.hull())))
        })?;
        let centre = match self.shape.centre_of_mass {
            Some(point) => Quantity::Position.check_vector(point)?,
            None => origin + area.centre,
        };
        let body = Body {
            position: self.position.or(Some(centre)),
            previous_position: self.position.unwrap_or(centre),
            angle: self.angle,
            motion: self.motion,
            mass: self.mass.or(Some(area.size)),
            inertia: self.inertia,
            spread: area.spread,
            nature: self.nature,
            ..Body::with_shape(())
        };
        // Each has been built once already.
        Ok((
            body,
            parts
                .iter()
                .map(move |part| part.build(centre).unwrap_or(first)),
        ))
    }
}

impl<'a> From<Part<'a>> for Body<Shape<'a>> {
    fn from(part: Part<'a>) -> Self {
        Self::from_part(part)
    }
}
