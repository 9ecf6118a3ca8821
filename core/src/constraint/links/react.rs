//! How rods and taut ropes answer a blow.

use core::ops::Range;

use heapless::Vec;

use super::Linkages;
use super::matrix::{self, Medium};
use super::row::Row;
use crate::math::Vec2;
use crate::model::{BallSlot, Settings, flag};

/// An impulse on one ball.
#[derive(Clone, Copy)]
pub(crate) struct Push {
    pub slot: usize,
    pub impulse: Vec2,
}

impl Push {
    /// The most balls in one impact.
    pub const MOST: usize = 7;
}

#[derive(Default)]
pub(crate) struct Reaction {
    /// The rows that answer, each with the impulses that it [asks for](Row::asked).
    pub rows: Vec<Range<u16>, { Push::MOST }>,
    /// How much they take off Σ impulse² / mass, which is twice the energy of the pushes alone.
    pub resistance: f32,
}

/// The changes of velocity that some pushes make.
struct Pushed<'a> {
    balls: &'a [BallSlot],
    pushes: &'a [Push],
}

impl Medium for Pushed<'_> {
    fn balls(&self) -> &[BallSlot] {
        self.balls
    }

    fn error(&self, row: &Row) -> f32 {
        let change = |slot: usize| match self.pushes.iter().find(|push| push.slot == slot) {
            Some(push) => self.response(slot, push.impulse),
            None => Vec2::ZERO,
        };
        row.across(change).dot(row.direction)
    }

    fn push(&mut self, _: usize, impulse: Vec2) {
        debug_assert!(impulse == Vec2::ZERO, "the impact gives the impulses");
    }
}

pub(super) fn to(
    all: &mut Linkages<'_>,
    balls: &[BallSlot],
    pushes: &[Push],
    time: f32,
    settings: &Settings,
) -> Reaction {
    let (mut reaction, mut medium) = (Reaction::default(), Pushed { balls, pushes });
    // Two blocks of one linkage would answer as if the other did not, so only the first does.
    let mut answered = Vec::<u16, { Push::MOST }>::new();
    for push in pushes
        .iter()
        .filter(|push| balls[push.slot].is(flag::LINKED))
    {
        let Some((linkage, block)) = all
            .block_of(push.slot)
            .filter(|(linkage, _)| !answered.contains(linkage))
        else {
            continue;
        };
        let _ = answered.push(linkage);
        let _ = reaction.rows.push(block.start as u16..block.end as u16);
        let rows = &mut all.rows[block];
        for row in rows.iter_mut() {
            if let Some(slot) = &all.slots[row.link()] {
                row.aim(&slot.link, balls, time, settings);
                row.is_active = slot.is_taut();
            }
        }
        matrix::propose(rows, all.entries, &mut medium, false);
        reaction.resistance -= rows
            .iter()
            .map(|row| row.change * medium.error(row))
            .sum::<f32>();
    }
    reaction
}
