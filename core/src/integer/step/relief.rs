//! Moves balls out of overlap at a stride's end. It changes no velocity, so they gain no speed.

use super::candidates::Pair;
use super::contact::Contact;
use super::neighbours::{Found, Neighbours};
use super::pairs::SQUARE_SHIFT;
use super::walls::Walls;
use crate::integer::ball::{BallSlot, Support};
use crate::integer::fixed::{COARSE_BITS, IVec2, PIXEL, UNIT_BITS, within};
use crate::integer::rules::Rules;
use crate::integer::tuning::{JAM, RELIEF, SLOP};

/// The most of one overlap that counts in a stride.
const DEEPEST: i32 = 4 * PIXEL;

#[inline(never)]
pub fn of_contacts(balls: &mut [BallSlot], contacts: &[Contact], rules: &Rules) {
    for contact in contacts {
        if let Some((a, b, offset)) = placed(balls, [contact.ball, contact.partner.0], rules) {
            let normal = contact.normal();
            let distance = (offset >> 6).dot(normal) >> (COARSE_BITS - 6);
            part(a, b, normal, distance);
            let excess = a.radius + b.radius - JAM - distance;
            if excess > 0 && a.support != Support::None && b.support != Support::None {
                lift(a, b, normal, excess, rules.up);
            }
        }
    }
}

#[inline(never)]
pub fn of_pairs(balls: &mut [BallSlot], pairs: &[Pair], rules: &Rules) {
    for &pair in pairs {
        if let Some((a, b, offset)) = placed(balls, pair, rules) {
            let (short, reach) = (
                offset >> SQUARE_SHIFT,
                (a.radius + b.radius - SLOP) >> SQUARE_SHIFT,
            );
            if short.dot(short) < reach * reach {
                let (normal, distance) = offset.polar();
                part(a, b, normal.round(UNIT_BITS - COARSE_BITS), distance);
            }
        }
    }
}

/// For those that are strays still. None is afterwards.
#[inline(never)]
pub fn of_strays(
    balls: &mut [BallSlot],
    strays: &[u16],
    neighbours: &mut Neighbours<'_>,
    rules: &Rules,
) {
    let mut found = Found::new();
    for &stray in strays {
        let slot = usize::from(stray);
        balls[slot].has_strayed = false;
        if !core::mem::take(&mut balls[slot].is_stray) {
            continue;
        }
        neighbours.remove(slot);
        neighbours.enter((slot, &balls[slot]), 0, &mut found);
        for &other in &found {
            of_pairs(balls, &[[stray.max(other), stray.min(other)]], rules);
        }
    }
}

/// Moves a ball by its relief, as far as the walls let it, and out of them.
#[inline(always)]
pub fn apply(ball: &mut BallSlot, walls: &Walls<'_>) {
    if ball.relief.x | ball.relief.y == 0 && ball.clearance >= 0 {
        return;
    }
    let relief = core::mem::replace(&mut ball.relief, IVec2::ZERO);
    ball.clearance -= relief.extent();
    if ball.clearance >= -SLOP {
        ball.position += relief;
        return;
    }
    let to = ball.position + relief.map(|part| within(part, ball.radius / 3));
    ball.position = (walls.ease(ball.position, to, ball.radius)).unwrap_or(ball.position);
    ball.clearance = -ball.radius;
}

/// Two balls, and the offset between where their relief so far will put them.
#[inline(always)]
fn placed<'b>(
    balls: &'b mut [BallSlot],
    [slot, other]: Pair,
    rules: &Rules,
) -> Option<(&'b mut BallSlot, &'b mut BallSlot, IVec2)> {
    let (lower, [a, ..]) = balls.split_at_mut_checked(slot.into())? else {
        return None;
    };
    let b = lower.get_mut(usize::from(other))?;
    let offset = rules.offset(a.position + a.relief, b.position + b.relief)?;
    Some((a, b, offset))
}

#[inline(always)]
fn part(a: &mut BallSlot, b: &mut BallSlot, normal: IVec2, distance: i32) {
    let depth = a.radius + b.radius - SLOP - distance;
    if depth > 0 {
        let shift = (normal * ((depth.min(DEEPEST) * RELIEF) >> 4)).round(COARSE_BITS);
        a.relief += shift;
        b.relief -= shift;
    }
}

/// Moves a deep overlap's relief from the lower ball to the upper, the more so the more upright the
/// pair is. A pile has room only above it.
#[inline(always)]
fn lift(a: &mut BallSlot, b: &mut BallSlot, normal: IVec2, excess: i32, up: IVec2) {
    let rise = normal.dot(up) >> COARSE_BITS;
    let lift = (((excess.min(DEEPEST) * rise) >> COARSE_BITS) * RELIEF) >> 4;
    let shift = (normal * lift).round(COARSE_BITS);
    a.relief += shift;
    b.relief += shift;
}
