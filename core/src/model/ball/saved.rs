//! A stored ball as records of a save, and back.

use serde::{Deserialize, Serialize};

use super::{Ball, BallSlot, Profile, flag};
use crate::check::{Quantity, check_far_point};
use crate::format::{Fault, ensure, record};
use crate::math::Vec2;

/// What the solver remembers of a ball.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct BallMemory {
    /// Those of `REMEMBERED`.
    flags: u16,
    calm: u8,
    burden: u8,
}

/// The flags that do not follow from a ball's record. A setting that rounds to its default is
/// `CUSTOM` all the same.
const REMEMBERED: u16 = flag::ASLEEP | flag::ROUSED | flag::FRESH | flag::BEARING | flag::CUSTOM;

impl BallMemory {
    pub fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    pub fn check(&self) -> Result<(), Fault> {
        ensure(self.flags & !REMEMBERED == 0 && (!self.is(flag::ASLEEP) || self.calm > 0))
    }
}

impl BallSlot {
    pub fn record(&self, profile: &Profile, slot: usize) -> record::Ball {
        let ball = self.read(profile);
        let habits = record::Habits {
            gravity_scale: ball.gravity_scale,
            drag: ball.drag,
            rolling_resistance: ball.rolling_resistance,
            speed_limit: ball.speed_limit,
            layers: ball.layers,
            mask: ball.mask,
            locked_angle: ball.locked_angle,
            touch_events: ball.touch_events,
        };
        record::Ball {
            handle: profile.id(slot).0.into(),
            position: self.position,
            previous_position: self.previous,
            velocity: self.velocity,
            angle: self.angle,
            rim_speed: self.rim_speed,
            radius: self.radius,
            inverse_mass: self.inverse_mass,
            restitution: ball.restitution,
            friction: ball.friction,
            tag: ball.tag,
            habits: (habits != record::Habits::DEFAULT).then_some(habits),
            acceleration: self.is(flag::FORCED).then_some(self.forced),
        }
    }

    /// It is awake, and remembers nothing.
    pub fn restore(record: record::Ball) -> Result<(Self, Profile), Fault> {
        let habits = record.habits.unwrap_or(record::Habits::DEFAULT);
        let ball = Ball {
            velocity: record.velocity,
            mass: Some(1.0 / record.inverse_mass),
            // Rounding may leave the rim a hair over the top spin.
            spin: 0.999 * record.rim_speed / record.radius,
            restitution: record.restitution,
            friction: record.friction,
            gravity_scale: habits.gravity_scale,
            drag: habits.drag,
            rolling_resistance: habits.rolling_resistance,
            speed_limit: habits.speed_limit,
            layers: habits.layers,
            mask: habits.mask,
            tag: record.tag,
            locked_angle: habits.locked_angle,
            touch_events: habits.touch_events,
            ..Ball::new(record.position, record.radius)
        };
        ball.check()?;
        ensure(!ball.locked_angle || record.rim_speed == 0.0)?;
        let mut stored = Self::VACANT;
        stored.write(&ball);
        stored.flags = stored.flags & !flag::FRESH | flag::AWAKE;
        stored.flags |= record.acceleration.map_or(0, |_| flag::FORCED);
        stored.forced =
            Quantity::Acceleration.check_vector(record.acceleration.unwrap_or(Vec2::ZERO))?;
        stored.previous = check_far_point(record.previous_position)?;
        // A `Ball` would round these.
        (stored.position, stored.inverse_mass) = (record.position, record.inverse_mass);
        (stored.angle, stored.rim_speed) = (record.angle, record.rim_speed);
        Ok((stored, Profile::new(&ball, record.handle.serial)))
    }

    pub fn memory(&self) -> BallMemory {
        BallMemory {
            flags: self.flags & REMEMBERED,
            calm: self.calm,
            burden: self.burden,
        }
    }

    pub fn remember(&mut self, memory: &BallMemory) {
        (self.calm, self.burden) = (memory.calm, memory.burden);
        self.flags |= memory.flags;
        if self.is(flag::ASLEEP) {
            self.flags &= !flag::AWAKE;
        }
    }
}
