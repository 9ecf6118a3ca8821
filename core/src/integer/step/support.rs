//! The support sweep. A pass moves a load by one ball, so by passes alone a deep pile sags and
//! springs back. Going once up from the floor stops each ball on what is under it.

use core::ops::Range;

use super::contact::Contact;
use crate::integer::ball::{BallSlot, Support};
use crate::integer::fixed::{COARSE_BITS, IVec2, round};
use crate::integer::rules::Rules;
use crate::integer::tuning::SINKING_SHIFT;
use crate::tuning::STEEPEST;

/// Heights that lie this many levels apart share one, which only delays a part of the sweep.
const LEVELS: usize = 256;
/// Ends a list of contacts.
const END: u16 = u16::MAX;
/// The least part of a supporting normal that lies along "up".
const LEAST_RISE: i32 = (STEEPEST * (1 << (2 * COARSE_BITS)) as f32) as i32;

/// Takes from each ball alone what is left of its motion into its support. `links` needs an item
/// for each contact, and a level is 2 to the power of `level_shift` high.
#[inline(never)]
pub fn sweep(
    balls: &mut [BallSlot],
    (contacts, links): (&[Contact], &mut [u16]),
    rules: &Rules,
    level_shift: u32,
) {
    let mut firsts = [END; LEVELS];
    let levels = file(balls, (contacts, links), &mut firsts, rules.up, level_shift);
    let sinking = rules.resting_speed >> SINKING_SHIFT;
    for level in levels.take(LEVELS) {
        let mut next = usize::from(firsts[level as usize % LEVELS]);
        while let Some((contact, &link)) = contacts.get(next).zip(links.get(next)) {
            support(balls, contact, rules.up, sinking);
            next = link.into();
        }
    }
}

/// Lists the contacts that could support a ball by that ball's level, and gives the levels in use.
#[inline(never)]
fn file(
    balls: &[BallSlot],
    (contacts, links): (&[Contact], &mut [u16]),
    firsts: &mut [u16; LEVELS],
    up: IVec2,
    level_shift: u32,
) -> Range<i32> {
    let (mut lowest, mut highest) = (i32::MAX, i32::MIN);
    for (number, (contact, link)) in contacts.iter().zip(links).enumerate() {
        let rise = contact.normal().dot(up);
        let upper = if rise > LEAST_RISE {
            contact.ball.into()
        } else if rise < -LEAST_RISE {
            contact.partner.slot()
        } else {
            continue;
        };
        if let Some(ball) = balls.get(upper) {
            let level = (ball.position >> COARSE_BITS).dot(up) >> level_shift;
            (lowest, highest) = (lowest.min(level), highest.max(level));
            *link = core::mem::replace(&mut firsts[level as usize % LEVELS], number as u16);
        }
    }
    lowest..highest + 1
}

#[inline(always)]
fn support(balls: &mut [BallSlot], contact: &Contact, up: IVec2, sinking: i32) {
    let (mut upper, mut lower) = (usize::from(contact.ball), contact.partner.slot());
    let mut normal = contact.normal();
    if normal.dot(up) < 0 {
        (upper, lower, normal) = (lower, upper, -normal);
    }
    // What closes on a support that itself rises is stopped, and no more.
    let (sinks, support) = match balls.get(lower) {
        Some(ball) if ball.support == Support::None => return,
        Some(ball) => (ball.velocity.dot(normal).min(0), Support::Ball),
        None => (0, Support::Wall),
    };
    let Some(ball) = balls.get_mut(upper) else {
        return;
    };
    let closing = round(sinks - ball.velocity.dot(normal), COARSE_BITS) - contact.allowance;
    if contact.load > 0 || closing > 0 {
        ball.support = support;
    }
    if closing > sinking {
        let change = (normal * (closing - sinking)).round(COARSE_BITS);
        ball.velocity += change;
        // It is no load, so the next sub-step must not repeat it.
        ball.prior_velocity += change;
    }
}
