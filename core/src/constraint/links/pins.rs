//! The walls that a linked ball bears on, as part of its linkage's equation.
//!
//! A wall that bears load *pins* its ball: the links cannot move it along that normal, and the
//! wall takes all that they give it there. Otherwise a frame on light feet would sink.

use super::hold::Substep;
use super::row::Row;
use crate::constraint::lead::Lead;
use crate::contact::{Contact, Contacts};
use crate::math::{Vec2, max};
use crate::model::BallSlot;
use crate::tuning::ALIKE;

/// A pin whose load runs out once the links have made this share of their changes.
#[derive(Clone, Copy)]
pub(super) struct Lift {
    pub slot: usize,
    pub pin: usize,
    pub share: f32,
}

/// Whether a contact can be a pin, beside the one that its ball has.
fn can_pin(contact: &Contact, other: Option<&Contact>) -> bool {
    contact.partner.is_wall()
        && !contact.partner.is_body()
        && other.is_none_or(|other| contact.normal.dot(other.normal).abs() < ALIKE)
}

/// The places in the pool of up to two of the walls that a ball bears on.
pub(super) fn find(contacts: &Contacts<'_>, slot: usize) -> [u16; 2] {
    let beside = |other| contacts.find(slot, |each| each.is_loaded() && can_pin(each, other));
    let first = beside(None);
    let second = first.and_then(|first| beside(Some(&contacts.pool[first])));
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

    fn pins(&self, slot: usize) -> [Option<&Contact>; 2] {
        (self.leads[slot].pins).map(|place| self.contacts.pool.get(usize::from(place)))
    }

    /// How much faster than it may a ball closes on a wall.
    fn closing(&self, ball: &BallSlot, wall: &Contact) -> f32 {
        let surface = self.walls.surface(wall.partner, ball, wall.normal, 0.0);
        (surface.velocity - ball.velocity).dot(wall.normal) - wall.allowance()
    }

    /// Pins a ball to a wall that the links drive it into, and tells whether there is one.
    pub(super) fn catch(&mut self, slot: usize, tolerance: f32) -> bool {
        let pins = self.pins(slot);
        let Some(free) = pins.iter().position(Option::is_none) else {
            return false;
        };
        let place = self.contacts.find(slot, |contact| {
            can_pin(contact, pins[1 - free]) && self.closing(&self.balls[slot], contact) > tolerance
        });
        if let Some(place) = place {
            self.leads[slot].pins[free] = place as u16;
            self.seat(slot);
        }
        place.is_some()
    }

    /// What a ball's pins must add to their loads, to take up all of its motion along their normals.
    fn demands(&self, slot: usize) -> [f32; 2] {
        let (ball, pins) = (&self.balls[slot], self.pins(slot));
        let closing = pins.map(|pin| pin.map_or(0.0, |pin| self.closing(ball, pin)));
        let cosine = match pins {
            [Some(a), Some(b)] => a.normal.dot(b.normal),
            _ => 0.0,
        };
        let mass = 1.0 / (ball.inverse_mass * (1.0 - cosine * cosine));
        [0, 1].map(|pin| (closing[pin] - cosine * closing[1 - pin]) * mass)
    }

    /// Has a ball's pins meet their demands, even if they must pull.
    pub(super) fn seat(&mut self, slot: usize) {
        for (pin, impulse) in self.demands(slot).into_iter().enumerate() {
            self.add_load(slot, pin, impulse);
        }
    }

    /// The first pin of a block that the changes which it has just been given would make pull. To go
    /// further could strain a frame without bound, between feet that cannot all keep to the floor.
    pub(super) fn first_to_lift(&self, rows: &[Row]) -> Option<Lift> {
        let mut first: Option<Lift> = None;
        let slots = rows.iter().flat_map(Row::balls);
        for slot in slots.filter(|&slot| self.leads[slot].pins != [Lead::NO_PIN; 2]) {
            for (pin, demand) in self.demands(slot).into_iter().enumerate() {
                let load = self.pins(slot)[pin].map_or(f32::MAX, |pin| max(pin.load, 0.0));
                if load < -demand * first.map_or(1.0, |first| first.share) {
                    let share = load / -demand;
                    first = Some(Lift { slot, pin, share });
                }
            }
        }
        first
    }

    /// Lets go of each of a ball's pins that pulls, and tells whether there was one.
    pub(super) fn release_pulling(&mut self, slot: usize) -> bool {
        let pulls = (self.pins(slot)).map(|pin| pin.is_some_and(|pin| pin.load <= 0.0));
        for pin in (0..2).filter(|&pin| pulls[pin]) {
            self.release(slot, pin);
        }
        pulls != [false; 2]
    }

    pub(super) fn release(&mut self, slot: usize, pin: usize) {
        let place = core::mem::replace(&mut self.leads[slot].pins[pin], Lead::NO_PIN);
        if let Some(contact) = self.contacts.pool.get_mut(usize::from(place)) {
            let ball = &mut self.balls[slot];
            ball.velocity -= contact.impulse() * ball.inverse_mass;
            ball.rim_speed += 2.0 * contact.grip * ball.inverse_mass;
            (contact.load, contact.grip) = (0.0, 0.0);
        }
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
