//! Takes back the work that loads have done, whichever way they point.
//!
//! The loads that stop a row are repeated after it has stopped, and would throw it off again. A
//! true contact does no work. So where those of an island, with the impulses P on balls of velocity
//! v, do the work Σ P·v > 0, the share β = Σ P·v / Σ P²/mass of P is taken back. That leaves the
//! least energy that any share would.

use bytemuck::{Pod, Zeroable};

use super::lead::{Lead, fall};
use crate::contact::{Contacts, Islands};
use crate::math::{Vec2, max};
use crate::model::{Balls, flag};
use crate::wall::Walls;

/// What is kept for each ball.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Recoil {
    /// What its contacts add to its velocity and to its rim's speed in a sub-step.
    velocity: [f32; 2],
    rim_speed: f32,
    /// Its own terms of the two sums, or all of its island's if that is named after it.
    work: f32,
    give: f32,
}

/// `scratch` holds the leads of the last sub-step, and `parents` has one item for each ball.
#[inline(never)]
pub(super) fn run(
    balls: &mut Balls<'_>,
    contacts: &mut Contacts<'_>,
    walls: &Walls<'_>,
    parents: &mut [u16],
    scratch: &mut [u32],
) {
    let (recoils, mut islands): (&mut [Recoil], _) =
        (bytemuck::cast_slice_mut(scratch), Islands::new(parents));
    let is_loaded = |flags: u16| flags & (flag::HELD | flag::LOADED) == flag::HELD | flag::LOADED;
    for (slot, recoil) in recoils.iter_mut().enumerate() {
        if is_loaded(balls.slots[slot].flags) {
            *recoil = measure(balls, slot, &bytemuck::cast(*recoil), walls);
            let mut island = islands.name(slot);
            for contact in contacts.of(slot).filter(|contact| contact.is_loaded()) {
                match balls.slots.get(contact.partner.slot()) {
                    Some(other) if is_loaded(other.flags) => {
                        island = islands.join(island, contact.partner.slot())
                    }
                    Some(_) => {}
                    None => {
                        let surface =
                            walls.surface(contact.partner, &balls.slots[slot], contact.normal, 0.0);
                        recoil.work -= contact.impulse().dot(surface.velocity);
                    }
                }
            }
        }
    }
    let mut any_works = false;
    for slot in (0..recoils.len())
        .rev()
        .filter(|&slot| is_loaded(balls.slots[slot].flags))
    {
        let (Recoil { work, give, .. }, island) = (recoils[slot], islands.name(slot));
        if island == slot {
            any_works |= work > 0.0;
        } else {
            recoils[island].work += work;
            recoils[island].give += give;
        }
    }
    if !any_works {
        return;
    }
    for (slot, ball) in balls
        .slots
        .iter_mut()
        .enumerate()
        .filter(|(_, ball)| is_loaded(ball.flags))
    {
        let island = &recoils[islands.name(slot)];
        if island.work > 0.0 && island.give > 0.0 {
            let share = island.work / island.give;
            ball.velocity -= Vec2::from(recoils[slot].velocity) * share;
            ball.rim_speed -= recoils[slot].rim_speed * share;
            // The excess grew from nothing over the stride, so it has reached twice its mean.
            let kept = max(1.0 - 2.0 * share / walls.tempo.substeps as f32, 0.0);
            contacts.for_each(slot, |contact| {
                (contact.load, contact.grip) = (contact.load * kept, contact.grip * kept)
            });
        }
    }
}

#[inline(always)]
fn measure(balls: &Balls<'_>, slot: usize, lead: &Lead, walls: &Walls<'_>) -> Recoil {
    let ball = &balls.slots[slot];
    let (repeated, rim_speed) = lead.repeated(ball);
    let (velocity, mass) = (
        repeated - fall(balls, slot, lead.keep(), walls),
        1.0 / ball.inverse_mass,
    );
    Recoil {
        velocity: velocity.into(),
        rim_speed,
        work: mass * (velocity.dot(ball.velocity) + 0.5 * rim_speed * ball.rim_speed),
        // Links take up loads as well, and do not repeat them. Their islands are left alone.
        give: if ball.is(flag::LINKED) {
            f32::INFINITY
        } else {
            mass * (velocity.length_squared() + 0.5 * rim_speed * rim_speed)
        },
    }
}
