//! Colours that can be mixed.

use embedded_graphics::pixelcolor::{
    Bgr555, Bgr565, Bgr666, Bgr888, BinaryColor, Gray2, Gray4, Gray8, GrayColor, PixelColor,
    Rgb555, Rgb565, Rgb666, Rgb888, RgbColor,
    raw::{RawData, RawU16},
};

/// The share of a mix that is all of it.
pub(crate) const WHOLE: u32 = 256;

/// A colour that [smooth shapes](crate::ShapesView::set_smooth) can blend. All of
/// embedded-graphics' colours are.
///
/// ```
/// use carom_display::Blend;
/// use embedded_graphics::pixelcolor::Gray8;
///
/// assert_eq!(Gray8::new(100).mix(Gray8::new(200), 64), Gray8::new(125));
/// ```
pub trait Blend:
    PixelColor<Raw: RawData<Storage: Into<u32>>>
    + From<<Self as PixelColor>::Raw>
    + Into<<Self as PixelColor>::Raw>
    + From<Rgb888>
    + 'static
{
    /// The mean of three colours, in which `others` have `shares` 256ths and this one has the rest.
    /// The mean of one colour is exactly that colour. Shares that add up to more than 256 may give
    /// any colour.
    #[must_use]
    fn mix_two(self, others: [Self; 2], shares: [u32; 2]) -> Self;

    /// The colour `share` 256ths of the way from this one to `other`. From 256 on, it is `other`.
    #[must_use]
    #[inline(always)]
    fn mix(self, other: Self, share: u32) -> Self {
        self.mix_two([other, other], [share.min(WHOLE), 0])
    }
}

/// With shares that count up to 2^`bits`, the mean of three numbers times that, in two products.
#[inline(always)]
fn weigh([own, first, second]: [u32; 3], [a, b]: [u32; 2], bits: u32) -> u32 {
    (own << bits)
        .wrapping_add(first.wrapping_sub(own).wrapping_mul(a))
        .wrapping_add(second.wrapping_sub(own).wrapping_mul(b))
}

#[inline(always)]
fn mix_channel([own, first, second]: [u8; 3], [a, b]: [u32; 2]) -> u8 {
    let sum = weigh([own.into(), first.into(), second.into()], [a, b], 8);
    (sum.wrapping_add(WHOLE / 2) >> 8) as u8
}

/// Mixes all three channels at once. With green moved to the upper half of a word, each has five
/// free bits above it, so the shares count in 32nds. `CHANNELS` has their bits.
#[inline(always)]
fn mix_packed<const CHANNELS: u32>([own, first, second]: [RawU16; 3], [a, b]: [u32; 2]) -> RawU16 {
    let spread = |raw: RawU16| {
        let bits = u32::from(raw.into_inner());
        (bits | bits << 16) & CHANNELS
    };
    // If both were rounded up, they could come to more than the whole.
    let shares = [a.wrapping_add(4) >> 3, b >> 3];
    let halves = (CHANNELS & !(CHANNELS << 1)) << 4;
    let colours = [spread(own), spread(first), spread(second)];
    let sum = weigh(colours, shares, 5);
    let mixed = (sum.wrapping_add(halves) >> 5) & CHANNELS;
    RawU16::new((mixed | mixed >> 16) as u16)
}

macro_rules! blend {
    ($($colour:ty),+ => |$colours:ident, $shares:ident| $mixed:expr) => {$(
        impl Blend for $colour {
            #[inline(always)]
            fn mix_two(self, [first, second]: [Self; 2], $shares: [u32; 2]) -> Self {
                let $colours = [self, first, second];
                $mixed
            }
        }
    )+};
}

blend!(Rgb565, Bgr565 => |all, shares| mix_packed::<0x07E0_F81F>(all.map(Into::into), shares).into());
blend!(Rgb555, Bgr555 => |all, shares| mix_packed::<0x03E0_7C1F>(all.map(Into::into), shares).into());
blend!(Rgb666, Bgr666, Rgb888, Bgr888 => |all, shares| Self::new(
    mix_channel(all.map(|colour| colour.r()), shares),
    mix_channel(all.map(|colour| colour.g()), shares),
    mix_channel(all.map(|colour| colour.b()), shares),
));
blend!(Gray2, Gray4, Gray8 => |all, shares| {
    Self::new(mix_channel(all.map(|colour| colour.luma()), shares))
});
blend!(BinaryColor => |all, shares| {
    (mix_channel(all.map(|colour| colour.is_on().into()), shares) != 0).into()
});
