//! The walls that a linked ball bears on, as part of its linkage's equation.
//!
//! A wall that bears load *pins* its ball: the links cannot move it along that normal, and the
//! wall takes all that they give it there. Otherwise a frame on light feet would sink.

use super::hold::Substep;
use crate::constraint::lead::Lead;
use crate::contact::Contact;
use crate::math::Vec2;
use crate::tuning::ALIKE;

impl Substep<'_, '_> {
    /// Pins a ball by up to two of the walls that it bears on.
    pub(super) fn pin(&mut self, slot: usize) {
        let bears = |contact: &Contact| contact.partner.is_wall() && contact.is_loaded();
        let first = self.contacts.find(slot, bears);
        let second = first.and_then(|first| {
            let normal = self.contacts.pool[first].normal;
            self.contacts.find(slot, |contact| {
                bears(contact) && contact.normal.dot(normal).abs() < ALIKE
            })
        });
        self.leads[slot].pins =
            [first, second].map(|place| place.map_or(Lead::NO_PIN, |place| place as u16));
    }

    fn pins(&self, slot: usize) -> [Option<&Contact>; 2] {
        self.leads[slot]
            .pins
            .map(|place| self.contacts.pool.get(usize::from(place)))
    }

    /// The part of a change of velocity that a ball's pins leave it free to make.
    pub(super) fn unpinned(&self, slot: usize, change: Vec2) -> Vec2 {
        match self.pins(slot) {
            [None, None] => change,
            [Some(pin), None] | [None, Some(pin)] => change - pin.normal * change.dot(pin.normal),
            [Some(_), Some(_)] => Vec2::ZERO,
        }
    }

    /// Has a ball's pins take up all of its motion along their normals, even if they must pull.
    pub(super) fn seat(&mut self, slot: usize) {
        let (ball, pins) = (&self.balls[slot], self.pins(slot));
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
