//! What follows an impact: it is reported, and a pair that will not part goes to the contact solver.

use super::Sweep;
use super::collision::{Collision, Impact};
use super::leg::Loss;
use crate::check::MAX_SPEED;
use crate::contact::Contact;
use crate::math::{Vec2, max, min};
use crate::model::flag;
use crate::report::Blow;
use crate::tuning::MARGIN;

impl Sweep<'_, '_> {
    #[inline(always)]
    pub(super) fn conclude(&mut self, impact: &Impact) {
        for collision in &impact.collisions {
            let (slot, time) = (impact.ball_of(collision), impact.time);
            self.report(slot, collision, time);
            if !collision.partner.is_wall() {
                self.leave_ball(slot, collision, time);
            } else if impact.is_cut_short || self.has_yet_to_bounce(slot, collision, time) {
                self.charge(slot, 0.0, 1.0);
            } else {
                self.leave_wall(slot, collision, time);
            }
        }
    }

    /// Whether a ball still closes on a body, as when another has knocked that toward it.
    #[inline(always)]
    fn has_yet_to_bounce(&self, slot: usize, collision: &Collision, time: f32) -> bool {
        collision.partner.is_body()
            && collision.restitution > 0.0
            && (collision.surface_velocity - self.velocity_at(slot, time)).dot(collision.normal)
                > 0.0
    }

    #[inline(always)]
    fn report(&mut self, slot: usize, collision: &Collision, time: f32) {
        let (ball, other) = (
            &self.balls.slots[slot],
            self.balls.slots.get(collision.partner.slot()),
        );
        let is_told = ball.is(flag::TELLS_TOUCHES)
            || other.is_some_and(|other| other.is(flag::TELLS_TOUCHES));
        if self.reporter.is_loud(collision.closing_speed) && collision.impulse > 0.0 {
            self.tell(slot, collision, time);
        }
        if is_told {
            self.reporter.struck(&self.balls, slot, collision.partner);
        }
    }

    #[inline(never)]
    fn tell(&mut self, slot: usize, collision: &Collision, time: f32) {
        // The impact counted a ball that is borne as falling, which it was not.
        let unfallen = |slot: usize| match self.balls.slots.get(slot) {
            Some(ball) if ball.is(flag::BORNE) => {
                self.balls.acceleration(slot, self.walls.settings.gravity)
            }
            _ => Vec2::ZERO,
        };
        let closing_speed = collision.closing_speed
            + (unfallen(collision.partner.slot()) - unfallen(slot)).dot(collision.normal)
                * (1.0 - time)
                * self.walls.tempo.dt;
        if self.reporter.is_loud(closing_speed) {
            let ball = &self.balls.slots[slot];
            let blow = Blow {
                slot,
                partner: collision.partner,
                time,
                point: ball.position_at(time) - collision.normal * ball.radius,
                normal: collision.normal,
                closing_speed,
                parting_speed: collision.restitution * closing_speed,
                impulse: collision.impulse,
            };
            self.reporter.hit(&self.balls, &blow, &self.walls.tempo);
        }
    }

    /// Counts an impact against a ball, in which it makes `share` of the change of speed.
    #[inline(always)]
    fn charge(&mut self, slot: usize, loss: f32, share: f32) {
        if self.legs[slot].has_lost(Loss::Bounce) {
            self.count_overflow();
        }
        self.legs[slot].count(loss, share);
    }

    #[inline(always)]
    fn leave_ball(&mut self, slot: usize, collision: &Collision, time: f32) {
        let (other, normal) = (collision.partner.slot(), collision.normal);
        let share = self.balls.slots[slot].inverse_mass / collision.inverse_mass;
        let loss = 1.0 - collision.restitution * collision.restitution;
        self.charge(slot, loss, share);
        self.charge(other, loss, 1.0 - share);

        let sinking = (self.balls.slots[other].path - self.balls.slots[slot].path).dot(normal);
        if sinking > 0.0 || collision.restitution == 0.0 {
            self.press_together(slot, collision, time, sinking, share);
        }
    }

