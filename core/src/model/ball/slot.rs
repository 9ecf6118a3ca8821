//! A ball as a world stores it: a hot [`BallSlot`] of 64 bytes, and a cold [`Profile`] of 16.

use core::f32::consts::TAU;

use super::{Ball, Profile, flag};
use crate::check::{MAX_SPEED, MAX_SPIN};
use crate::geometry::Disc;
use crate::math::{Vec2, clamp, wrap_angle};
use crate::model::Fixed;
use crate::tuning::MARGIN;

/// What the step reads and writes of a ball. Times run from 0 to 1 over a stride.
#[derive(Clone, Copy)]
pub(crate) struct BallSlot {
    /// Its centre at time t is `position + path * t`.
    pub position: Vec2,
    /// Zero between strides.
    pub path: Vec2,
    /// Its velocity at the end of that path.
    pub velocity: Vec2,
    /// Its centre at the start of the latest step.
    pub previous: Vec2,
    /// The acceleration that forces give it in the next step.
    pub forced: Vec2,
    /// Its spin times its radius.
    pub rim_speed: f32,
    pub radius: f32,
    pub inverse_mass: f32,
    /// In 2⁻³² turns, so that it wraps by itself and never loses precision.
    pub(super) angle: i32,
    pub flags: u16,
    friction: Fixed<1000>,
    restitution: Fixed<10_000>,
    /// For how many checks it, and the balls around it, have been still.
    pub calm: u8,
    /// The exponent of the greatest acceleration that a ball gave it in the last sub-step; or 0.
    pub(super) burden: u8,
}

/// All of a world's balls, by slot.
pub(crate) struct Balls<'a> {
    pub slots: &'a mut [BallSlot],
    pub profiles: &'a [Profile],
}

/// Turns are rounded to 2⁻²³, which leaves room for 256 of them in a stride.
const TURN_SHIFT: u32 = 9;
const TICKS_PER_RADIAN: f32 = (1 << (32 - TURN_SHIFT)) as f32 / TAU;

impl Balls<'_> {
    /// Whether two balls collide, as their layers and masks say.
    #[inline]
    pub fn meet(&self, slot: usize, other: usize) -> bool {
        (self.slots[slot].flags | self.slots[other].flags) & flag::FILTERED == 0
            || self.profiles[slot].meets(&self.profiles[other])
    }
}

impl BallSlot {
    pub const VACANT: Self = Self {
        position: Vec2::ZERO,
        path: Vec2::ZERO,
        velocity: Vec2::ZERO,
        previous: Vec2::ZERO,
        forced: Vec2::ZERO,
        rim_speed: 0.0,
        radius: 0.0,
        inverse_mass: 0.0,
        angle: 0,
        flags: 0,
        friction: Fixed::ZERO,
        restitution: Fixed::ZERO,
        calm: 0,
        burden: 0,
    };

    /// Whether it has any of `flags`.
    #[inline]
    pub fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    /// Whether links or a body have a hold on it.
    #[inline]
    pub fn is_tied(&self) -> bool {
        self.is(flag::LINKED | flag::ON_BODY)
    }

    #[inline]
    pub fn position_at(&self, time: f32) -> Vec2 {
        self.position + self.path * time
    }

    #[inline]
    pub fn disc(&self) -> Disc {
        Disc {
            centre: self.position,
            radius: self.radius,
        }
    }

    #[inline]
    pub fn friction(&self) -> f32 {
        self.friction.get()
    }

    #[inline]
    pub fn friction_with(&self, other: &Self) -> f32 {
        self.friction.mean(other.friction)
    }

    #[inline]
    pub fn restitution(&self) -> f32 {
        self.restitution.get()
    }

    #[inline]
    pub fn restitution_with(&self, other: &Self) -> f32 {
        self.restitution.mean(other.restitution)
    }

    /// What an impulse of 1 along its rim takes off the rim's speed. A disc's inertia is
    /// mass·radius²/2, so that is twice what it adds to the centre's.
    #[inline]
    pub fn rim_response(&self) -> f32 {
        if self.is(flag::LOCKED) {
            0.0
        } else {
            2.0 * self.inverse_mass
        }
    }

    /// Lets a wall's friction take up to `most` px/s off its slip. The wall has this normal and velocity.
    #[inline(never)]
    pub fn rub(&mut self, normal: Vec2, surface_velocity: Vec2, most: f32) {
        let slip = normal.cross(self.velocity - surface_velocity) - self.rim_speed;
        let rim = self.rim_response() / self.inverse_mass;
        let grip = clamp(-slip / (1.0 + rim), -most, most);
        self.velocity += normal.perpendicular() * grip;
        self.rim_speed -= rim * grip;
    }

    /// Notes that another ball bears on it with `force`.
    #[inline]
    pub fn bear(&mut self, force: f32) {
        self.flags |= flag::BEARING;
        self.burden = self
            .burden
            .max(((force * self.inverse_mass).to_bits() >> 23) as u8);
    }

    /// How hard other balls press on it or on `other`, in px/s², to within a factor of two.
    #[inline]
    pub fn burden_with(&self, other: &Self) -> f32 {
        f32::from_bits(u32::from(self.burden.max(other.burden)) << 23)
    }

