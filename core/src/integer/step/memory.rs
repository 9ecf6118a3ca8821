//! The section of a save with what the step remembers.

use serde::{Deserialize, Serialize};

use super::contact::MOST_LOAD;
use super::sleep::Sleep;
use super::walls::CLEAR;
use super::{Contact, PartsMut, State, sum_up};
use crate::check::Quantity;
use crate::format::{Fault, Pass, Reader, Writer, ensure};
use crate::integer::ball::{BallSlot, Profile};
use crate::integer::fixed::{COARSE_BITS, PIXEL_BITS, from_float};
use crate::integer::rules::Tempo;
use crate::model::Partner;

/// What does not grow with the balls.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub struct Memory {
    sleep: Sleep,
    overflow: u32,
    has_changed: bool,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub struct BallMemory {
    loads: u8,
    touched: u8,
    clearance: i32,
    anchor: [i16; 3],
    /// It was worked out before the radius was rounded.
    turn_rate: u16,
}

/// What is kept of a contact between strides.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub struct ContactMemory {
    ball: u16,
    partner: Partner,
    share: u16,
    load: i32,
    grip: i32,
}

pub fn save_memory<'a>(
    writer: &mut Writer<'_>,
    state: &State,
    balls: impl Iterator<Item = (&'a BallSlot, &'a Profile)>,
    contacts: &[Contact],
) {
    writer.write(&Memory {
        sleep: state.sleep,
        overflow: state.overflow,
        has_changed: state.has_changed,
    });
    for (ball, profile) in balls {
        writer.write(&BallMemory {
            loads: ball.loads,
            touched: ball.touched,
            clearance: ball.clearance,
            anchor: profile.anchor,
            turn_rate: profile.turn_rate,
        });
    }
    // From the pool's end, so that a smaller pool can take as many as fit.
    let kept = contacts.iter().rev().take(state.kept);
    writer.write_all(kept.map(|contact| ContactMemory {
        ball: contact.ball,
        partner: contact.partner,
        share: contact.share,
        load: contact.load,
        grip: contact.grip,
    }));
}

/// Reads that of `count` balls. The pass that checks writes only to `state`.
pub fn load_memory(
    (reader, pass): (&mut Reader<'_>, Pass),
    state: &mut State,
    parts: &mut PartsMut<'_>,
    count: usize,
) -> Result<(), Fault> {
    let memory: Memory = reader.read()?;
    let rate = Tempo::new(*Quantity::StepRate.integer_range().start()).rate;
    let strongest = Quantity::Gravity.integer_range().end() / (rate * rate);
    ensure(
        memory
            .sleep
            .is_possible(from_float(strongest, PIXEL_BITS) + 1),
    )?;
    (state.sleep, state.overflow) = (memory.sleep, memory.overflow);
    state.has_changed = memory.has_changed;

    let balls = parts.balls.iter_mut().zip(parts.profiles.iter_mut());
    let mut balls = balls.filter(|(ball, _)| ball.is_live() && pass == Pass::Fill);
    for _ in 0..count {
        let memory: BallMemory = reader.read()?;
        ensure((-8 * CLEAR..=8 * CLEAR).contains(&memory.clearance))?;
        if let Some((ball, profile)) = balls.next() {
            ball.clearance = memory.clearance;
            (ball.loads, ball.touched) = (memory.loads, memory.touched);
            (profile.anchor, profile.turn_rate) = (memory.anchor, memory.turn_rate);
        }
    }

    let mut places = parts.contacts.iter_mut().rev();
    for _ in 0..reader.read_count()? {
        let memory: ContactMemory = reader.read()?;
        ensure(memory.share <= 1 << COARSE_BITS && (0..=MOST_LOAD).contains(&memory.load))?;
        ensure((-MOST_LOAD / 2..=MOST_LOAD / 2).contains(&memory.grip))?;
        match places.next().filter(|_| pass == Pass::Fill) {
            Some(place) => {
                (place.ball, place.partner) = (memory.ball, memory.partner);
                (place.share, place.load, place.grip) = (memory.share, memory.load, memory.grip);
                state.kept += 1;
            }
            None => state.overflow = state.overflow.saturating_add(1),
        }
    }
    sum_up(state, parts);
    Ok(())
}
