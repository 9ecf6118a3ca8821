//! Listing an integer world's balls, with no float for each.

use carom::{Axis, IntegerDisc, IntegerWorldView};
use embedded_graphics::pixelcolor::PixelColor;

use super::{balls, view::View};
use crate::shape::{FIXED_BITS, FixedDisc};
use crate::{Error, ShapesView};

type IntegerView<'a, C> = View<'a, C, &'a IntegerWorldView>;

/// An [`IntegerDisc`] has this many bits after the point.
const WORLD_BITS: u32 = 16;
/// A scale or a fraction has this many.
const FACTOR_BITS: u32 = 14;
/// Within these, no product overflows and every disc fits one slot.
const MOST_SCALE: f32 = 7.0;
const MOST_OFFSET: f32 = 4000.0;
const MOST_PIXELS: f32 = 30_000.0;

pub(super) fn list<C: PixelColor>(
    view: &IntegerView<C>,
    list: &mut ShapesView<C>,
) -> Result<(), Error> {
    let Some(lens) = Lens::of(view) else {
        return balls::list_any(view, list);
    };
    for (id, disc) in view.world.discs() {
        lens.list(view, list, id.index(), lens.centre(&disc), disc.radius)?;
    }
    Ok(())
}

/// Lists the balls that lie across a wrapping edge again, on the other side.
pub(super) fn list_copies<C: PixelColor>(
    view: &IntegerView<C>,
    list: &mut ShapesView<C>,
) -> Result<(), Error> {
    let Some(lens) = Lens::of(view) else {
        return balls::list_copies(view, list);
    };
    let (size, edges) = (view.world.size(), view.world.edges());
    let periods = [(Axis::X, size.x), (Axis::Y, size.y)]
        .map(|(axis, length)| edges.wraps(axis).then(|| fixed(length, WORLD_BITS)));
    for (id, disc) in view.world.discs() {
        let (centre, radius) = (lens.centre(&disc), disc.radius);
        let [across, down] = [0, 1].map(|axis| {
            let (place, period) = (centre[axis], periods[axis]);
            [
                Some(place),
                period
                    .filter(|_| place < radius)
                    .map(|period| place + period),
                period
                    .filter(|&period| place + radius > period)
                    .map(|period| place - period),
            ]
        });
        let all =
            (down.iter().flatten()).flat_map(|&y| across.iter().flatten().map(move |&x| [x, y]));
        // The first is the ball itself.
        for centre in all.skip(1) {
            lens.list(view, list, id.index(), centre, radius)?;
        }
    }
    Ok(())
}

/// A camera and a moment, in whole numbers.
struct Lens {
    offset: [i32; 2],
    scale: i32,
    /// How much of the last step is still to come.
    lag: i32,
    /// What lies wholly outside these, on an axis of the panel, is left out.
    least: i32,
    most: [i32; 2],
}

impl Lens {
    /// `None` if the style asks about each ball in floats, or the camera is past the ranges here.
    #[inline(never)]
    fn of<C: PixelColor>(view: &IntegerView<C>) -> Option<Self> {
        let (camera, style) = (view.camera, view.style);
        let (offset, scale) = (camera.offset(), camera.scale());
        let fits = scale > 0.0
            && scale <= MOST_SCALE
            && (0.0..=1.0).contains(&style.fraction)
            && offset.x.abs() <= MOST_OFFSET
            && offset.y.abs() <= MOST_OFFSET;
        let (least, most) = match camera.panel() {
            Some(size) => (
                -2.0,
                [size.x, size.y].map(|side| (side + 2.0).min(MOST_PIXELS)),
            ),
            None => (-MOST_PIXELS, [MOST_PIXELS; 2]),
        };
        (fits && !style.asks_about_balls()).then(|| Self {
            offset: [offset.x, offset.y].map(|part| fixed(part, WORLD_BITS)),
            scale: fixed(scale, FACTOR_BITS),
            lag: fixed(1.0 - style.fraction, FACTOR_BITS),
            least: fixed(least, FIXED_BITS),
            most: most.map(|most| fixed(most, FIXED_BITS)),
        })
    }

    /// Where a ball is at the moment shown.
    #[inline(always)]
    fn centre(&self, disc: &IntegerDisc) -> [i32; 2] {
        if self.lag == 0 {
            return disc.centre;
        }
        let at = |now: i32, before: i32| now + times(before - now, self.lag);
        let (now, before) = (disc.centre, disc.previous_centre);
        [at(now[0], before[0]), at(now[1], before[1])]
    }

    #[inline(always)]
    fn list<C: PixelColor>(
        &self,
        view: &IntegerView<C>,
        list: &mut ShapesView<C>,
        index: usize,
        [x, y]: [i32; 2],
        radius: i32,
    ) -> Result<(), Error> {
        let scaled = |length: i32| times(length >> (WORLD_BITS - FIXED_BITS), self.scale);
        let (x, y, radius) = (
            scaled(x - self.offset[0]),
            scaled(y - self.offset[1]),
            scaled(radius),
        );
        if x.min(y) + radius < self.least || x - radius > self.most[0] || y - radius > self.most[1]
        {
            return Ok(());
        }
        let style = view.style;
        let disc = FixedDisc {
            centre: [x, y],
            radius,
            colour: style.palette[turn(index)],
            outline: style.outline,
            is_shaded: style.is_shaded,
        };
        disc.store(list)
    }
}

/// A ball's place in the palette of six, with no division: 43,691 is 2¹⁸ / 6, rounded up.
#[inline(always)]
fn turn(index: usize) -> usize {
    index - 6 * ((index * 43_691) >> 18)
}

fn fixed(value: f32, bits: u32) -> i32 {
    (value * (1 << bits) as f32 + 0.5f32.copysign(value)) as i32
}

/// In two parts, so that each product fits 32 bits.
#[inline(always)]
fn times(value: i32, factor: i32) -> i32 {
    let rest = value & ((1 << FACTOR_BITS) - 1);
    (value >> FACTOR_BITS) * factor + ((rest * factor) >> FACTOR_BITS)
}
