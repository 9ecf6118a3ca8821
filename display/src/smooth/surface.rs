//! A canvas whose pixels can be read back, to blend over.

use embedded_graphics::pixelcolor::raw::RawData;

use crate::{
    Blend,
    area::{Area, Span},
    raster::{Canvas, Row},
};

/// How a buffer holds a colour.
pub(super) trait Pixel<C: Blend>: Copy {
    fn of(colour: C) -> Self;

    fn colour(self) -> C;

    /// Lays a colour over it, which covers `share` 256ths of it.
    #[inline(always)]
    fn blend(&mut self, colour: C, share: u32) {
        *self = Self::of(self.colour().mix(colour, share));
    }
}

impl<C: Blend> Pixel<C> for C {
    #[inline(always)]
    fn of(colour: C) -> Self {
        colour
    }

    #[inline(always)]
    fn colour(self) -> C {
        self
    }
}

/// At most four bytes, the most significant first.
impl<C: Blend, const N: usize> Pixel<C> for [u8; N] {
    #[inline(always)]
    fn of(colour: C) -> Self {
        let bits: u32 = Into::<C::Raw>::into(colour).into_inner().into();
        core::array::from_fn(|at| (bits >> (8 * (N - 1 - at))) as u8)
    }

    #[inline(always)]
    fn colour(self) -> C {
        let bits = (self.iter()).fold(0, |bits, &byte| bits << 8 | u32::from(byte));
        C::Raw::from_u32(bits).into()
    }
}

/// Its pixels know their own encoding.
pub(super) type Surface<'a, P> = Canvas<'a, P, ()>;

impl<'a, P> Surface<'a, P> {
    #[inline(always)]
    pub(super) fn new(area: Area, pixels: &'a mut [P]) -> Self {
        Self {
            area,
            pixels,
            encode: (),
        }
    }
}

/// What a smooth part covers of one row.
#[derive(Clone, Copy)]
pub(crate) struct Cover {
    pub touched: Span,
    pub solid: Span,
}

impl Row for Cover {
    const EMPTY: Self = Self {
        touched: Span::EMPTY,
        solid: Span::EMPTY,
    };

    #[inline(always)]
    fn touched(self) -> Span {
        self.touched
    }

    #[inline(always)]
    fn solid(self) -> Span {
        self.solid
    }

    #[inline]
    fn around(self, hole: Self) -> [Self; 2] {
        let touched = self.touched.without(hole.solid);
        let solid = self.solid.without(hole.touched.intersection(self.solid));
        // Where the hole has no solid pixel to part them, the second solid run is in the first.
        [0, 1].map(|side| Self {
            touched: touched[side],
            solid: solid[side].intersection(touched[side]),
        })
    }
}
