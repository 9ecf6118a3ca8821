//! Sets up the first sub-step, and undoes overlap.

use super::Motion;
use crate::Vec2;
use crate::body::flag;
use crate::math::{clamp, max, min};
use crate::step::Step;
use crate::step::bounce::cost_of;
use crate::step::resting::slop;

/// The share of an overlap that is undone in a step, by moving balls without speeding them up.
const SEPARATION: f32 = 0.8;
/// A contact moves a ball out of an overlap by at most this share of its radius in a step.
const MOST_SEPARATION: f32 = 0.5;
/// Moving two balls apart only hands their overlap to their neighbours. So a contact under load
/// also lifts: it parts them at this share of the overlap in a step, which a whole pile can follow.
const LIFT: f32 = 0.3;
/// The lift is at most this share of what the load takes away, so that only weight can feed it;
/// and at most this many times what gravity adds in a step.
const LIFT_PER_LOAD: f32 = 0.2;
const LIFT_PER_FALL: f32 = 1.5;
/// Balls have no room if an overlap is too deep to undo in a step, and its load would press in this
/// share of a radius in a sub-step.
const CRAMMED: f32 = 0.15;
/// Such a contact gives way by this share of its load, or they would wind up like springs and burst.
const YIELD: f32 = 0.1;
/// A contact keeps this share of the overlap that its load would press in within a sub-step. That
/// bounds the load of a row that is jammed between two walls, and has nowhere to be lifted to.
const SAG: f32 = 0.2;

/// Returns the flags that any held ball has.
#[inline(never)]
pub(super) fn run(step: &mut Step<'_>) -> u16 {
    let (surfaces, tempo) = (step.surfaces(), step.tempo);
    let (share, sag_time) = (1.0 / tempo.substep_count, SAG * tempo.substep_dt);
    let (lift_rate, most_lift) = (LIFT * tempo.rate, LIFT_PER_FALL * tempo.fall_speed);
    let (mut flags, mut first, mut contacts) = (0, 0, &mut *step.contacts);
    for slot in 0..step.bodies.len() {
        let (lower, [body, ..]) = step.bodies.split_at_mut(slot) else {
            break;
        };
        let count = body.contacts_end - core::mem::replace(&mut first, body.contacts_end);
        let Some((owned, later)) = contacts.split_at_mut_checked(count.into()) else {
            break;
        };
        contacts = later;
        if !body.is(flag::HELD) {
            continue;
        }
        flags |= body.flags;
        let rim_speed = body.spin * body.radius;
        *body.previous_spin() = rim_speed;
        let velocity = body.previous + (body.velocity - body.previous) * share;
        let mut own = Motion {
            velocity,
            rim_speed,
            inverse_mass: body.inverse_mass,
        };
        let (mut shift, slop) = (Vec2::ZERO, slop(body.radius));

        for contact in owned {
            let (normal, tangent_impulse) = (contact.normal(), contact.tangent_impulse);
            let impulse =
                normal * contact.normal_impulse + normal.perpendicular() * tangent_impulse;
            own.take(impulse, tangent_impulse);
            if let Some(other) = lower.get_mut(contact.partner.slot()) {
                let mut theirs = Motion::of(other);
                theirs.take(-impulse, tangent_impulse);
                theirs.store(other);
                let gap = contact.allowance + (shift - other.path).dot(normal);
                let load = contact.normal_impulse * (own.inverse_mass + theirs.inverse_mass);
                let depth = -gap - slop - sag_time * load;
                if depth > 0.0 {
                    // Both move alike, so that a light ball under a heavy one gets out too.
                    let push = normal
                        * min(
                            0.5 * SEPARATION * depth,
                            MOST_SEPARATION * min(body.radius, other.radius),
                        );
                    shift += push;
                    other.path -= push;
                    let is_crammed = depth > MOST_SEPARATION * body.radius
                        && load * tempo.substep_dt > CRAMMED * body.radius;
                    contact.allowance = if is_crammed {
                        YIELD * load
                    } else {
                        -min(lift_rate * depth, min(LIFT_PER_LOAD * load, most_lift))
                    };
                } else {
                    contact.allowance = (gap + gap.abs()) * (0.5 * tempo.rate);
                }
            } else {
                let gap = contact.allowance + shift.dot(normal);
                let surface = surfaces.at(contact.partner, body.position, body.radius, normal, 0.0);
                let push = normal * clamp(-gap - 0.5 * slop, 0.0, MOST_SEPARATION * body.radius);
                if contact.allowance < -0.5 * slop
                    && contact.normal_impulse > 0.0
                    && !surface.is_moving
                {
                    let slowing = cost_of(-push.dot(tempo.fall) * tempo.rate, body.previous);
                    own.velocity -= slowing;
                    body.previous -= slowing;
                }
                shift += push;
                contact.allowance = max(gap, 0.0) * tempo.rate - surface.velocity.dot(normal);
            }
        }
        own.store(body);
        body.path = shift;
    }
    flags
}