    /// Keeps two balls side by side for the rest of the stride, as after a bounce too weak to outlast it.
    #[inline(never)]
    fn press_together(
        &mut self,
        slot: usize,
        collision: &Collision,
        time: f32,
        sinking: f32,
        share: f32,
    ) {
        let (other, normal) = (collision.partner.slot(), collision.normal);
        if sinking > 0.0 {
            let closing_speed = max(
                (self.balls.slots[other].velocity - self.balls.slots[slot].velocity).dot(normal),
                0.0,
            );
            for (end, share) in [(slot, share), (other, share - 1.0)] {
                self.bend(end, time, normal * (sinking * share), Vec2::ZERO);
                self.balls.slots[end].velocity += normal * (closing_speed * share);
            }
        }
        self.hand_over(
            slot,
            Contact::new(collision.partner, normal),
            self.contacts.between(slot, other),
        );
    }

    #[inline(never)]
    fn leave_wall(&mut self, slot: usize, collision: &Collision, time: f32) {
        self.charge(slot, 0.0, 1.0);
        let (ball, normal, tempo) = (&self.balls.slots[slot], collision.normal, self.walls.tempo);
        if self.legs[slot].has_lost(Loss::Motion) {
            self.bend(slot, time, Vec2::ZERO, Vec2::ZERO);
            self.balls.slots[slot].velocity = Vec2::ZERO;
            return;
        }
        // A turning wall curves into a ball's path. A head start stops the chatter.
        let surface = self.walls.surface(collision.partner, ball, normal, time);
        let curving = surface.curving(ball);
        let wall_speed = match self.targets.filter(|_| surface.is_free) {
            Some(targets) => targets.advance(collision, ball, time) * tempo.rate,
            None => surface.velocity.dot(normal),
        };
        // A body gives way, and may not throw a ball further than it would really go.
        let most = if surface.is_free {
            MARGIN * ball.radius * tempo.rate
        } else {
            MAX_SPEED
        };
        let sinking =
            (wall_speed + min(curving * tempo.dt / 8.0, most)) * tempo.dt - ball.path.dot(normal);
        if sinking > 0.0 {
            // A body would have to feel any change of speed.
            let closing_speed = if surface.is_free {
                0.0
            } else {
                max(wall_speed - ball.velocity.dot(normal), 0.0)
            };
            let pull = self.balls.acceleration(slot, self.walls.settings.gravity);
            let ball = &mut self.balls.slots[slot];
            ball.velocity += normal * closing_speed;
            if !surface.is_moving {
                ball.pay(
                    -pull.dot(normal) * sinking * (1.0 - time)
                        - 0.5 * closing_speed * closing_speed,
                );
            }
            self.bend(slot, time, normal * sinking, Vec2::ZERO);
        }
        if sinking > 0.0 || collision.restitution == 0.0 {
            let is_the_same = |contact: &Contact| {
                contact.partner == collision.partner && contact.normal.dot(normal) > 1.0 - 2e-6
            };
            self.hand_over(
                slot,
                Contact::new(collision.partner, normal),
                self.contacts.find(slot, is_the_same),
            );
        }
    }

    /// Has the contact solver take a pair in the next stride, by the contact at `place` or else the new one.
    pub(super) fn hand_over(&mut self, slot: usize, mut new: Contact, place: Option<usize>) {
        let marks = Contact::HANDED_OVER | Contact::TOLD;
        match place {
            Some(place) => _ = self.contacts.pool[place].mark(marks),
            None => {
                new.mark(marks);
                self.list(slot, new);
            }
        }
    }

    /// Gives a ball a new contact, if there is room.
    pub(super) fn list(&mut self, slot: usize, contact: Contact) {
        if !self.contacts.add(slot, contact) {
            return self.count_overflow();
        }
        let is_restless = self.balls.slots[slot].calm == 0;
        self.balls.slots[slot].flags |= flag::HELD;
        match self.balls.slots.get_mut(contact.partner.slot()) {
            Some(other) if other.is(flag::AWAKE) => other.flags |= flag::HELD,
            Some(sleeper) if is_restless => self.census.rouse(sleeper),
            _ => {}
        }
    }
}
