//! Turns the difference between two lists into damaged areas.

use embedded_graphics::pixelcolor::PixelColor;

use super::{
    align,
    damage::{self, Damage},
    in_step,
};
use crate::{
    area::Area,
    raster::{TextLine, Tracer, trace_change, trace_extent},
    slot::{Slot, split_shape},
    smooth::Smoother,
};

/// A shape whose bounds hold at most this many pixels is damaged as a box. Tracing its rows would
/// cost more time than it saves on the wire.
pub(super) const SMALL: u32 = 24 * 24;

/// Damages every pixel that may differ between the pictures of `old` and of a new list, which is
/// given in two runs.
#[inline]
pub(super) fn find<C: PixelColor>(
    old: &[Slot<C>],
    [front, back]: [&[Slot<C>]; 2],
    smoother: Option<&Smoother<C>>,
    scratch: &mut [u32],
    damage: &mut Damage,
) {
    if back.is_empty() {
        return compare(old, front, smoother, scratch, damage);
    }
    // Any pairing of the two lists in order gives a right picture.
    let end = (front.len()..old.len()).find(|&at| old[at].starts_a_shape());
    let (old_front, old_back) = old.split_at(end.unwrap_or(old.len()));
    compare(old_front, front, smoother, scratch, damage);
    compare(old_back, back, smoother, scratch, damage);
}

#[inline(never)]
fn compare<C: PixelColor>(
    old: &[Slot<C>],
    new: &[Slot<C>],
    smoother: Option<&Smoother<C>>,
    scratch: &mut [u32],
    damage: &mut Damage,
) {
    let in_step = if old.len() == new.len() {
        in_step::follow(old, new, damage)
    } else {
        0
    };
    let (old, mut new) = (&old[in_step..], &new[in_step..]);
    let mut done = 0;
    for at in align::common(old, new, scratch) {
        let (kept, _) = split_shape(&old[at..]);
        let twin = (0..new.len()).find(|&at| align::starts_with(&new[at..], kept));
        let Some(twin) = twin else { break };
        if at > done || twin > 0 {
            replace_all(&old[done..at], &new[..twin], smoother, damage);
        }
        done = at + kept.len();
        new = &new[twin + kept.len()..];
    }
    replace_all(&old[done..], new, smoother, damage);
}

/// Damages a stretch in which every shape changed. Most have only moved a little, so they are
/// paired in order, and the longer side drops a shape whenever a pair is far apart.
fn replace_all<C: PixelColor>(
    mut old: &[Slot<C>],
    mut new: &[Slot<C>],
    smoother: Option<&Smoother<C>>,
    damage: &mut Damage,
) {
    let panel = damage.panel();
    let bounds = |slots: &[Slot<C>]| {
        let visible = slots
            .first()
            .map_or(Area::EMPTY, Slot::bounds)
            .intersection(panel);
        if visible.is_empty() {
            Area::EMPTY
        } else {
            visible
        }
    };
    while !(old.is_empty() && new.is_empty()) {
        let (mut was, mut is) = (bounds(old), bounds(new));
        let (mut before, mut after) = (split_shape(old).0, split_shape(new).0);
        let near = !was.is_empty() && !is.is_empty() && damage::worth_joining(was, is);
        if !near && old.len() >= new.len() + before.len() {
            (after, is) = (&[], Area::EMPTY);
        } else if !near && new.len() >= old.len() + after.len() {
            (before, was) = (&[], Area::EMPTY);
        }
        (old, new) = (&old[before.len()..], &new[after.len()..]);

        let are_discs = before.len() <= 1 && after.len() <= 1;
        if !are_discs && retype(before, after, damage) {
            continue;
        }
        if was.pixels() > SMALL || is.pixels() > SMALL {
            replace_large([before, after], [was, is], smoother, damage);
        } else if near {
            damage.add(was.hull(is));
        } else {
            damage.add(was);
            damage.add(is);
        }
    }
}

/// If both are text in the same place, damages the characters that differ and returns true.
#[inline(never)]
fn retype<C: PixelColor>(before: &[Slot<C>], after: &[Slot<C>], damage: &mut Damage) -> bool {
    let lines = TextLine::read(before).zip(TextLine::read(after));
    let Some((before, after)) = lines.filter(|(before, after)| before.lines_up_with(after)) else {
        return false;
    };
    let (mut before, mut after) = (before.cells(), after.cells());
    let mut run = Area::EMPTY;
    loop {
        let (was, is) = (before.next(), after.next());
        match was.or(is) {
            Some((_, cell)) if was != is => run.include(cell),
            Some(_) => damage.add(core::mem::replace(&mut run, Area::EMPTY)),
            None => break,
        }
    }
    damage.add(run);
    true
}

/// Damages what differs between two shapes, whose visible bounds are not both empty.
#[inline(never)]
fn replace_large<C: PixelColor>(
    shapes: [&[Slot<C>]; 2],
    bounds: [Area; 2],
    smoother: Option<&Smoother<C>>,
    damage: &mut Damage,
) {
    let mut tracer = Tracer {
        area: bounds[0],
        report: &mut |area| damage.add_to_tiles(area),
    };
    tracer.area.include(bounds[1]);
    let smoother_of =
        |shape: &[Slot<C>]| smoother.filter(|_| shape.first().is_some_and(Slot::is_smooth));
    let are_alike = match smoother_of(shapes[0]) {
        Some(smoother) => (smoother.trace_change)(shapes, &mut tracer),
        None => trace_change(shapes, &mut tracer),
    };
    for (shape, area) in shapes.into_iter().zip(bounds) {
        if !are_alike && !area.is_empty() {
            tracer.area = area;
            match smoother_of(shape) {
                Some(smoother) => (smoother.trace_extent)(shape, &mut tracer),
                None => trace_extent(shape, &mut tracer),
            }
        }
    }
}
