//! The window's pixels, and where the panel lies in them.

use std::convert::Infallible;

use carom::Vec2;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

use crate::picture::{Picture, channels};

/// A panel in the middle of a window. It grows only by whole numbers, which keeps it sharp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The window's pixels for each of the panel's. It is 1 where the window is too small.
    pub scale: u32,
    panel: Size,
    margin: Size,
    shown: Size,
}

impl Placement {
    /// Neither size may be empty.
    pub fn new(panel: Size, window: Size) -> Self {
        let fits = window.component_div(panel);
        let scale = fits.width.min(fits.height);
        let shown = if scale > 0 {
            panel * scale
        } else {
            let width = window.width.min(panel.width * window.height / panel.height);
            let height = window.height.min(panel.height * window.width / panel.width);
            Size::new(width.max(1), height.max(1))
        };
        Self {
            scale: scale.max(1),
            panel,
            margin: (window - shown) / 2,
            shown,
        }
    }

    /// From the window's pixels to the panel's.
    pub fn to_panel(self, point: Vec2) -> Vec2 {
        let along = |at: f32, side: fn(Size) -> u32| {
            (at - side(self.margin) as f32) * side(self.panel) as f32 / side(self.shown) as f32
        };
        Vec2::new(
            along(point.x, |size| size.width),
            along(point.y, |size| size.height),
        )
    }
}

/// As a `DrawTarget`, it has the screen's logical pixels.
pub struct Canvas<'a> {
    /// Each as `0x00RRGGBB`, row by row.
    pub words: &'a mut [u32],
    pub window: Size,
    /// The window's pixels for each logical one.
    pub density: u32,
}

impl Canvas<'_> {
    /// Shows a picture of the panel at the placement's scale, on black.
    pub fn paste(&mut self, picture: &Picture, placement: Placement) {
        let (Placement { margin, shown, .. }, whole) = (placement, picture.size());
        self.words.fill(0);
        let rows = self.words.chunks_mut(self.window.width as usize);
        for (y, row) in (0..shown.height).zip(rows.skip(margin.height as usize)) {
            let source = picture.row(y * whole.height / shown.height);
            let row = &mut row[margin.width as usize..][..shown.width as usize];
            if shown == whole {
                row.iter_mut()
                    .zip(source)
                    .for_each(|(to, &from)| *to = word(from));
            } else {
                for (x, to) in (0..).zip(row) {
                    *to = word(source[(x * whole.width / shown.width) as usize]);
                }
            }
        }
    }
}

impl OriginDimensions for Canvas<'_> {
    fn size(&self) -> Size {
        self.window / self.density
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let (bounds, side) = (self.bounding_box(), self.density as usize);
        for Pixel(point, colour) in pixels.into_iter().filter(|pixel| bounds.contains(pixel.0)) {
            let rows = self.words.chunks_mut(self.window.width as usize);
            for row in rows.skip(point.y as usize * side).take(side) {
                row[point.x as usize * side..][..side].fill(word(channels(colour)));
            }
        }
        Ok(())
    }
}

fn word([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn in_any_window_the_pointer_is_over_the_pixel_that_shows_under_it(
            panel in [1..20u32, 1..20],
            window in [1..60u32, 1..60],
        ) {
            let (panel, window) = (Size::from(panel), Size::from(window));
            let area = embedded_graphics::primitives::Rectangle::new(Point::zero(), panel);
            let colour = |Point { x, y }| Rgb888::new(1, x as u8, y as u8);
            let colours: Vec<_> = area.points().map(colour).collect();
            let placement = Placement::new(panel, window);
            let mut words = vec![u32::MAX; (window.width * window.height) as usize];
            let mut canvas = Canvas { words: &mut words, window, density: 1 };
            canvas.paste(&Picture::enlarged(panel, &colours, placement.scale, None), placement);
            for (point, shown) in canvas.bounding_box().points().zip(words) {
                let Vec2 { x, y } = placement.to_panel(Vec2::new(point.x as f32, point.y as f32));
                let under = Point::new(x.floor() as i32, y.floor() as i32);
                let expected = if area.contains(under) { colour(under) } else { Rgb888::BLACK };
                prop_assert_eq!(shown, word(channels(expected)));
            }
        }
    }
}
