//! Sorts the held balls from the floor up, in time that grows in step with their number.

use crate::math::{Vec2, max, min};
use crate::model::{Balls, flag};

/// The most bits that one round of the sort takes.
const DIGIT: u32 = 8;

/// Tells the unit vector against which a ball falls, which is zero if it has no weight.
#[derive(Clone, Copy)]
pub(super) struct Up {
    gravity: Vec2,
    usual: (Vec2, f32),
}

impl Up {
    pub fn new(gravity: Vec2) -> Self {
        Self {
            gravity,
            usual: against(gravity),
        }
    }

    /// Which way is up for a ball, and how hard it is pulled the other way, in px/s².
    #[inline]
    pub fn of(&self, balls: &Balls<'_>, slot: usize) -> (Vec2, f32) {
        if balls.slots[slot].is(flag::CUSTOM | flag::FORCED) {
            against(balls.acceleration(slot, self.gravity))
        } else {
            self.usual
        }
    }
}

#[inline(never)]
fn against(pull: Vec2) -> (Vec2, f32) {
    let strength = pull.length();
    (pull * (-1.0 / max(strength, 1e-9)), strength)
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
            let height = ball.previous.dot(up.of(balls, slot).0);
            (lowest, highest) = (min(height, lowest), max(height, highest));
            (order[count], items[count]) = (slot as u16, height.to_bits());
            count += 1;
        }
    }
    let (order, items, spare) = (
        &mut order[..count],
        &mut items[..count],
        &mut spare[..count],
    );

    // A radix sort in two rounds, with digits no longer than so few balls need.
    let bits = (count.max(1).ilog2() + 2).min(DIGIT);
    let scale = ((1 << (2 * bits)) - 1) as f32 / max(highest - lowest, 1e-9);
    for (item, &slot) in items.iter_mut().zip(&*order) {
        *item = (((f32::from_bits(*item) - lowest) * scale) as u32) << 16 | u32::from(slot);
    }
    spread(items, spare, 16, bits);
    spread(spare, items, 16 + bits, bits);
    for (slot, &item) in order.iter_mut().zip(&*items) {
        *slot = item as u16;
    }
    order
}

/// Copies items in the order of one digit, and otherwise in the order that they have.
#[inline(never)]
fn spread(from: &[u32], to: &mut [u32], shift: u32, bits: u32) {
    let digit = |item: u32| usize::from((item >> shift & ((1 << bits) - 1)) as u8);
    let mut places = [0_u16; 1 << DIGIT];
    for &item in from {
        places[digit(item)] += 1;
    }
    let mut total = 0;
    for place in &mut places[..1 << bits] {
        total += core::mem::replace(place, total);
    }
    for &item in from {
        let place = &mut places[digit(item)];
        to[usize::from(*place)] = item;
        *place += 1;
    }
}
