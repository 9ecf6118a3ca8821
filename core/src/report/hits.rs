//! Tells each blow once.

use super::Reporter;
use crate::geometry::touching_distance;
use crate::math::Vec2;
use crate::model::{Balls, Event, Hit, Partner, Tempo};

/// How a ball and a partner met.
pub(crate) struct Blow {
    pub slot: usize,
    pub partner: Partner,
    /// From 0 to 1 over the stride.
    pub time: f32,
    pub point: Vec2,
    /// From the partner to the ball.
    pub normal: Vec2,
    pub closing_speed: f32,
    pub impulse: f32,
}

/// A hit that is in the queue.
pub(super) struct Told {
    /// The two that met, lower first.
    pair: [u16; 2],
    /// From the step's start.
    seconds: f32,
    place: usize,
}

impl Reporter<'_> {
    /// Whether a blow at this speed is worth a hit.
    #[inline]
    pub fn is_loud(&self, closing_speed: f32) -> bool {
        closing_speed > self.settings.hit_threshold()
    }

    /// Reports a blow that [is loud](Self::is_loud).
    #[inline(never)]
    pub fn hit(&mut self, balls: &Balls<'_>, blow: &Blow, tempo: &Tempo) {
        if self.told.is_empty() && !self.events.admits() {
            return;
        }
        let (own, other) = (blow.slot as u16, blow.partner.0);
        let (pair, seconds) = ([own.min(other), own.max(other)], tempo.seconds(blow.time));

        // A blow that comes back through a row before the two have parted is still the same blow.
        let lasts = touching_distance(balls.slots[blow.slot].radius) / blow.closing_speed;
        if let Some(told) = self
            .told
            .iter()
            .find(|told| told.pair == pair && seconds - told.seconds <= lasts)
            && let Some(Event::Hit(hit)) = self.events.get_mut(told.place)
        {
            let side = if hit.ball.index() == blow.slot {
                1.0
            } else {
                -1.0
            };
            let total = hit.normal * hit.impulse + blow.normal * (side * blow.impulse);
            hit.normal = total.normalise();
            hit.impulse = total.dot(hit.normal);
        } else if self.events.admits()
            && let Some(other) = self.thing(balls.profiles, blow.partner)
        {
            if self.told.is_full() {
                self.told.pop_front();
            }
            let place = self.events.len();
            let _ = self.told.push_back(Told {
                pair,
                seconds,
                place,
            });
            self.events.push(Event::Hit(Hit {
                ball: balls.profiles[blow.slot].id(blow.slot),
                other,
                point: blow.point,
                normal: blow.normal,
                closing_speed: blow.closing_speed,
                impulse: blow.impulse,
            }));
        }
    }
}
