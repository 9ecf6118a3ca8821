//! The bodies, as the links see them within a sub-step.

use crate::contact::Contact;
use crate::math::Vec2;
use crate::model::{BallSlot, Partner};

/// A body, where a ball bears on it.
pub(crate) struct Host {
    pub body: Partner,
    /// Of that place, along the contact's normal.
    pub speed: f32,
    /// The torque of a push of 1 along that.
    pub arm: f32,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
}

pub(crate) trait Hosts {
    fn under(&self, ball: &BallSlot, contact: &Contact) -> Host;

    /// Gives a contact's body an impulse there.
    fn push(&mut self, ball: &BallSlot, contact: &Contact, impulse: Vec2);
}
