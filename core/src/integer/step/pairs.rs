//! Finds what may touch in a stride, and tells what rests from what collides.

use super::candidates::Candidates;
use super::contact::{COARSE_FRICTION_BITS, Contact, Contacts};
use super::hits::Hits;
use super::neighbours::{Found, Neighbours};
use super::walls::Wall;
use crate::integer::ball::{BallSlot, SHARE_BITS};
use crate::integer::fixed::{COARSE_BITS, FRICTION_BITS, IVec2, UNIT, UNIT_BITS, round, scale};
use crate::integer::rules::{Rules, SUBSTEPS};
use crate::integer::tuning::{MARGIN, SLOP};
use crate::model::Partner;

/// Lengths are squared in 2⁻⁷ px.
pub const SQUARE_SHIFT: u32 = 9;

pub struct Search<'s, 'a> {
    pub rules: &'a Rules,
    pub contacts: &'s mut Contacts<'a>,
    pub candidates: &'s mut Candidates<'a>,
    pub hits: &'s mut Hits<'a>,
    pub overflow: u32,
}

impl Search<'_, '_> {
    /// Lists the stride's contacts and pairs, and applies the loads that the contacts last bore.
    #[inline(never)]
    pub fn run(&mut self, balls: &mut [BallSlot], neighbours: &mut Neighbours<'_>) {
        let mut found = Found::new();
        for slot in 0..balls.len() {
            let Some((lower, [ball, ..])) = balls.split_at_mut_checked(slot) else {
                break;
            };
            if !ball.is_live() {
                continue;
            }
            self.contacts.drop_old_below(slot);
            neighbours.enter((slot, ball), SUBSTEPS, &mut found);
            if !found.is_empty() {
                self.overflow += u32::from(found.is_full());
                self.meet_balls(slot, ball, lower, &found);
            }
            let reach = MARGIN + ball.prior_velocity.extent() * SUBSTEPS;
            if ball.clearance < reach {
                let (walls, centre, radius) = (self.hits.walls, ball.position, ball.radius);
                let mut meet = |wall| self.meet_wall(slot, ball, wall);
                ball.clearance = walls.visit(centre, radius, reach, &mut meet);
            }
        }
    }

    #[inline(never)]
    fn meet_balls(&mut self, slot: usize, a: &mut BallSlot, lower: &mut [BallSlot], found: &[u16]) {
        for &other in found {
            let Some(b) = lower.get_mut(usize::from(other)) else {
                continue;
            };
            let Some(offset) = self.rules.offset(a.position, b.position) else {
                continue;
            };
            let is_settled = match outlook(a, b, offset) {
                Outlook::Apart => true,
                // Neither of two balls that are wedged is stopped that suddenly.
                Outlook::Passing => a.is_wedged() && b.is_wedged(),
                Outlook::Meeting => self.rest(slot, a, Partner(other), b, offset),
            };
            if !is_settled && !self.candidates.add_pair([slot as u16, other]) {
                self.candidates.add_stray(slot, a);
            }
        }
    }

    /// Gives two balls a contact if they rest on each other, and tells whether it did.
    #[inline(always)]
    fn rest(
        &mut self,
        slot: usize,
        a: &mut BallSlot,
        partner: Partner,
        b: &mut BallSlot,
        offset: IVec2,
    ) -> bool {
        let resting_speed = self.rules.resting_speed;
        if resting_speed == 0 {
            return false;
        }
        let (normal, distance) = offset.polar();
        let (gap, coarse) = (distance - a.radius - b.radius, coarse(normal));
        let old = (a.loads > 0 && b.loads > 0).then(|| self.contacts.take_old(slot, partner));
        let (share, load, grip) = match old.flatten() {
            Some(old) => old,
            None => {
                let closing = (b.prior_velocity - a.prior_velocity).dot(coarse) >> COARSE_BITS;
                let is_crowded = a.is_crowded()
                    && b.is_crowded()
                    && i32::from(a.restitution & b.restitution) < UNIT;
                if closing.abs() > resting_speed && !is_crowded {
                    return false;
                }
                let share = a.share_with(b);
                if closing * SUBSTEPS > gap && self.hits.wants(closing) {
                    let speeds = [closing, scale(closing, share, SHARE_BITS)];
                    (self.hits).tell((slot, a), partner, [a.position, normal], speeds);
                }
                (round(share, SHARE_BITS - COARSE_BITS) as u16, 0, 0)
            }
        };
        let Some(contact) = self.contacts.add() else {
            self.overflow += 1;
            return false;
        };
        a.touch();
        b.touch();
        let friction = u32::from(a.friction) + u32::from(b.friction);
        *contact = Contact {
            ball: slot as u16,
            partner,
            share,
            friction: (friction >> (1 + FRICTION_BITS - COARSE_FRICTION_BITS)) as u16,
            normal: [coarse.x as i16, coarse.y as i16],
            allowance: allowance(gap, load),
            load,
            grip,
        };
        if load > 0 {
            contact.apply(a, Some(b), load, grip);
        }
        true
    }

