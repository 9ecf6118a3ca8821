//! Why a call was refused.

use core::fmt;

use crate::check::Quantity;

/// Why a call was refused. A refused call changes nothing.
///
/// ```
/// use carom::{Ball, Error, Quantity, World};
///
/// let error = World::<1>::new().add_ball(Ball::new([0.0, 0.0], -1.0)).unwrap_err();
/// assert_eq!(error, Error::OutOfRange(Quantity::Radius));
/// assert_eq!(error.to_string(), "radius must be a number from 0.05 to 100000");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// One of the capacities in a type is used up.
    Full(Capacity),
    /// The ball, obstacle or link has been removed.
    StaleHandle,
    /// A number is NaN, infinite or outside [`Quantity::range`].
    OutOfRange(Quantity),
    /// A polygon bends inward or crosses itself.
    ConcavePolygon,
    /// A polygon's corners lie on one line.
    NoArea,
    /// A polygon has more than [`Obstacle::MAX_CORNERS`](crate::Obstacle::MAX_CORNERS) corners.
    TooManyCorners,
    /// A chain has fewer than two different points, or a polygon fewer than three.
    TooFewPoints,
    /// An arc sweeps through no angle.
    NoLength,
    /// A link joins a ball to itself.
    SelfLink,
    /// A link ends on something other than a ball or a point.
    BadLinkEnd,
    /// The direction of a ray or of a one-way obstacle is zero or not finite.
    NoDirection,
}

/// One of the capacities in the type of a [`World`](crate::World), a pool or a flow field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Capacity {
    /// A world's first parameter.
    Balls,
    /// A world's second parameter.
    Obstacles,
    /// A world's third parameter.
    Links,
    /// A world's fourth parameter.
    Events,
    /// The parameter of [`Particles`](crate::particles::Particles).
    Particles,
    /// The parameter of a [`FlowField`](crate::particles::FlowField).
    Cells,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full(Capacity::Balls) => "the world has no room for more balls",
            Self::Full(Capacity::Obstacles) => "the world has no room for more obstacles",
            Self::Full(Capacity::Links) => "the world has no room for more links",
            Self::Full(Capacity::Events) => "the world has no room for more events",
            Self::Full(Capacity::Particles) => "the pool has no room for more particles",
            Self::Full(Capacity::Cells) => "the flow field has no room for so many cells",
            Self::StaleHandle => "the ball, obstacle or link has been removed",
            Self::OutOfRange(quantity) => {
                let (name, (low, high)) = (quantity.name(), quantity.range().into_inner());
                return write!(f, "{name} must be a number from {low} to {high}");
            }
            Self::ConcavePolygon => "the polygon is concave; use a closed chain, or convex parts",
            Self::NoArea => "the polygon has no area",
            Self::TooManyCorners => "the polygon has too many corners; 8 is the most",
            Self::TooFewPoints => "too few different points; a chain needs 2 and a polygon 3",
            Self::NoLength => "the arc has no length",
            Self::SelfLink => "a link cannot join a ball to itself",
            Self::BadLinkEnd => "a link must end on a ball or a point",
            Self::NoDirection => "the direction must be finite and not zero",
        })
    }
}

impl core::error::Error for Error {}
