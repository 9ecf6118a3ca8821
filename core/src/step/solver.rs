//! Holds resting contacts and links, in sub-steps of one pass each.
//!
//! Each sub-step starts from the impulses of the last. Since normals stand still within a step,
//! applying those again changes each ball's velocity just as much as the last sub-step did. So only
//! the first sub-step applies them contact by contact; the others extrapolate ball by ball.

use super::Step;
use super::contact::Contact;
use super::links::Tethers;
use super::resting::slop;
use super::wall::Surfaces;
use crate::Vec2;
use crate::body::{Body, flag};
use crate::math::{clamp, max, min};

/// The share of an overlap that is undone in a step.
const SEPARATION: f32 = 0.8;
/// A contact moves a ball out of an overlap by at most this share of its radius in a step.
const MOST_SEPARATION: f32 = 0.5;
/// Moving two balls apart only hands their overlap to their neighbours. So a contact under load
/// also lifts: it parts them at this share of the overlap in a step, which a whole pile can follow.
const LIFT: f32 = 0.3;
/// The lift is at most this share of what the load takes away, so only weight can feed it.
const MOST_LIFT: f32 = 0.2;
/// A contact keeps this share of the overlap that its load would press in within a sub-step. That
/// bounds the load of a row that is jammed between two walls, and has nowhere to be lifted to.
const SAG: f32 = 0.2;
/// A disc gives way three times as easily along its rim: it spins as well as slides.
const TANGENT_MASS: f32 = 1.0 / 3.0;
/// How fast the ringing of a deep pile dies away, in 1/s.
const PILE_DAMPING: f32 = 6.0;

/// What a pass changes of the ball that owns the contacts, kept out of memory while it does.
struct Motion {
    velocity: Vec2,
    rim_speed: f32,
    inverse_mass: f32,
}

impl Motion {
    #[inline(always)]
    fn of(body: &Body) -> Self {
        Self {
            velocity: body.velocity,
            rim_speed: body.spin,
            inverse_mass: body.inverse_mass,
        }
    }

    /// Takes an impulse whose part along the rim is `tangent_impulse`.
    #[inline(always)]
    fn take(&mut self, impulse: Vec2, tangent_impulse: f32) {
        self.velocity += impulse * self.inverse_mass;
        self.rim_speed -= (tangent_impulse + tangent_impulse) * self.inverse_mass;
    }

    #[inline(always)]
    fn store(&self, body: &mut Body) {
        (body.velocity, body.spin) = (self.velocity, self.rim_speed);
    }
}

/// Leaves each held body's `path` and `velocity` as its contacts and links allow.
#[inline(never)]
pub(super) fn run<'t>(step: &mut Step<'_>, mut tethers: Option<&mut (dyn Tethers + 't)>) {
    let has_links = tethers
        .as_mut()
        .is_some_and(|tethers| tethers.hold(step.bodies));
    if !has_links && step.bodies.last().is_none_or(|body| body.contacts_end == 0) {
        return;
    }
    let (flags, top_speed) = start(step);
    for substep in 0..step.tempo.substeps {
        if let Some(tethers) = &mut tethers {
            tethers.solve(step.bodies, step.tempo.substep_dt);
        }
        if flags & flag::CUSTOM != 0 {
            resist_rolling(step);
        }
        if (step.tempo.substeps - substep) % 2 == 1 {
            pass::<true>(step);
        } else {
            pass::<false>(step);
        }
    }
    stop(step, top_speed);
    if let Some(tethers) = tethers {
        tethers.restore_lengths(step.bodies);
    }
}

