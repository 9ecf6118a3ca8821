//! The impacts of one sub-step: of balls on walls, and then on each other.
//!
//! Flight is linear in a change of velocity. So an impact at time t changes the velocity, and moves
//! the path's start back by t times that change. It uses the true velocities of that moment, and
//! so a perfect ball keeps its energy however roughly the moment was found.

use super::candidates::{Candidates, Pair};
use super::hits::Hits;
use super::neighbours::{Found, Neighbours};
use super::pairs::SQUARE_SHIFT;
use super::walls::Wall;
use crate::integer::ball::{BallSlot, SHARE_BITS};
use crate::integer::fixed::{
    FRICTION_BITS, IVec2, SUBSTEP, TIME_BITS, UNIT_BITS, round, scale, within,
};
use crate::integer::rules::Rules;
use crate::integer::tuning::MARGIN;
use crate::model::Partner;

pub struct Impacts<'s, 'a> {
    pub rules: &'a Rules,
    pub candidates: &'s mut Candidates<'a>,
    pub hits: &'s mut Hits<'a>,
    /// The sub-steps that are left of the stride, with this one.
    pub substeps: i32,
}

impl Impacts<'_, '_> {
    #[inline(never)]
    pub fn with_walls(&mut self, balls: &mut [BallSlot]) {
        for (slot, ball) in balls.iter_mut().enumerate() {
            ball.since = 0;
            self.travel(slot, ball);
        }
    }

    #[inline(never)]
    pub fn within_pairs(&mut self, balls: &mut [BallSlot]) {
        for number in 0..self.candidates.pairs().len() {
            self.try_pair(balls, self.candidates.pairs()[number]);
        }
    }

    /// Has each stray look for what it meets. Those that it strikes take their turn after it, so a
    /// blow crosses a whole row.
    #[inline(never)]
    pub fn of_strays(&mut self, balls: &mut [BallSlot], neighbours: &mut Neighbours<'_>) {
        let (mut found, mut turn) = (Found::new(), 0);
        while let Some(&stray) = self.candidates.strays.get(turn) {
            let slot = usize::from(stray);
            turn += 1;
            if !core::mem::take(&mut balls[slot].is_stray) {
                continue;
            }
            neighbours.remove(slot);
            neighbours.enter((slot, &balls[slot]), self.substeps, &mut found);
            for &other in &found {
                let pair = [stray.max(other), stray.min(other)];
                balls[slot].is_stray |= !self.candidates.add_pair(pair);
                self.try_pair(balls, pair);
            }
        }
    }

    #[inline(always)]
    fn try_pair(&mut self, balls: &mut [BallSlot], [slot, other]: Pair) {
        if let Some((lower, [a, ..])) = balls.split_at_mut_checked(slot.into())
            && let Some(b) = lower.get_mut(usize::from(other))
            && let Some(offset) = self.rules.offset(a.position, b.position)
            && let Some(time) = time_of_impact(a, b, offset)
        {
            self.collide([slot, other], a, b, offset, time);
        }
    }

    #[inline(never)]
    fn collide(
        &mut self,
        pair: Pair,
        a: &mut BallSlot,
        b: &mut BallSlot,
        offset: IVec2,
        time: i32,
    ) {
        let path = ((a.velocity - b.velocity) * time).round(TIME_BITS);
        let normal = (offset + path).polar().0;
        let velocity = self.velocity_at(a, time) - self.velocity_at(b, time);
        let closing = -velocity.along(normal);
        if closing <= 0 {
            return;
        }
        let mean = |one: u16, other: u16| (i32::from(one) + i32::from(other)) / 2;
        let material = [
            mean(a.restitution, b.restitution),
            mean(a.friction, b.friction),
        ];
        let blow = Exchange::new(normal, velocity, a.rim_speed + b.rim_speed, material);
        let (share, [slot, other]) = (a.share_with(b), pair.map(usize::from));
        if self.hits.wants(closing) {
            let speeds = [closing, scale(blow.push, share, SHARE_BITS)];
            let place = [a.position_at(time), normal];
            (self.hits).tell((slot, a), Partner::ball(other), place, speeds);
        }
        let (own, rub) = (
            blow.change.scale(share, SHARE_BITS),
            scale(blow.rub, share, SHARE_BITS),
        );
        self.strike(slot, a, own, rub, time);
        self.strike(other, b, own - blow.change, blow.rub - rub, time);
        self.travel(slot, a);
        self.travel(other, b);
    }

