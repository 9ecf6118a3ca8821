//! The short cut for the usual frame: the same things in the same order, with small discs moved.
//!
//! Any pairing of the two lists in order gives a right picture, so a wrong guess costs only bytes.

use embedded_graphics::pixelcolor::PixelColor;

use super::{align, changes::SMALL, damage::Damage};
use crate::{
    area::Area,
    slot::{Slot, split_shape},
};

/// While discs move, a shift in the lists is looked for once in so many slots, and so far ahead.
const CHECK_EVERY: usize = 64;
const FURTHEST_SHIFT: usize = 8;

/// Damages what moved for as long as two lists of one length seem to be in step, and returns how
/// many slots it dealt with.
pub(super) fn follow<C: PixelColor>(
    old: &[Slot<C>],
    new: &[Slot<C>],
    damage: &mut Damage,
) -> usize {
    let (mut at, mut next_check) = (0, 0);
    while at < old.len() {
        let (old, new) = (&old[at..], &new[at..]);
        let (shape, _) = split_shape(old);
        if align::starts_with(new, shape) {
            at += shape.len();
            continue;
        }
        let Some([was, is]) = same_small_disc(&old[0], &new[0]) else {
            break;
        };
        if at >= next_check {
            if is_shifted(old, new) {
                break;
            }
            next_check = at + CHECK_EVERY;
        }
        if was.overlaps(is) {
            at += follow_slow_discs(&old[..old.len().min(next_check - at)], new, damage);
            continue;
        }
        // A disc that has left its place is quick, unless the lists are out of step, and then the
        // next one has left its place too.
        let next = old
            .get(1)
            .zip(new.get(1))
            .and_then(|(before, after)| same_small_disc(before, after));
        if !next.is_some_and(|[was, is]| was.overlaps(is)) {
            break;
        }
        damage.add_pair([was, is]);
        at += 1;
    }
    at
}

/// Damages the leading discs that still overlap their old places, and returns how many they are.
#[inline(never)]
fn follow_slow_discs<C: PixelColor>(
    old: &[Slot<C>],
    new: &[Slot<C>],
    damage: &mut Damage,
) -> usize {
    for (at, (before, after)) in old.iter().zip(new).enumerate() {
        let Some([was, is]) = same_small_disc(before, after) else {
            return at;
        };
        let (side, across, down) = (
            is.width(),
            (is.left - was.left).abs(),
            (is.top - was.top).abs(),
        );
        if across >= side || down >= side {
            return at;
        }
        if across + down > 0 || before.trim() != after.trim() {
            let (left, top) = (was.left.min(is.left), was.top.min(is.top));
            damage.add_quickly(Area::new(
                left,
                top,
                left + side + across,
                top + side + down,
            ));
        }
    }
    old.len()
}

/// Whether the first disc of either list comes a little later in the other. A trail that has lost
/// a disc at one end and gained one at the other would otherwise seem to have moved as a whole.
fn is_shifted<C: PixelColor>(old: &[Slot<C>], new: &[Slot<C>]) -> bool {
    [(old, new), (new, old)].into_iter().any(|(list, other)| {
        (1..other.len().min(FURTHEST_SHIFT + 1))
            .any(|at| align::starts_with(&other[at..], &list[..1]))
    })
}

/// The bounds of both, if they are small discs that differ at most in place and trim.
#[inline(always)]
fn same_small_disc<C: PixelColor>(before: &Slot<C>, after: &Slot<C>) -> Option<[Area; 2]> {
    let look = |slot: &Slot<C>| match *slot {
        Slot::Disc {
            colour,
            trim_colour,
            side,
            ..
        } => Some((side, colour, trim_colour)),
        _ => None,
    };
    let (was, is) = (look(before)?, look(after)?);
    (was == is && u32::from(is.0).pow(2) <= SMALL).then(|| [before.bounds(), after.bounds()])
}
