//! Handles that stand for the things of a scene, before there is a world to give real ones.

use super::{BallId, BodyId, Handle, JointId, LinkId, ObstacleId};

/// A world counts its serial numbers from 1.
const NO_SERIAL: u32 = 0;

impl BallId {
    /// Stands for the ball with this number in a [`Scene`](crate::scene::Scene). A world refuses it.
    pub const fn numbered(number: u16) -> Self {
        Self(Handle::new(number as usize, NO_SERIAL))
    }
}

impl ObstacleId {
    /// Stands for the obstacle with this number in a [`Scene`](crate::scene::Scene). A world refuses it.
    pub const fn numbered(number: u16) -> Self {
        Self(Handle::new(number as usize, NO_SERIAL))
    }
}

impl LinkId {
    /// Stands for the link with this number in a [`Scene`](crate::scene::Scene). A world refuses it.
    pub const fn numbered(number: u16) -> Self {
        Self(Handle::new(number as usize, NO_SERIAL))
    }
}

impl BodyId {
    /// Stands for the body with this number in a [`Scene`](crate::scene::Scene). A world refuses it.
    pub const fn numbered(number: u16) -> Self {
        Self(Handle::new(number as usize, NO_SERIAL))
    }
}

impl JointId {
    /// Stands for the joint with this number in a [`Scene`](crate::scene::Scene). A world refuses it.
    pub const fn numbered(number: u16) -> Self {
        Self(Handle::new(number as usize, NO_SERIAL))
    }
}
