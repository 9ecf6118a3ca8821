//! Puts to sleep what is still and in balance.
//!
//! A ball's calm counts the checks that it has been still for, but is at most one more than that of
//! a ball which it touches. So a ball sleeps only several balls away from any that moves.

use super::GravityWatch;
use crate::constraint::{Links, Row};
use crate::contact::{Contacts, Fate};
use crate::math::Vec2;
use crate::model::{Balls, Census, Tempo, flag};
use crate::tuning::PATIENCE;
use crate::wall::Walls;

/// A ball sleeps at this calm. The first check only starts the wait.
pub(crate) const READY: u8 = 5;

/// Counts the strides between checks.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct SleepTimer(u16);

impl SleepTimer {
    pub const NEW: Self = Self(0);

    /// Counts a stride, and tells whether it ends with a check.
    #[inline]
    pub fn tick(&mut self, tempo: &Tempo) -> bool {
        let strides = self.0.saturating_add(1);
        let is_due = f32::from(strides) * tempo.dt >= 0.999 * PATIENCE / f32::from(READY - 1);
        self.0 = if is_due { 0 } else { strides };
        is_due
    }
}

pub(crate) struct Lull<'r, 'a> {
    pub balls: Balls<'r>,
    pub walls: &'r Walls<'a>,
    pub gravity: &'r GravityWatch,
    pub census: &'r mut Census,
}

impl Lull<'_, '_> {
    #[inline(never)]
    pub fn run<'l>(mut self, contacts: &mut Contacts<'_>, links: Option<&(dyn Links + 'l)>) {
        let mut any_is_calm = false;
        for slot in 0..self.balls.slots.len() {
            if self.balls.slots[slot].is(flag::AWAKE) {
                let is_still = self.is_still(slot);
                let ball = &mut self.balls.slots[slot];
                ball.calm = if is_still {
                    ball.calm.saturating_add(1)
                } else {
                    0
                };
                any_is_calm |= is_still;
            }
        }
        if !any_is_calm && self.census.asleep == 0 {
            return;
        }
        self.spread_unrest(contacts, links);

        // A sleeper owns no contact with a ball that is awake, so that only those need to be visited.
        let balls = &mut *self.balls.slots;
        for slot in 0..balls.len() {
            if balls[slot].is(flag::AWAKE) && balls[slot].calm >= READY {
                contacts.sift(slot, |contact| match balls.get(contact.partner.slot()) {
                    Some(other) if other.calm < READY => Fate::Flipped,
                    _ => Fate::Kept,
                });
                self.census.lull(&mut balls[slot]);
            }
        }
    }

    #[inline(always)]
    fn is_still(&self, slot: usize) -> bool {
        let (ball, settings) = (&self.balls.slots[slot], self.walls.settings);
        if ball.velocity.extent() > 2.0 * GravityWatch::MOST_STILL_SPEED {
            return false;
        }
        let mut pull = self.balls.acceleration(slot, settings.gravity);
        if pull == Vec2::ZERO && ball.is(flag::BORNE) {
            pull = settings.gravity;
        }
        let drag = settings.drag + self.balls.profiles[slot].drag();
        let limit =
            self.gravity
                .still_speed(pull, ball.is(flag::LINKED | flag::BORNE), ball.radius, drag);
        let moved = settings.short_way(ball.position - ball.previous) * settings.step_rate();
        let limit_squared = limit * limit;
        [
            ball.velocity.length_squared(),
            ball.rim_speed * ball.rim_speed,
            moved.length_squared(),
        ]
        .iter()
        .all(|&speed_squared| speed_squared <= limit_squared)
    }

    /// Lowers each ball's calm to what its neighbours allow, and rouses a sleeper by one that moves.
    fn spread_unrest<'l>(&mut self, contacts: &Contacts<'_>, links: Option<&(dyn Links + 'l)>) {
        let balls = &mut *self.balls.slots;
        for slot in 0..balls.len() {
            if !balls[slot].is(flag::AWAKE) {
                continue;
            }
            for contact in contacts.of(slot) {
                let Ok([own, other]) = balls.get_disjoint_mut([slot, contact.partner.slot()])
                else {
                    continue;
                };
                if other.is(flag::AWAKE) {
                    let most = own.calm.min(other.calm).saturating_add(1);
                    (own.calm, other.calm) = (own.calm.min(most), other.calm.min(most));
                } else if own.calm == 0 {
                    self.census.rouse(other);
                }
            }
        }
        if let Some(links) = links {
            links.for_linkages(&mut |rows| {
                let slots = rows.iter().flat_map(Row::balls);
                let least = slots
                    .clone()
                    .map(|slot| balls[slot].calm)
                    .min()
                    .unwrap_or(0);
                for slot in slots {
                    let ball = &mut balls[slot];
                    if least == 0 {
                        self.census.disturb(ball);
                    } else if ball.is(flag::AWAKE) {
                        ball.calm = least;
                    }
                }
            });
        }
    }
}
