//! One sub-step: the loop in which a pile spends most of its time.

use super::Motion;
use crate::body::flag;
use crate::step::Step;
use crate::step::bounce::TANGENT_MASS;
use crate::step::contact::Contact;

/// From the highest slot down, so that a ball is done once its own contacts are.
#[inline(never)]
pub(super) fn run<const FRICTION: bool>(step: &mut Step<'_>) {
    let (surfaces, substep_dt, count) =
        (step.surfaces(), step.tempo.substep_dt, step.contact_count());
    // Friction that is solved in every other sub-step acts twice, so it takes half the impulse.
    let tangent_mass = if step.tempo.substeps > 1 {
        0.5 * TANGENT_MASS
    } else {
        TANGENT_MASS
    };
    let (mut bodies, mut contacts) = (&mut *step.bodies, &mut step.contacts[..count]);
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
                    let Some(along_normal) = contact.press(relative.dot(normal)) else {
                        continue;
                    };
                    if FRICTION {
                        let slip = normal.cross(relative) - own.rim_speed - theirs.rim_speed;
                        let along_rim = contact.rub(slip * tangent_mass, body.friction_with(other));
                        let impulse = normal * along_normal + normal.perpendicular() * along_rim;
                        own.take(impulse, along_rim);
                        theirs.take(-impulse, along_rim);
                        theirs.store(other);
                    } else {
                        let impulse = normal * along_normal;
                        own.velocity += impulse * own.inverse_mass;
                        other.velocity = theirs.velocity - impulse * theirs.inverse_mass;
                    }
                } else if let Some(along_normal) = contact.press(own.velocity.dot(normal)) {
                    own.velocity += normal * (along_normal * own.inverse_mass);
                    if FRICTION {
                        let surface =
                            surfaces.at(contact.partner, body.position, body.radius, normal, 0.0);
                        let slip = normal.cross(own.velocity - surface.velocity) - own.rim_speed;
                        let along_rim = contact.rub(
                            slip * tangent_mass,
                            surface.friction.unwrap_or_else(|| body.friction()),
                        );
                        own.take(normal.perpendicular() * along_rim, along_rim);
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

impl Contact {
    /// The change of impulse that stops it from closing, without ever pulling; or `None` if it was
    /// idle and stays so.
    #[inline(always)]
    fn press(&mut self, parting_speed: f32) -> Option<f32> {
        let change = -(parting_speed + self.allowance) * self.mass();
        let total = self.normal_impulse + change;
        if total > 0.0 {
            self.normal_impulse = total;
            Some(change)
        } else if self.normal_impulse.to_bits() | self.tangent_impulse.to_bits() << 1 == 0 {
            None
        } else {
            Some(-core::mem::take(&mut self.normal_impulse))
        }
    }

    /// The change of impulse that takes `slip` px/s out of it, as far as friction allows.
    #[inline(always)]
    fn rub(&mut self, slip: f32, friction: f32) -> f32 {
        let (wanted, most) = (
            self.tangent_impulse - slip * self.mass(),
            friction * self.normal_impulse,
        );
        // Half the distance to one limit, less half that to the other, is the value clamped.
        let total = 0.5 * ((wanted + most).abs() - (wanted - most).abs());
        total - core::mem::replace(&mut self.tangent_impulse, total)
    }
}
