//! Brings the contacts up to date as a stride begins.
//!
//! A contact between balls is made by the sweep of impacts, and lasts while the two rest. Those
//! with walls go by their normals, so that a load carries across a seam.

use super::{Approach, Contact, Contacts, Fate};
use crate::geometry::{direction_and_length, slop};
use crate::math::{Vec2, max, min, sqrt};
use crate::model::{BallSlot, Balls, Census, flag};
use crate::report::{Blow, Reporter};
use crate::tuning::{GIVE, MARGIN};
use crate::wall::{Course, Near, Wall, Walls};

/// Drops the contacts of each ball that was replaced or is gone, and disturbs what it touched.
#[inline(never)]
pub(crate) fn forget_changed(
    balls: &mut [BallSlot],
    contacts: &mut Contacts<'_>,
    census: &mut Census,
) {
    let has_changed = |ball: Option<&BallSlot>| {
        ball.is_none_or(|ball| ball.is(flag::FRESH) || !ball.is(flag::LIVE))
    };
    for slot in 0..balls.len() {
        contacts.sift(slot, |contact| {
            let other = contact.partner.slot();
            if !has_changed(balls.get(slot))
                && (contact.partner.is_wall() || !has_changed(balls.get(other)))
            {
                return Fate::Kept;
            }
            for end in [slot, other] {
                if let Some(ball) = balls.get_mut(end) {
                    census.relieve(ball);
                }
            }
            Fate::Dropped
        });
    }
    for ball in balls {
        ball.flags &= !flag::FRESH;
    }
}

pub(crate) struct Renewal<'r, 'a> {
    pub balls: Balls<'r>,
    pub walls: &'r Walls<'a>,
    pub census: &'r mut Census,
    pub reporter: &'r mut Reporter<'a>,
    pub overflow: &'r mut u32,
}

impl Renewal<'_, '_> {
    /// Leaves each contact with its present normal and allowance, and its balls `HELD`.
    #[inline(never)]
    pub fn run(mut self, contacts: &mut Contacts<'_>) {
        for slot in 0..self.balls.slots.len() {
            if !self.balls.slots[slot].is(flag::AWAKE) {
                continue;
            }
            let mut has_walls = false;
            contacts.sift(slot, |contact| {
                has_walls |= contact.partner.is_wall();
                if contact.partner.is_wall() {
                    Fate::Kept
                } else {
                    self.renew_pair(slot, contact)
                }
            });
            let (ball, dt) = (&self.balls.slots[slot], self.walls.tempo.dt);
            let path = (ball.velocity
                + self.balls.acceleration(slot, self.walls.settings.gravity) * (0.5 * dt))
                * dt;
            let reach = ball.radius * (1.0 + MARGIN) + path.extent();
            if has_walls
                || self.walls.solids.is_some()
                || !self.walls.settings.holds(ball.position, reach)
            {
                self.find_walls(slot, path, contacts);
            }
        }
    }

    #[inline(always)]
    fn renew_pair(&mut self, slot: usize, contact: &mut Contact) -> Fate {
        let (other, tempo) = (contact.partner.slot(), &self.walls.tempo);
        let (a, b) = (&self.balls.slots[slot], &self.balls.slots[other]);
        let (offset, radius) = (
            self.walls.settings.short_way(a.position - b.position),
            min(a.radius, b.radius),
        );
        let (normal, distance) = direction_and_length(offset);
        let gap = distance - (a.radius + b.radius);
        if gap > MARGIN * radius {
            return Fate::Dropped;
        }
        let closing_speed = (b.velocity - a.velocity).dot(normal);
        let inverse_mass = a.inverse_mass + b.inverse_mass;
        contact.normal = normal;
        let is_quiet = || {
            Approach::is_soaked(closing_speed, a, b) && !self.reporter.is_loud(closing_speed.abs())
        };
        if Approach::is_borne(closing_speed, contact.load, inverse_mass, tempo) || is_quiet() {
            contact.unmark(Contact::TOLD);
        } else {
            let approach = Approach::to_ball(
                &self.balls,
                [slot, other],
                normal,
                gap,
                closing_speed,
                self.walls,
            );
            if !self.rests(slot, contact, &approach, radius, inverse_mass) {
                return Fate::Dropped;
            }
        }
        contact.allow(gap * tempo.rate);
        contact.unmark(Contact::HANDED_OVER);
        self.balls.slots[slot].flags |= flag::HELD;
        if self.balls.slots[other].is(flag::AWAKE) {
            self.balls.slots[other].flags |= flag::HELD;
        }
        Fate::Kept
    }

