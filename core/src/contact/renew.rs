//! Brings the contacts up to date as a stride begins.
//!
//! A contact between balls is made by the sweep of impacts, and lasts while the two rest. Those
//! with walls are found afresh, so that a load carries across a seam.

use heapless::Vec;

use super::{Approach, Contact, Contacts, Fate};
use crate::geometry::{direction_and_length, slop};
use crate::math::{Vec2, max, min, sqrt};
use crate::model::{BallSlot, Balls, Census, flag};
use crate::report::{Blow, Reporter};
use crate::tuning::{ALIKE, GIVE, MARGIN};
use crate::wall::{Course, MOST_WALLS, Wall, Walls};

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
        let is_adrift = self.walls.settings.gravity == Vec2::ZERO && self.walls.obstacles.is_none();
        for slot in 0..self.balls.slots.len() {
            let (ball, has_contacts) = (&self.balls.slots[slot], contacts.has_any(slot));
            // With nothing to press it on an edge, a ball can only bounce off one.
            if !ball.is(flag::AWAKE)
                || (is_adrift
                    && !has_contacts
                    && !ball.is(flag::FORCED | flag::LINKED | flag::BORNE))
            {
                continue;
            }
            let mut on_walls = Vec::<Contact, MOST_WALLS>::new();
            contacts.sift(slot, |contact| {
                if contact.partner.is_wall() {
                    let _ = on_walls.push(*contact);
                    Fate::Dropped
                } else {
                    self.renew_pair(slot, contact)
                }
            });
            let (ball, dt) = (&self.balls.slots[slot], self.walls.tempo.dt);
            let path = (ball.velocity
                + self.balls.acceleration(slot, self.walls.settings.gravity) * (0.5 * dt))
                * dt;
            let reach = ball.radius * (1.0 + MARGIN) + path.extent();
            if self.walls.obstacles.is_some() || !self.walls.settings.holds(ball.position, reach) {
                self.find_walls(slot, path, &mut on_walls, contacts);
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
        if Approach::is_borne(closing_speed, contact.load, inverse_mass, tempo) {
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

    /// Lists a ball's contacts with the walls near a flight along `path`. Each takes over from the
    /// one of its `old` contacts that is most alike.
    #[inline(never)]
    fn find_walls(
        &mut self,
        slot: usize,
        path: Vec2,
        old: &mut Vec<Contact, MOST_WALLS>,
        contacts: &mut Contacts<'_>,
    ) {
        let course = Course {
            path,
            ..Course::of(&self.balls.slots[slot], self.balls.profiles[slot].mask, 0.0)
        };
        let mut near = self.walls.near(&course);
        *self.overflow += near.left_out;
        if near.has_obstacles {
            self.balls.slots[slot].flags |= flag::NEAR_OBSTACLE;
        }
        // The nearest first, as that is the one that bears the load.
        while let Some(wall) = take_least(&mut near.walls, |wall| Some(wall.gap)) {
            let unlikeness = |old: &Contact| {
                Some(-old.normal.dot(wall.normal)).filter(|unlikeness| *unlikeness < -ALIKE)
            };
            let mut contact = take_least(old, unlikeness).unwrap_or(Contact::ZERO);
            (contact.partner, contact.normal) = (wall.partner, wall.normal);
            if self.renew_wall(slot, &wall, &mut contact) {
                *self.overflow += u32::from(!contacts.add(slot, contact));
                self.balls.slots[slot].flags |= flag::HELD;
            }
        }
    }

    /// Tells whether a ball rests on a wall.
    fn renew_wall(&mut self, slot: usize, wall: &Wall, contact: &mut Contact) -> bool {
        let (ball, tempo) = (&self.balls.slots[slot], &self.walls.tempo);
        let (radius, inverse_mass) = (ball.radius, ball.inverse_mass);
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
        let yields = surface.is_moving && wall.gap < -2.0 * GIVE * radius;
        contact.allow(if yields {
            f32::MAX
        } else {
            wall.gap * tempo.rate
        });
        contact.unmark(Contact::HANDED_OVER);
        if surface.velocity != Vec2::ZERO {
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
        } else if lands && !contact.is_loaded() && contact.mark(Contact::TOLD) {
            let ball = &self.balls.slots[slot];
            let blow = Blow {
                slot,
                partner: contact.partner,
                time: 0.0,
                point: ball.position - contact.normal * (ball.radius + gap),
                normal: contact.normal,
                closing_speed: landing_speed,
                impulse: landing_speed / inverse_mass,
            };
            self.reporter.hit(&self.balls, &blow, tempo);
        }
        true
    }
}

/// Takes out the item with the least key, of those that have one.
fn take_least<T>(items: &mut Vec<T, MOST_WALLS>, key: impl Fn(&T) -> Option<f32>) -> Option<T> {
    let keyed = items
        .iter()
        .enumerate()
        .filter_map(|(place, item)| Some((place, key(item)?)));
    let (place, _) = keyed.reduce(|a, b| if b.1 < a.1 { b } else { a })?;
    Some(items.swap_remove(place))
}
