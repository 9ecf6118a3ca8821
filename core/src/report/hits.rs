//! Tells each blow once.

use super::Reporter;
use crate::geometry::touching_distance;
use crate::math::{Vec2, max, min};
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
    /// How fast the two part afterwards.
    pub parting_speed: f32,
    pub impulse: f32,
}

/// A hit that has been told.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
struct Told {
    /// The two that met, lower first.
    pair: [u16; 2],
    /// When they have parted, in seconds from the step's start.
    until: f32,
    closing_speed: f32,
    /// Its place in the queue, from 1. In a later step it may have been read, and this is 0.
    place: u32,
}

/// The latest hits. A blow that comes back through a row, no harder and before the two have parted,
/// is still the same blow.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct Echoes {
    told: [Told; 8],
    oldest: u32,
    /// When all have parted.
    until: f32,
}

impl Echoes {
    pub const NONE: Self = Self {
        told: [Told {
            pair: [0; 2],
            until: 0.0,
            closing_speed: 0.0,
            place: 0,
        }; 8],
        oldest: 0,
        until: 0.0,
    };

    /// Begins a step, `seconds` after the last one began.
    pub fn age(&mut self, seconds: f32) {
        if self.until > 0.0 {
            self.until -= seconds;
            for told in &mut self.told {
                (told.until, told.place) = (told.until - seconds, 0);
            }
        }
    }

    fn find(&self, pair: [u16; 2], seconds: f32, closing_speed: f32) -> Option<&Told> {
        if seconds >= self.until {
            return None;
        }
        self.told.iter().find(|told| {
            told.pair == pair && seconds < told.until && closing_speed <= told.closing_speed
        })
    }

    fn add(&mut self, told: Told) {
        let place = self.oldest as usize % self.told.len();
        (self.told[place], self.oldest) = (told, place as u32 + 1);
        self.until = max(told.until, self.until);
    }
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
        let (own, other) = (blow.slot as u16, blow.partner.0);
        let (pair, seconds) = ([own.min(other), own.max(other)], tempo.seconds(blow.time));

        if let Some(told) = self.echoes.find(pair, seconds, blow.closing_speed) {
            let place = (told.place as usize).checked_sub(1);
            if let Some(Event::Hit(hit)) = place.and_then(|place| self.events.get_mut(place)) {
                let side = if hit.subject.index() == blow.slot {
                    1.0
                } else {
                    -1.0
                };
                let total = hit.normal * hit.impulse + blow.normal * (side * blow.impulse);
                hit.normal = total.normalise();
                hit.impulse = total.dot(hit.normal);
            }
        } else if self.events.admits()
            && let Some(other) = self.thing(balls.profiles, blow.partner)
        {
            let until = if self.is_loud(blow.parting_speed) {
                let distance = touching_distance(balls.slots[blow.slot].radius);
                min(seconds + distance / blow.parting_speed, tempo.step_dt())
            } else {
                // Two that hardly part have come to rest within two strides.
                seconds + 2.0 * tempo.dt
            };
            self.echoes.add(Told {
                pair,
                until,
                closing_speed: blow.closing_speed,
                place: self.events.len() as u32 + 1,
            });
            self.events.push(Event::Hit(Hit {
                subject: balls.profiles[blow.slot].id(blow.slot),
                other,
                point: blow.point,
                normal: blow.normal,
                closing_speed: blow.closing_speed,
                impulse: blow.impulse,
            }));
        }
    }
}
