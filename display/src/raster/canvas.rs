//! The caller's buffer, standing for one rectangle of the panel.

use core::{convert::Infallible, marker::PhantomData};

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::Circle;
use crate::{Background, area::Area};

/// The pixels of `area`, row by row, each a `P` that `encode` makes from a colour.
pub(crate) struct Canvas<'a, P, E> {
    pub area: Area,
    pub pixels: &'a mut [P],
    pub encode: E,
}

impl<P: Copy, E> Canvas<'_, P, E> {
    /// The pixels of row `y` from `left` up to `right`, all of which are in the area.
    #[inline]
    fn run(&mut self, y: i32, left: i32, right: i32) -> &mut [P] {
        let start = (y - self.area.top) * self.area.width() - self.area.left;
        &mut self.pixels[(start + left) as usize..(start + right) as usize]
    }

    /// Fills as much of `area` as is on the canvas.
    #[inline]
    pub fn fill(&mut self, area: Area, pixel: P) {
        let part = area.intersection(self.area);
        if part.left < part.right {
            for y in part.rows() {
                self.run(y, part.left, part.right).fill(pixel);
            }
        }
    }

    /// Sets those pixels of `area` on the canvas for which `colour_at` has a colour.
    #[inline]
    pub fn shade<C>(&mut self, area: Area, mut colour_at: impl FnMut(Point) -> Option<C>)
    where
        E: Fn(C) -> P + Copy,
    {
        let (part, encode) = (area.intersection(self.area), self.encode);
        if part.left < part.right {
            for y in part.rows() {
                for (pixel, x) in self
                    .run(y, part.left, part.right)
                    .iter_mut()
                    .zip(part.left..)
                {
                    if let Some(colour) = colour_at(Point::new(x, y)) {
                        *pixel = encode(colour);
                    }
                }
            }
        }
    }

    /// Fills a circle whose rows leave out `insets` pixels at either end.
    #[inline]
    pub fn fill_small_circle(&mut self, circle: Circle, insets: &[u8], pixel: P) {
        let part = circle.bounds().intersection(self.area);
        for y in part.rows() {
            let inset = i32::from(insets[(y - circle.top) as usize]);
            let left = (circle.left + inset).max(part.left);
            let right = (circle.left + circle.diameter - inset).min(part.right);
            if left < right {
                self.run(y, left, right).fill(pixel);
            }
        }
    }

    /// Covers the canvas with its part of the background of `panel`.
    #[inline]
    pub fn clear<C: PixelColor>(&mut self, background: &impl Background<C>, panel: Area)
    where
        E: Fn(C) -> P + Copy,
    {
        self.pixels.fill((self.encode)(background.colour()));
        let clip = background.bounds().intersection(self.area);
        if !clip.is_empty() {
            let mut target = Clipped {
                canvas: self,
                clip,
                panel,
                colour: PhantomData,
            };
            let Ok(()) = background.draw(clip, &mut target);
        }
    }
}

/// To a background this looks like the whole panel, but it keeps only what falls in `clip`.
struct Clipped<'a, 'b, C, P, E> {
    canvas: &'a mut Canvas<'b, P, E>,
    clip: Area,
    panel: Area,
    colour: PhantomData<C>,
}

impl<C, P, E> Dimensions for Clipped<'_, '_, C, P, E> {
    fn bounding_box(&self) -> Rectangle {
        self.panel.to_rectangle()
    }
}

impl<C: PixelColor, P: Copy, E: Fn(C) -> P + Copy> DrawTarget for Clipped<'_, '_, C, P, E> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            if self.clip.contains(point) {
                self.canvas.fill(
                    Area::square(point.x, point.y, 1),
                    (self.canvas.encode)(colour),
                );
            }
        }
        Ok(())
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colours: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = C>,
    {
        let mut colours = colours.into_iter();
        let mut taken = 0;
        self.canvas
            .shade(self.clip.intersection((*area).into()), |point| {
                let row = u64::from(point.y.abs_diff(area.top_left.y));
                let index =
                    row * u64::from(area.size.width) + u64::from(point.x.abs_diff(area.top_left.x));
                let skipped = usize::try_from(index - taken).ok()?;
                taken = index + 1;
                colours.nth(skipped)
            });
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: C) -> Result<(), Infallible> {
        self.canvas.fill(
            self.clip.intersection((*area).into()),
            (self.canvas.encode)(colour),
        );
        Ok(())
    }
}
