//! The integer step: the order of its phases. It uses no float.

mod candidates;
mod contact;
mod flight;
mod hits;
mod impact;
mod memory;
mod neighbours;
mod pairs;
mod relief;
mod sleep;
mod support;
mod walls;

use heapless::vec::VecView;

#[cfg(test)]
pub use self::memory::{BallMemory, ContactMemory, Memory};
use self::{
    candidates::Candidates, contact::Contacts, hits::Hits, impact::Impacts, neighbours::Neighbours,
    pairs::Search, sleep::Sleep, walls::Walls,
};
pub use self::{
    candidates::{PAIRS_PER_BALL, Pair},
    contact::Contact,
    hits::Blow,
    memory::{load_memory, save_memory},
};
use super::ball::{BallSlot, Profile};
use super::piece::Piece;
use super::rules::{Rules, SUBSTEPS};
use crate::broad::Entry;
use crate::math::Vec2;
use crate::model::{Backlog, EventQueue, ObstacleSlot};

/// What a step reads and writes besides the arrays.
#[derive(Clone, Copy)]
pub struct State {
    pub(super) rules: Rules,
    pub(super) sleep: Sleep,
    pub(super) backlog: Backlog,
    /// How many contacts lie at the end of their pool.
    pub(super) kept: usize,
    /// How many pieces the obstacles have.
    pub(super) pieces: usize,
    pub(super) overflow: u32,
    /// Whether a ball or a wall has been added, changed or removed since the last step.
    pub(super) has_changed: bool,
    /// Whether any ball feels drag.
    has_drag: bool,
    /// The grid's unit, as a power of two.
    unit_shift: u32,
}

/// A world's arrays, at any capacities.
pub struct PartsMut<'a> {
    pub(super) balls: &'a mut VecView<BallSlot>,
    pub(super) profiles: &'a mut VecView<Profile>,
    pub(super) contacts: &'a mut [Contact],
    pub(super) links: &'a mut [u16],
    pub(super) pairs: &'a mut [Pair],
    pub(super) strays: &'a mut VecView<u16>,
    pub(super) entries: &'a mut [[u32; 2]],
    pub(super) buckets: &'a mut [u16],
    pub(super) obstacles: &'a mut VecView<Option<ObstacleSlot>>,
    pub(super) points: &'a mut [Vec2],
    pub(super) pieces: &'a mut [Piece],
    pub(super) blows: &'a mut VecView<Blow>,
}

impl State {
    pub(super) const NEW: Self = Self {
        rules: Rules::UNSET,
        sleep: Sleep::AWAKE,
        backlog: Backlog::EMPTY,
        kept: 0,
        pieces: 0,
        overflow: 0,
        has_changed: false,
        has_drag: false,
        unit_shift: 0,
    };
}

#[inline(never)]
pub fn run(state: &mut State, mut parts: PartsMut<'_>) {
    state.overflow = 0;
    if parts.balls.is_empty() {
        return;
    }
    if core::mem::take(&mut state.has_changed) {
        survey(state, &mut parts);
    }
    for number in 0..state.rules.strides {
        state.sleep.watch(state.rules.gravity);
        if state.sleep.is_asleep {
            continue;
        }
        if number == 0 {
            for (ball, profile) in parts.balls.iter().zip(parts.profiles.iter_mut()) {
                profile.previous = ball.position;
            }
        }
        stride(state, &mut parts);
        if state.rules.may_sleep {
            (state.sleep).consider(parts.balls, parts.profiles, &state.rules);
        }
    }
}

/// Brings each ball inside the edges, and works out afresh what depends on the balls and the walls.
#[inline(never)]
fn survey(state: &mut State, parts: &mut PartsMut<'_>) {
    let rules = &state.rules;
    let walls = Walls { rules, pieces: &[] };
    for (ball, profile) in parts.balls.iter_mut().zip(parts.profiles.iter_mut()) {
        if ball.is_live() {
            ball.position = walls.inside_edges(ball.position, ball.radius);
            ball.clearance = -ball.radius;
            flight::bring_back(ball, profile, rules);
        }
    }
    sum_up(state, parts);
}

/// Works out what follows from the balls' sizes and drags.
fn sum_up(state: &mut State, parts: &PartsMut<'_>) {
    let mut balls = parts.balls.iter().zip(parts.profiles.iter());
    state.has_drag = balls.any(|(ball, profile)| ball.is_live() && profile.loss > 0);
    state.unit_shift = neighbours::unit_shift(parts.balls);
}

#[inline(never)]
fn stride(state: &mut State, parts: &mut PartsMut<'_>) {
    let (rules, balls) = (&state.rules, &mut parts.balls[..]);
    let walls = Walls {
        rules,
        pieces: &parts.pieces[..state.pieces],
    };
    let hits = &mut Hits {
        queue: EventQueue {
            ring: parts.blows,
            backlog: &mut state.backlog,
        },
        profiles: parts.profiles,
        obstacles: parts.obstacles,
        walls,
    };
    let entries: &mut [Entry] = bytemuck::cast_slice_mut(&mut parts.entries[..balls.len()]);
    let neighbours = &mut Neighbours::new(entries, parts.buckets, rules, state.unit_shift);
    let mut contacts = Contacts::new(parts.contacts, state.kept);
    let candidates = &mut Candidates::new(parts.pairs, parts.strays, balls.len());

    if state.has_drag {
        flight::drag(balls, hits.profiles);
    }
    flight::launch(balls, rules.gravity);
    let mut search = Search {
        rules,
        contacts: &mut contacts,
        candidates,
        hits,
        overflow: 0,
    };
    search.run(balls, neighbours);
    state.overflow += search.overflow;

    for substeps in (1..=SUBSTEPS).rev() {
        if substeps < SUBSTEPS {
            flight::advance(balls);
        } else if state.kept > 0 {
            flight::restrain(balls);
        }
        contact::pass(balls, contacts.listed());
        if substeps == SUBSTEPS && rules.resting_speed > 0 {
            let level_shift = state.unit_shift + 3;
            support::sweep(balls, (contacts.listed(), parts.links), rules, level_shift);
        }
        let mut impacts = Impacts {
            rules,
            candidates,
            hits,
            substeps,
        };
        impacts.with_walls(balls);
        impacts.within_pairs(balls);
        impacts.of_strays(balls, neighbours);
    }
    flight::arrive(balls);

    relief::of_contacts(balls, contacts.listed(), rules);
    relief::of_pairs(balls, candidates.pairs(), rules);
    relief::of_strays(balls, candidates.strays, neighbours, rules);
    state.kept = contacts.keep_loaded(balls);
    flight::finish(balls, parts.profiles, &walls);
    if state.has_drag {
        flight::drag(balls, parts.profiles);
    }
}
