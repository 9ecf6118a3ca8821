//! Sorts the held balls from the floor up, in time that grows in step with their number.

use bytemuck::{Pod, Zeroable};

use crate::math::{Vec2, max, min};
use crate::model::{Balls, flag};

/// The most bits that one round of the sort takes.
const DIGIT: u32 = 8;

/// A ball, and the low and the high digit of its height.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
struct Item {
    slot: u16,
    digits: [u8; 2],
}

/// Tells the unit vector against which a ball falls, which is zero if it has no weight.
#[derive(Clone, Copy)]
pub(super) struct Up {
    gravity: Vec2,
    usual: Vec2,
}

impl Up {
    pub fn new(gravity: Vec2) -> Self {
        Self {
            gravity,
            usual: against(gravity),
        }
    }

    #[inline(always)]
    pub fn of(&self, balls: &Balls<'_>, slot: usize) -> Vec2 {
        if balls.slots[slot].is(flag::CUSTOM | flag::FORCED) {
            against(balls.acceleration(slot, self.gravity))
        } else {
            self.usual
        }
    }
}

#[inline(never)]
fn against(pull: Vec2) -> Vec2 {
    pull * (-1.0 / max(pull.length(), 1e-9))
}

/// Lists the slots of the held balls, lowest first as the step began, since their paths may have
/// crossed. `scratch` needs two words for each ball.
#[inline(never)]
pub(super) fn sort<'o>(
    balls: &Balls<'_>,
    up: Up,
    order: &'o mut [u16],
    scratch: &mut [u32],
) -> &'o [u16] {
    let (items, spare) = scratch.split_at_mut(balls.slots.len());
    let (mut count, mut lowest, mut highest) = (0, f32::MAX, f32::MIN);
    for (slot, ball) in balls.slots.iter().enumerate() {
        if ball.is(flag::HELD) {
            let height = ball.previous.dot(up.of(balls, slot));
            (lowest, highest) = (min(height, lowest), max(height, highest));
            (order[count], items[count]) = (slot as u16, height.to_bits());
            count += 1;
        }
    }
    let (order, items) = (&mut order[..count], &mut items[..count]);

    // A radix sort in two rounds, with digits no longer than so few balls need.
    let bits = (count.max(1).ilog2() + 2).min(DIGIT);
    let scale = ((1 << (2 * bits)) - 1) as f32 / max(highest - lowest, 1e-9);
    let mut places = [[0_u16; 1 << DIGIT]; 2];
    for (item, &slot) in items.iter_mut().zip(&*order) {
        let level = ((f32::from_bits(*item) - lowest) * scale) as u32;
        let digits = [level & ((1 << bits) - 1), level >> bits].map(|digit| digit as u8);
        places[0][usize::from(digits[0])] += 1;
        places[1][usize::from(digits[1])] += 1;
        *item = bytemuck::cast(Item { slot, digits });
    }
    for places in &mut places {
        let mut total = 0;
        for place in &mut places[..1 << bits] {
            total += core::mem::replace(place, total);
        }
    }
    let mut place_of = |item: Item, round: usize| {
        let place = &mut places[round][usize::from(item.digits[round])];
        usize::from(core::mem::replace(place, *place + 1))
    };
    let spare: &mut [Item] = bytemuck::cast_slice_mut(&mut spare[..count]);
    for &item in bytemuck::cast_slice(items) {
        spare[place_of(item, 0)] = item;
    }
    for &item in &*spare {
        order[place_of(item, 1)] = item.slot;
    }
    order
}