/// Sets up the first sub-step, and undoes overlap by moving balls without speeding them up.
///
/// Returns the flags that any held ball has and, if an obstacle drives one, the speed past which a
/// ball could only have been squeezed out.
#[inline(never)]
fn start(step: &mut Step<'_>) -> (u16, Option<f32>) {
    let (surfaces, tempo) = (step.surfaces(), step.tempo);
    let share = 1.0 / tempo.substeps as f32;
    let top_speed = top_speed(step);
    let (mut flags, mut first) = (0, 0);
    for slot in 0..step.bodies.len() {
        let (lower, rest) = step.bodies.split_at_mut(slot);
        let body = &mut rest[0];
        let range = core::mem::replace(&mut first, body.contacts_end.into())..first;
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
        let (mut shift, slop, most) =
            (Vec2::ZERO, slop(body.radius), MOST_SEPARATION * body.radius);

        for contact in &mut step.contacts[range] {
            let (normal, tangent_impulse) = (contact.normal(), contact.tangent_impulse);
            let impulse =
                normal * contact.normal_impulse + normal.perpendicular() * tangent_impulse;
            own.take(impulse, tangent_impulse);
            if let Some(other) = lower.get_mut(contact.partner.slot()) {
                let mut theirs = Motion::of(other);
                theirs.take(-impulse, tangent_impulse);
                theirs.store(other);
                let gap = contact.allowance + (shift - other.path).dot(normal);
                contact.allowance = max(gap, 0.0) * tempo.rate;
                if gap < -slop {
                    let load = contact.normal_impulse * (own.inverse_mass + other.inverse_mass);
                    let depth = max(-gap - slop - SAG * load * tempo.substep_dt, 0.0);
                    // Both move alike, so that a light ball under a heavy one gets out too.
                    let push = normal
                        * min(
                            0.5 * SEPARATION * depth,
                            min(most, MOST_SEPARATION * other.radius),
                        );
                    shift += push;
                    other.path -= push;
                    contact.allowance = -min(LIFT * depth * tempo.rate, MOST_LIFT * load);
                }
            } else {
                let gap = contact.allowance + shift.dot(normal);
                let surface = surfaces.at(contact.partner, body.position, body.radius, normal, 0.0);
                contact.allowance = max(gap, 0.0) * tempo.rate - surface.velocity.dot(normal);
                shift += normal * clamp(-gap - 0.5 * slop, 0.0, most);
            }
        }
        own.store(body);
        body.path = shift;
    }
    (flags, top_speed)
}

/// The fastest that a held ball moves, or would move after a bounce off an obstacle that drives one.
fn top_speed(step: &Step<'_>) -> Option<f32> {
    step.terrain?;
    let (mut fastest, mut is_driven) = (0.0, false);
    for (slot, body) in step
        .bodies
        .iter()
        .enumerate()
        .filter(|(_, body)| body.is(flag::HELD))
    {
        fastest = max(body.velocity.length_squared(), fastest);
        if body.is(flag::DRIVEN) {
            is_driven = true;
            for contact in step
                .contacts_of(slot)
                .iter()
                .filter(|contact| contact.partner.is_wall())
            {
                let surface = step.surfaces().at(
                    contact.partner,
                    body.position,
                    body.radius,
                    contact.normal(),
                    0.0,
                );
                fastest = max(4.0 * surface.velocity.length_squared(), fastest);
            }
        }
    }
    // A slow obstacle must not hold back balls that fall on others, so a step's fall is added.
    is_driven.then(|| crate::math::sqrt(fastest) + step.settings.gravity.length() * step.tempo.dt)
}

/// One sub-step. From the highest slot down, so that a ball is done once its own contacts are.
#[inline(never)]
fn pass<const FRICTION: bool>(step: &mut Step<'_>) {
    let (surfaces, substep_dt) = (step.surfaces(), step.tempo.substep_dt);
    // Friction that is solved in every other sub-step acts twice, so it takes half the impulse.
    let tangent_mass = if step.tempo.substeps > 1 {
        0.5 * TANGENT_MASS
    } else {
        TANGENT_MASS
    };
    let (mut bodies, mut contacts) = (&mut *step.bodies, &mut *step.contacts);
    contacts = &mut contacts[..bodies.last().map_or(0, |body| body.contacts_end.into())];
    while let [lower @ .., body] = bodies {
        let first = lower.last().map_or(0, |body| body.contacts_end);
        let Some((earlier, owned)) = contacts.split_at_mut_checked(first.into()) else {
            return;
        };
        contacts = earlier;
        if body.is(flag::HELD) {
            let mut own = Motion::of(body);
            for contact in owned {
                let normal = contact.normal();
                if let Some(other) = lower.get_mut(contact.partner.slot()) {
                    let mut theirs = Motion::of(other);
                    let relative = own.velocity - theirs.velocity;
                    let mut impulse = normal * press(contact, relative.dot(normal));
                    if FRICTION {
                        let slip = normal.cross(relative) - own.rim_speed - theirs.rim_speed;
                        let along = rub(contact, slip * tangent_mass, body.friction_with(other));
                        impulse += normal.perpendicular() * along;
                        own.take(impulse, along);
                        theirs.take(-impulse, along);
                        theirs.store(other);
                    } else {
                        own.velocity += impulse * own.inverse_mass;
                        other.velocity -= impulse * theirs.inverse_mass;
                    }
                } else {
                    own.velocity +=
                        normal * (press(contact, own.velocity.dot(normal)) * own.inverse_mass);
                    if FRICTION {
                        let (surface_speed, friction) = wall_grip(surfaces, contact, body);
                        let slip = normal.cross(own.velocity) - own.rim_speed - surface_speed;
                        let along = rub(contact, slip * tangent_mass, friction);
                        own.take(normal.perpendicular() * along, along);
                    }
                }
            }
            body.path += own.velocity * substep_dt;
            body.velocity = own.velocity
                + (own.velocity - core::mem::replace(&mut body.previous, own.velocity));
            body.spin = own.rim_speed
                + (own.rim_speed - core::mem::replace(body.previous_spin(), own.rim_speed));
        }
        bodies = lower;
    }
}