    /// Brings a ball's contacts with walls up to date for a flight along `path`. Each wall that is
    /// near takes over the contact that is most alike, or gets a new one.
    #[inline(never)]
    fn find_walls(&mut self, slot: usize, path: Vec2, contacts: &mut Contacts<'_>) {
        let course = Course {
            path,
            ..Course::of(&self.balls.slots[slot], &self.balls.profiles[slot], 0.0)
        };
        let near = &mut Near::default();
        self.walls.near(&course, near);
        *self.overflow += near.left_out;
        if near.has_obstacles {
            self.balls.slots[slot].flags |= flag::NEAR_OBSTACLE;
        }
        contacts.sift(slot, |contact| {
            let goes_on = !contact.partner.is_wall()
                || near
                    .take_alike(contact.partner, contact.normal)
                    .is_some_and(|wall| self.renew_wall(slot, &wall, contact));
            if goes_on { Fate::Kept } else { Fate::Dropped }
        });
        for wall in &near.walls {
            let mut contact = Contact::ZERO;
            if self.renew_wall(slot, wall, &mut contact) {
                *self.overflow += u32::from(!contacts.add(slot, contact));
            }
        }
    }

    /// Tells whether a ball rests on a wall.
    #[inline(never)]
    fn renew_wall(&mut self, slot: usize, wall: &Wall, contact: &mut Contact) -> bool {
        let (ball, tempo) = (&self.balls.slots[slot], &self.walls.tempo);
        let (radius, inverse_mass) = (ball.radius, ball.inverse_mass);
        (contact.partner, contact.normal) = (wall.partner, wall.normal);
        let surface = self.walls.surface(wall.partner, ball, wall.normal, 0.0);
        let closing_speed = (surface.velocity - ball.velocity).dot(wall.normal);
        if Approach::is_borne(closing_speed, contact.load, inverse_mass, tempo) {
            contact.unmark(Contact::TOLD);
        } else {
            let approach = Approach::to_wall(
                &self.balls,
                slot,
                &surface,
                wall.normal,
                wall.gap,
                closing_speed,
                self.walls,
            );
            if !self.rests(slot, contact, &approach, radius, inverse_mass) {
                return false;
            }
        }
        // What stands still wins: a moving obstacle stops pressing on a ball that it crushes.
        let yields = surface.is_moving && !surface.is_free && wall.gap < -2.0 * GIVE * radius;
        contact.allow(if yields {
            f32::MAX
        } else {
            wall.gap * tempo.rate
        });
        contact.unmark(Contact::HANDED_OVER);
        self.balls.slots[slot].flags |= flag::HELD;
        if surface.velocity != Vec2::ZERO && !surface.is_free {
            self.census.disturb(&mut self.balls.slots[slot]);
        }
        true
    }

    /// Whether two things rest although their load does not hold them. If they land in this
    /// stride, that is a hit like any other.
    #[inline(never)]
    fn rests(
        &mut self,
        slot: usize,
        contact: &mut Contact,
        approach: &Approach,
        radius: f32,
        inverse_mass: f32,
    ) -> bool {
        let (
            &Approach {
                gap, closing_speed, ..
            },
            tempo,
        ) = (approach, &self.walls.tempo);
        let is_leaving_an_overlap = gap < -slop(radius) && closing_speed <= 0.0;
        if !(contact.is(Contact::HANDED_OVER) || is_leaving_an_overlap || approach.is_gentle(tempo))
        {
            return false;
        }
        let landing_speed = sqrt(approach.landing_speed_squared());
        let lands = (closing_speed + landing_speed) * 0.5 * tempo.dt > max(gap, 0.0);
        if !self.reporter.is_loud(landing_speed) || closing_speed < 0.0 {
            contact.unmark(Contact::TOLD);
        } else if lands && contact.mark(Contact::TOLD) {
            let ball = &self.balls.slots[slot];
            let blow = Blow {
                slot,
                partner: contact.partner,
                time: 0.0,
                point: ball.position - contact.normal * (ball.radius + gap),
                normal: contact.normal,
                closing_speed: landing_speed,
                parting_speed: 0.0,
                impulse: landing_speed / inverse_mass,
            };
            self.reporter.hit(&self.balls, &blow, tempo);
        }
        true
    }
}
