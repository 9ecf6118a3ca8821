//! From a [`Ball`] to its slot, and back.

use core::f32::consts::TAU;

use crate::check::Quantity;
use crate::integer::ball::{BallSlot, Profile};
use crate::integer::fixed::{
    FRICTION_BITS, IVec2, PIXEL, PIXEL_BITS, UNIT_BITS, from_float, to_float,
};
use crate::integer::rules::{SUBSTEPS, Tempo};
use crate::math::{Decay, Vec2, clamp, wrap_angle};
use crate::model::Ball;

/// A mass is in 2⁻¹⁶.
pub const MASS_BITS: u32 = 16;
const TICKS_PER_RADIAN: f32 = 4_294_967_296.0 / TAU;

pub fn read(ball: &BallSlot, profile: &Profile, tempo: Tempo, asleep: bool) -> Ball {
    let radius = to_float(ball.radius, PIXEL_BITS);
    // Rounding must not take what is held to a limit past it, or it could not be written back.
    let speed = |speed: i32, quantity: Quantity| {
        let (low, high) = quantity.integer_range().into_inner();
        clamp(speed as f32 * tempo.unit(), low, high)
    };
    let [vx, vy] = [ball.velocity.x, ball.velocity.y].map(|part| speed(part, Quantity::Velocity));
    let (lightest, heaviest) = Quantity::Mass.integer_range().into_inner();
    Ball {
        previous_position: profile.previous.to_float(PIXEL_BITS),
        velocity: Vec2::new(vx, vy),
        mass: Some(clamp(
            to_float(ball.mass as i32, MASS_BITS),
            lightest,
            heaviest,
        )),
        angle: profile.angle as f32 * (1.0 / TICKS_PER_RADIAN),
        spin: speed(ball.rim_speed, Quantity::Spin) * (1.0 - f32::EPSILON) / radius,
        restitution: to_float(ball.restitution.into(), UNIT_BITS),
        friction: to_float(ball.friction.into(), FRICTION_BITS),
        drag: f32::from(profile.drag) / 1000.0,
        tag: profile.tag,
        asleep,
        ..Ball::new(ball.position.to_float(PIXEL_BITS), radius)
    }
}

/// The slot and the profile of a checked ball, in a world with this drag.
pub fn write(ball: &Ball, serial: u32, tempo: Tempo, drag: f32) -> (BallSlot, Profile) {
    let slot = BallSlot {
        position: IVec2::from_float(ball.position, PIXEL_BITS),
        velocity: tempo.velocity(ball.velocity),
        rim_speed: tempo.speed(ball.spin * ball.radius),
        radius: from_float(ball.radius, PIXEL_BITS),
        mass: from_float(ball.mass(), MASS_BITS) as u32,
        restitution: from_float(ball.restitution, UNIT_BITS) as u16,
        friction: from_float(ball.friction, FRICTION_BITS) as u16,
        ..BallSlot::VACANT
    };
    let turn_rate = TICKS_PER_RADIAN * SUBSTEPS as f32 / PIXEL as f32 / ball.radius;
    let mut profile = Profile {
        serial,
        previous: slot.position,
        angle: (wrap_angle(ball.angle) * TICKS_PER_RADIAN) as i32,
        anchor: [0; 3],
        turn_rate: from_float(turn_rate, 0) as u16,
        drag: from_float(ball.drag * 1000.0, 0) as u16,
        loss: 0,
        tag: ball.tag,
    };
    profile.loss = loss(&profile, tempo, drag);
    (slot, profile)
}

/// A profile's [`loss`](Profile::loss) in a world with this drag.
pub fn loss(profile: &Profile, tempo: Tempo, drag: f32) -> u16 {
    if profile.drag == 0 && drag == 0.0 {
        return 0;
    }
    let exponent = (drag + f32::from(profile.drag) / 1000.0) * 0.5 * SUBSTEPS as f32 / tempo.rate;
    from_float(exponent * Decay::new(exponent).carry, 16) as u16
}
