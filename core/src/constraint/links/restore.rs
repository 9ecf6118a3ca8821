//! Brings rods and ropes back to their lengths, and struck springs to the stretch that is paid for, by
//! moving their balls and speeding none up.
//!
//! The balls share the move as their masses say. Under a great tension that kinks a light chain, and
//! makes things worse. Then they move warily: as readily as the lightest, and by a little at a time.

use super::matrix::{self, MOST_ROUNDS, Medium};
use super::pins;
use super::row::{Row, Source};
use crate::contact::Contacts;
use crate::geometry::direction_and_length;
use crate::math::{Vec2, clamp, max, min, sqrt};
use crate::model::{BallSlot, LinkSlot, Settings, Tempo};
use crate::tuning::{LINK_TOLERANCE, SLOP};
use crate::wall::Walls;

/// A ball that is over this many times as heavy as the one that it stops stands for a wall.
const WIDEST_RATIO: f32 = 1000.0;

/// The places of the balls.
struct Places<'a> {
    balls: &'a mut [BallSlot],
    slots: &'a [Option<LinkSlot>],
    contacts: &'a Contacts<'a>,
    settings: &'a Settings,
    tempo: &'a Tempo,
    /// That of the lightest ball once they move warily, and 0 until then.
    least_inverse_mass: f32,
}

impl Medium for Places<'_> {
    fn balls(&self) -> &[BallSlot] {
        self.balls
    }

    #[inline(never)]
    fn error(&self, row: &Row) -> f32 {
        row.bias
            + match row.link(self.slots) {
                Some(slot) => {
                    row.span_at(slot, self.balls, 0.0, self.settings).length() - slot.link.length
                }
                None => -self.offset(row).length(),
            }
    }

    fn push(&mut self, row: &Row, impulse: Vec2) {
        for (slot, impulse) in row.shares(impulse) {
            let way = self.response(slot, impulse);
            self.balls[slot].position += way;
        }
    }

    fn response(&self, slot: usize, impulse: Vec2) -> Vec2 {
        pins::free_part(
            self.contacts,
            pins::find(self.contacts, slot),
            impulse * self.inverse_mass(slot),
        )
    }
}

impl Row {
    fn is_restored(&self) -> bool {
        self.holds_a_length() || self.paid.is_some()
    }
}

impl Places<'_> {
    fn inverse_mass(&self, slot: usize) -> f32 {
        let own = self.balls[slot].inverse_mass;
        clamp(self.least_inverse_mass, own, WIDEST_RATIO * own)
    }

    fn grow_wary(&mut self, rows: &[Row]) {
        let slots = rows.iter().flat_map(Row::balls);
        self.least_inverse_mass = slots
            .map(|slot| self.balls[slot].inverse_mass)
            .fold(0.0, max);
    }

    /// From a contact's partner to its ball.
    fn offset(&self, row: &Row) -> Vec2 {
        (self.settings).short_way(row.across(|slot| self.balls[slot].position))
    }

    /// Has a contact keep its balls from sinking in further. It yields, so the links have the last word.
    fn aim_contact(&self, row: &mut Row) {
        let radii = row.balls().map(|slot| self.balls[slot].radius);
        let touching = radii.sum::<f32>();
        (row.direction, row.length) = direction_and_length(-self.offset(row));
        (row.given, row.impulse) = (Vec2::ZERO, 0.0);
        (row.bias, row.is_active) = (min(row.length, touching), row.length <= touching + SLOP);
        row.softness = (row.balls().map(|slot| self.inverse_mass(slot))).fold(f32::MAX, min);
    }

    /// Starts a row's equation anew. Tells whether it is right as it is.
    fn aim(&self, row: &mut Row) -> bool {
        let Some(slot) = row.link(self.slots) else {
            // A body moves out of the balls by itself.
            if let Source::Contact(_) = row.source {
                self.aim_contact(row);
            }
            return true;
        };
        row.aim(slot, self.balls, 0.0, self.settings);
        // Links in a straight line can bear a load only once they have given a little.
        let play = 0.5 * min(LINK_TOLERANCE * row.length, SLOP);
        if let Some(most) = row.paid.map(sqrt) {
            row.bias = -clamp(row.length - slot.link.length, -most, most);
        } else {
            row.bias = slot.reel.left(self.tempo.seconds(1.0), self.tempo);
            if slot.is_pulling {
                row.bias -= clamp(row.length - slot.link.length + row.bias, 0.0, play);
            }
        }
        let fault = self.fault(row);
        row.is_active = slot.is_taut() || row.paid.is_some() || fault > 0.0;
        // Far from its length a link's direction says little, so it moves its ends less boldly.
        let strain = min(fault / row.length, 0.5);
        row.softness = strain * strain * row.inverse_mass(self.balls);
        fault <= 0.5 * play
    }

    /// Cuts the changes down until no link would swing wary ends past the line of its neighbours,
    /// and no contact would have to move a wall.
    fn temper(&self, rows: &mut [Row]) {
        let share = rows.iter().fold(1.0, |share, row| {
            let inverse_mass = match row.source {
                Source::Link(..) => self.least_inverse_mass,
                _ => row.inverse_mass(self.balls) / WIDEST_RATIO,
            };
            min(0.25 * row.length / (row.change.abs() * inverse_mass), share)
        });
        rows.iter_mut().for_each(|row| row.change *= share);
    }

    /// By how much a link breaks its rule, in pixels.
    fn fault(&self, row: &Row) -> f32 {
        if !row.is_restored() {
            0.0
        } else if row.is_one_sided() {
            max(self.error(row), 0.0)
        } else {
            self.error(row).abs()
        }
    }

    fn total_fault(&self, rows: &[Row]) -> f32 {
        rows.iter()
            .map(|row| self.fault(row))
            .map(|fault| fault * fault)
            .sum()
    }
}

pub(super) fn lengths(
    rows: &mut [Row],
    slots: &[Option<LinkSlot>],
    entries: &mut [f32],
    balls: &mut [BallSlot],
    contacts: &Contacts<'_>,
    walls: &Walls<'_>,
) {
    let mut places = Places {
        balls,
        slots,
        contacts,
        settings: walls.settings,
        tempo: &walls.tempo,
        least_inverse_mass: 0.0,
    };
    for _ in 0..MOST_ROUNDS {
        if rows
            .iter_mut()
            .fold(true, |is_right, row| places.aim(row) & is_right)
        {
            return;
        }
        let before = places.total_fault(rows);
        for block in matrix::blocks(rows) {
            matrix::propose(block, entries, &mut places, false);
            places.temper(block);
            matrix::apply(block, &mut places);
        }
        let is_better = places.total_fault(rows) < before;
        if !is_better {
            rows.iter_mut()
                .for_each(|row| matrix::take_back(row, &mut places));
            if places.least_inverse_mass > 0.0 {
                // Links that contradict each other are left as they are.
                return;
            }
            places.grow_wary(rows);
        }
    }
}
