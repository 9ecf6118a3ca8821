//! Keeps loads from doing work, whichever way they point.
//!
//! The loads that stop a row are repeated after it has stopped, and would throw it off again. A
//! true contact does no work. So where those of an island, with the impulses P on balls of velocity
//! v, do the work Σ P·v > 0, the share Σ P·v / Σ P²/mass of P is taken back. That leaves the least
//! energy that any share would.

use bytemuck::{Pod, Zeroable};

use super::brake;
use super::lead::{Lead, fall};
use crate::contact::{Contact, Contacts, Islands};
use crate::math::{Vec2, min};
use crate::model::{BallSlot, Balls, flag};
use crate::tuning::BALANCE;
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

impl Recoil {
    /// Whether the loads of its island are out of balance, and on the side that does work.
    #[inline]
    fn does_work(&self, walls: &Walls<'_>) -> bool {
        self.give > 0.0 && self.work > BALANCE * walls.tempo.substeps as f32 * self.give
    }

    /// Works out its terms, for a ball that moves so.
    #[inline(always)]
    fn weigh(&mut self, ball: &BallSlot, velocity: Vec2, rim_speed: f32) {
        let (own, mass) = (Vec2::from(self.velocity), 1.0 / ball.inverse_mass);
        self.work = mass * (own.dot(velocity) + 0.5 * self.rim_speed * rim_speed);
        self.give = mass * (own.length_squared() + 0.5 * self.rim_speed * self.rim_speed);
    }
}

/// The loads of all balls. `parents` has one item for each, and `scratch` five.
pub(super) struct Loads<'r, 'a> {
    pub balls: &'r mut Balls<'a>,
    pub walls: &'r Walls<'r>,
    pub parents: &'r mut [u16],
    pub scratch: &'r mut [u32],
}

#[inline(always)]
fn is_loaded(ball: &BallSlot) -> bool {
    ball.flags & (flag::HELD | flag::LOADED) == flag::HELD | flag::LOADED
}

impl Loads<'_, '_> {
    /// Before a stride: cuts the loads by what they would do wrong in it. This is for loads that may
    /// have lost their cause. Those of a deep pile in motion are too uneven to be judged so.
    #[inline(never)]
    pub fn foresee(&mut self, contacts: &mut Contacts<'_>) {
        let (recoils, tempo): (&mut [Recoil], _) =
            (bytemuck::cast_slice_mut(self.scratch), &self.walls.tempo);
        recoils.fill(Recoil::zeroed());
        for slot in (0..recoils.len()).filter(|&slot| self.balls.slots[slot].is(flag::HELD)) {
            for contact in contacts.of(slot) {
                for (end, impulse) in [
                    (slot, contact.impulse()),
                    (contact.partner.slot(), -contact.impulse()),
                ] {
                    if let Some((recoil, ball)) =
                        recoils.get_mut(end).zip(self.balls.slots.get(end))
                    {
                        recoil.velocity =
                            (Vec2::from(recoil.velocity) + impulse * ball.inverse_mass).into();
                        recoil.rim_speed -= 2.0 * contact.grip * ball.inverse_mass;
                    }
                }
            }
        }
        let substeps = tempo.substeps as f32;
        for (slot, (recoil, ball)) in recoils.iter_mut().zip(&*self.balls.slots).enumerate() {
            let gain = self.balls.acceleration(slot, self.walls.settings.gravity) * tempo.dt
                + Vec2::from(recoil.velocity) * substeps;
            recoil.weigh(
                ball,
                brake::foresee(self.balls, slot, ball.velocity + gain, self.walls),
                ball.rim_speed + recoil.rim_speed * substeps,
            );
        }
        self.cut(contacts, false);
    }

