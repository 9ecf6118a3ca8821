//! Works out which ball a ball hits next, and when; or that the two come to rest on each other.

use core::ops::ControlFlow;

use super::Sweep;
use super::leg::Loss;
use crate::contact::{Approach, Contact};
use crate::geometry::{circle_entry, slop};
use crate::math::{Vec2, max, min};
use crate::model::{Partner, flag};
use crate::tuning::MARGIN;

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
    flags: u16,
    inside: u8,
}

/// How two balls lie and move from `start` on, as the second sees the first.
struct Encounter {
    pair: [usize; 2],
    start: f32,
    offset: Vec2,
    path: Vec2,
    /// The distance at which they touch.
    reach: f32,
    /// How far they may sink into each other in a stride, if they rest, before that is an impact.
    give: f32,
}

impl Sweep<'_, '_> {
    #[inline(always)]
    pub(super) fn viewer(&self, slot: usize) -> Viewer {
        let (ball, start) = (&self.balls.slots[slot], self.legs[slot].start);
        Viewer {
            slot,
            start,
            centre: ball.position_at(start),
            path: ball.path,
            radius: ball.radius,
            flags: ball.flags,
            inside: 0,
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

    /// When a ball, moved by `shift`, hits another. It breaks off the search of a ball that is crushed.
    #[inline(always)]
    pub(super) fn foresee(
        &mut self,
        viewer: &mut Viewer,
        other: usize,
        shift: Vec2,
    ) -> ControlFlow<(), Option<f32>> {
        let (slot, b) = (viewer.slot, &self.balls.slots[other]);
        // The solver has seen to two that rest on each other, until one is struck.
        let mut contact = None;
        if viewer.flags & flag::HELD != 0 && b.is(flag::HELD | flag::ASLEEP) {
            contact = self.contacts.between(slot, other);
            if contact.is_some() && !self.legs[slot].is_struck() {
                return ControlFlow::Continue(None);
            }
        }
        let (offset, path) = (
            viewer.centre + shift - b.position_at(viewer.start),
            viewer.path - b.path,
        );
        let (reach, parting) = (
            viewer.radius + b.radius,
            offset.dot(path) * (1.0 - viewer.start),
        );
        // The square of their distance never falls below this.
        let nearest_squared = offset.length_squared() + (parting - parting.abs());
        if nearest_squared > reach * reach * (1.0 + MARGIN) || (contact.is_some() && parting >= 0.0)
        {
            return ControlFlow::Continue(None);
        }
        if contact.is_none()
            && 4.0 * offset.length_squared() < reach * reach
            && self.balls.meet(slot, other)
        {
            viewer.inside += 1;
            if viewer.inside >= MOST_INSIDE {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(self.meet(slot, other, shift, contact))
    }

    /// When a ball that waits for another hits it, as they move now.
    pub(super) fn recheck(&mut self, slot: usize, other: usize) -> Option<f32> {
        let mut shift = Vec2::ZERO;
        if self.walls.settings.edges.wraps_at_all() {
            let [a, b] = [slot, other]
                .map(|end| self.balls.slots[end].position_at(self.queue.time_of(slot)));
            shift = self.walls.settings.wrap_of(a - b, 0.0);
        }
        if self.balls.slots[slot].is(flag::HELD) {
            self.meet(slot, other, shift, self.contacts.between(slot, other))
        } else {
            self.time_of_impact(&self.encounter(slot, other, shift))
        }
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
            give: 0.5 * MARGIN * min(a.radius, b.radius),
        }
    }

    /// When two balls that come near hit each other, unless they rest. `contact` is their place in the pool.
    #[inline(never)]
    fn meet(
        &mut self,
        slot: usize,
        other: usize,
        shift: Vec2,
        contact: Option<usize>,
    ) -> Option<f32> {
        let legs = [&self.legs[slot], &self.legs[other]];
        if !self.balls.meet(slot, other) || legs.iter().any(|leg| leg.has_lost(Loss::Balls)) {
            return None;
        }
        let mut encounter = self.encounter(slot, other, shift);
        if let Some(place) = contact {
            let is_worn = legs.iter().any(|leg| leg.is_worn());
            if is_worn {
                self.contacts.pool[place].mark(Contact::HANDED_OVER);
            }
            if is_worn || self.goes_on_resting(&encounter, place) {
                encounter.reach = min(encounter.reach, encounter.offset.length()) - encounter.give;
                if encounter.reach <= 0.0 {
                    return None;
                }
            }
        } else if self.may_rest(&encounter) && self.comes_to_rest(&encounter) {
            return None;
        }
        self.time_of_impact(&encounter)
    }

    /// With nothing to press them together, balls that are apart can only collide.
    #[inline(always)]
    fn may_rest(&self, encounter: &Encounter) -> bool {
        let [a, b] = encounter.pair.map(|slot| &self.balls.slots[slot]);
        encounter.offset.length_squared() < encounter.reach * encounter.reach
            || (a.flags | b.flags) & (flag::HELD | flag::FORCED) != 0
            || self.walls.settings.gravity != Vec2::ZERO
    }

    /// Whether the contact of a ball that was struck takes the blow without a bounce.
    #[inline(never)]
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
        ) || Approach::to_ball(
            &self.balls,
            encounter.pair,
            normal,
            0.0,
            closing_speed,
            self.walls,
        )
        .is_gentle(tempo)
    }

    /// Lists a contact if two balls end the stride gently near each other, or are leaving an overlap.
    #[inline(never)]
    fn comes_to_rest(&mut self, encounter: &Encounter) -> bool {
        let (
            &Encounter {
                pair: [slot, other],
                offset,
                ..
            },
            tempo,
        ) = (encounter, &self.walls.tempo);
        let radius = min(
            self.balls.slots[slot].radius,
            self.balls.slots[other].radius,
        );
        let distance = offset.length();
        let normal = if distance > 1e-6 {
            offset / distance
        } else {
            way_out(slot)
        };
        let (gap, closing) = (distance - encounter.reach, -encounter.path.dot(normal));
        let end_gap = gap - closing * (1.0 - encounter.start);
        // A landing that would leave them deep in each other is played as an impact with no bounce.
        let ends_near = end_gap < MARGIN * radius && end_gap > min(gap, 0.0) - encounter.give;
        let is_gentle = || {
            Approach::to_ball(
                &self.balls,
                [slot, other],
                normal,
                gap,
                closing * tempo.rate,
                self.walls,
            )
            .is_gentle(tempo)
        };
        let is_leaving_an_overlap = gap < -slop(radius) && self.time_of_impact(encounter).is_none();
        ends_near && (is_leaving_an_overlap || is_gentle()) && {
            self.list(slot, Contact::new(Partner::ball(other), normal));
            true
        }
    }

    /// When two balls on their present legs touch and are closing.
    #[inline(never)]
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
