//! Sprites in their places.

use core::f32::consts::TAU;

use carom::{Axis, Vec2};
use embedded_graphics::prelude::*;

use super::{FAR, Store, nearest, snap};
use crate::{
    Error, ShapesView, Sprite,
    area::Area,
    slot::{ByAddress, Slot, TEXEL_BITS},
};

/// The most that an image is enlarged, or shrunk.
const MAX_SCALE: f32 = 1024.0;

/// A [`Sprite`] at a place. It is flipped, then scaled and turned about its centre.
///
/// Each pixel takes the colour of the sprite's pixel under its centre, so no new colours are made.
///
/// ```
/// use carom::Axis;
/// use carom_display::{Image, Shapes, Sprite};
/// use embedded_graphics::{image::ImageRaw, pixelcolor::BinaryColor};
///
/// static FLAG: Sprite<BinaryColor> =
///     Sprite::new(&ImageRaw::<BinaryColor>::new(&[0b1110_0000, 0b1110_0000, 0b1000_0000], 3))
///         .with_transparent(BinaryColor::Off);
///
/// let mut shapes = Shapes::<_, 4>::new();
/// shapes.add(Image::from_corner([30.0, 12.0], &FLAG))?;
/// shapes.add(Image::from_centre([60.0, 20.0], &FLAG).with_flip(Axis::X).with_scale(4.0).with_angle(0.3))?;
/// # Ok::<(), carom_display::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Image<C: PixelColor + 'static> {
    position: Vec2,
    /// The share of its size from its top left corner to the position.
    anchor: f32,
    sprite: &'static Sprite<C>,
    angle: f32,
    scale: f32,
    /// Along x, and along y.
    flips: [bool; 2],
}

impl<C: PixelColor> Image<C> {
    /// The sprite with its top left corner here, before it is turned.
    pub fn from_corner(top_left: impl Into<Vec2>, sprite: &'static Sprite<C>) -> Self {
        Self {
            position: top_left.into(),
            anchor: 0.0,
            sprite,
            angle: 0.0,
            scale: 1.0,
            flips: [false; 2],
        }
    }

    /// The sprite with its centre here.
    pub fn from_centre(centre: impl Into<Vec2>, sprite: &'static Sprite<C>) -> Self {
        Self {
            anchor: 0.5,
            ..Self::from_corner(centre, sprite)
        }
    }

    /// Turns it clockwise by `angle` radians. The default is 0.
    pub fn with_angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Sets the panel's pixels for each of the sprite's, which is kept between 1/1,024 and 1,024.
    /// The default is 1.
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Swaps its left and right for `Axis::X`, or its top and bottom for `Axis::Y`. The default is
    /// neither.
    pub fn with_flip(mut self, axis: Axis) -> Self {
        self.flips[usize::from(axis == Axis::Y)] ^= true;
        self
    }

    /// Its top left corner, where it has this size and is not turned.
    fn corner(&self, size: Vec2) -> Option<[i32; 2]> {
        let corner = self.position - size * self.anchor;
        Some([snap(corner.x)?, snap(corner.y)?])
    }

    fn plain_slot(&self) -> Option<Slot<C>> {
        let [left, top] = self.corner(vector(self.sprite.size()))?;
        let slot = Slot::Image {
            left: left.try_into().ok()?,
            top: top.try_into().ok()?,
            sprite: ByAddress(self.sprite),
        };
        (!self.sprite.area(left, top).is_empty()).then_some(slot)
    }

    fn turned_slots(&self) -> Option<[Slot<C>; 3]> {
        let scale = (self.scale > 0.0).then(|| self.scale.clamp(1.0 / MAX_SCALE, MAX_SCALE))?;
        let size = vector(self.sprite.size()) * scale;
        if !(size.x > 0.0 && size.y > 0.0 && size.x + size.y <= FAR) {
            return None;
        }
        // Its sides are on the borders of pixels when it is not turned.
        let [left, top] = self.corner(size)?;
        let halves = [2 * left + nearest(size.x), 2 * top + nearest(size.y)];
        let [x, y] = halves.map(|halves| halves >> 1);

        let heading = Vec2::from_angle(coarse_angle(self.angle, size)?, 1.0);
        let (cos, sin) = (heading.x.abs(), heading.y.abs());
        let reach = |along: f32, across: f32| nearest(0.5 * (cos * along + sin * across)) + 2;
        let (across, down) = (reach(size.x, size.y), reach(size.y, size.x));
        let bounds = Area::new(x - across, y - down, x + across, y + down).within_reach()?;

        // To flip along y is to flip along x and turn half way round.
        let [flips_x, flips_y] = self.flips;
        let texel = (1 << TEXEL_BITS) as f32;
        let step = heading * (if flips_y { -texel } else { texel } / scale);
        let pivot = Slot::Pivot {
            is_mirrored: flips_x != flips_y,
            is_mid_pixel: halves.map(|halves| halves & 1 == 1),
            centre: [x.try_into().ok()?, y.try_into().ok()?],
            sprite: ByAddress(self.sprite),
        };
        let step = Slot::Pair([nearest(step.x), nearest(step.y)]);
        Some([Slot::TurnedImage { bounds }, pivot, step])
    }
}

fn vector(size: Size) -> Vec2 {
    Vec2::new(size.width as f32, size.height as f32)
}

/// Rounds an angle to steps that move a corner by under half a pixel, so that an image is not sent
/// again for a turn that does not show.
fn coarse_angle(angle: f32, size: Vec2) -> Option<f32> {
    let count = ((8.0 * (size.x + size.y)) as u32).clamp(16, 1 << 16);
    let count = count.next_power_of_two() as f32;
    let turns = angle * (1.0 / TAU);
    let within_a_turn = turns - snap(turns)? as f32;
    Some(nearest(within_a_turn * count) as f32 * (TAU / count))
}

impl<C: PixelColor> Store<C> for Image<C> {
    fn store(self, list: &mut ShapesView<C>) -> Result<(), Error> {
        if (self.angle, self.scale, self.flips) == (0.0, 1.0, [false; 2]) {
            self.plain_slot().map_or(Ok(()), |slot| list.push(slot))
        } else {
            (self.turned_slots()).map_or(Ok(()), |slots| list.extend(&slots))
        }
    }
}
