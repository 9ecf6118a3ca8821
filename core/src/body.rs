//! A ball as a world stores it: a hot [`Body`] of 64 bytes and a cold [`Profile`] of 18.

use core::f32::consts::TAU;

use crate::handle::Handle;
use crate::math::{clamp, wrap_angle};
use crate::quantity::{MAX_SPEED, MAX_SPIN};
use crate::step::sleep::Stillness;
use crate::{Ball, BallId, Vec2};

/// What is true of a body now, one bit each.
pub(crate) mod flag {
    /// The slot holds a ball that is awake.
    pub const AWAKE: u16 = 1 << 0;
    /// The slot holds a ball that is asleep.
    pub const ASLEEP: u16 = 1 << 1;
    /// The sleeping island that is named after this slot must wake.
    pub const ROUSED: u16 = 1 << 2;
    /// It is new, or was changed so that its last contacts no longer apply.
    pub const FRESH: u16 = 1 << 3;
    /// It has its own gravity scale, drag, rolling resistance or speed limit.
    pub const CUSTOM: u16 = 1 << 4;
    /// It has layers or a mask other than the defaults.
    pub const FILTERED: u16 = 1 << 5;
    /// A force acts on it in this step.
    pub const FORCED: u16 = 1 << 6;
    /// One of its contacts carried load in the last step.
    pub const LOADED: u16 = 1 << 7;
    /// It is hemmed in, so gentle impacts on it die away in the pile.
    pub const CROWDED: u16 = 1 << 8;
    /// It was hit in the last step.
    pub const JOSTLED: u16 = 1 << 9;
    /// It has a resting contact or a link, so the solver moves it.
    pub const HELD: u16 = 1 << 10;
    /// Its path is no parabola, so its velocity stands for the whole step.
    pub const STEADY: u16 = 1 << 11;
    /// It used up its impacts in the last step.
    pub const JAMMED: u16 = 1 << 12;
    /// It may reach an edge or an obstacle in this step.
    pub const NEAR_WALL: u16 = 1 << 13;
    /// It has used up its impacts for this step, and waits where it is.
    pub const SPENT: u16 = 1 << 14;
    /// A moving obstacle touches it, or has just done so.
    pub const DRIVEN: u16 = 1 << 15;

    /// The slot holds a ball.
    pub const LIVE: u16 = AWAKE | ASLEEP;
    /// What one step learns from the last.
    pub const HISTORY: u16 = LOADED | CROWDED | JOSTLED | JAMMED;
    /// Those that each step starts without.
    pub const PASSING: u16 = FRESH | FORCED | HELD | STEADY | NEAR_WALL | SPENT;
}

/// What the step reads and writes of a ball. Some fields serve a different end in each phase,
/// which is what keeps a ball under 160 bytes.
#[derive(Clone, Copy)]
pub struct Body {
    /// In a step, the centre at time t, from 0 to 1, is `position + path * t`.
    pub(crate) position: Vec2,
    /// Between steps, the acceleration that forces will give it in the next.
    pub(crate) path: Vec2,
    /// In a step, the velocity at the step's end.
    pub(crate) velocity: Vec2,
    /// The position at the last step's start. Until its first impact, an earlier velocity; and
    /// so zero while it sleeps.
    pub(crate) previous: Vec2,
    /// In rad/s. While the solver runs, the speed of the rim in px/s.
    pub(crate) spin: f32,
    /// When its present straight leg began, from 0 to 1. While the solver runs, the speed of the
    /// rim one sub-step ago.
    pub(crate) leg_start: f32,
    pub(crate) radius: f32,
    pub(crate) inverse_mass: f32,
    /// In 2⁻³² turns, so that it wraps by itself and never loses precision.
    angle: i32,
    pub(crate) flags: u16,
    friction: Fixed<1000>,
    /// Where its contacts end in the world's list. They start where the last slot's end.
    pub(crate) contacts_end: u16,
    /// What it will hit next; or, while it sleeps, the slot that names its island.
    pub(crate) partner: u16,
    pub(crate) stillness: Stillness,
    /// How many impacts it has had in this step. The phases before and after count other things here.
    pub(crate) hits: u8,
}

