//! Finds the most shapes that two lists have in common, in the same order.
//!
//! A hash table gives each new shape its twin in the old list. Twins that have changed places in
//! the order may now cover each other differently, so only the longest run that is in order in
//! both lists is kept. It is found by patience sorting, which is linear while nothing is reordered.

use embedded_graphics::pixelcolor::PixelColor;

use crate::slot::{Slot, split_shape};

/// The scratch words needed for each slot of the old list.
pub(super) const WORDS_A_SLOT: usize = 3;

/// The end of a chain. It is past the end of any list.
const END: u32 = u32::MAX;
/// The search for a twin gives up after this many shapes, which bounds the work when many share
/// one place. The shape then counts as changed.
const PROBES: usize = 16;

/// Where the common shapes start in `old`, in order.
#[inline]
pub(super) fn common<'a, C: PixelColor>(
    old: &[Slot<C>],
    new: &[Slot<C>],
    scratch: &'a mut [u32],
) -> impl Iterator<Item = usize> + use<'a, C> {
    // `links` chains each bucket, and once a shape has left its bucket, the run that it starts.
    let (links, rest) = scratch.split_at_mut(old.len());
    let (buckets, starts) = rest.split_at_mut(old.len());
    buckets.fill(END);
    for (at, (slot, link)) in old.iter().zip(links.iter_mut()).enumerate() {
        if slot.starts_a_shape() {
            *link = core::mem::replace(&mut buckets[bucket(slot, old.len())], at as u32);
        }
    }

    // `starts[k]` is the latest place in `old` at which a run of k + 1 shapes starts.
    let mut longest = 0;
    let mut end = new.len();
    for (at, slot) in new
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, slot)| slot.starts_a_shape())
    {
        let shape = &new[at..core::mem::replace(&mut end, at)];
        let Some(twin) = take_twin(shape, bucket(slot, old.len()), old, buckets, links) else {
            continue;
        };
        let length = match starts[..longest].last() {
            Some(&start) if start < twin => starts[..longest].partition_point(|&at| at > twin),
            _ => longest,
        };
        links[twin as usize] = starts[..length].last().copied().unwrap_or(END);
        starts[length] = twin;
        longest = longest.max(length + 1);
    }

    let mut next = starts[..longest].last().copied().unwrap_or(END);
    core::iter::from_fn(move || {
        let at = next as usize;
        next = *links.get(at)?;
        Some(at)
    })
}

/// Removes from a bucket the last shape that equals `shape`, and says where it starts.
#[inline]
fn take_twin<C: PixelColor>(
    shape: &[Slot<C>],
    bucket: usize,
    old: &[Slot<C>],
    buckets: &mut [u32],
    links: &mut [u32],
) -> Option<u32> {
    let first = buckets.get_mut(bucket)?;
    let (mut before, mut at) = (END, *first);
    for _ in 0..PROBES {
        let after = *links.get(at as usize)?;
        if starts_with(&old[at as usize..], shape) {
            *links.get_mut(before as usize).unwrap_or(first) = after;
            return Some(at);
        }
        (before, at) = (at, after);
    }
    None
}

/// Whether the first shape of `slots` is `shape`.
#[inline]
pub(super) fn starts_with<C: PixelColor>(slots: &[Slot<C>], shape: &[Slot<C>]) -> bool {
    match (slots, shape) {
        (
            [a @ Slot::Disc { left, top, .. }, ..],
            [
                b @ Slot::Disc {
                    left: x, top: y, ..
                },
            ],
        )
        | (
            [a @ Slot::SmoothDisc { left, top, .. }, ..],
            [
                b @ Slot::SmoothDisc {
                    left: x, top: y, ..
                },
            ],
        ) => left == x && top == y && a == b,
        _ => split_shape(slots).0 == shape,
    }
}

/// Hashes a shape by its bounds, since a colour can only be compared.
#[inline]
fn bucket<C: PixelColor>(head: &Slot<C>, buckets: usize) -> usize {
    const GOLDEN_RATIO: u32 = 0x9E37_79B9;
    let bounds = head.bounds();
    let key = bounds.left + (bounds.top << 10) + (bounds.right << 5) + (bounds.bottom << 14);
    let hash = (key as u32).wrapping_mul(GOLDEN_RATIO);
    ((u64::from(hash) * buckets as u64) >> 32) as usize
}
