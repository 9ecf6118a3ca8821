//! Tells a resting contact, which the solver holds, from an impact, which bounces.

use super::Step;
use crate::Vec2;
use crate::body::flag;
use crate::math::{max, min};

/// Things nearer than this share of the smaller radius may be pushed together within the step.
pub(crate) const MARGIN: f32 = 1.0 / 4.0;
/// A bounce slower than this many steps' worth of acceleration would be over before it is seen.
const SLOW_STEPS: f32 = 1.5;
/// The cosine between gravity and a blow that comes from above.
const STEEP: f32 = 0.4;
const JAMMED_RESTITUTION: f32 = 0.9;
/// Without gravity, a crowd absorbs what is slower than about this many radii a second.
const CROWD_SPEED: f32 = 8.0;

/// How much overlap is left alone, in pixels, so that resting balls stay in touch.
#[inline]
pub(crate) fn slop(radius: f32) -> f32 {
    min(radius * (1.0 / 40.0), 0.1)
}

/// How a ball is coming up to something at the start of a step.
pub(super) struct Approach {
    /// From it to the ball.
    pub normal: Vec2,
    pub gap: f32,
    /// The gap at the step's end, if nothing acts between them.
    pub end_gap: f32,
    /// The smaller radius.
    pub radius: f32,
    /// In px/s.
    pub closing_speed: f32,
    /// The closing speed that their contact took away in the last step.
    pub load: f32,
    /// The flags that either has.
    pub flags: u16,
}

impl Approach {
    /// Whether a contact that bore load in the last step goes on.
    #[inline(always)]
    pub fn still_rests(&self) -> bool {
        self.load > 0.0
            && self.closing_speed < SLOW_STEPS * self.load
            && self.end_gap <= MARGIN * self.radius
    }
}

impl Step<'_> {
    /// `pressure` is the closing speed that a step's acceleration adds, against something firm.
    #[inline(always)]
    pub(super) fn comes_to_rest(
        &self,
        approach: &Approach,
        pressure: impl FnOnce() -> f32,
        restitution: impl FnOnce() -> f32,
    ) -> bool {
        let &Approach {
            end_gap,
            radius,
            closing_speed,
            load,
            flags,
            ..
        } = approach;
        if end_gap > MARGIN * radius {
            return false;
        }
        let has = |flag: u16| flags & flag != 0;
        // What bears on something cannot give way to a blow from above, nor to one after another.
        let is_from_above =
            || approach.normal.dot(self.tempo.fall).abs() > STEEP * self.tempo.fall_speed;
        let is_hemmed_in =
            has(flag::CROWDED) || (has(flag::LOADED) && (has(flag::JOSTLED) || is_from_above()));
        if is_hemmed_in {
            // Under their own weight, even perfect balls that have run out of impacts must settle.
            let most = if has(flag::JAMMED) && self.tempo.fall_speed > 0.0 {
                JAMMED_RESTITUTION
            } else {
                f32::MAX
            };
            if self.crowd_absorbs(closing_speed, min(restitution(), most), radius) {
                return true;
            }
        }
        // Such a ball may be pressed on anything, whichever way gravity points.
        if has(flag::LOADED)
            && has(flag::JOSTLED)
            && closing_speed.abs() < SLOW_STEPS * self.tempo.fall_speed
        {
            return true;
        }
        let pressure = pressure();
        let will_touch = end_gap < slop(radius) + 0.5 * pressure * self.tempo.dt;
        will_touch && closing_speed.abs() < SLOW_STEPS * (pressure + load)
    }

    /// Whether a ball that was struck in this step hits what it rested on hard enough to bounce.
    pub(super) fn rebounds(
        &self,
        closing_speed: f32,
        gravity_along: f32,
        restitution: f32,
        radius: f32,
        is_crowded: bool,
    ) -> bool {
        closing_speed > SLOW_STEPS * gravity_along.abs() * self.tempo.dt
            && !(is_crowded && self.crowd_absorbs(closing_speed, restitution, radius))
    }

    /// In a crowd, a bounce that would not lift a ball by its own width dies in a flurry of smaller
    /// ones. The less each of those loses, the slower it has to be; perfect balls lose nothing.
    #[inline]
    fn crowd_absorbs(&self, closing_speed: f32, restitution: f32, radius: f32) -> bool {
        let gravity = self.tempo.fall_speed * self.tempo.rate;
        let limit = radius * max(4.0 * gravity, CROWD_SPEED * CROWD_SPEED * radius);
        let (speed, kept) = (max(closing_speed, 0.0), restitution * restitution);
        kept * speed * speed < (1.0 - kept) * limit
    }
}