/// What the step seldom reads of a ball.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
pub struct Profile {
    serial: u32,
    restitution: Fixed<10_000>,
    /// In thousandths.
    gravity_scale: i16,
    drag: Fixed<1000>,
    rolling_resistance: Fixed<10>,
    /// In px/s, or 0 for none.
    speed_limit: u16,
    pub(crate) layers: u8,
    pub(crate) mask: u8,
    tag: u16,
}

/// The room that a ball takes up.
#[derive(Clone, Copy)]
pub struct Disc {
    pub(crate) centre: Vec2,
    pub(crate) radius: f32,
}

/// A number kept as a whole count of `1 / PARTS`. Short decimals read back exactly.
#[derive(Clone, Copy)]
struct Fixed<const PARTS: u16>(u16);

impl<const PARTS: u16> Fixed<PARTS> {
    #[inline]
    fn new(value: f32) -> Self {
        Self((value * f32::from(PARTS) + 0.5) as u32 as u16)
    }

    #[inline]
    fn get(self) -> f32 {
        f32::from(self.0) / f32::from(PARTS)
    }

    #[inline]
    fn mean(self, other: Self) -> f32 {
        (u32::from(self.0) + u32::from(other.0)) as f32 * (0.5 / f32::from(PARTS))
    }
}

/// Turns are rounded to 2⁻²³, which leaves room for 256 of them in a step.
const TURN_SHIFT: u32 = 9;
const TICKS_PER_RADIAN: f32 = (1 << (32 - TURN_SHIFT)) as f32 / TAU;

impl Body {
    pub(crate) const VACANT: Self = Self {
        position: Vec2::ZERO,
        path: Vec2::ZERO,
        velocity: Vec2::ZERO,
        previous: Vec2::ZERO,
        spin: 0.0,
        leg_start: 0.0,
        radius: 0.0,
        inverse_mass: 0.0,
        angle: 0,
        flags: 0,
        friction: Fixed(0),
        contacts_end: 0,
        partner: 0,
        stillness: Stillness::NONE,
        hits: 0,
    };

    /// Whether it has any of `flags`.
    #[inline]
    pub(crate) fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub(crate) fn position_at(&self, time: f32) -> Vec2 {
        self.position + self.path * time
    }

    #[inline]
    pub(crate) fn previous_spin(&mut self) -> &mut f32 {
        &mut self.leg_start
    }

    #[inline]
    pub(crate) fn disc(&self) -> Disc {
        Disc {
            centre: self.position,
            radius: self.radius,
        }
    }

    #[inline]
    pub(crate) fn friction(&self) -> f32 {
        self.friction.get()
    }

    #[inline]
    pub(crate) fn friction_with(&self, other: &Self) -> f32 {
        self.friction.mean(other.friction)
    }

    #[inline]
    pub(crate) fn angle(&self) -> f32 {
        self.angle as f32 * (TAU / 4_294_967_296.0)
    }

    #[inline]
    pub(crate) fn turn(&mut self, radians: f32) {
        self.angle = self
            .angle
            .wrapping_add(((radians * TICKS_PER_RADIAN) as i32) << TURN_SHIFT);
    }

    /// Holds its speed and spin inside their ranges, whatever drove them.
    #[inline(always)]
    pub(crate) fn restrain(&mut self) {
        #[cold]
        fn hold_in_range(body: &mut Body) {
            body.velocity.x = clamp(body.velocity.x, -MAX_SPEED, MAX_SPEED);
            body.velocity.y = clamp(body.velocity.y, -MAX_SPEED, MAX_SPEED);
            body.spin = clamp(body.spin, -MAX_SPIN, MAX_SPIN);
        }
        let is_slow = self.velocity.x.abs() + self.velocity.y.abs() + self.spin.abs() < MAX_SPEED;
        if !is_slow {
            hold_in_range(self);
        }
    }

