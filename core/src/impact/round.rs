//! A ball that runs along the inside of a round wall is turned by it, with no impact.

use super::leg::Loss;
use super::{Sweep, work};
use crate::constraint::Ride;
use crate::contact::Contact;
use crate::math::Vec2;
use crate::model::Partner;

impl Sweep<'_, '_> {
    /// Sets a ball that reaches a round wall at `time` on its next tangent, unless that is a blow.
    /// Tells whether it has.
    #[inline(never)]
    pub(super) fn ride(&mut self, slot: usize, wall: Partner, time: f32) -> bool {
        let bends = (self.bends).filter(|_| !self.legs[slot].has_lost(Loss::Bounce));
        let Some(Ride {
            jump,
            change,
            normal,
        }) = bends.and_then(|bends| (bends.ride)(&self.balls, slot, wall, time, self.walls))
        else {
            return false;
        };
        self.work.spend(work::COLLISION);
        self.legs[slot].count(0.0, 1.0);
        self.kick(slot, change / self.balls.slots[slot].inverse_mass, time);
        self.bend(slot, time, Vec2::ZERO, jump);

        let ball = &mut self.balls.slots[slot];
        let surface = self.walls.surface(wall, ball, normal, time);
        ball.rub(normal, surface.velocity, surface.friction * change.length());
        let place = self.contacts.find(slot, |contact| contact.partner == wall);
        self.hand_over(slot, Contact::new(wall, normal), place);
        if let Some(place) = place {
            self.contacts.pool[place].normal = normal;
        }
        true
    }
}
