//! Works out which ball a ball hits next, and when; or that the two come to rest on each other.

use core::ops::ControlFlow;

use super::leg::{Leg, Loss};
use super::{Sweep, work};
use crate::contact::{Approach, Contact};
use crate::geometry::{circle_entry, slop};
use crate::math::{Vec2, max, min};
use crate::model::{Partner, flag};
use crate::tuning::{MARGIN, SLOP};

/// A search ends once it has found this many balls that lie half inside its own, before a heap of
/// balls on one point costs the square of their number.
const MOST_INSIDE: u8 = 5;

/// A ball that is looking at those near it.
pub(super) struct Viewer {
    slot: usize,
    /// When its leg began, and where.
    start: f32,
    centre: Vec2,
    path: Vec2,
    radius: f32,
    time_left: f32,
    /// What the square of the distance at which it touches another is multiplied by, to be near.
    margin: f32,
    is_held: bool,
    is_struck: bool,
}

/// How two balls lie and move from `start` on, as the second sees the first.
#[derive(Clone, Copy)]
struct Encounter {
    pair: [usize; 2],
    start: f32,
    offset: Vec2,
    path: Vec2,
    /// The distance at which they touch.
    reach: f32,
}

impl Sweep<'_, '_> {
    #[inline(always)]
    pub(super) fn viewer(&self, slot: usize, leg: Leg) -> Viewer {
        let (ball, start) = (&self.balls.slots[slot], leg.start);
        Viewer {
            slot,
            start,
            centre: ball.position_at(start),
            path: ball.path,
            radius: ball.radius,
            time_left: 1.0 - start,
            margin: if self.is_pressed(ball.flags) {
                1.0 + MARGIN
            } else {
                1.0
            },
            is_held: ball.is(flag::HELD),
            is_struck: leg.is_struck(),
        }
    }

    /// Makes this the ball's next impact, unless it has an earlier one.
    #[inline(never)]
    pub(super) fn schedule(&mut self, slot: usize, partner: Partner, time: f32) {
        let is_tied = self.queue.is_tied(slot, time);
        let is_first = self.queue.offer(slot, time);
        let leg = &mut self.legs[slot];
        if is_first || is_tied {
            leg.expect(if is_first { partner } else { leg.next() }, is_tied);
        }
    }

    /// Whether a ball may hit another or come to rest on it. Most are ruled out here.
    #[inline(always)]
    pub(super) fn may_meet(&self, viewer: &Viewer, other: usize, cost: &mut u32) -> bool {
        let b = &self.balls.slots[other];
        let (offset, path) = (
            viewer.centre - b.position_at(viewer.start),
            viewer.path - b.path,
        );
        let (reach, parting) = (
            viewer.radius + b.radius,
            offset.dot(path) * viewer.time_left,
        );
        // The square of their distance never falls below this.
        offset.length_squared() + (parting - parting.abs()) < reach * reach * viewer.margin
            // The solver has seen to two that rest on each other, until one is struck toward the other.
            && !(viewer.is_held
                && if viewer.is_struck {
                    parting >= 0.0 && self.contact_between(viewer.slot, other, cost).is_some()
                } else {
                    self.contacts.between(viewer.slot, other).is_some()
                })
    }

    /// The place of the contact between two balls. Adds the work of finding it to `cost`.
    #[inline(always)]
    fn contact_between(&self, slot: usize, other: usize, cost: &mut u32) -> Option<usize> {
        (self.contacts).search_between(slot, other, || *cost += work::CONTACT)
    }

    /// When a ball, moved by `shift`, hits another, unless they rest. It breaks off
    /// the search of a ball that is crushed.
    #[inline(never)]
    pub(super) fn foresee(
        &mut self,
        slot: usize,
        other: usize,
        shift: Vec2,
        inside: &mut u8,
    ) -> ControlFlow<(), Option<f32>> {
        let mut encounter = self.encounter(slot, other, shift);
        let (a, b) = (&self.balls.slots[slot], &self.balls.slots[other]);
        let is_overlapping =
            || encounter.offset.length_squared() < (1.0 - SLOP) * encounter.reach * encounter.reach;
        if (a.flags | b.flags) & flag::FILTERED != 0 && !self.balls.meet(slot, other) {
            return ControlFlow::Continue(None);
        }
        // With nothing to press them together, balls that are apart can only collide.
        if (self.is_pressed(a.flags | b.flags) || is_overlapping())
            && self.they_rest(&mut encounter, inside)?
        {
            return ControlFlow::Continue(None);
        }
        ControlFlow::Continue(self.time_of_impact(&encounter).filter(|_| {
            !self.legs[slot].has_lost(Loss::Balls) && !self.legs[other].has_lost(Loss::Balls)
        }))
    }

    /// Whether anything may press on a ball with these flags.
    #[inline(always)]
    pub(super) fn is_pressed(&self, flags: u16) -> bool {
        flags & (flag::HELD | flag::FORCED | flag::BORNE) != 0 || self.has_gravity
    }

    /// When a ball that waits for another hits it, as they move now.
    pub(super) fn recheck(&mut self, slot: usize, other: usize) -> Option<f32> {
        let mut shift = Vec2::ZERO;
        if self.walls.settings.edges.wraps_at_all() {
            let [a, b] = [slot, other]
                .map(|end| self.balls.slots[end].position_at(self.queue.time_of(slot)));
            shift = self.walls.settings.wrap_of(a - b);
        }
        self.foresee(slot, other, shift, &mut 0).continue_value()?
    }