    #[inline]
    pub(crate) fn read(&self, profile: &Profile) -> Ball {
        Ball {
            position: self.position,
            previous_position: if self.is(flag::ASLEEP) {
                self.position
            } else {
                self.previous
            },
            velocity: self.velocity,
            radius: self.radius,
            mass: Some(1.0 / self.inverse_mass),
            angle: self.angle(),
            spin: self.spin,
            restitution: profile.restitution(),
            friction: self.friction(),
            gravity_scale: profile.gravity_scale(),
            drag: profile.drag(),
            rolling_resistance: profile.rolling_resistance(),
            speed_limit: profile.speed_limit(),
            layers: profile.layers,
            mask: profile.mask,
            tag: profile.tag,
            asleep: self.is(flag::ASLEEP),
        }
    }

    pub(crate) fn place(&mut self, position: Vec2) {
        (self.position, self.previous) = (position, position);
        self.flags |= flag::FRESH;
    }

    /// Takes on a checked ball. What reads back the same is left alone, so that reading a ball and
    /// writing it back never rounds it.
    pub(crate) fn write(&mut self, ball: &Ball) {
        if ball.position != self.position {
            self.place(ball.position);
        }
        if ball.mass() != 1.0 / self.inverse_mass {
            self.inverse_mass = 1.0 / ball.mass();
            self.flags |= flag::FRESH;
        }
        if ball.angle != self.angle() {
            self.angle = (wrap_angle(ball.angle) * (4_294_967_296.0 / TAU)) as i32;
        }
        (self.velocity, self.spin, self.radius) = (ball.velocity, ball.spin, ball.radius);
        self.friction = Fixed::new(ball.friction);

        self.flags &= !(flag::CUSTOM | flag::FILTERED);
        let slows = ball.drag > 0.0 || ball.rolling_resistance > 0.0 || ball.speed_limit.is_some();
        if slows || ball.gravity_scale != 1.0 {
            self.flags |= flag::CUSTOM;
        }
        if (ball.layers, ball.mask) != (1, u8::MAX) {
            self.flags |= flag::FILTERED;
        }
    }
}

impl Profile {
    pub(crate) fn new(ball: &Ball, serial: u32) -> Self {
        Self {
            serial,
            restitution: Fixed::new(ball.restitution),
            gravity_scale: (ball.gravity_scale * 1000.0 + 0.5f32.copysign(ball.gravity_scale))
                as i32 as i16,
            drag: Fixed::new(ball.drag),
            rolling_resistance: Fixed::new(ball.rolling_resistance),
            speed_limit: ball
                .speed_limit
                .map_or(0, |limit| (limit + 0.5) as u32 as u16),
            layers: ball.layers,
            mask: ball.mask,
            tag: ball.tag,
        }
    }

    #[inline]
    pub(crate) fn id(&self, slot: usize) -> BallId {
        BallId(Handle::new(slot, self.serial))
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.mask & other.layers != 0 && other.mask & self.layers != 0
    }

    #[inline]
    pub(crate) fn restitution(&self) -> f32 {
        self.restitution.get()
    }

    #[inline]
    pub(crate) fn restitution_with(&self, other: &Self) -> f32 {
        self.restitution.mean(other.restitution)
    }

    #[inline]
    pub(crate) fn gravity_scale(&self) -> f32 {
        f32::from(self.gravity_scale) / 1000.0
    }

    #[inline]
    pub(crate) fn drag(&self) -> f32 {
        self.drag.get()
    }

    #[inline]
    pub(crate) fn rolling_resistance(&self) -> f32 {
        self.rolling_resistance.get()
    }

    #[inline]
    pub(crate) fn speed_limit(&self) -> Option<f32> {
        (self.speed_limit != 0).then(|| f32::from(self.speed_limit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_is_stored_in_82_bytes() {
        assert_eq!((size_of::<Body>(), size_of::<Profile>()), (64, 18));
    }

    #[test]
    fn the_mean_of_two_perfect_restitutions_is_exactly_one() {
        let perfect = Fixed::<10_000>::new(1.0);
        assert_eq!(perfect.mean(perfect), 1.0);
    }
}
