//! Painting sprites.

use embedded_graphics::prelude::*;

use super::{Canvas, product};
use crate::slot::{Slot, TEXEL_BITS};

/// Paints a shape, if it is an image.
#[inline(never)]
pub(super) fn paint_image<C: PixelColor, P: Copy>(
    canvas: &mut Canvas<P, impl Fn(C) -> P + Copy>,
    shape: &[Slot<C>],
) {
    match *shape {
        [Slot::Image { left, top, sprite }] => {
            let corner = Point::new(left.into(), top.into());
            canvas.shade(shape[0].bounds(), |point| {
                sprite.0.opaque_pixel(point - corner)
            });
        }
        [
            Slot::TurnedImage { bounds },
            Slot::Pivot {
                is_mirrored,
                is_mid_pixel,
                centre,
                sprite,
            },
            Slot::Pair([cos, sin]),
        ] => {
            let (area, size) = (bounds.unpack().intersection(canvas.area), sprite.0.size());
            let [width, height] = [size.width, size.height].map(i64::from);
            // In half pixels, from the image's centre to a pixel's.
            let offset = |pixel: i32, axis: usize| {
                2 * (pixel - i32::from(centre[axis])) + 1 - i32::from(is_mid_pixel[axis])
            };
            let encode = canvas.encode;
            for y in area.rows() {
                // The place in the sprite, with one more bit for the halves.
                let (across, down) = (offset(area.left, 0), offset(y, 1));
                let mut u = product(cos, across) + product(sin, down) + (width << TEXEL_BITS);
                let mut v = product(cos, down) - product(sin, across) + (height << TEXEL_BITS);
                for pixel in canvas.run(y, area.columns()) {
                    let (column, row) = (u >> (TEXEL_BITS + 1), v >> (TEXEL_BITS + 1));
                    (u, v) = (u + 2 * i64::from(cos), v - 2 * i64::from(sin));
                    if (0..width).contains(&column) && (0..height).contains(&row) {
                        let column = if is_mirrored {
                            width - 1 - column
                        } else {
                            column
                        };
                        let colour = sprite.0.opaque_pixel(Point::new(column as i32, row as i32));
                        *pixel = colour.map_or(*pixel, encode);
                    }
                }
            }
        }
        _ => {}
    }
}
