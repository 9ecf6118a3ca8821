//! Pictures with a transparent colour.

use core::{convert::Infallible, fmt};

use embedded_graphics::{image::GetPixel, prelude::*, primitives::Rectangle};

use crate::area::Area;

trait Readable<C>: GetPixel<Color = C> + OriginDimensions + Sync {}

impl<C, I: GetPixel<Color = C> + OriginDimensions + Sync> Readable<C> for I {}

/// An image that can only be drawn.
trait Drawn<C>: OriginDimensions + Sync {
    fn pixel(&self, point: Point) -> Option<C>;
}

impl<C: PixelColor, I: ImageDrawable<Color = C> + Sync> Drawn<C> for I {
    fn pixel(&self, point: Point) -> Option<C> {
        let mut dot = Dot(None);
        let Ok(()) = self.draw_sub_image(&mut dot, &Rectangle::new(point, DOT));
        dot.0
    }
}

const DOT: Size = Size::new(1, 1);

/// A display of one pixel.
struct Dot<C>(Option<C>);

impl<C> OriginDimensions for Dot<C> {
    fn size(&self) -> Size {
        DOT
    }
}

impl<C: PixelColor> DrawTarget for Dot<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let found = pixels.into_iter().find(|pixel| pixel.0 == Point::zero());
        self.0 = found.map(|pixel| pixel.1).or(self.0);
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Source<C: 'static> {
    Readable(&'static dyn Readable<C>),
    Drawn(&'static dyn Drawn<C>),
}

/// A picture that never changes, to be placed with [`Image`](crate::Image).
///
/// A list keeps only its address, so it lives in a `static`. One whose image is parsed as the
/// program starts, such as a tinybmp, can live in a `StaticCell`, as `docs/displays.md` shows.
#[derive(Clone, Copy)]
pub struct Sprite<C: 'static> {
    source: Source<C>,
    transparent: Option<C>,
}

impl<C: PixelColor> Sprite<C> {
    /// An opaque sprite, from an `ImageRaw`, a tinybmp or anything else whose pixels can be read.
    pub const fn new<I>(pixels: &'static I) -> Self
    where
        I: GetPixel<Color = C> + OriginDimensions + Sync,
    {
        Self {
            source: Source::Readable(pixels),
            transparent: None,
        }
    }

    /// An opaque sprite, from any of embedded-graphics' images, such as a `SubImage` of a sheet.
    ///
    /// The image is asked to draw each pixel by itself. That is slow if it has to decode all that
    /// comes before, so prefer [`new`](Self::new).
    pub const fn from_drawable<I>(image: &'static I) -> Self
    where
        I: ImageDrawable<Color = C> + Sync,
    {
        Self {
            source: Source::Drawn(image),
            transparent: None,
        }
    }

    /// Lets what is behind show through the pixels of this colour.
    #[must_use]
    pub const fn with_transparent(self, colour: C) -> Self {
        Self {
            transparent: Some(colour),
            ..self
        }
    }

    /// Its width and height, in pixels.
    pub fn size(&self) -> Size {
        match self.source {
            Source::Readable(image) => image.size(),
            Source::Drawn(image) => image.size(),
        }
    }

    pub(crate) fn area(&self, left: i32, top: i32) -> Area {
        Area::from(Rectangle::new(Point::new(left, top), self.size())).intersection(Area::REACH)
    }

    /// The colour of one of its pixels, unless that is transparent.
    pub(crate) fn opaque_pixel(&self, point: Point) -> Option<C> {
        let colour = match self.source {
            Source::Readable(image) => image.pixel(point),
            Source::Drawn(image) => image.pixel(point),
        };
        colour.filter(|&colour| Some(colour) != self.transparent)
    }
}

impl<C: PixelColor + fmt::Debug> fmt::Debug for Sprite<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sprite")
            .field("size", &self.size())
            .field("transparent", &self.transparent)
            .finish()
    }
}
