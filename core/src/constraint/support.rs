//! The support sweep, which ends a stride: once up each pile, from the floor.
//!
//! A pass of impulses moves a load by one ball, so by passes alone a deep pile would sag, ring and
//! spring back. Here a ball that bears on a wall, or on a ball that does, is *supported*. What is
//! left of its motion into that support, or away from it, is taken from it alone, and it makes most
//! of the move out of their overlap. That hands momentum to the ground, so support starts only at
//! what cannot be moved.

use bytemuck::{Pod, Zeroable};

use super::climber::{Climber, Footing};
use super::height::{self, Up};
use super::links::Links;
use crate::contact::{Approach, Contact, Contacts, Fate};
use crate::geometry::{direction_and_length, slop, touching_distance};
use crate::math::{Vec2, clamp, max, min};
use crate::model::{BallSlot, Balls, Settings, Tempo, flag};
use crate::report::Reporter;
use crate::tuning::{ALIKE, JAMMED_SLOP, PATIENCE, RELIEF};
use crate::wall::{Course, Near, Surface, Walls};

/// What the sweep keeps for each ball.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Seat {
    /// Where its path ended.
    arrival: [f32; 2],
    /// Not 0 once the sweep has passed it.
    is_passed: u32,
    footing: Footing,
}

/// Takes a contact of a ball that bears on a body, and how that ball stands.
type SettleBody<'r> = &'r dyn Fn(&BallSlot, &Contact, Footing);

pub(crate) struct Support<'r, 'a> {
    pub balls: Balls<'r>,
    pub walls: &'r Walls<'a>,
    pub reporter: &'r mut Reporter<'a>,
}

impl Support<'_, '_> {
    /// Leaves each contact between balls to the upper one. Every ball has arrived at its path's end.
    #[inline(never)]
    pub fn run<'l>(
        mut self,
        contacts: &mut Contacts<'_>,
        links: Option<&mut (dyn Links + 'l)>,
        settle_body: Option<SettleBody<'_>>,
        order: &mut [u16],
        scratch: &mut [u32],
    ) {
        let up = Up::new(self.walls.settings.gravity);
        let order = height::sort(&self.balls, up, order, scratch);
        let seats: &mut [Seat] = bytemuck::cast_slice_mut(scratch);
        for (seat, ball) in seats.iter_mut().zip(&*self.balls.slots) {
            debug_assert!(ball.path == Vec2::ZERO);
            *seat = Seat {
                arrival: ball.position.into(),
                is_passed: u32::from(!ball.is(flag::HELD)),
                footing: if ball.is(flag::ASLEEP) {
                    Footing::rising_at(0.0)
                } else {
                    Footing::NONE
                },
            };
        }
        self.climb(order, up, contacts, seats);
        if let Some(settle_body) = settle_body {
            for (slot, ball) in self
                .balls
                .slots
                .iter()
                .enumerate()
                .filter(|(_, ball)| ball.is(flag::ON_BODY))
            {
                contacts
                    .of(slot)
                    .for_each(|contact| settle_body(ball, contact, seats[slot].footing));
            }
        }
        if let Some(links) = links {
            links.restore(self.balls.slots, contacts, self.walls);
        }
        if self.walls.solids.is_some() || self.reporter.has_sensors() {
            for &slot in order {
                self.retrace(slot.into(), seats[usize::from(slot)].arrival.into());
            }
        }
    }

    #[inline(never)]
    fn climb(&mut self, order: &[u16], ups: Up, contacts: &mut Contacts<'_>, seats: &mut [Seat]) {
        // A copy is quicker to read, since no change to a ball can reach it.
        let (settings, tempo) = (&self.walls.settings.clone(), &self.walls.tempo.clone());
        let seats = &mut seats[..self.balls.slots.len()];
        let contacts = &mut contacts.of_first(seats.len());
        for slot in order.iter().copied().map(usize::from) {
            let acceleration = self.balls.acceleration(slot, settings.gravity);
            let mut climber = Climber::new(ups.of(&self.balls, slot), acceleration);
            let mut has_walls = false;
            contacts.sift(slot, |contact| {
                match seats.get(contact.partner.slot()) {
                    Some(Seat { is_passed: 0, .. }) => return Fate::Flipped,
                    Some(below) => self.sit_on_ball(
                        slot,
                        &mut climber,
                        contact,
                        &below.footing,
                        settings,
                        tempo,
                    ),
                    None => has_walls |= !contact.partner.is_body(),
                }
                Fate::Kept
            });
            if has_walls {
                climber = self.sit_on_walls(slot, climber, contacts);
            }
            let footing = climber.settle(&mut self.balls.slots[slot], tempo);
            (seats[slot].footing, seats[slot].is_passed) = (footing, 1);
        }
    }

