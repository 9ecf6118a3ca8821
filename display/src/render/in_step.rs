//! The short cut for the usual frame: the same things in the same order, with small discs moved.
//!
//! Any pairing of the two lists in order gives a right picture, so a wrong guess costs only bytes.

use embedded_graphics::pixelcolor::PixelColor;

use super::{align, changes::SMALL, damage::Damage};
use crate::{
    area::Area,
    slot::{Fine, Slot, Trim, split_shape},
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
            let old = &old[..old.len().min(next_check - at)];
            at += if old[0].is_smooth() {
                follow_slow_discs(old, new, damage, smooth_disc)
            } else {
                follow_slow_discs(old, new, damage, crisp_disc)
            };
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
    read: impl Fn(&Slot<C>) -> Option<Small<C>>,
) -> usize {
    for (at, (before, after)) in old.iter().zip(new).enumerate() {
        let Some([before, after]) = alike([read(before), read(after)]) else {
            return at;
        };
        let (was, is) = (before.bounds(), after.bounds());
        let (side, across, down) = (
            is.width(),
            (is.left - was.left).abs(),
            (is.top - was.top).abs(),
        );
        if across >= side || down >= side {
            return at;
        }
        if across + down > 0 || before.within != after.within {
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

/// A disc, as far as the short cut needs to know it.
#[derive(Clone, Copy)]
struct Small<C> {
    corner: [i16; 2],
    side: i32,
    colours: [C; 2],
    /// What else may change in its square.
    within: (Trim, Option<Fine>),
}

impl<C> Small<C> {
    #[inline(always)]
    fn bounds(&self) -> Area {
        Area::square(self.corner[0].into(), self.corner[1].into(), self.side)
    }
}

#[inline(always)]
fn crisp_disc<C: PixelColor>(slot: &Slot<C>) -> Option<Small<C>> {
    match *slot {
        Slot::Disc {
            trim,
            colour,
            trim_colour,
            left,
            top,
            side,
        } => Some(Small {
            corner: [left, top],
            side: side.into(),
            colours: [colour, trim_colour],
            within: (trim, None),
        }),
        _ => None,
    }
}

#[inline(always)]
fn smooth_disc<C: PixelColor>(slot: &Slot<C>) -> Option<Small<C>> {
    match *slot {
        Slot::SmoothDisc {
            trim,
            colour,
            trim_colour,
            left,
            top,
            fine,
        } => Some(Small {
            corner: [left, top],
            side: fine.side(),
            colours: [colour, trim_colour],
            within: (trim, Some(fine)),
        }),
        _ => None,
    }
}

/// Both, if they are small and have the same size and colours.
#[inline(always)]
fn alike<C: PixelColor>([was, is]: [Option<Small<C>>; 2]) -> Option<[Small<C>; 2]> {
    let (was, is) = (was?, is?);
    let look = |disc: Small<C>| (disc.side, disc.colours[0], disc.colours[1]);
    (look(was) == look(is) && is.side <= SMALL.isqrt() as i32).then_some([was, is])
}

/// The bounds of both, if they are small discs of one kind that are [`alike`].
#[inline(always)]
fn same_small_disc<C: PixelColor>(before: &Slot<C>, after: &Slot<C>) -> Option<[Area; 2]> {
    let [was, is] = alike([crisp_disc(before), crisp_disc(after)])
        .or_else(|| alike([smooth_disc(before), smooth_disc(after)]))?;
    Some([was.bounds(), is.bounds()])
}
