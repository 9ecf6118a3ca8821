//! What happens at the sides of the world.

use crate::math::Vec2;

/// A side of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Side {
    /// At x = 0.
    Left,
    /// At x = the width.
    Right,
    /// At y = 0.
    Top,
    /// At y = the height.
    Bottom,
}

/// An axis of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Axis {
    /// From left to right.
    X,
    /// From top to bottom.
    Y,
}

/// What a ball does at each side of the world. The default is [`Edges::Open`].
///
/// ```
/// use carom::{Axis, Edges, Side};
///
/// let breakout = Edges::Bounce.with_open(Side::Bottom);
/// assert!(breakout.bounces(Side::Top) && !breakout.bounces(Side::Bottom));
///
/// let cylinder = Edges::Bounce.with_wrap(Axis::X);
/// assert!(cylinder.wraps(Axis::X) && cylinder.bounces(Side::Bottom));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Edges {
    bouncing_sides: u8,
    wrapping_sides: u8,
}

// They read as the variants of an enum, which is what they are until a side is set apart.
#[allow(non_upper_case_globals)]
impl Edges {
    /// Every side is a wall. A wall goes on past a neighbouring side that is open.
    pub const Bounce: Self = Self {
        bouncing_sides: 0b1111,
        wrapping_sides: 0,
    };
    /// A ball whose centre leaves one side comes in at the other. Balls meet across it.
    pub const Wrap: Self = Self {
        bouncing_sides: 0,
        wrapping_sides: 0b1111,
    };
    /// There are no edges: balls go on moving and colliding outside the world's size.
    pub const Open: Self = Self {
        bouncing_sides: 0,
        wrapping_sides: 0,
    };

    /// With `side` open. If its axis wrapped, the opposite side is open too.
    ///
    /// A ball that leaves there stays in the world, and raises no event. Look at its position, or
    /// put a [sensor](crate::Obstacle::into_sensor) in its way.
    #[must_use]
    pub const fn with_open(mut self, side: Side) -> Self {
        self.bouncing_sides &= !side.bit();
        self.wrapping_sides &= !side.axis().bits();
        self
    }

    /// With a wall at `side`. If its axis wrapped, the opposite side is now open.
    #[must_use]
    pub const fn with_bounce(mut self, side: Side) -> Self {
        self.bouncing_sides |= side.bit();
        self.wrapping_sides &= !side.axis().bits();
        self
    }

    /// With both sides on `axis` wrapping.
    #[must_use]
    pub const fn with_wrap(mut self, axis: Axis) -> Self {
        self.bouncing_sides &= !axis.bits();
        self.wrapping_sides |= axis.bits();
        self
    }

    /// Whether `side` is a wall.
    #[inline]
    pub const fn bounces(self, side: Side) -> bool {
        self.bouncing_sides & side.bit() != 0
    }

    /// Whether the sides on `axis` wrap.
    #[inline]
    pub const fn wraps(self, axis: Axis) -> bool {
        self.wrapping_sides & axis.bits() != 0
    }

    #[inline]
    pub(crate) const fn wraps_at_all(self) -> bool {
        self.wrapping_sides != 0
    }

    #[inline]
    pub(crate) const fn bounces_at_all(self) -> bool {
        self.bouncing_sides != 0
    }

    /// The sides that bounce.
    pub(crate) fn walls(self) -> impl Iterator<Item = Side> {
        Side::ALL
            .into_iter()
            .filter(move |&side| self.bounces(side))
    }
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    #[inline]
    const fn bit(self) -> u8 {
        1 << self as u8
    }

    #[inline]
    pub(crate) const fn axis(self) -> Axis {
        match self {
            Self::Left | Self::Right => Axis::X,
            Self::Top | Self::Bottom => Axis::Y,
        }
    }

    /// The unit vector from this side into the world.
    #[inline]
    pub(crate) fn normal(self) -> Vec2 {
        const NORMALS: [Vec2; 4] = [
            Vec2::new(1.0, 0.0),
            Vec2::new(-1.0, 0.0),
            Vec2::new(0.0, 1.0),
            Vec2::new(0.0, -1.0),
        ];
        NORMALS[self as usize]
    }

    /// The part of `vector` that leads from this side into the world.
    #[inline]
    pub(crate) fn inward(self, vector: Vec2) -> f32 {
        match self {
            Self::Left => vector.x,
            Self::Right => -vector.x,
            Self::Top => vector.y,
            Self::Bottom => -vector.y,
        }
    }

    /// How far inside this side of a world of `size` the point is.
    #[inline]
    pub(crate) fn distance(self, point: Vec2, size: Vec2) -> f32 {
        match self {
            Self::Left => point.x,
            Self::Right => size.x - point.x,
            Self::Top => point.y,
            Self::Bottom => size.y - point.y,
        }
    }
}

impl Axis {
    #[inline]
    const fn bits(self) -> u8 {
        0b11 << (2 * self as u8)
    }
}
