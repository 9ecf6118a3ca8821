//! Lets a light ball bear a heavy one.
//!
//! A pass stops a ball's load in proportion to that ball's mass, so under a ball a hundred times
//! its weight it would act as a soft spring. While it is pinned there it moves only as its load
//! does, so the solver may count it as heavier. Its weight stays as it is.

use crate::body::{Body, flag};
use crate::step::Step;
use crate::step::contact::Rebuild;

/// A ball is braced until its load is at most this many times its mass.
pub(crate) const UNEVEN: f32 = 8.0;
/// A ball that moves faster than this many steps' fall is not pinned.
const PINNED_STEPS: f32 = 4.0;

/// Doubles the mass of each pinned ball as often as it needs, and counts that in its `hits`.
#[inline(never)]
pub(crate) fn apply(step: &mut Step<'_>, list: &Rebuild) {
    let weight_per_mass = step.tempo.fall_speed / step.tempo.substep_count;
    let pinned_speed = PINNED_STEPS * step.tempo.fall_speed;
    let mut contacts = list.unread(step.contacts).iter();
    for slot in 0..step.bodies.len() {
        for contact in contacts
            .by_ref()
            .take(step.bodies[slot].contacts_end.into())
        {
            let Ok([a, b]) = step.bodies.get_disjoint_mut([slot, contact.partner.slot()]) else {
                continue;
            };
            let (light, heavy) = if a.inverse_mass > b.inverse_mass {
                (a, b)
            } else {
                (b, a)
            };
            while light.inverse_mass > UNEVEN * heavy.inverse_mass
                && light.is(flag::AWAKE)
                && light.previous.length_squared() < pinned_speed * pinned_speed
                && contact.normal_impulse * light.inverse_mass > 2.0 * weight_per_mass
            {
                light.inverse_mass *= 0.5;
                light.velocity = (light.previous + light.velocity) * 0.5;
                light.hits += 1;
                // It rings as a pile does, and is damped as one.
                heavy.flags |= flag::CROWDED;
            }
        }
    }
}

#[inline(never)]
pub(crate) fn undo(bodies: &mut [Body]) {
    for body in bodies {
        while body.hits > 0 {
            (body.inverse_mass, body.hits) = (2.0 * body.inverse_mass, body.hits - 1);
        }
    }
}
