//! Why a call was refused.

use core::fmt;

use super::spelt::Spelt;
use crate::check::{Feature, Quantity};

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
    /// What the handle names has been removed.
    StaleHandle,
    /// A number is NaN, infinite or outside [`Quantity::range`].
    OutOfRange(Quantity),
    /// A number for an [`IntegerWorld`](crate::IntegerWorld) is NaN, infinite or outside
    /// [`Quantity::integer_range`].
    OutOfIntegerRange(Quantity),
    /// A ball or an obstacle uses what an [`IntegerWorld`](crate::IntegerWorld) lacks.
    Unsupported(Feature),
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
    /// The direction of a ray or of a one-way obstacle, or a joint's axis, is zero or not finite.
    NoDirection,
    /// A body has no part.
    NoParts,
    /// A body has more than [`Part::MOST`](crate::Part::MOST) parts.
    TooManyParts,
    /// A joint joins a body to itself.
    SelfJoint,
    /// A rod, a rope or a spring on a body ends on an obstacle or an edge.
    BadJointEnd,
    /// A joint's lower limit is over its upper one.
    LimitsOutOfOrder,
    /// A joint of this kind has no such setting, as a weld has no motor.
    NoSuchSetting,
}

/// One of the capacities in the type of a [`World`](struct@crate::World), a pool or a flow field.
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
    /// The `bodies` of a [`World!`](crate::World!), which counts their parts.
    Bodies,
    /// Its `joints`.
    Joints,
    /// Its `body_contacts`.
    BodyContacts,
    /// The parameter of [`Particles`](crate::particles::Particles).
    Particles,
    /// The parameter of a [`FlowField`](crate::particles::FlowField).
    Cells,
    /// The bytes that a world is [saved](crate::WorldView::save) to.
    Bytes,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full(Capacity::Balls) => "the world has no room for more balls",
            Self::Full(Capacity::Obstacles) => "the world has no room for more obstacles",
            Self::Full(Capacity::Links) => "the world has no room for more links",
            Self::Full(Capacity::Events) => "the world has no room for more events",
            Self::Full(Capacity::Bodies) => "the world has no room for more bodies or parts",
            Self::Full(Capacity::Joints) => "the world has no room for more joints",
            Self::Full(Capacity::BodyContacts) => {
                "the world has no room for more contacts of bodies"
            }
            Self::Full(Capacity::Particles) => "the pool has no room for more particles",
            Self::Full(Capacity::Cells) => "the flow field has no room for so many cells",
            Self::Full(Capacity::Bytes) => "there are too few bytes to save the world in",
            Self::StaleHandle => "the ball, body, obstacle, link or joint has been removed",
            Self::OutOfRange(quantity) => {
                let (name, range) = (quantity.name(), Spelt(quantity.range()));
                return write!(f, "{name} must be a number {range}");
            }
            Self::OutOfIntegerRange(quantity) => {
                let (name, range) = (quantity.name(), Spelt(quantity.integer_range()));
                return write!(f, "{name} must be a number {range} in an integer world");
            }
            Self::Unsupported(feature) => {
                return write!(f, "an integer world has no {}", feature.name());
            }
            Self::ConcavePolygon => "the polygon is concave; use a closed chain, or convex parts",
            Self::NoArea => "the polygon has no area",
            Self::TooManyCorners => "the polygon has too many corners; 8 is the most",
            Self::TooFewPoints => "too few different points; a chain needs 2 and a polygon 3",
            Self::NoLength => "the arc has no length",
            Self::SelfLink => "a link cannot join a ball to itself",
            Self::BadLinkEnd => "a link must end on a ball or a point; use a joint to tie a body",
            Self::NoDirection => "the direction must be finite and not zero",
            Self::NoParts => "a body needs at least one part",
            Self::TooManyParts => "the body has too many parts; 32 is the most",
            Self::SelfJoint => "a joint cannot join a body to itself",
            Self::BadJointEnd => "a joint must end on a body, a ball or a point",
            Self::LimitsOutOfOrder => "the lower limit must not be over the upper one",
            Self::NoSuchSetting => "this kind of joint has no such setting",
        })
    }
}

impl core::error::Error for Error {}
