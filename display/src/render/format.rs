//! The two ways in which a buffer holds its pixels.

use embedded_graphics::pixelcolor::raw::ToBytes;

use crate::{area::Area, slot::Slot, smooth::Smoother};

pub(super) trait Format<C> {
    type Pixel: Copy;

    fn encode(colour: C) -> Self::Pixel;

    fn paint_smooth(
        smoother: &Smoother<C>,
        area: &Area,
        pixels: &mut [Self::Pixel],
        slots: &[Slot<C>],
    );
}

pub(super) struct Colours;

impl<C: Copy> Format<C> for Colours {
    type Pixel = C;

    #[inline(always)]
    fn encode(colour: C) -> C {
        colour
    }

    #[inline(always)]
    fn paint_smooth(smoother: &Smoother<C>, area: &Area, pixels: &mut [C], slots: &[Slot<C>]) {
        (smoother.paint_colours)(area, pixels, slots);
    }
}

/// `N` bytes a pixel, the most significant first.
pub(super) struct Bytes<const N: usize>;

impl<C: ToBytes<Bytes = [u8; N]>, const N: usize> Format<C> for Bytes<N> {
    type Pixel = [u8; N];

    #[inline(always)]
    fn encode(colour: C) -> [u8; N] {
        colour.to_be_bytes()
    }

    #[inline(always)]
    fn paint_smooth(
        smoother: &Smoother<C>,
        area: &Area,
        pixels: &mut [[u8; N]],
        slots: &[Slot<C>],
    ) {
        (smoother.paint_bytes)(area, pixels.as_flattened_mut(), slots);
    }
}