    #[inline(always)]
    fn sit_on_ball(
        &mut self,
        slot: usize,
        climber: &mut Climber,
        contact: &mut Contact,
        below: &Footing,
        settings: &Settings,
        tempo: &Tempo,
    ) {
        let (other, normal) = (contact.partner.slot(), contact.normal);
        let (a, b) = (&self.balls.slots[slot], &self.balls.slots[other]);
        let offset = settings.short_way(a.position - b.position);
        let gap = offset.dot(normal) - (a.radius + b.radius);
        if !contact.is_loaded() && gap > 0.0 {
            return;
        }
        let closing_speed = (b.velocity - a.velocity).dot(normal);
        let is_plain = contact.is_loaded()
            && closing_speed.abs() <= climber.sinking
            && (a.flags | b.flags) & (flag::LINKED | flag::CUSTOM | flag::FORCED) == 0;
        let slop = slop(min(a.radius, b.radius));
        let is_supported = (is_plain
            || self.may_support(slot, contact, closing_speed, climber.up, climber.sinking))
            && climber.can_stand_on(normal, *below);
        if gap < -slop {
            let is_at_rest = contact.is_loaded() && closing_speed.abs() <= 0.25 * climber.sinking;
            contact.age = if is_at_rest {
                contact.age.saturating_add(1)
            } else {
                0
            };
            let is_jammed = f32::from(contact.age) >= min(2.0 * PATIENCE * tempo.rate, 255.0);
            let least = if is_jammed {
                (JAMMED_SLOP - 1.0) * slop
            } else {
                0.0
            };
            self.part(slot, contact, offset, [slop, least], is_supported);
        }
        if is_supported {
            let closing_speed = closing_speed - (gap + gap.abs()) * (0.5 * tempo.rate);
            let ball = &mut self.balls.slots[slot];
            climber.stand_on(ball, normal, contact.load, closing_speed, *below);
        }
    }

    /// Whether a contact between balls that is out of the ordinary may support its owner.
    #[inline(never)]
    fn may_support(
        &mut self,
        slot: usize,
        contact: &mut Contact,
        closing_speed: f32,
        up: Vec2,
        sinking: f32,
    ) -> bool {
        let (other, tempo) = (contact.partner.slot(), &self.walls.tempo);
        let (a, b) = (&self.balls.slots[slot], &self.balls.slots[other]);
        let inverse_mass = a.inverse_mass + b.inverse_mass;
        let is_borne = Approach::is_borne(closing_speed, contact.load, inverse_mass, tempo);
        // A blow that came too late in the stride to be played is not the support's to take.
        let rests = closing_speed.abs() <= sinking
            || contact.is(Contact::HANDED_OVER)
            || is_borne
            || Approach::is_gentle_between(
                &self.balls,
                [slot, other],
                contact.normal,
                0.0,
                closing_speed,
                self.walls,
            );
        // A linked ball must pass its load on to its links, and a balloon bears no ball's weight.
        let pull = self.balls.acceleration(other, self.walls.settings.gravity);
        let may_support = rests && !a.is(flag::LINKED) && -pull.dot(up) > ALIKE * pull.length();
        if rests && !is_borne && self.reporter.is_loud(closing_speed) {
            self.tell(slot, contact, closing_speed);
        }
        may_support
    }

    /// Moves two balls out of their overlap beyond `slop`, if that is over `least`, and speeds neither
    /// up. They share the move as their masses say, but a support makes only half of its share.
    #[inline(always)]
    fn part(
        &mut self,
        slot: usize,
        contact: &Contact,
        offset: Vec2,
        [slop, least]: [f32; 2],
        is_supported: bool,
    ) {
        let Ok([a, b]) = self
            .balls
            .slots
            .get_disjoint_mut([slot, contact.partner.slot()])
        else {
            return;
        };
        // Balls that have passed through each other go back the way that they came.
        let along = offset.dot(contact.normal);
        let (normal, distance) = if along > 0.0 {
            direction_and_length(offset)
        } else {
            (contact.normal, along)
        };
        let depth = a.radius + b.radius - distance - slop;
        if depth > least {
            let way = normal * (RELIEF * depth);
            let mobility = match (b.is(flag::HELD), is_supported) {
                (false, _) => 0.0,
                (true, true) => 0.5,
                (true, false) => 1.0,
            };
            let share = mobility * b.inverse_mass / (a.inverse_mass + b.inverse_mass);
            a.position += way * (1.0 - share);
            b.position -= way * share;
        }
    }

