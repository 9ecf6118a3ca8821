//! Brings the contacts up to date as a stride begins.
//!
//! A contact between balls is made by the sweep of impacts, and lasts while the two rest. Those
//! with walls go by their normals, so that a load carries across a seam.

use super::{Approach, Contact, Contacts, Fate};
use crate::geometry::{direction_and_length, outruns_a_bend, seam, slop};
use crate::math::{Vec2, max, min, sqrt};
use crate::model::{BallSlot, Balls, Census, Settings, Tempo, flag};
use crate::report::Reporter;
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
        // A copy is quicker to read, since no change to a ball can reach it.
        let (settings, tempo) = (&self.walls.settings.clone(), &self.walls.tempo.clone());
        let contacts = &mut contacts.of_first(self.balls.slots.len());
        let near = &mut Near::default();
        for slot in 0..self.balls.slots.len() {
            let ball = &self.balls.slots[slot].clone();
            if !ball.is(flag::AWAKE) {
                continue;
            }
            let (mut has_walls, mut held) = (false, 0);
            contacts.sift(slot, |contact| {
                if contact.partner.slot() >= self.balls.slots.len() {
                    has_walls = true;
                } else if self.renew_pair(slot, ball, contact, settings, tempo) {
                    held = flag::HELD;
                } else {
                    return Fate::Dropped;
                }
                Fate::Kept
            });
            self.balls.slots[slot].flags |= held;
            let pull = self.balls.acceleration(slot, settings.gravity);
            let path = (ball.velocity + pull * (0.5 * tempo.dt)) * tempo.dt;
            let reach = ball.radius * (1.0 + MARGIN) + path.extent();
            if has_walls || self.walls.solids.is_some() || !settings.holds(ball.position, reach) {
                self.find_walls(slot, path, near);
                if has_walls || !near.walls.is_empty() {
                    self.renew_walls(slot, near, contacts);
                }
            }
        }
    }

    /// Tells whether the ball `a` in `slot` rests on its partner.
    #[inline(always)]
    fn renew_pair(
        &mut self,
        slot: usize,
        a: &BallSlot,
        contact: &mut Contact,
        settings: &Settings,
        tempo: &Tempo,
    ) -> bool {
        let other = contact.partner.slot();
        let b = &self.balls.slots[other];
        let (normal, distance) = direction_and_length(settings.short_way(a.position - b.position));
        let gap = distance - (a.radius + b.radius);
        if gap > MARGIN * a.radius || gap > MARGIN * b.radius {
            return false;
        }
        let closing_speed = (b.velocity - a.velocity).dot(normal);
        let inverse_mass = a.inverse_mass + b.inverse_mass;
        contact.normal = normal;
        contact.allow(gap * tempo.rate);
        if Approach::is_borne(closing_speed, contact.load, inverse_mass, tempo)
            || (closing_speed.abs() <= settings.hit_threshold()
                && Approach::is_soaked(closing_speed, a, b))
        {
            contact.unmark(Contact::TOLD | Contact::HANDED_OVER);
        } else if !self.rests_on_ball(slot, contact, gap, closing_speed) {
            return false;
        }
        let b = &mut self.balls.slots[other];
        if b.is(flag::AWAKE) {
            b.flags |= flag::HELD;
        }
        true
    }

    #[inline(never)]
    fn rests_on_ball(
        &mut self,
        slot: usize,
        contact: &mut Contact,
        gap: f32,
        closing_speed: f32,
    ) -> bool {
        let pair = [slot, contact.partner.slot()];
        let [a, b] = pair.map(|slot| &self.balls.slots[slot]);
        let approach = Approach::to_ball(
            &self.balls,
            pair,
            contact.normal,
            gap,
            closing_speed,
            self.walls,
        );
        self.rests(slot, contact, &approach, min(a.radius, b.radius))
    }

    /// Finds the walls near a ball that flies along `path`.
    #[inline(always)]
    fn find_walls(&mut self, slot: usize, path: Vec2, near: &mut Near) {
        let course = Course {
            path,
            ..Course::of(&self.balls.slots[slot], &self.balls.profiles[slot], 0.0)
        };
        self.walls.near(&course, near);
        *self.overflow += near.left_out;
        if near.has_obstacles {
            self.balls.slots[slot].flags |= flag::NEAR_OBSTACLE;
        }
    }

    /// Has each wall that is near take over the ball's contact that is most alike, or get a new one.
    #[inline(never)]
    fn renew_walls(&mut self, slot: usize, near: &mut Near, contacts: &mut Contacts<'_>) {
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
        // The sub-steps take a wall for flat, so a ball that outruns its bend is left to the sweep.
        let sinking = 0.5 * surface.centrifugal * tempo.dt * tempo.dt;
        let rides = outruns_a_bend(sinking, radius) && !ball.is_tied();
        // A body sinks a little into a ball with each bounce against a wall, and only a contact parts them.
        let course = || Course::of(ball, &self.balls.profiles[slot], 0.0);
        let is_squeezed = surface.is_free
            && wall.gap < -seam(radius)
            && self.walls.behind(&course(), wall.normal).is_some();
        if is_squeezed || Approach::is_borne(closing_speed, contact.load, inverse_mass, tempo) {
            contact.unmark(Contact::TOLD | Contact::HANDED_OVER);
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
            if !self.rests(slot, contact, &approach, radius) {
                return false;
            }
        }
        // What stands still wins: a moving obstacle stops pressing on a ball that it crushes.
        let yields = surface.is_moving && !surface.is_free && wall.gap < -2.0 * GIVE * radius;
        contact.allow(if yields || rides {
            f32::MAX
        } else {
            wall.gap * tempo.rate
        });
        self.balls.slots[slot].flags |= flag::HELD;
        if surface.velocity != Vec2::ZERO && !surface.is_free {
            self.census.disturb(&mut self.balls.slots[slot]);
        }
        true
    }

    /// Whether two things rest although their load does not hold them. If they land in this
    /// stride, that is a hit like any other.
    #[inline(always)]
    fn rests(
        &mut self,
        slot: usize,
        contact: &mut Contact,
        approach: &Approach,
        radius: f32,
    ) -> bool {
        let (
            &Approach {
                gap, closing_speed, ..
            },
            tempo,
        ) = (approach, &self.walls.tempo);
        let is_leaving_an_overlap = || closing_speed <= 0.0 && gap < -slop(radius);
        if !(contact.is(Contact::HANDED_OVER)
            || approach.is_gentle(tempo)
            || is_leaving_an_overlap())
        {
            return false;
        }
        contact.unmark(Contact::HANDED_OVER);
        let landing_speed = sqrt(approach.landing_speed_squared());
        let lands = || (closing_speed + landing_speed) * 0.5 * tempo.dt > max(gap, 0.0);
        if closing_speed < 0.0 || !self.reporter.is_loud(landing_speed) {
            contact.unmark(Contact::TOLD);
        } else if lands() && contact.mark(Contact::TOLD) {
            let blow = contact.landing(self.balls.slots, slot, 0.0, gap, landing_speed);
            self.reporter.hit(&self.balls, &blow, tempo);
        }
        true
    }
}
