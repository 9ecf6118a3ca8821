//! Moves the balls that have contacts or links through a stride, in sub-steps.
//!
//! A sub-step adds gravity, corrects the contacts and the links, and moves the balls. Its velocity
//! is thus that of its middle. For a ball in flight, half a sub-step's gain is taken off before the
//! first and put back after the last, so that it follows the same parabola as a free ball.

use super::bend::Bends;
use super::guests::{Guests, TakeTurn, Turn};
use super::lead::{self, Lead, fall, fall_time};
use super::links::{Links, Moment, Substep};
use super::recoil::Loads;
use super::{brake, pass};
use crate::contact::Contacts;
use crate::math::{Decay, Vec2};
use crate::model::{BallSlot, Balls, flag};
use crate::wall::Walls;

/// What takes part in the sub-steps besides the contacts.
pub(crate) struct Others<'r, 'l> {
    pub links: Option<&'r mut (dyn Links + 'l)>,
    pub bodies: Option<TakeTurn<'r>>,
    pub bends: Option<&'r Bends>,
}

/// Leaves each `HELD` ball's path and velocity as its contacts and links allow. `may_be_stale` says
/// that loads may have lost their cause since they were found.
#[inline(never)]
pub(crate) fn solve(
    mut balls: Balls<'_>,
    contacts: &mut Contacts<'_>,
    Others {
        mut links,
        mut bodies,
        bends,
    }: Others<'_, '_>,
    walls: &Walls<'_>,
    may_be_stale: bool,
    indices: &mut [u16],
    scratch: &mut [u32],
) {
    if may_be_stale {
        Loads {
            balls: &mut balls,
            walls,
            parents: indices,
            scratch,
        }
        .foresee(contacts);
    }
    let leads: &mut [Lead] = bytemuck::cast_slice_mut(scratch);
    let tempo = &walls.tempo;
    let has_brakes = begin(&mut balls, leads, walls);
    pass::repeat_loads(balls.slots, contacts);
    if let Some(take_turn) = &mut bodies {
        let substep = &mut Substep::new(balls.slots, leads, contacts, walls, Moment::Start);
        take_turn(Turn::Begin, &mut Guests::new(substep, None));
    }
    for substep in 0..tempo.substeps {
        let moment = if substep == 0 {
            Moment::Start
        } else {
            Moment::Within(substep)
        };
        if substep > 0 {
            advance(balls.slots, leads, tempo.substep_dt);
        }
        // The contacts must see a linked ball as its links hold it, and then leave it so.
        if let Some(links) = &mut links {
            links.take_up(&mut Substep::new(
                balls.slots,
                leads,
                contacts,
                walls,
                moment,
            ));
        }
        if has_brakes {
            brake::run(&mut balls, leads, walls);
        }
        if substep + 1 < tempo.substeps {
            pass::run::<false>(balls.slots, contacts, walls, flag::HELD);
        } else {
            forget_bearing(&mut balls, walls);
            pass::run::<true>(balls.slots, contacts, walls, flag::HELD);
        }
        let substep = &mut Substep::new(balls.slots, leads, contacts, walls, moment);
        if let Some(take_turn) = &mut bodies {
            take_turn(
                Turn::Substep,
                &mut Guests::new(substep, links.as_deref_mut()),
            );
        }
        if let Some(links) = &mut links {
            links.hold(substep);
        }
    }
    if let Some(links) = &mut links {
        links.share_bearing(balls.slots);
    }
    end(&mut balls, leads, walls);
    let substep = &mut Substep::new(balls.slots, leads, contacts, walls, Moment::End);
    if let Some(links) = &mut links {
        links.align(substep);
    }
    if let Some(take_turn) = &mut bodies {
        take_turn(Turn::End, &mut Guests::new(substep, None));
    }
    let mut loads = Loads {
        balls: &mut balls,
        walls,
        parents: indices,
        scratch,
    };
    if loads.review(contacts)
        && let Some(links) = &mut links
    {
        // What is taken back from a linked ball was partly borne by its links.
        let leads = bytemuck::cast_slice_mut(scratch);
        leads.fill(Lead::UNPINNED);
        links.align(&mut Substep::new(
            balls.slots,
            leads,
            contacts,
            walls,
            Moment::After,
        ));
    }
    if let Some(bends) = bends {
        (bends.follow)(&mut balls, contacts, walls);
    }
    if has_brakes {
        brake::lock(balls.slots);
    }
    if links.is_some() || bodies.is_some() {
        // Links and bodies that are crushed can overflow, and the impacts need numbers.
        for ball in balls.slots.iter_mut().filter(|ball| ball.is(flag::HELD)) {
            ball.restrain_motion();
            ball.restrain_path();
        }
    }
}

