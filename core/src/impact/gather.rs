//! Finds all the collisions of one impact.
//!
//! Those at one moment that share a ball, a linkage or a body are solved together, so that what is
//! symmetric stays so. Two that touch but are not yet closing wait their turn, as in Newton's cradle.

use core::ops::ControlFlow;

use heapless::Vec;

use super::collision::{Collision, Impact};
use super::leg::Loss;
use super::traveller::Underway;
use super::{Sweep, work};
use crate::broad::{Neighbours, Track};
use crate::check::MAX_SPEED;
use crate::constraint::Push;
use crate::contact::{Approach, Contact};
use crate::geometry::{closes, direction_and_length, slop};
use crate::math::{Vec2, max, min};
use crate::model::{Partner, flag};
use crate::tuning::{ALIKE, MOMENT};
use crate::wall::{Near, Traveller, Wall};

impl Sweep<'_, '_> {
    /// Fills `impact` with the one that a ball waits for. Tells whether there still is one.
    #[inline(always)]
    pub(super) fn gather(
        &mut self,
        slot: usize,
        impact: &mut Impact,
        neighbours: &mut Neighbours<'_>,
    ) -> bool {
        let leg = self.legs[slot];
        if leg.next().is_wall() {
            let Some((time, wall)) = self
                .first_wall(slot)
                .filter(|&(time, _)| self.queue.is_due(slot, time))
            else {
                return false;
            };
            if self.wraps(wall.partner) {
                self.wrap(slot, time, wall.normal);
                return false;
            } else if wall.is_hollow && self.ride(slot, wall.partner, time) {
                return false;
            } else if self.work.is_spent() && self.is_crushed(slot, &wall, time) {
                self.legs[slot].give_up(Loss::MovingObstacles);
                return false;
            }
            impact.time = time;
            self.join_wall(impact, slot, &wall);
        } else {
            // The partner may have been turned aside since.
            let Some(time) = self
                .recheck(slot, leg.next().slot())
                .filter(|&time| self.queue.is_due(slot, time))
            else {
                return false;
            };
            impact.time = time;
            let pair = [slot, leg.next().slot()];
            impact.open(pair);
            self.add_collision(impact, pair, [0, 1]);
        }
        // Any other collision at this moment is in the queue, or was passed over for this one.
        self.queue.cancel(slot);
        if self.work.is_spent() {
            return true;
        } else if leg.is_tied() || self.queue.first_is_tied(impact.time) {
            self.widen(impact, neighbours);
            impact.leave_out_the_idle();
        } else if leg.next().is_wall() {
            self.join_walls(impact, slot);
        }
        if !self.contacts.is_empty()
            && impact
                .collisions
                .iter()
                .all(|collision| collision.restitution == 0.0)
        {
            self.join_rests(impact);
        }
        true
    }

    /// Carries a ball across the world, from the side with this normal.
    #[inline(never)]
    fn wrap(&mut self, slot: usize, time: f32, normal: Vec2) {
        let size = self.walls.settings.size;
        self.bend(slot, time, Vec2::ZERO, Vec2::ZERO);
        self.bend(
            slot,
            time,
            Vec2::ZERO,
            Vec2::new(normal.x * size.x, normal.y * size.y),
        );
        self.legs[slot].count(0.0, 1.0);
    }

    /// Adds the collisions of each ball in the impact, and of those that these bring in.
    #[inline(never)]
    fn widen(&mut self, impact: &mut Impact, neighbours: &mut Neighbours<'_>) {
        let mut next = 0;
        while let Some(&Push { slot, .. }) = impact.pushes.get(next) {
            self.join_walls(impact, slot);
            let (ball, mut inside) = (&self.balls.slots[slot], 0);
            let track = Track {
                start: ball.position_at(impact.time),
                path: ball.path * MOMENT,
                radius: ball.radius,
            };
            let mut others = Vec::<u16, { Push::MOST }>::new();
            let _ = neighbours.look(slot, track, &mut |other, shift| {
                self.work.spend(work::LOOK + work::FORECAST);
                if self
                    .foresee(slot, other, shift, &mut inside)?
                    .is_some_and(|time| time <= impact.time + MOMENT)
                {
                    let _ = others.push(other as u16);
                }
                ControlFlow::Continue(())
            });
            for other in others {
                self.join_balls(impact, slot, other.into());
            }
            if let Some(links) = self
                .links
                .as_ref()
                .filter(|_| self.balls.slots[slot].is(flag::LINKED))
            {
                for mate in links.rows_of(slot).flat_map(|row| links.row(row).balls()) {
                    if self.queue.is_tied(mate, impact.time) {
                        impact.member(mate);
                    }
                }
            }
            if self.targets.is_some() {
                self.join_fellows(impact, slot);
            }
            next += 1;
        }
    }

    /// Adds the balls that hit the same body as this one within the impact's moment.
    #[inline(never)]
    fn join_fellows(&mut self, impact: &mut Impact, slot: usize) {
        let body = self.legs[slot].next();
        if body.is_body() {
            self.work.spend(work::CONTACT * self.legs.len() as u32);
            for (other, leg) in self.legs.iter().enumerate() {
                if leg.next() == body && self.queue.is_tied(other, impact.time) {
                    impact.member(other);
                }
            }
        }
    }