    /// Has it find out anew what it bears on.
    #[inline]
    pub fn unburden(&mut self) {
        self.flags &= !flag::BEARING;
        self.burden = 0;
    }

    #[inline]
    pub fn spin(&self) -> f32 {
        clamp(self.rim_speed / self.radius, -MAX_SPIN, MAX_SPIN)
    }

    #[inline]
    pub fn angle(&self) -> f32 {
        self.angle as f32 * (TAU / 4_294_967_296.0)
    }

    /// Turns it until its rim has moved by `arc` pixels.
    #[inline]
    pub fn roll(&mut self, arc: f32) {
        let ticks = (arc / self.radius * TICKS_PER_RADIAN) as i32;
        self.angle = self.angle.wrapping_add(ticks << TURN_SHIFT);
    }

    /// Pays for `energy` px²/s² out of its speed, as far as that goes. A ball that was lifted out of
    /// a bend for nothing would swing higher and higher.
    #[inline]
    pub fn pay(&mut self, energy: f32) {
        self.velocity *= 1.0 - clamp(energy / self.velocity.length_squared(), 0.0, 1.0);
    }

    /// Holds its speed and spin inside their ranges, whatever drove them.
    #[inline]
    pub fn restrain(&mut self) {
        #[cold]
        fn hold_in_range(ball: &mut BallSlot) {
            ball.velocity.x = clamp(ball.velocity.x, -MAX_SPEED, MAX_SPEED);
            ball.velocity.y = clamp(ball.velocity.y, -MAX_SPEED, MAX_SPEED);
            ball.rim_speed = ball.spin() * ball.radius;
        }
        let is_slow = self.velocity.extent() + self.rim_speed.abs() < MAX_SPEED;
        if !is_slow {
            hold_in_range(self);
        }
    }

    /// Stops it if its motion is no number, and otherwise holds that in range.
    pub fn restrain_motion(&mut self) {
        if !(self.velocity.is_finite() && self.rim_speed.is_finite()) {
            (self.velocity, self.rim_speed) = (Vec2::ZERO, 0.0);
        }
        self.restrain();
    }

    /// Stops it if its path is longer than any input can make it, as one that is not finite is.
    #[inline]
    pub fn restrain_path(&mut self) {
        let is_sane = self.path.extent() < MAX_SPEED;
        if !is_sane {
            (self.path, self.velocity, self.rim_speed) = (Vec2::ZERO, Vec2::ZERO, 0.0);
        }
    }

    #[inline]
    pub fn read(&self, profile: &Profile) -> Ball {
        Ball {
            position: self.position,
            previous_position: self.previous,
            velocity: self.velocity,
            radius: self.radius,
            mass: Some(1.0 / self.inverse_mass),
            angle: self.angle(),
            spin: self.spin(),
            restitution: self.restitution(),
            friction: self.friction(),
            gravity_scale: profile.gravity_scale(),
            drag: profile.drag(),
            rolling_resistance: profile.rolling_resistance(),
            speed_limit: profile.speed_limit(),
            layers: profile.layers,
            mask: profile.mask,
            tag: profile.tag,
            locked_angle: self.is(flag::LOCKED),
            touch_events: self.is(flag::TELLS_TOUCHES),
            asleep: self.is(flag::ASLEEP),
        }
    }

    pub fn place(&mut self, position: Vec2) {
        // A ball that is nudged, as to keep it on a rail, goes on bearing its loads.
        if (position - self.position).extent() >= MARGIN * self.radius {
            self.flags |= flag::FRESH;
        }
        (self.position, self.previous) = (position, position);
    }

    /// Takes on a checked ball. What reads back the same is left alone, so that reading a ball and
    /// writing it back never rounds it.
    pub fn write(&mut self, ball: &Ball) {
        if ball.position != self.position {
            self.place(ball.position);
        }
        if ball.mass() != 1.0 / self.inverse_mass {
            // The loads that it bore would throw a much lighter ball away.
            if ball.mass() * self.inverse_mass < 0.5 {
                self.flags |= flag::FRESH;
            }
            self.inverse_mass = 1.0 / ball.mass();
        }
        if ball.angle != self.angle() {
            self.angle = (wrap_angle(ball.angle) * (4_294_967_296.0 / TAU)) as i32;
        }
        if ball.radius != self.radius || ball.spin != self.spin() {
            self.rim_speed = ball.spin * ball.radius;
        }
        if ball.locked_angle {
            self.rim_speed = 0.0;
        }
        (self.velocity, self.radius) = (ball.velocity, ball.radius);
        self.friction = Fixed::new(ball.friction);
        self.restitution = Fixed::new(ball.restitution);

        let slows = ball.drag > 0.0 || ball.rolling_resistance > 0.0 || ball.speed_limit.is_some();
        let settings = [
            (
                flag::CUSTOM,
                slows || ball.gravity_scale != 1.0 || ball.locked_angle,
            ),
            (flag::LOCKED, ball.locked_angle),
            (flag::FILTERED, (ball.layers, ball.mask) != (1, u8::MAX)),
            (flag::TELLS_TOUCHES, ball.touch_events),
        ];
        for (flag, is_set) in settings {
            self.flags = self.flags & !flag | (flag * u16::from(is_set));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_is_stored_in_80_bytes() {
        assert_eq!((size_of::<BallSlot>(), size_of::<Profile>()), (64, 16));
    }
}
