//! Names the other side of a contact or an impact.

use super::Side;

/// The slot of a ball, an obstacle or a body, or an edge, in 15 bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct Partner(pub u16);

pub(crate) enum PartnerKind {
    Ball(usize),
    Edge(Side),
    Obstacle(usize),
    Body(usize),
}

impl Partner {
    /// Past the most balls that a world holds.
    const FIRST_EDGE: u16 = 0x6000;
    const FIRST_OBSTACLE: u16 = Self::FIRST_EDGE + 4;
    /// Past the most obstacles.
    const FIRST_BODY: u16 = 0x7000;

    /// The most that a world holds.
    pub const MOST_BALLS: usize = 20_000;
    pub const MOST_OBSTACLES: usize = 4_000;
    pub const MOST_BODIES: usize = 4_000;

    #[inline]
    pub fn ball(slot: usize) -> Self {
        Self(slot as u16)
    }

    #[inline]
    pub fn edge(side: Side) -> Self {
        Self(Self::FIRST_EDGE + side as u16)
    }

    pub fn obstacle(slot: u16) -> Self {
        Self(Self::FIRST_OBSTACLE + slot)
    }

    pub fn body(slot: usize) -> Self {
        Self(Self::FIRST_BODY + slot as u16)
    }

    /// A body's slot. Any other's is past every body's.
    #[inline]
    pub fn body_slot(self) -> usize {
        self.0.wrapping_sub(Self::FIRST_BODY).into()
    }

    #[inline]
    pub fn is_body(self) -> bool {
        self.0 >= Self::FIRST_BODY
    }

    /// A ball's slot. A wall's is past every ball's.
    #[inline]
    pub fn slot(self) -> usize {
        self.0.into()
    }

    /// Whether it is no ball. To a ball, a body is a wall that gives way.
    #[inline]
    pub fn is_wall(self) -> bool {
        self.0 >= Self::FIRST_EDGE
    }

    #[inline]
    pub fn kind(self) -> PartnerKind {
        match self.0.checked_sub(Self::FIRST_OBSTACLE) {
            Some(_) if self.is_body() => PartnerKind::Body(self.body_slot()),
            Some(slot) => PartnerKind::Obstacle(slot.into()),
            None if self.is_wall() => PartnerKind::Edge(Side::ALL[self.slot() % 4]),
            None => PartnerKind::Ball(self.slot()),
        }
    }
}
