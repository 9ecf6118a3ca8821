//! The walls that a linked ball bears on, as part of its linkage's equation.
//!
//! A wall that bears load *pins* its ball: the links cannot move it along that normal, and the
//! wall takes all that they give it there. Otherwise a frame on light feet would sink.

use super::hold::Substep;
use crate::constraint::lead::Lead;
use crate::contact::{Contact, Contacts};
use crate::math::Vec2;
use crate::tuning::ALIKE;

/// The places in the pool of up to two of the walls that a ball bears on.
pub(super) fn find(contacts: &Contacts<'_>, slot: usize) -> [u16; 2] {
    let bears = |contact: &Contact| {
        contact.partner.is_wall() && !contact.partner.is_body() && contact.is_loaded()
    };
    let first = contacts.find(slot, bears);
    let second = first.and_then(|first| {
        let normal = contacts.pool[first].normal;
        contacts.find(slot, |contact| {
            bears(contact) && contact.normal.dot(normal).abs() < ALIKE
        })
    });
    [first, second].map(|place| place.map_or(Lead::NO_PIN, |place| place as u16))
}

/// The part of a change that these pins leave a ball free to make.
pub(super) fn free_part(contacts: &Contacts<'_>, pins: [u16; 2], change: Vec2) -> Vec2 {
    match pins.map(|place| contacts.pool.get(usize::from(place))) {
        [None, None] => change,
        [Some(pin), None] | [None, Some(pin)] => change - pin.normal * change.dot(pin.normal),
        [Some(_), Some(_)] => Vec2::ZERO,
    }
}

impl Substep<'_, '_> {
    pub(super) fn pin(&mut self, slot: usize) {
        self.leads[slot].pins = find(self.contacts, slot);
    }

    /// Has a ball's pins take up all of its motion along their normals, even if they must pull.
    pub(super) fn seat(&mut self, slot: usize) {
        let (ball, pins) = (
            &self.balls[slot],
            self.leads[slot]
                .pins
                .map(|place| self.contacts.pool.get(usize::from(place))),
        );
        let closing = pins.map(|pin| {
            pin.map_or(0.0, |pin| {
                let surface = self.walls.surface(pin.partner, ball, pin.normal, 0.0);
                (surface.velocity - ball.velocity).dot(pin.normal) - pin.allowance()
            })
        });
        let cosine = match pins {
            [Some(a), Some(b)] => a.normal.dot(b.normal),
            _ => 0.0,
        };
        let mass = 1.0 / (ball.inverse_mass * (1.0 - cosine * cosine));
        for pin in 0..2 {
            self.add_load(slot, pin, (closing[pin] - cosine * closing[1 - pin]) * mass);
        }
    }

    /// Lets go of each pin that pulls, and tells whether there was one.
    pub(super) fn release(&mut self, slot: usize) -> bool {
        let mut any = false;
        for pin in 0..2 {
            let Some(contact) = self
                .contacts
                .pool
                .get_mut(usize::from(self.leads[slot].pins[pin]))
            else {
                continue;
            };
            if contact.load <= 0.0 {
                let ball = &mut self.balls[slot];
                ball.velocity -= contact.impulse() * ball.inverse_mass;
                ball.rim_speed += 2.0 * contact.grip * ball.inverse_mass;
                (contact.load, contact.grip, self.leads[slot].pins[pin]) = (0.0, 0.0, Lead::NO_PIN);
                any = true;
            }
        }
        any
    }

    fn add_load(&mut self, slot: usize, pin: usize, impulse: f32) {
        if let Some(contact) = self
            .contacts
            .pool
            .get_mut(usize::from(self.leads[slot].pins[pin]))
        {
            let ball = &mut self.balls[slot];
            ball.velocity += contact.normal * (impulse * ball.inverse_mass);
            contact.load += impulse;
        }
    }
}