    /// Moves a ball out of the walls, and stands it on those that it rests on.
    #[inline(never)]
    fn sit_on_walls(
        &mut self,
        slot: usize,
        mut climber: Climber,
        contacts: &mut Contacts<'_>,
    ) -> Climber {
        let course = Course::of(&self.balls.slots[slot], &self.balls.profiles[slot], 1.0);
        let near = &mut Near::default();
        self.walls.near(&course, near);
        // A body must feel its load, and has parted from the ball already.
        for wall in near.walls.iter().filter(|wall| !wall.partner.is_body()) {
            let (ball, normal) = (&mut self.balls.slots[slot], wall.normal);
            let gap = wall.gap + (ball.position - course.origin).dot(normal);
            let is_alike =
                |contact: &Contact| contact.partner.is_wall() && contact.normal.dot(normal) > ALIKE;
            let Some(place) = contacts
                .find(slot, is_alike)
                .filter(|_| gap <= touching_distance(ball.radius))
            else {
                continue;
            };
            let depth = max(-gap - 0.5 * slop(ball.radius), 0.0);
            ball.position += normal * depth;
            let (surface, contact) = (
                self.walls.surface(wall.partner, ball, normal, 1.0),
                &mut contacts.pool[place],
            );
            if depth > 0.0 && !surface.is_moving {
                ball.pay(climber.pull * depth * normal.dot(climber.up));
            }
            let tempo = &self.walls.tempo;
            if surface.spin != 0.0 && !ball.is(flag::LINKED) {
                keep_up(ball, &surface, normal, tempo.dt);
            }
            let closing_speed = (surface.velocity - ball.velocity).dot(normal);
            let is_borne =
                Approach::is_borne(closing_speed, contact.load, ball.inverse_mass, tempo);
            let rests = closing_speed.abs() <= climber.sinking
                || contact.is(Contact::HANDED_OVER)
                || is_borne
                || Approach::to_wall(
                    &self.balls,
                    slot,
                    &surface,
                    normal,
                    0.0,
                    closing_speed,
                    self.walls,
                )
                .is_gentle(tempo);
            if !rests {
                continue;
            }
            let ball = &mut self.balls.slots[slot];
            let ground = Footing::rising_at(surface.velocity.dot(climber.up));
            if climber.can_stand_on(normal, ground) {
                // A linked ball bears others, but its own motion is left to its links.
                let (load, closing_speed) = if ball.is(flag::LINKED) {
                    (0.0, 0.0)
                } else {
                    (
                        contact.load,
                        closing_speed - max(gap, 0.0) * self.walls.tempo.rate,
                    )
                };
                climber.stand_on(ball, normal, load, closing_speed, ground);
            }
            if !is_borne {
                self.tell(slot, contact, closing_speed);
            }
        }
        climber
    }

    /// Reports a blow that is too hard for its contact's load, if that is news.
    #[inline(never)]
    fn tell(&mut self, slot: usize, contact: &mut Contact, closing_speed: f32) {
        if self.reporter.is_loud(closing_speed) && contact.mark(Contact::TOLD) {
            let blow = contact.landing(self.balls.slots, slot, 1.0, 0.0, closing_speed);
            self.reporter.hit(&self.balls, &blow, &self.walls.tempo);
        }
    }

    /// Makes a ball's move from its `arrival` again, as far as the obstacles and the bodies let it,
    /// and tells the sensors of it.
    #[inline(never)]
    fn retrace(&mut self, slot: usize, arrival: Vec2) {
        let (ball, tempo) = (&mut self.balls.slots[slot], &self.walls.tempo);
        if ball.position == arrival {
            return;
        }
        if let Some(solids) = self.walls.solids {
            let way = core::mem::replace(&mut ball.position, arrival) - arrival;
            ball.position = solids.slide(ball, &self.balls.profiles[slot], way, tempo);
        }
        let centres = [arrival, ball.position];
        self.reporter
            .moved(&self.balls, slot, centres, [1.0; 2], tempo);
    }
}

/// The sub-steps take a wall to lie still as it pushes. This gives a ball what the wall's turning has
/// added in `dt` seconds, along the normal that it had halfway.
#[inline(never)]
fn keep_up(ball: &mut BallSlot, surface: &Surface, normal: Vec2, dt: f32) {
    let closing_speed = (surface.velocity - ball.velocity).dot(normal);
    let push = clamp(closing_speed, 0.0, surface.curving(ball) * dt);
    let half_turn = clamp(0.5 * surface.spin * dt, -0.5, 0.5);
    ball.velocity += (normal - normal.perpendicular() * half_turn) * push;
    ball.rub(normal, surface.velocity, surface.friction * push);
}