    /// Adds the walls that a ball reaches within the impact's moment.
    #[inline(never)]
    fn join_walls(&mut self, impact: &mut Impact, slot: usize) {
        let (ball, dt) = (self.balls.slots[slot], self.walls.tempo.dt);
        if self.walls.solids.is_none()
            && self
                .walls
                .settings
                .holds(ball.position_at(impact.time), 2.0 * ball.radius)
        {
            return;
        }
        let near = &mut Near::default();
        self.find_near(slot, impact.time, near);
        for wall in &near.walls {
            let surface = self
                .walls
                .surface(wall.partner, &ball, wall.normal, impact.time);
            let closing = (surface.velocity * dt - ball.path).dot(wall.normal);
            if closes(ball.path - surface.velocity * dt, wall.normal)
                && wall.gap <= closing * MOMENT
                && !impact.has_wall(slot, wall.normal)
                && (Underway { sweep: self, slot })
                    .give(wall, surface.is_moving)
                    .is_some_and(|give| wall.gap + give <= closing * MOMENT)
            {
                self.join_wall(impact, slot, wall);
            }
        }
    }

    /// Adds the walls that the balls of an impact with no bounce rest on. Taken in turn, the blow
    /// would go to and fro without end, and come to the same.
    #[inline(never)]
    fn join_rests(&mut self, impact: &mut Impact) {
        for member in 0..impact.pushes.len() {
            let slot = impact.pushes[member].slot;
            if self
                .contacts
                .find(slot, |contact| contact.partner.is_wall())
                .is_none()
            {
                continue;
            }
            let near = &mut Near::default();
            self.find_near(slot, impact.time, near);
            for wall in &near.walls {
                let rests = |contact: &Contact| {
                    contact.partner.is_wall() && contact.normal.dot(wall.normal) > ALIKE
                };
                if wall.gap <= slop(self.balls.slots[slot].radius)
                    && !impact.has_wall(slot, wall.normal)
                    && self.contacts.find(slot, rests).is_some()
                {
                    self.join_wall(impact, slot, wall);
                }
            }
        }
    }

    fn join_balls(&mut self, impact: &mut Impact, slot: usize, other: usize) {
        let (Some(first), Some(second)) = (impact.member(slot), impact.member(other)) else {
            return;
        };
        let is_same =
            |known: &Collision| [[first, second], [second, first]].contains(&known.members);
        if !impact.collisions.iter().any(is_same) {
            self.add_collision(impact, [slot, other], [first, second]);
        }
    }

    /// Adds the collision of two balls, which have these places among the impact's pushes.
    #[inline(never)]
    fn add_collision(&self, impact: &mut Impact, [slot, other]: [usize; 2], members: [u8; 2]) {
        let (a, b, time) = (
            &self.balls.slots[slot],
            &self.balls.slots[other],
            impact.time,
        );
        let normal = direction_and_length(
            self.walls
                .settings
                .short_way(a.position_at(time) - b.position_at(time)),
        )
        .0;
        let closing_speed =
            (self.velocity_at(other, time) - self.velocity_at(slot, time)).dot(normal);
        let is_pressed = self.is_pressed(a.flags | b.flags);
        let is_last = self.legs[slot].is_worn()
            || self.legs[other].is_worn()
            || (is_pressed
                && Approach::is_gentle_between(
                    &self.balls,
                    [slot, other],
                    normal,
                    0.0,
                    closing_speed,
                    self.walls,
                ));
        let _ = impact.collisions.push(Collision {
            members,
            partner: Partner::ball(other),
            normal,
            surface_velocity: Vec2::ZERO,
            inverse_mass: a.inverse_mass + b.inverse_mass,
            closing_speed,
            restitution: if is_last { 0.0 } else { a.restitution_with(b) },
            friction: a.friction_with(b),
            impulse: 0.0,
            grip: 0.0,
        });
    }

    #[inline(never)]
    fn join_wall(&mut self, impact: &mut Impact, slot: usize, wall: &Wall) {
        let Some(member) = impact.member(slot) else {
            return;
        };
        let (ball, leg, normal) = (&self.balls.slots[slot], &self.legs[slot], wall.normal);
        let surface = self.walls.surface(wall.partner, ball, normal, impact.time);
        let closing_speed = (surface.velocity - self.velocity_at(slot, impact.time)).dot(normal);
        // A ball that is squeezed would gain a moving obstacle's speed again with each of many bounces.
        let is_squeezed = surface.is_moving
            && !surface.is_free
            && (leg.impacts() >= 2
                || self.work.is_spent()
                || self
                    .walls
                    .behind(&self.course(slot, impact.time), normal)
                    .is_some());
        let is_last = leg.is_worn()
            || is_squeezed
            || ball.is(flag::GRABBED)
            || Approach::to_wall(
                &self.balls,
                slot,
                &surface,
                normal,
                0.0,
                closing_speed,
                self.walls,
            )
            .is_gentle(&self.walls.tempo);
        // A bumper adds speed only up to the top of the range.
        let restitution = min(
            surface.restitution,
            max(MAX_SPEED / max(closing_speed, 1.0), 1.0),
        );
        let _ = impact.collisions.push(Collision {
            members: [member, u8::MAX],
            partner: wall.partner,
            normal,
            surface_velocity: surface.velocity,
            inverse_mass: ball.inverse_mass,
            closing_speed,
            restitution: if is_last { 0.0 } else { restitution },
            friction: surface.friction,
            impulse: 0.0,
            grip: 0.0,
        });
    }

    fn find_near(&mut self, slot: usize, time: f32, near: &mut Near) {
        self.work.spend(work::walls(&self.balls.slots[slot]));
        self.walls.near(&self.course(slot, time), near);
    }
}