    /// A ball's velocity at `time`. In flight that is not yet all that the sub-step's fall gives it.
    #[inline(always)]
    fn velocity_at(&self, ball: &BallSlot, time: i32) -> IVec2 {
        if ball.loads > 0 {
            return ball.velocity;
        }
        ball.velocity - (self.rules.gravity * (SUBSTEP - time)).round(TIME_BITS)
    }

    /// Changes a ball's velocity from `time` on.
    #[inline(never)]
    fn strike(&mut self, slot: usize, ball: &mut BallSlot, change: IVec2, rub: i32, time: i32) {
        let (velocity, rim_speed) = (ball.velocity, ball.rim_speed);
        ball.velocity += change;
        ball.rim_speed -= 2 * rub;
        ball.restrain();
        ball.touch();
        let change = ball.velocity - velocity;
        ball.position -= (change * time).round(TIME_BITS);
        ball.since = time.min(SUBSTEP - 1) as u8;
        // It happens once, so the next sub-step must not take it for a load.
        ball.prior_velocity += change;
        ball.prior_rim_speed += ball.rim_speed - rim_speed;
        // It will not be at the end of its old path, from which its clearance was counted.
        ball.clearance -= velocity.extent();
        if !ball.absorbs_blows() && change.extent() * self.substeps > MARGIN {
            self.candidates.add_stray(slot, ball);
        }
    }

    /// Sees a ball through the rest of the sub-step. Most are too far from any wall to look.
    #[inline(always)]
    fn travel(&mut self, slot: usize, ball: &mut BallSlot) {
        let way = ball.velocity.extent();
        ball.clearance -= way;
        if ball.clearance < 0 && ball.clearance < -self.give(ball, way) {
            self.sweep(slot, ball);
        }
    }

    /// How far a ball may sink into a wall at this speed before that is an impact.
    #[inline(always)]
    fn give(&self, ball: &BallSlot, speed: i32) -> i32 {
        if speed <= self.rules.resting_speed {
            ball.radius / 4
        } else {
            0
        }
    }

    /// Takes a ball along its path in slices of under half its radius, too short to cross a wall.
    #[inline(never)]
    fn sweep(&mut self, slot: usize, ball: &mut BallSlot) {
        let (walls, radius) = (self.hits.walls, ball.radius);
        // An edge has no far side.
        let (can_cross, mut start) = (!walls.pieces.is_empty(), i32::from(ball.since));
        while start < SUBSTEP {
            let (way, mut slice) = (ball.velocity.extent(), SUBSTEP);
            while can_cross && way * slice >= radius * (SUBSTEP / 2) {
                slice /= 2;
            }
            let end = (start + slice).min(SUBSTEP);
            let (from, to) = (ball.position_at(start), ball.position_at(end));
            let mut has_bounced = false;
            let mut bounce = |wall| has_bounced |= self.bounce(slot, ball, wall, [start, end]);
            let mut gap = walls.visit(to, radius, 0, &mut bounce);
            if has_bounced {
                gap = walls.visit(ball.position_at(end), radius, 0, &mut |_| ());
            }
            let to = ball.position_at(end);
            if gap < -radius / 4 || can_cross && (to - from).extent() >= radius {
                let eased = walls.ease(from, to, radius).unwrap_or_else(|| {
                    self.strike(slot, ball, -ball.velocity, 0, end);
                    from
                });
                ball.position += eased - ball.position_at(end);
                ball.since = end.min(SUBSTEP - 1) as u8;
                gap = -radius;
            }
            (ball.clearance, start) = (gap, end);
        }
    }