/// What half a sub-step of flight adds to a ball's velocity.
#[inline]
fn half_gain(ball: &BallSlot, fall: Vec2, keep: f32) -> Vec2 {
    (fall - ball.velocity * (1.0 - keep)) * 0.5
}

/// Starts the first sub-step. Tells whether any held ball has settings of its own.
#[inline(never)]
fn begin(balls: &mut Balls<'_>, leads: &mut [Lead], walls: &Walls<'_>) -> bool {
    let keep_under = |drag: f32| Decay::new(drag * walls.tempo.substep_dt).keep;
    let usual_keep = keep_under(walls.settings.drag);
    let usual_fall = walls.settings.gravity * fall_time(usual_keep, walls);
    let mut flags = 0;
    for (slot, lead) in leads[..balls.slots.len()].iter_mut().enumerate() {
        if balls.slots[slot].is(flag::HELD) {
            debug_assert!(
                balls.slots[slot].is(flag::AWAKE) && balls.slots[slot].path == Vec2::ZERO
            );
            let (mut keep, mut fall) = (usual_keep, usual_fall);
            if balls.slots[slot].is(flag::CUSTOM | flag::FORCED) {
                keep = keep_under(walls.settings.drag + balls.profiles[slot].drag());
                fall = lead::fall(balls, slot, keep, walls);
                flags |= balls.slots[slot].flags;
            }
            let ball = &mut balls.slots[slot];
            let lag = if ball.is(flag::BORNE) {
                Vec2::ZERO
            } else {
                half_gain(ball, fall, keep)
            };
            *lead = Lead::new(ball, fall, lag, keep);
        }
    }
    flags & flag::CUSTOM != 0
}

#[inline(never)]
fn advance(balls: &mut [BallSlot], leads: &mut [Lead], dt: f32) {
    for (ball, lead) in balls.iter_mut().zip(leads) {
        if ball.is(flag::HELD) {
            lead.advance(ball, dt);
        }
    }
}

/// Clears what the last pass will find out anew. A table bears the balls that it brakes.
#[inline(never)]
fn forget_bearing(balls: &mut Balls<'_>, walls: &Walls<'_>) {
    for (ball, profile) in balls.slots.iter_mut().zip(balls.profiles) {
        if ball.is(flag::HELD) {
            ball.unburden();
            if ball.is(flag::CUSTOM)
                && profile.rolling_resistance() > 0.0
                && walls.settings.gravity == Vec2::ZERO
            {
                ball.flags |= flag::BORNE;
            }
        }
    }
}

/// Ends the last sub-step.
#[inline(never)]
fn end(balls: &mut Balls<'_>, leads: &mut [Lead], walls: &Walls<'_>) {
    for (slot, lead) in leads[..balls.slots.len()].iter_mut().enumerate() {
        let ball = &mut balls.slots[slot];
        if ball.is(flag::HELD) {
            ball.path += ball.velocity * walls.tempo.substep_dt;
            if !ball.is(flag::BORNE) {
                let gain = half_gain(
                    &balls.slots[slot],
                    fall(balls, slot, lead.keep(), walls),
                    lead.keep(),
                );
                lead.finish(&mut balls.slots[slot], gain);
            }
            balls.slots[slot].restrain_path();
        }
    }
}
