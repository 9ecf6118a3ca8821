//! How links answer a blow.
//!
//! Rods and taut ropes pass it on whole. A spring's force is already laid down for the rest of the
//! stride, the time τ, in which a change of speed δ stretches it by δ·τ more. With stiffness k, it
//! answers λ = −k·τ²·δ, so that the blow pays for the energy of that stretch.

use core::ops::Range;

use heapless::Vec;

use super::Linkages;
use super::matrix::{self, Medium};
use super::row::Row;
use super::spring::turn;
use crate::math::{Vec2, max};
use crate::model::{BallSlot, Balls, LinkSlot, flag};
use crate::wall::Walls;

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
    /// What they add to Σ impulse · velocity, which is the work of the pushes alone.
    pub work: f32,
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

    fn push(&mut self, _: &Row, impulse: Vec2) {
        debug_assert!(impulse == Vec2::ZERO, "the impact gives the impulses");
    }
}

pub(super) fn to(
    all: &mut Linkages<'_>,
    all_balls: &Balls<'_>,
    pushes: &[Push],
    time: f32,
    walls: &Walls<'_>,
) -> Reaction {
    let (balls, time_left) = (&*all_balls.slots, (1.0 - time) * walls.tempo.dt);
    // An impulse adds to the energy at the stride's end as if it met this velocity.
    let falling = |slot: usize| {
        balls[slot].velocity - all_balls.acceleration(slot, walls.settings.gravity) * time_left
    };
    let (mut reaction, mut medium) = (Reaction::default(), Pushed { balls, pushes });
    // Two blocks of one linkage would answer as if the other did not, so only the first does.
    let mut answered = Vec::<u16, { Push::MOST }>::new();
    for push in pushes
        .iter()
        .filter(|push| balls[push.slot].is(flag::LINKED))
    {
        reaction.work -= push.impulse.dot(
            all_balls.velocity_at(push.slot, time, walls.settings, &walls.tempo)
                - falling(push.slot),
        );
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
            if let Some(slot) = row.link(all.slots) {
                if row.is_spring() {
                    let turn = turn(&slot.link, time_left);
                    row.aim(slot, balls, 1.0, walls.settings);
                    row.resist(turn * turn, balls);
                } else {
                    row.aim(slot, balls, time, walls.settings);
                    row.is_active = slot.is_taut();
                }
            }
        }
        matrix::propose(rows, all.entries, &mut medium, false);
        for row in rows.iter().filter(|row| row.is_active) {
            let mut speed = row.across(falling).dot(row.direction);
            if let Some(LinkSlot { link, .. }) = row.link(all.slots)
                && row.is_spring()
            {
                speed -= (row.length - link.length) / time_left;
            }
            reaction.work += row.change * speed;
            // What bears a ball puts it back, so nothing is gained by pushing it down.
            for (slot, impulse) in row
                .asked()
                .filter(|&(slot, _)| balls[slot].is(flag::LOADED))
            {
                reaction.work += max(impulse.dot(balls[slot].velocity - falling(slot)), 0.0);
            }
            reaction.resistance -= row.change * medium.error(row);
        }
    }
    reaction
}
