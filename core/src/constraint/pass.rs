//! One pass over the contacts: the loop in which a pile spends most of its time.

use super::RIM_MASS;
use crate::contact::{Contact, Contacts};
use crate::math::{Vec2, min};
use crate::model::{BallSlot, flag};
use crate::wall::{Traction, Walls};

/// What a pass changes of a ball, kept out of memory while it does.
#[derive(Clone, Copy)]
struct Motion {
    velocity: Vec2,
    rim_speed: f32,
    inverse_mass: f32,
}

impl Motion {
    #[inline(always)]
    fn of(ball: &BallSlot) -> Self {
        Self {
            velocity: ball.velocity,
            rim_speed: ball.rim_speed,
            inverse_mass: ball.inverse_mass,
        }
    }

    /// Takes an impulse whose part along the rim is `grip`.
    #[inline(always)]
    fn take(&mut self, impulse: Vec2, grip: f32) {
        self.velocity += impulse * self.inverse_mass;
        self.rim_speed -= (grip + grip) * self.inverse_mass;
    }

    #[inline(always)]
    fn store(&self, ball: &mut BallSlot) {
        (ball.velocity, ball.rim_speed) = (self.velocity, self.rim_speed);
    }
}

/// Visits each contact of each ball that has one of these flags, with that ball's slot and motion.
#[inline(always)]
fn for_contacts(
    balls: &mut [BallSlot],
    contacts: &mut Contacts<'_>,
    flags: u16,
    visit: impl Fn(&mut Contact, usize, &mut Motion, &mut [BallSlot]),
) {
    let contacts = &mut contacts.of_first(balls.len());
    for slot in 0..balls.len() {
        if contacts.has_any(slot) && balls[slot].is(flags) {
            let mut own = Motion::of(&balls[slot]);
            contacts.for_each(slot, |contact| visit(contact, slot, &mut own, balls));
            own.store(&mut balls[slot]);
        }
    }
}

/// Gives the balls the impulses that their contacts bore in the last sub-step.
#[inline(never)]
pub(super) fn repeat_loads(balls: &mut [BallSlot], contacts: &mut Contacts<'_>) {
    for_contacts(balls, contacts, flag::HELD, |contact, _, own, balls| {
        if contact.is_loaded() {
            own.take(contact.impulse(), contact.grip);
            if let Some(other) = balls
                .get_mut(contact.partner.slot())
                .filter(|other| other.is(flag::AWAKE))
            {
                let mut theirs = Motion::of(other);
                theirs.take(-contact.impulse(), contact.grip);
                theirs.store(other);
            }
        }
    });
}

/// Stops each contact from closing and from slipping. The last pass also notes what bears load.
#[inline(never)]
pub(super) fn run<const IS_LAST: bool>(
    balls: &mut [BallSlot],
    contacts: &mut Contacts<'_>,
    walls: &Walls<'_>,
    flags: u16,
) {
    let substep_rate = 1.0 / walls.tempo.substep_dt;
    for_contacts(balls, contacts, flags, |contact, slot, own, balls| {
        let other = contact.partner.slot();
        if balls.get(other).is_some_and(|other| other.is(flag::AWAKE)) {
            let mut theirs = Motion::of(&balls[other]);
            let most_grip = |load: f32| balls[slot].friction_with(&balls[other]) * load;
            if let Some((impulse, grip)) = solve(contact, own, &theirs, most_grip) {
                own.take(impulse, grip);
                theirs.take(-impulse, grip);
                theirs.store(&mut balls[other]);
                if IS_LAST && contact.is_loaded() {
                    balls[slot].bear(contact.load * substep_rate);
                    balls[other].bear(contact.load * substep_rate);
                }
            }
        } else {
            *own = against_the_unmoved(contact, slot, *own, balls, walls);
            // What rounding leaves of the load that stopped a ball bears nothing.
            if IS_LAST && contact.load * own.inverse_mass > 1e-6 * own.velocity.extent() {
                balls[slot].bear(if contact.partner.is_wall() {
                    0.0
                } else {
                    contact.load * substep_rate
                });
            }
        }
    });
}

/// Solves a contact with a wall or a sleeper. The bodies solve theirs.
#[inline(never)]
fn against_the_unmoved(
    contact: &mut Contact,
    slot: usize,
    mut own: Motion,
    balls: &[BallSlot],
    walls: &Walls<'_>,
) -> Motion {
    let (velocity, friction) = match balls.get(contact.partner.slot()) {
        Some(sleeper) => (Vec2::ZERO, balls[slot].friction_with(sleeper)),
        None if contact.partner.is_body() => return own,
        None => {
            let surface = walls.surface(contact.partner, &balls[slot], contact.normal, 0.0);
            (surface.velocity, surface.friction)
        }
    };
    let theirs = Motion {
        velocity,
        rim_speed: 0.0,
        inverse_mass: 0.0,
    };
    // What links press it with is not known here.
    let traction = if balls[slot].is(flag::LINKED) {
        Traction::UNBOUNDED
    } else {
        walls.traction
    };
    let most = traction.most_grip(velocity, own.inverse_mass, own.velocity);
    if let Some((impulse, grip)) = solve(contact, &own, &theirs, |load| min(friction * load, most))
    {
        own.take(impulse, grip);
    }
    own
}

/// The change in a contact's impulse, and the part of that along the rim; or `None` if it was idle
/// and stays so. It never pulls, and its grip is at most what `most_grip` gives for its load.
#[inline(always)]
fn solve(
    contact: &mut Contact,
    own: &Motion,
    theirs: &Motion,
    most_grip: impl FnOnce(f32) -> f32,
) -> Option<(Vec2, f32)> {
    let (normal, relative) = (contact.normal, own.velocity - theirs.velocity);
    let mass = 1.0 / (own.inverse_mass + theirs.inverse_mass);
    let load = contact.load - (contact.allowance() + relative.dot(normal)) * mass;
    let (load, grip) = if load > 0.0 {
        let slip = normal.cross(relative) - own.rim_speed - theirs.rim_speed;
        let (wanted, most) = (contact.grip - slip * RIM_MASS * mass, most_grip(load));
        // Half the distance to one limit, less half that to the other, is the value clamped.
        (load, 0.5 * ((wanted + most).abs() - (wanted - most).abs()))
    } else if contact.is_loaded() {
        (0.0, 0.0)
    } else {
        return None;
    };
    let (pushed, rubbed) = (load - contact.load, grip - contact.grip);
    (contact.load, contact.grip) = (load, grip);
    Some((normal * pushed + normal.perpendicular() * rubbed, rubbed))
}
