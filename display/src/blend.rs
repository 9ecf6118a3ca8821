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

    /// For two tones of this colour, each a [mix](Self::mix) of it with one of `ends`, what lays
    /// them over a third colour. The lower four bits of its byte are the 16ths of the second tone,
    /// and the upper four those of the third colour.
    #[doc(hidden)]
    #[inline(always)]
    fn brush(self, ends: [Self; 2], shares: [u32; 2]) -> impl Fn(Self, u8) -> Self {
        let [first, second] = [0, 1].map(|end| self.mix(ends[end], shares[end]));
        move |under, shares| {
            first.mix_two([second, under], [shares << 4, shares & 0xF0].map(u32::from))
        }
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

/// A colour of 16 bits with green moved to the upper half of a word. Each channel then has five free
/// bits above it, so all three are mixed at once, in shares of up to 32nds. `CHANNELS` has their bits.
struct Lanes<const CHANNELS: u32>;

impl<const CHANNELS: u32> Lanes<CHANNELS> {
    #[inline(always)]
    fn of(raw: RawU16) -> u32 {
        let bits = u32::from(raw.into_inner());
        (bits | bits << 16) & CHANNELS
    }

    /// What rounds a sum whose shares count up to 2^`bits`.
    const fn halves(bits: u32) -> u32 {
        (CHANNELS & !(CHANNELS << 1)) << (bits - 1)
    }

    #[inline(always)]
    fn gather(mixed: u32) -> RawU16 {
        RawU16::new((mixed | mixed >> 16) as u16)
    }

    #[inline(always)]
    fn mix_two([own, first, second]: [RawU16; 3], [a, b]: [u32; 2]) -> u32 {
        // If both were rounded up, they could come to more than the whole.
        let shares = [a.wrapping_add(4) >> 3, b >> 3];
        let sum = weigh(
            [Self::of(own), Self::of(first), Self::of(second)],
            shares,
            5,
        );
        sum.wrapping_add(Self::halves(5)) >> 5 & CHANNELS
    }

    /// Its tones stay spread.
    #[inline(always)]
    fn brush(own: RawU16, ends: [RawU16; 2], shares: [u32; 2]) -> impl Fn(RawU16, u8) -> RawU16 {
        let first = Self::mix_two([own, ends[0], own], [shares[0], 0]);
        let rise = Self::mix_two([own, ends[1], own], [shares[1], 0]).wrapping_sub(first);
        #[inline(always)]
        move |under, shares| {
            let shares = u32::from(shares);
            // The second tone is given the upper bits too, and each 16th of `under` takes them back.
            let mut sum = ((first << 4) + Self::halves(4)).wrapping_add(rise.wrapping_mul(shares));
            if shares >= 16 {
                let change = Self::of(under).wrapping_sub(first.wrapping_add(rise << 4));
                sum = sum.wrapping_add(change.wrapping_mul(shares >> 4));
            }
            Self::gather(sum >> 4 & CHANNELS)
        }
    }
}

macro_rules! blend_spread {
    ($($colour:ty),+ => $channels:literal) => {$(
        impl Blend for $colour {
            #[inline(always)]
            fn mix_two(self, [first, second]: [Self; 2], shares: [u32; 2]) -> Self {
                let colours = [self.into(), first.into(), second.into()];
                Lanes::<$channels>::gather(Lanes::<$channels>::mix_two(colours, shares)).into()
            }

            #[inline(always)]
            fn brush(self, ends: [Self; 2], shares: [u32; 2]) -> impl Fn(Self, u8) -> Self {
                let brush = Lanes::<$channels>::brush(self.into(), ends.map(Into::into), shares);
                #[inline(always)]
                move |under, shares| brush(under.into(), shares).into()
            }
        }
    )+};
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

blend_spread!(Rgb565, Bgr565 => 0x07E0_F81F);
blend_spread!(Rgb555, Bgr555 => 0x03E0_7C1F);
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

#[cfg(test)]
mod tests {
    use super::*;

    fn sixteenths_are_a_mix_of_two<C: Blend + core::fmt::Debug>() {
        let colours = [[0, 0, 0], [255, 255, 255], [255, 0, 90], [7, 200, 255]]
            .map(|[red, green, blue]| C::from(Rgb888::new(red, green, blue)));
        for shares in (0..=u8::MAX).filter(|shares| (shares & 15) + (shares >> 4) <= 16) {
            let in_256ths = [shares << 4, shares & 0xF0].map(u32::from);
            for pick in 0..64 {
                let [own, end, under] = [0, 2, 4].map(|bit| colours[pick >> bit & 3]);
                let brush = own.brush([end, colours[1]], [160, 40]);
                let [first, second] = [own.mix(end, 160), own.mix(colours[1], 40)];
                assert_eq!(
                    brush(under, shares),
                    first.mix_two([second, under], in_256ths)
                );
            }
        }
    }

    #[test]
    fn a_brush_gives_the_bits_of_the_mixes_that_it_stands_for() {
        sixteenths_are_a_mix_of_two::<Rgb565>();
        sixteenths_are_a_mix_of_two::<Bgr555>();
        sixteenths_are_a_mix_of_two::<Gray8>();
    }
}
