//! The laws of one impact.

use super::Tempo;
use super::launch::Decay;
use crate::Vec2;
use crate::body::{Body, flag};
use crate::math::clamp;

/// Two things that touch. A wall takes part as a body of endless mass.
pub(super) struct Collision {
    /// From 0 to 1.
    pub time: f32,
    /// From the second to the first.
    pub normal: Vec2,
    pub restitution: f32,
    pub friction: f32,
    /// Each one's drag, in 1/s.
    pub drags: [f32; 2],
    pub tempo: Tempo,
}

/// How hard an impact was.
#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub closing_speed: f32,
    pub impulse: f32,
}

impl Body {
    /// Changes its path from `time` on, and keeps where it is then.
    #[inline]
    pub(super) fn bend(&mut self, change: Vec2, time: f32) {
        self.path += change;
        self.position -= change * time;
    }
}

impl Collision {
    /// Exchanges the impulses of restitution and friction, if the two are closing.
    #[inline]
    pub fn bounce(&self, a: &mut Body, b: &mut Body) -> Option<Blow> {
        let Self {
            time,
            normal,
            tempo,
            ..
        } = *self;
        let relative = a.velocity_at(time, tempo.rate) - b.velocity_at(time, tempo.rate);
        let closing_speed = -relative.dot(normal);
        if closing_speed <= 0.0 {
            return None;
        }
        let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
        let normal_impulse = (1.0 + self.restitution) * closing_speed * mass;
        let mut impulse = normal * normal_impulse;
        if self.friction > 0.0 {
            // Discs give way three times as easily along their rims: they spin as well as slide.
            let slip = normal.cross(relative) - a.spin * a.radius - b.spin * b.radius;
            let most = self.friction * normal_impulse;
            let tangent_impulse = clamp(-slip * mass * (1.0 / 3.0), -most, most);
            impulse += normal.perpendicular() * tangent_impulse;
            for body in [&mut *a, &mut *b] {
                let change = -2.0 * tangent_impulse * body.inverse_mass / body.radius;
                body.spin += change;
                // The step's end turns it as if it had spun this fast throughout.
                body.turn(-change * time * tempo.dt);
            }
        }
        self.kick(a, impulse * a.inverse_mass, self.drags[0]);
        self.kick(b, impulse * -b.inverse_mass, self.drags[1]);
        Some(Blow {
            closing_speed,
            impulse: normal_impulse,
        })
    }

    /// Adds `change` to a body's velocity at the moment of impact. Its flight is linear in that, so
    /// what gravity does in the rest of the step stays exact.
    #[inline]
    pub fn kick(&self, body: &mut Body, change: Vec2, drag: f32) {
        let (mut keep, mut coast) = (1.0, self.tempo.dt);
        if drag > 0.0 {
            let decay = Decay::new(drag * self.tempo.dt * (1.0 - self.time));
            (keep, coast) = (decay.keep, coast * decay.carry);
        }
        body.velocity += change * keep;
        body.bend(change * coast, self.time);
    }

    /// Bends paths that would still lead into each other, as after a bounce too weak to outlast the
    /// step. A spent ball's path stays as it is.
    #[inline]
    pub fn keep_apart(&self, a: &mut Body, b: &mut Body) {
        let sinking = (b.path - a.path).dot(self.normal);
        if sinking <= 0.0 {
            return;
        }
        let [a_share, b_share] = [&*a, &*b].map(|body| {
            if body.is(flag::SPENT) {
                0.0
            } else {
                body.inverse_mass
            }
        });
        if a_share + b_share > 0.0 {
            let change = self.normal * (sinking / (a_share + b_share));
            a.bend(change * a_share, self.time);
            b.bend(change * -b_share, self.time);
        }
        // They now press on each other for the rest of the step.
        let closing_speed = (b.velocity - a.velocity).dot(self.normal);
        if closing_speed > 0.0 {
            let impulse = self.normal * (closing_speed / (a.inverse_mass + b.inverse_mass));
            a.velocity += impulse * a.inverse_mass;
            b.velocity -= impulse * b.inverse_mass;
        }
        a.flags |= flag::STEADY;
        b.flags |= flag::STEADY;
    }
}
