//! Brings rods and ropes back to their lengths, by moving their balls and speeding none up.

use super::matrix::{self, MOST_ROUNDS, Medium};
use super::pins;
use super::row::Row;
use crate::contact::Contacts;
use crate::math::{Vec2, clamp, max, min};
use crate::model::{BallSlot, LinkKind, LinkSlot, Settings};
use crate::tuning::{LINK_TOLERANCE, SLOP};

/// The places of the balls.
struct Places<'a> {
    balls: &'a mut [BallSlot],
    slots: &'a [Option<LinkSlot>],
    contacts: &'a Contacts<'a>,
    settings: &'a Settings,
}

impl Medium for Places<'_> {
    fn balls(&self) -> &[BallSlot] {
        self.balls
    }

    fn error(&self, row: &Row) -> f32 {
        self.slots[row.link()].as_ref().map_or(0.0, |slot| {
            row.span_at(&slot.link, self.balls, 0.0, self.settings)
                .length()
                - slot.link.length
                + row.bias
        })
    }

    fn push(&mut self, slot: usize, impulse: Vec2) {
        let way = self.response(slot, impulse);
        self.balls[slot].position += way;
    }

    fn response(&self, slot: usize, impulse: Vec2) -> Vec2 {
        pins::free_part(
            self.contacts,
            pins::find(self.contacts, slot),
            impulse * self.balls[slot].inverse_mass,
        )
    }
}

impl Places<'_> {
    /// By how much a link breaks its rule, in pixels.
    fn fault(&self, row: &Row) -> f32 {
        match row.kind {
            LinkKind::Rod => self.error(row).abs(),
            LinkKind::Rope => max(self.error(row), 0.0),
            LinkKind::Spring => 0.0,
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
    settings: &Settings,
) {
    let mut places = Places {
        balls,
        slots,
        contacts,
        settings,
    };
    for _ in 0..MOST_ROUNDS {
        let mut is_right = true;
        for row in rows.iter_mut() {
            let Some(slot) = &slots[row.link()] else {
                continue;
            };
            row.aim(&slot.link, places.balls, 0.0, settings);
            // Links in a straight line can bear a load only once they have given a little.
            let play = 0.5 * min(LINK_TOLERANCE * row.length, SLOP);
            if slot.is_pulling {
                row.bias = -clamp(row.length - slot.link.length, 0.0, play);
            }
            let fault = places.fault(row);
            is_right &= fault <= 0.5 * play;
            row.is_active = row.kind != LinkKind::Spring && (slot.is_taut() || fault > 0.0);
            // Far from its length a link's direction says little, so it moves its ends less boldly.
            let strain = min(fault / row.length, 0.5);
            row.softness = strain * strain * row.inverse_mass(places.balls);
        }
        if is_right {
            return;
        }
        let before = places.total_fault(rows);
        for block in matrix::blocks(rows) {
            matrix::propose(block, entries, &mut places, false);
            matrix::apply(block, &mut places);
        }
        // Links that contradict each other are left as they are.
        let is_better = places.total_fault(rows) < before;
        if !is_better {
            return rows
                .iter_mut()
                .for_each(|row| matrix::take_back(row, &mut places));
        }
    }
}
