//! Lets a light ball bear a heavy one.
//!
//! A pass stops a ball's load in proportion to that ball's mass, so under a ball a hundred times
//! its weight it would act as a soft spring. While it is pinned there it moves only as its load
//! does, so the solver may count it as heavier. Its weight stays as it is.

use crate::body::{Body, flag};
use crate::step::contact::Rebuild;
use crate::step::{Step, Tempo};

/// A ball is braced if the one on it is over this many times as heavy.
pub(crate) const UNEVEN: f32 = 4.0;
/// A ball that moves faster than this many steps' fall is not pinned.
const PINNED_STEPS: f32 = 4.0;
/// Bracing a ball may call for bracing the one under it. It reaches down at least this many.
const MOST_SWEEPS: usize = 4;

/// Doubles the mass of each pinned ball as often as it needs, and counts that in its `hits`.
#[inline(never)]
pub(crate) fn apply(step: &mut Step<'_>, list: &Rebuild) {
    for _ in 0..MOST_SWEEPS {
        if !sweep(step, list) {
            return;
        }
    }
}

/// Tells whether it braced any ball.
#[inline(never)]
fn sweep(step: &mut Step<'_>, list: &Rebuild) -> bool {
    let (mut contacts, mut any) = (list.unread(step.contacts).iter(), false);
    for slot in 0..step.bodies.len() {
        for contact in contacts
            .by_ref()
            .take(step.bodies[slot].contacts_end.into())
        {
            if let Ok([a, b]) = step.bodies.get_disjoint_mut([slot, contact.partner.slot()]) {
                any |= if a.inverse_mass > b.inverse_mass {
                    brace(a, b, &step.tempo)
                } else {
                    brace(b, a, &step.tempo)
                };
            }
        }
    }
    any
}

/// Brings a light ball to over half of a heavy one's mass, if it is pinned under it.
#[inline(never)]
fn brace(light: &mut Body, heavy: &Body, tempo: &Tempo) -> bool {
    let pinned_speed = PINNED_STEPS * tempo.fall_speed;
    let is_pinned = light.inverse_mass > UNEVEN * heavy.inverse_mass
        && light.is(flag::AWAKE)
        && light.is(flag::CROWDED)
        && (light.position - heavy.position).dot(tempo.fall) > 0.0
        && light.previous.length_squared() < pinned_speed * pinned_speed;
    while is_pinned && light.inverse_mass > 2.0 * heavy.inverse_mass {
        light.inverse_mass *= 0.5;
        light.velocity = (light.previous + light.velocity) * 0.5;
        light.hits += 1;
    }
    is_pinned
}

#[cold]
#[inline(never)]
pub(super) fn undo(body: &mut Body) {
    // Two to the power of its `hits`.
    body.inverse_mass *= f32::from_bits((127 + u32::from(core::mem::take(&mut body.hits))) << 23);
}