    /// Bounces a ball off a wall that it would overlap at `end`, and tells whether it did.
    #[inline(always)]
    fn bounce(
        &mut self,
        slot: usize,
        ball: &mut BallSlot,
        wall: Wall,
        [start, end]: [i32; 2],
    ) -> bool {
        let closing = -ball.velocity.along(wall.normal);
        let (give, walls) = (self.give(ball, closing), self.hits.walls);
        if closing <= 0 || -wall.gap <= give {
            return false;
        }
        if -wall.gap <= ball.radius / 4 && wall.is_grazed(ball.velocity) {
            return false;
        }
        let depth = (-wall.gap - give).min(closing);
        let time = (end - depth * SUBSTEP / closing)
            .max(start)
            .max(ball.since.into());
        let centre = ball.position_at(time);
        let (normal, velocity) = (walls.normal_at(&wall, centre), self.velocity_at(ball, time));
        let closing = -velocity.along(normal);
        if closing <= 0 {
            return false;
        }
        let material = walls.material(wall.partner);
        let material = [
            material.restitution.unwrap_or(ball.restitution),
            material.friction.unwrap_or(ball.friction),
        ];
        let blow = Exchange::new(normal, velocity, ball.rim_speed, material.map(i32::from));
        if self.hits.wants(closing) {
            (self.hits).tell(
                (slot, ball),
                wall.partner,
                [centre, normal],
                [closing, blow.push],
            );
        }
        self.strike(slot, ball, blow.change, blow.rub, time);
        true
    }
}

/// What an impact changes of a pair's relative velocity.
struct Exchange {
    /// Along the normal.
    push: i32,
    /// Along the rims.
    rub: i32,
    change: IVec2,
}

impl Exchange {
    #[inline(never)]
    fn new(normal: IVec2, velocity: IVec2, rims: i32, [restitution, friction]: [i32; 2]) -> Self {
        // Without this, a gas loses a part of its energy to each normal that is a little short.
        let closing = normal.over_square(-velocity.along(normal));
        let push = closing + scale(closing, restitution, UNIT_BITS);
        let tangent = normal.perpendicular();
        // A third of the slip ends it, since the rims give way twice as much as the centres.
        let whole = scale(
            rims - velocity.along(tangent),
            (1 << UNIT_BITS) / 3,
            UNIT_BITS,
        );
        let rub = within(whole, scale(push, friction, FRICTION_BITS));
        Self {
            push,
            rub,
            change: normal.with_length(push) + tangent.with_length(rub),
        }
    }
}

/// The first time in this sub-step at which two balls touch and close.
#[inline(always)]
fn time_of_impact(a: &BallSlot, b: &BallSlot, offset: IVec2) -> Option<i32> {
    /// The velocity has this many more bits than the offset, so that a slow approach is seen.
    const FINER: u32 = 3;
    let (offset, reach) = (
        offset.round(SQUARE_SHIFT),
        round(a.radius + b.radius, SQUARE_SHIFT),
    );
    let velocity = (a.velocity - b.velocity) >> (SQUARE_SHIFT - FINER);
    // The distance squared, less that at which they touch, is spare + 2·rate·t + speed²·t².
    let rate = offset.dot(velocity) >> FINER;
    let spare = offset.dot(offset) - reach * reach;
    if rate >= 0 || spare + 2 * rate > 0 {
        return None;
    }
    let square = (velocity >> 1).dot(velocity >> 1) >> (2 * FINER - 2);
    first_touch([spare, rate, square], a.since.max(b.since).into())
}

/// Bisects for the first time from `earliest` on at which they no longer close with room to spare.
#[inline(never)]
fn first_touch([spare, rate, square]: [i32; 3], earliest: i32) -> Option<i32> {
    let times = |value: i32, time: i32| ((value >> 4) * time) >> (TIME_BITS - 4);
    let is_apart = |time| spare + times(2 * rate + times(square, time), time) > 0;
    let is_closing = |time| rate + times(square, time) < 0;
    let mut time = earliest;
    if is_apart(time) {
        if is_apart(SUBSTEP) && is_closing(SUBSTEP) {
            return None;
        }
        for bit in (0..TIME_BITS).rev() {
            let later = time + (1 << bit);
            if later < SUBSTEP && is_apart(later) && is_closing(later) {
                time = later;
            }
        }
        time += 1;
    }
    (!is_apart(time)).then_some(time)
}