    #[inline(always)]
    fn encounter(&self, slot: usize, other: usize, shift: Vec2) -> Encounter {
        let (a, b) = (&self.balls.slots[slot], &self.balls.slots[other]);
        let (start, path) = (
            max(self.legs[slot].start, self.legs[other].start),
            a.path - b.path,
        );
        Encounter {
            pair: [slot, other],
            start,
            offset: a.position - b.position + shift + path * start,
            path,
            reach: a.radius + b.radius,
        }
    }

    /// Whether two balls rest on each other, and cannot hit. Two that rest but close may sink by
    /// their give first, which is taken off their reach. `inside` counts those that lie half inside
    /// the first.
    #[inline(always)]
    fn they_rest(&mut self, encounter: &mut Encounter, inside: &mut u8) -> ControlFlow<(), bool> {
        let [slot, other] = encounter.pair;
        let radius = min(
            self.balls.slots[slot].radius,
            self.balls.slots[other].radius,
        );
        let mut cost = work::REST;
        let contact = self.contact_between(slot, other, &mut cost);
        self.work.spend(cost);
        if let Some(place) = contact {
            if encounter.offset.dot(encounter.path) >= 0.0 {
                return ControlFlow::Continue(true);
            }
            let is_worn = self.legs[slot].is_worn() || self.legs[other].is_worn();
            if is_worn {
                self.contacts.pool[place].mark(Contact::HANDED_OVER);
            }
            if is_worn || self.goes_on_resting(encounter, place) {
                encounter.reach = max(
                    min(encounter.reach, encounter.offset.length()) - give(radius),
                    0.0,
                );
            }
            ControlFlow::Continue(false)
        } else {
            *inside += u8::from(
                4.0 * encounter.offset.length_squared() < encounter.reach * encounter.reach,
            );
            if *inside >= MOST_INSIDE {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(self.comes_to_rest(encounter, radius))
        }
    }

    /// Whether the contact of a ball that was struck takes the blow without a bounce.
    #[inline(always)]
    fn goes_on_resting(&self, encounter: &Encounter, place: usize) -> bool {
        let ([a, b], tempo) = (
            encounter.pair.map(|slot| &self.balls.slots[slot]),
            &self.walls.tempo,
        );
        let normal = encounter.offset * (1.0 / encounter.reach);
        let closing_speed = -encounter.path.dot(normal) * tempo.rate;
        Approach::is_borne(
            closing_speed,
            self.contacts.pool[place].load,
            a.inverse_mass + b.inverse_mass,
            tempo,
        ) || Approach::is_gentle_between(
            &self.balls,
            encounter.pair,
            normal,
            0.0,
            closing_speed,
            self.walls,
        )
    }

    /// Lists a contact if two balls end the stride gently near each other, or are leaving an overlap.
    #[inline(always)]
    fn comes_to_rest(&mut self, encounter: &Encounter, radius: f32) -> bool {
        let (
            &Encounter {
                pair: [slot, other],
                offset,
                ..
            },
            tempo,
        ) = (encounter, &self.walls.tempo);
        let distance = offset.length();
        let normal = if distance > 1e-6 {
            offset / distance
        } else {
            way_out(slot)
        };
        let (gap, closing) = (distance - encounter.reach, -encounter.path.dot(normal));
        let end_gap = gap - closing * (1.0 - encounter.start);
        // A landing that would leave them deep in each other is played as an impact with no bounce.
        let ends_near = end_gap < MARGIN * radius && end_gap > min(gap, 0.0) - give(radius);
        let is_gentle = || {
            Approach::is_gentle_between(
                &self.balls,
                [slot, other],
                normal,
                gap,
                closing * tempo.rate,
                self.walls,
            )
        };
        let is_leaving_an_overlap =
            || gap < -slop(radius) && self.time_of_impact(encounter).is_none();
        ends_near && (is_leaving_an_overlap() || is_gentle()) && {
            self.list(slot, Contact::new(Partner::ball(other), normal));
            true
        }
    }

    /// When two balls on their present legs touch and are closing.
    #[inline(always)]
    fn time_of_impact(&self, encounter: &Encounter) -> Option<f32> {
        let &Encounter {
            start,
            offset,
            path,
            reach,
            ..
        } = encounter;
        let (approach, excess) = (offset.dot(path), offset.length_squared() - reach * reach);
        if approach >= 0.0 || excess + 2.0 * approach * (1.0 - start) > 0.0 {
            return None;
        }
        let [a, b] = encounter
            .pair
            .map(|slot| self.balls.slots[slot].path.extent());
        let rounding = 1e-6 * reach * (a + b);
        if approach > -rounding {
            return None;
        }
        let time = if excess > 0.0 {
            start + max(circle_entry(offset, path, reach)?, 0.0)
        } else {
            start
        };
        (time <= 1.0).then_some(time)
    }
}

/// How far two that rest may sink into each other in a stride before that is an impact, with no bounce.
#[inline]
fn give(radius: f32) -> f32 {
    0.5 * MARGIN * min(radius, 3.0)
}

/// Balls on one point fan out, each its own way.
#[cold]
fn way_out(slot: usize) -> Vec2 {
    let scatter = (slot as u32).wrapping_mul(0x9e37_79b9);
    let way = Vec2::new(
        (scatter as i32 | 1) as f32,
        (scatter.wrapping_mul(5) as i32) as f32,
    );
    way / way.length()
}