    /// Gives a ball a contact with a wall if it rests on it. Any other is met in its sweep.
    #[inline(always)]
    fn meet_wall(&mut self, slot: usize, ball: &mut BallSlot, wall: Wall) {
        let Wall { partner, gap, .. } = wall;
        let (walls, mut normal) = (self.hits.walls, wall.normal);
        let material = walls.material(partner);
        let old = (ball.loads > 0).then(|| self.contacts.take_old(slot, partner));
        let (_, load, grip) = old.flatten().unwrap_or_default();
        let closing = -ball.prior_velocity.along(normal);
        if load == 0 && gap > MARGIN + closing.max(0) * SUBSTEPS {
            return;
        }
        let runs_round = gap < MARGIN && !ball.is_wedged() && wall.is_grazed(ball.prior_velocity);
        if runs_round {
            // It goes on along the chord that ends on the wall, at the speed that it has.
            normal = walls.normal_at(
                &wall,
                ball.position + ((ball.prior_velocity * SUBSTEPS) >> 1),
            );
            turn_along(ball, normal);
        } else if load == 0 {
            let restitution = material.restitution.unwrap_or(ball.restitution);
            let is_crowded =
                self.rules.resting_speed > 0 && ball.is_crowded() && i32::from(restitution) < UNIT;
            if closing.abs() >= self.rules.resting_speed && !is_crowded {
                return;
            }
            if closing * SUBSTEPS > gap && self.hits.wants(closing) {
                (self.hits).tell((slot, ball), partner, [ball.position, normal], [closing; 2]);
            }
        }
        let Some(contact) = self.contacts.add() else {
            self.overflow += 1;
            return;
        };
        ball.touch();
        let (friction, coarse) = (material.friction.unwrap_or(ball.friction), coarse(normal));
        *contact = Contact {
            ball: slot as u16,
            partner,
            share: 1 << COARSE_BITS,
            friction: friction >> (FRICTION_BITS - COARSE_FRICTION_BITS),
            normal: [coarse.x as i16, coarse.y as i16],
            allowance: allowance(gap, load),
            load,
            grip,
        };
        contact.apply(ball, None, load, grip);
    }
}

enum Outlook {
    /// They cannot touch in this stride, unless one is struck.
    Apart,
    /// They touch only if one is stopped and the other runs into it.
    Passing,
    /// They are within the margin, or on their way there.
    Meeting,
}

#[inline(always)]
fn outlook(a: &BallSlot, b: &BallSlot, offset: IVec2) -> Outlook {
    let (offset, reach) = (
        offset >> SQUARE_SHIFT,
        (a.radius + b.radius + MARGIN) >> SQUARE_SHIFT,
    );
    // After a move by m, the distance squared is at least offset² + 2·offset·m.
    let spare = (offset.dot(offset) - reach * reach) / 2;
    if spare <= 0 {
        return Outlook::Meeting;
    }
    let away = |ball: &BallSlot| offset.dot((ball.prior_velocity * SUBSTEPS) >> SQUARE_SHIFT);
    let (own, others) = (away(a), -away(b));
    if spare + own + others <= 0 {
        Outlook::Meeting
    } else if spare + own.min(others) <= 0 {
        Outlook::Passing
    } else {
        Outlook::Apart
    }
}

#[inline(always)]
fn coarse(normal: IVec2) -> IVec2 {
    normal.round(UNIT_BITS - COARSE_BITS)
}

/// How fast a pair may close: by its gap in a stride. One that bears a load counts a hair's gap as
/// none, or each time that relief opened one its load would drop.
#[inline(always)]
fn allowance(gap: i32, load: i32) -> i32 {
    let gap = if load > 0 { gap - SLOP } else { gap };
    (gap.max(0) >> 8) * (256 / SUBSTEPS)
}

/// Turns a ball's velocity until it lies across `normal`, if it was closing.
#[inline(never)]
fn turn_along(ball: &mut BallSlot, normal: IVec2) {
    let (velocity, tangent) = (ball.prior_velocity, normal.perpendicular());
    if velocity.along(normal) < 0 {
        let speed = velocity.along(tangent).signum() * velocity.exact_polar().1;
        let change = tangent.with_length((speed + tangent.over_square(speed)) / 2) - velocity;
        ball.velocity += change;
        ball.prior_velocity += change;
    }
}
