//! Holds resting contacts and links, in sub-steps of one pass each.
//!
//! Each sub-step starts from the impulses of the last. Since normals stand still within a step,
//! applying those again changes each ball's velocity just as much as the last sub-step did. So only
//! the first sub-step applies them contact by contact; the others extrapolate ball by ball.

pub(super) mod brace;
mod pass;
pub(super) mod squeeze;
mod start;

use super::Step;
use super::links::Tethers;
use crate::Vec2;
use crate::body::{Body, Profile, flag};
use crate::math::{clamp, min};

/// How fast the ringing of a deep pile dies away, in 1/s.
const PILE_DAMPING: f32 = 6.0;
/// A ball rings if it moves slower than gravity makes it in this many seconds.
const RINGING_TIME: f32 = 1.0 / 30.0;

/// What a pass changes of a ball, kept out of memory while it does.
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
    if !has_links && step.contact_count() == 0 && !step.has_uneven_masses {
        return;
    }
    let flags = start::run(step);
    for substep in 0..step.tempo.substeps {
        if let Some(tethers) = &mut tethers {
            tethers.solve(step.bodies, step.tempo.substep_dt);
        }
        if flags & flag::CUSTOM != 0 && step.tempo.fall_speed > 0.0 {
            for (body, profile) in step.bodies.iter_mut().zip(step.profiles) {
                resist_rolling(body, profile, step.tempo.substep_dt);
            }
        }
        if (step.tempo.substeps - substep) % 2 == 1 {
            pass::run::<true>(step);
        } else {
            pass::run::<false>(step);
        }
    }
    stop(step);
    if let Some(tethers) = tethers {
        tethers.restore_lengths(step.bodies);
    }
}

/// Brakes the spin of a ball that bears on something. Friction then slows it to match.
#[inline(never)]
fn resist_rolling(body: &mut Body, profile: &Profile, substep_dt: f32) {
    if body.is(flag::HELD) && body.is(flag::LOADED) {
        // A rolling disc slows by a third of what its rim alone would.
        let most = 3.0 * profile.rolling_resistance() * substep_dt;
        let braking = clamp(body.spin, -most, most);
        body.spin -= braking;
        *body.previous_spin() -= braking;
    }
}

/// Takes back the last extrapolation, and returns the bodies' fields to their usual meanings.
#[inline(never)]
fn stop(step: &mut Step<'_>) {
    // Contacts damp only what neighbours do differently, so a deep pile would ring for seconds.
    let tempo = step.tempo;
    let down = if tempo.fall_speed > 0.0 {
        tempo.fall * (1.0 / tempo.fall_speed)
    } else {
        Vec2::ZERO
    };
    let (damping, ringing_speed) = (
        down * min(PILE_DAMPING * tempo.dt, 0.5),
        tempo.fall_speed * tempo.rate * RINGING_TIME,
    );
    for body in &mut *step.bodies {
        if body.is(flag::HELD) {
            let (mut velocity, sinking) = (body.previous, body.previous.dot(down));
            if body.is(flag::CROWDED) && sinking.abs() < ringing_speed {
                velocity -= damping * sinking;
            }
            body.velocity = velocity;
            body.spin = core::mem::take(body.previous_spin()) / body.radius;
            body.flags |= flag::STEADY;
        }
        if body.hits > 0 && body.is(flag::AWAKE) {
            brace::undo(body);
        }
    }
}
