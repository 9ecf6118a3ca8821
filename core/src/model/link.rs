//! Rods, ropes and springs.

use crate::check::{Error, Quantity};
use crate::model::{BallId, Reel, Thing, Winding};

/// How a link holds its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LinkKind {
    /// At exactly its length.
    Rod,
    /// At its length or closer.
    Rope,
    /// Drawn toward its length from either side.
    Spring,
}

/// What joins a ball's centre to another's, or to a fixed point.
///
/// It has no mass, and nothing collides with it. Linked balls still collide with each other. A blow
/// on a ball moves all that its rods and taut ropes hold, and a rope that snaps taut does not
/// bounce. In a world that wraps, a link that is under half as long as the world takes the short
/// way round, and a longer one follows its ends across the edges. Lengths are in pixels.
///
/// ```
/// use carom::{Ball, Link, World};
///
/// let mut world = World::<1, 0, 1>::new();
/// world.set_gravity([0.0, 500.0])?;
/// let bob = world.add_ball(Ball::new([100.0, 0.0], 8.0))?;
/// world.add_link(Link::rod(bob, [0.0, 0.0], 100.0))?;
/// for _ in 0..30 {
///     world.step();
/// }
/// assert!((world.ball(bob)?.position().length() - 100.0).abs() < 0.01);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Link {
    pub(crate) kind: LinkKind,
    pub(crate) ball: BallId,
    pub(crate) to: Thing,
    pub(crate) length: f32,
    pub(crate) frequency: f32,
    pub(crate) damping_ratio: f32,
}

impl Link {
    /// Keeps `ball` exactly `length` from `to`, which is a [`BallId`] or a point.
    pub fn rod(ball: BallId, to: impl Into<Thing>, length: f32) -> Self {
        Self::const_rod(ball, to.into(), length)
    }

    /// Keeps `ball` within `length` of `to`, which is a [`BallId`] or a point.
    pub fn rope(ball: BallId, to: impl Into<Thing>, length: f32) -> Self {
        Self::const_rope(ball, to.into(), length)
    }

    /// Draws `ball` toward `length` from `to`, which is a [`BallId`] or a point.
    ///
    /// By itself it swings `frequency` times a second, whatever the masses. That is within 1% up
    /// to 10 Hz. One of over 30 Hz counts as 30. With a `damping_ratio` of 0 it swings for ever,
    /// and with 1 it just does not overshoot.
    pub fn spring(
        ball: BallId,
        to: impl Into<Thing>,
        length: f32,
        frequency: f32,
        damping_ratio: f32,
    ) -> Self {
        Self::const_spring(ball, to.into(), length, frequency, damping_ratio)
    }

    /// With another length, in pixels, for [`set_link`](crate::WorldView::set_link). A change moves a rod's
    /// or a rope's ends, and gives them no speed. But a rope that is changed in every step is a winch, and does.
    #[must_use]
    pub const fn with_length(self, length: f32) -> Self {
        Self { length, ..self }
    }

    /// Whether it is a rod, a rope or a spring.
    pub const fn kind(&self) -> LinkKind {
        self.kind
    }

    /// Its ball, and what that is tied to.
    pub const fn ends(&self) -> [Thing; 2] {
        [Thing::Ball(self.ball), self.to]
    }

    /// Its length, in pixels.
    pub const fn length(&self) -> f32 {
        self.length
    }

    /// A spring's frequency, in hertz; 0 for other links.
    pub const fn frequency(&self) -> f32 {
        self.frequency
    }

    /// A spring's damping ratio; 0 for other links.
    pub const fn damping_ratio(&self) -> f32 {
        self.damping_ratio
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        match self.to {
            Thing::Ball(other) if other == self.ball => return Err(Error::SelfLink),
            Thing::Ball(_) => {}
            Thing::Point(point) => _ = Quantity::Position.check_vector(point)?,
            _ => return Err(Error::BadLinkEnd),
        }
        Quantity::Length.check(self.length)?;
        Quantity::Frequency.check(self.frequency)?;
        Quantity::DampingRatio.check(self.damping_ratio)?;
        Ok(())
    }

    /// The one or two balls that it ties.
    pub(crate) fn balls(&self) -> impl Iterator<Item = BallId> + use<> {
        self.ends().into_iter().filter_map(|end| match end {
            Thing::Ball(ball) => Some(ball),
            _ => None,
        })
    }
}

/// # In a `const`
///
/// A `const fn` cannot convert its arguments, so each method that does has a twin here.
/// Its ends are then [numbered](crate::BallId::numbered), and a [`Scene`](crate::scene::Scene) adds it.
impl Link {
    /// [`rod`](Self::rod), for a `const`.
    #[inline]
    pub const fn const_rod(ball: BallId, to: Thing, length: f32) -> Self {
        Self {
            kind: LinkKind::Rod,
            ball,
            to,
            length,
            frequency: 0.0,
            damping_ratio: 0.0,
        }
    }

    /// [`rope`](Self::rope), for a `const`.
    #[inline]
    pub const fn const_rope(ball: BallId, to: Thing, length: f32) -> Self {
        Self {
            kind: LinkKind::Rope,
            ..Self::const_rod(ball, to, length)
        }
    }

    /// [`spring`](Self::spring), for a `const`.
    #[inline]
    pub const fn const_spring(
        ball: BallId,
        to: Thing,
        length: f32,
        frequency: f32,
        damping_ratio: f32,
    ) -> Self {
        Self {
            kind: LinkKind::Spring,
            frequency,
            damping_ratio,
            ..Self::const_rod(ball, to, length)
        }
    }
}

/// A link as a world stores it.
#[derive(Clone, Copy)]
pub(crate) struct LinkSlot {
    pub link: Link,
    pub serial: u32,
    /// Whether it pulled its ends together in the last sub-step.
    pub is_pulling: bool,
    pub winding: Winding,
    pub reel: Reel,
}

impl LinkSlot {
    /// Whether it passes a blow on: a rod does, and a rope that is under tension.
    pub fn is_taut(&self) -> bool {
        self.link.kind == LinkKind::Rod || (self.link.kind == LinkKind::Rope && self.is_pulling)
    }
}