/// The change of impulse that stops a contact from closing, without ever pulling.
#[inline(always)]
fn press(contact: &mut Contact, parting_speed: f32) -> f32 {
    let total = max(
        contact.normal_impulse - (parting_speed + contact.allowance) * contact.mass(),
        0.0,
    );
    total - core::mem::replace(&mut contact.normal_impulse, total)
}

/// The change of impulse that takes `slip` px/s out of a contact, as far as friction allows.
#[inline(always)]
fn rub(contact: &mut Contact, slip: f32, friction: f32) -> f32 {
    let (wanted, most) = (
        contact.tangent_impulse - slip * contact.mass(),
        friction * contact.normal_impulse,
    );
    let total = if wanted.abs() <= most {
        wanted
    } else {
        most.copysign(wanted)
    };
    total - core::mem::replace(&mut contact.tangent_impulse, total)
}

/// How fast a wall's surface runs along the contact's tangent, and its friction.
#[inline(always)]
fn wall_grip(surfaces: Surfaces<'_>, contact: &Contact, body: &Body) -> (f32, f32) {
    let surface = surfaces.at(
        contact.partner,
        body.position,
        body.radius,
        contact.normal(),
        0.0,
    );
    (
        contact.normal().cross(surface.velocity),
        surface.friction.unwrap_or_else(|| body.friction()),
    )
}

/// Brakes the spin of balls that bear on something. Friction then slows them to match.
#[inline(never)]
fn resist_rolling(step: &mut Step<'_>) {
    if step.settings.gravity == Vec2::ZERO {
        return;
    }
    for (body, profile) in step.bodies.iter_mut().zip(step.profiles) {
        if body.is(flag::HELD) && body.is(flag::CUSTOM) && body.is(flag::LOADED) {
            // A rolling disc slows by a third of what its rim alone would.
            let most = 3.0 * profile.rolling_resistance() * step.tempo.substep_dt;
            let braking = clamp(body.spin, -most, most);
            body.spin -= braking;
            *body.previous_spin() -= braking;
        }
    }
}

/// Takes back the last extrapolation, and returns the bodies' fields to their usual meanings.
#[inline(never)]
fn stop(step: &mut Step<'_>, top_speed: Option<f32>) {
    // Contacts damp only what neighbours do differently, so a deep pile would ring for seconds.
    let (gravity, dt) = (step.settings.gravity, step.tempo.dt);
    let (down, ringing_speed) = (gravity.normalise(), gravity.length() * (1.0 / 30.0));
    let damping = down * min(PILE_DAMPING * dt, 0.5);
    for body in step.bodies.iter_mut().filter(|body| body.is(flag::HELD)) {
        body.velocity = body.previous;
        body.spin = core::mem::take(body.previous_spin()) / body.radius;
        body.flags |= flag::STEADY;
        let sinking = body.velocity.dot(down);
        if body.is(flag::CROWDED) && sinking.abs() < ringing_speed {
            body.velocity -= damping * sinking;
        }
        if let Some(top_speed) = top_speed
            && body.velocity.length_squared() > top_speed * top_speed
        {
            body.velocity = body.velocity.limit(top_speed);
            body.path = body.path.limit(top_speed * dt + body.radius);
        }
    }
}