    /// After a stride: takes back what the loads have done wrong in it, and cuts them. The scratch
    /// holds the leads of its last sub-step. Tells whether there was any.
    #[inline(never)]
    pub fn review(&mut self, contacts: &mut Contacts<'_>) -> bool {
        let recoils: &mut [Recoil] = bytemuck::cast_slice_mut(self.scratch);
        for (slot, (recoil, ball)) in recoils.iter_mut().zip(&*self.balls.slots).enumerate() {
            if is_loaded(ball) {
                let lead: Lead = bytemuck::cast(*recoil);
                let (repeated, rim_speed) = lead.repeated(ball);
                recoil.velocity =
                    (repeated - fall(self.balls, slot, lead.keep(), self.walls)).into();
                recoil.rim_speed = rim_speed;
                recoil.weigh(ball, ball.velocity, ball.rim_speed);
            }
        }
        self.cut(contacts, true)
    }

    #[inline(never)]
    fn cut(&mut self, contacts: &mut Contacts<'_>, is_done: bool) -> bool {
        let (balls, substeps) = (&mut *self.balls.slots, self.walls.tempo.substeps as f32);
        let recoils: &mut [Recoil] = &mut bytemuck::cast_slice_mut(self.scratch)[..balls.len()];
        let mut islands = Islands::new(&mut self.parents[..balls.len()]);
        if !add_up(recoils, &mut islands, balls, contacts, self.walls) {
            return false;
        }
        for (slot, ball) in balls
            .iter_mut()
            .enumerate()
            .filter(|(_, ball)| is_loaded(ball))
        {
            let island = &recoils[islands.name(slot)];
            if island.does_work(self.walls) {
                let share = min(island.work / island.give, substeps);

                if is_done {
                    // Twice the share would leave the energy as it is. This goes halfway to that, since
                    // the next stride corrects balls that are left closing, and not those left parting.
                    ball.velocity -= Vec2::from(recoils[slot].velocity) * (1.5 * share);
                    ball.rim_speed -= recoils[slot].rim_speed * (1.5 * share);
                }
                let kept = 1.0 - share / substeps;
                let has_weight = self.walls.settings.gravity != Vec2::ZERO || ball.is(flag::FORCED);
                if !is_done && kept < 0.5 && has_weight {
                    // Most of what bore it is gone, so it falls.
                    ball.flags &= !flag::BORNE;
                }
                contacts.for_each(slot, |contact| {
                    (contact.load, contact.grip) = (contact.load * kept, contact.grip * kept)
                });
            }
        }
        true
    }
}

/// Finds the islands of loaded contacts, and their sums. Tells whether any does work.
#[inline(always)]
fn add_up(
    recoils: &mut [Recoil],
    islands: &mut Islands<'_>,
    balls: &[BallSlot],
    contacts: &Contacts<'_>,
    walls: &Walls<'_>,
) -> bool {
    for (slot, ball) in balls.iter().enumerate() {
        if !is_loaded(ball) {
            continue;
        } else if ball.is(flag::ON_BODY) {
            // What is taken back from a ball would have to be taken from the body too.
            recoils[slot].work = f32::MIN;
        }
        for contact in contacts.of(slot).filter(|contact| contact.is_loaded()) {
            match balls.get(contact.partner.slot()) {
                Some(other) if other.is(flag::AWAKE) => islands.join(slot, contact.partner.slot()),
                Some(_) => {}
                None => recoils[slot].work -= work_of_wall(contact, ball, walls),
            }
        }
    }
    let mut any_works = false;
    for (slot, ball) in balls.iter().enumerate().rev() {
        // Higher slots come first, so each has been handed all of its children's sums.
        let Recoil { work, give, .. } = recoils[slot];
        match islands.parent(slot) {
            Some(parent) => {
                recoils[parent].work += work;
                recoils[parent].give += give;
            }
            None => any_works |= is_loaded(ball) && recoils[slot].does_work(walls),
        }
    }
    any_works
}

/// What a wall that moves does for a ball that bears on it.
#[inline(never)]
fn work_of_wall(contact: &Contact, ball: &BallSlot, walls: &Walls<'_>) -> f32 {
    let surface = walls.surface(contact.partner, ball, contact.normal, 0.0);
    contact.impulse().dot(surface.velocity)
}
