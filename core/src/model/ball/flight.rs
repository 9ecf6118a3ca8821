//! What acts on a ball in flight, and how that bears on a moment within a stride.

use super::{Balls, flag};
use crate::math::{Decay, Vec2};
use crate::model::{Settings, Tempo};

impl Balls<'_> {
    /// What gravity and forces do to a ball, in px/s².
    #[inline]
    pub fn acceleration(&self, slot: usize, gravity: Vec2) -> Vec2 {
        let ball = &self.slots[slot];
        if ball.is(flag::CUSTOM | flag::FORCED) {
            gravity * self.profiles[slot].gravity_scale() + ball.forced
        } else {
            gravity
        }
    }

    /// About the force with which they pull on all the balls that are held.
    #[inline(never)]
    pub fn held_weight(&self, gravity: Vec2) -> f32 {
        let held = (self.slots.iter().enumerate()).filter(|(_, ball)| ball.is(flag::HELD));
        held.map(|(slot, ball)| self.acceleration(slot, gravity).extent() / ball.inverse_mass)
            .sum()
    }

    /// Whether nothing but the world's gravity acts on it.
    #[inline]
    fn only_falls(&self, slot: usize, settings: &Settings) -> bool {
        !(self.slots[slot].is(flag::CUSTOM | flag::FORCED) || settings.drag > 0.0)
    }

    /// Its drag in 1/s, and how a table brakes it in px/s². A world with no gravity is a table.
    #[inline]
    pub fn slowing(&self, slot: usize, settings: &Settings) -> (f32, f32) {
        let (profile, is_table) = (&self.profiles[slot], settings.gravity == Vec2::ZERO);
        let braking = f32::from(is_table) * profile.rolling_resistance();
        (settings.drag + profile.drag(), braking)
    }

    /// Its acceleration with those: all that may press it on something.
    #[inline]
    pub fn pull(&self, slot: usize, settings: &Settings) -> Vec2 {
        if self.only_falls(slot, settings) {
            settings.gravity
        } else {
            self.own_pull(slot, settings)
        }
    }

    #[inline(never)]
    fn own_pull(&self, slot: usize, settings: &Settings) -> Vec2 {
        let (velocity, (drag, braking)) = (self.slots[slot].velocity, self.slowing(slot, settings));
        self.acceleration(slot, settings.gravity)
            - velocity * drag
            - (velocity * settings.step_rate()).limit(braking)
    }

    /// A ball's true velocity at `time` in a stride, which differs from that of its chord.
    #[inline]
    pub fn velocity_at(&self, slot: usize, time: f32, settings: &Settings, tempo: &Tempo) -> Vec2 {
        let ball = &self.slots[slot];
        // A ball that is borne counts as falling too, or a bounce would lift it for nothing. Links
        // bend the flight of any other, whose chord has the velocity of the stride's middle.
        let gain = if ball.flags & (flag::LINKED | flag::BORNE) == flag::LINKED {
            (ball.velocity - ball.path * tempo.rate) * 2.0
        } else if self.only_falls(slot, settings) {
            settings.gravity * tempo.dt
        } else {
            return self.velocity_before(slot, (1.0 - time) * tempo.dt, settings);
        };
        ball.velocity - gain * (1.0 - time)
    }

    /// The velocity that it has `seconds` before the end of its path.
    #[inline(never)]
    fn velocity_before(&self, slot: usize, seconds: f32, settings: &Settings) -> Vec2 {
        let (velocity, (drag, braking)) = (self.slots[slot].velocity, self.slowing(slot, settings));
        let Decay { keep, carry, .. } = Decay::new(drag * seconds);
        let gain = self.acceleration(slot, settings.gravity) * (seconds * carry);
        // One that has all but stopped may have stood all along.
        (velocity + velocity.limit(braking * seconds) - gain) / keep
    }

    /// What a `change` of its velocity, `seconds` before the end of its path, adds to its velocity at
    /// that end, and to its mean velocity until then.
    #[inline]
    pub fn outcome(
        &self,
        slot: usize,
        change: Vec2,
        seconds: f32,
        settings: &Settings,
    ) -> [Vec2; 2] {
        if self.only_falls(slot, settings) {
            [change; 2]
        } else {
            self.own_outcome(slot, change, seconds, settings)
        }
    }

    #[inline(never)]
    fn own_outcome(
        &self,
        slot: usize,
        change: Vec2,
        seconds: f32,
        settings: &Settings,
    ) -> [Vec2; 2] {
        let (velocity, (drag, braking)) = (self.slots[slot].velocity, self.slowing(slot, settings));
        let Decay { keep, carry, .. } = Decay::new(drag * seconds);
        // The table brakes its new motion in place of the old.
        let braked = velocity.limit(braking * seconds);
        let eased = braked - ((velocity + braked + change * keep) * 0.5).limit(braking * seconds);
        [change * keep + eased, change * carry + eased * 0.5]
    }
}
