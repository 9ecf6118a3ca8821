//! How a shape is stored: a head, then as many slots of detail as it needs.
//!
//! Everything is rounded to what will be drawn, so shapes that look alike compare equal.

use embedded_graphics::{mono_font::MonoFont, prelude::*};

use crate::{
    Sprite,
    area::{Area, Packed},
};

/// The bytes of text in one slot.
pub(crate) const LETTER_BYTES: usize = 10;

/// The binary places of a step across a turned sprite.
pub(crate) const TEXEL_BITS: u32 = 20;

/// One unit of a list's capacity: 12 bytes on a 32-bit chip, with colours of up to 16 bits.
// The fixed representation makes `Empty` zero, and lays the fields out in the order given.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Slot<C: 'static> {
    Empty,
    /// A whole shape. Its square includes its outline.
    Disc {
        trim: Trim,
        colour: C,
        trim_colour: C,
        left: i16,
        top: i16,
        side: u16,
    },
    /// A whole shape. Its square and its radius include its outline.
    SmoothDisc {
        trim: Trim,
        colour: C,
        trim_colour: C,
        left: i16,
        top: i16,
        fine: Fine,
    },
    /// A whole shape.
    Image {
        left: i16,
        top: i16,
        sprite: ByAddress<Sprite<C>>,
    },
    /// The start of a shape. A `Pivot` follows, and a `Pair` with the cosine and the sine of its
    /// angle, divided by its scale, to `TEXEL_BITS` places.
    TurnedImage {
        bounds: Packed,
    },
    /// The start of a shape, whose kind says what follows.
    Head {
        kind: Kind,
        colour: C,
        bounds: Packed,
    },
    Hole(Packed),
    Pair([i32; 2]),
    /// The top left corners of a round pen at the two ends of a line.
    Pen {
        dash: u8,
        width: u16,
        from: [i16; 2],
        to: [i16; 2],
    },
    /// The width of a round pen and its centres at the two ends of a line, in quarters of a pixel.
    SmoothPen {
        dash: u8,
        width: u16,
        from: [i16; 2],
        to: [i16; 2],
    },
    /// A `SmoothPen` with an end that is too far for one slot. A `Pair` has the second end.
    FarPen {
        dash: u8,
        width: u16,
        from: [i32; 2],
    },
    Ends(Ends),
    /// A sprite, and its centre: a pixel's corner, or half a pixel on along either axis.
    Pivot {
        is_mirrored: bool,
        is_mid_pixel: [bool; 2],
        centre: [i16; 2],
        sprite: ByAddress<Sprite<C>>,
    },
    Font {
        left: i16,
        top: i16,
        font: ByAddress<MonoFont<'static>>,
    },
    Letters(Letters),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Followed by a `Hole`, if it has one.
    Rect,
    StippledRect,
    /// Followed by a `Pair` for its top left corner, and one for its outer and inner diameters.
    /// An arc then has its `Ends`.
    Ring,
    StippledRing,
    /// Followed by a `Pair` for each corner, in subpixels.
    Polygon,
    StippledPolygon,
    Ground,
    /// Followed by a `Pen`.
    Line,
    Arrow,
    /// Followed by a `Font` and its `Letters`.
    Text,
    /// As `Ring`, but with its centre and its two radii, in quarters of a pixel.
    SmoothRing,
    /// As `Polygon`.
    SmoothPolygon,
    SmoothGround,
    /// Followed by a `SmoothPen` or a `FarPen`.
    SmoothLine,
    SmoothArrow,
}

/// A smooth disc's radius and its place in its square, in quarters of a pixel, and whether it is
/// shaded. From the lowest bit: 2 for the gap on its left, 2 for the gap above it, 1 for the
/// shading and 11 for the radius.
#[derive(Clone, Copy, PartialEq)]
pub struct Fine(u16);

impl Fine {
    pub(crate) const MAX_RADIUS: i32 = 2047;

    /// Also gives the corner of the disc's square, in pixels.
    #[inline(always)]
    pub(crate) fn new([x, y]: [i32; 2], radius: i32, is_shaded: bool) -> ([i32; 2], Self) {
        let (left, top) = (x - radius, y - radius);
        let bits = left & 3 | (top & 3) << 2 | i32::from(is_shaded) << 4 | radius << 5;
        ([left >> 2, top >> 2], Self(bits as u16))
    }

    /// In pixels, of the square that holds a disc of this radius wherever it is in a pixel.
    #[inline(always)]
    pub(crate) const fn side_for(radius: i32) -> i32 {
        (radius + 3) >> 1
    }

    #[inline(always)]
    pub(crate) fn side(self) -> i32 {
        Self::side_for(self.radius())
    }

    #[inline(always)]
    pub(crate) fn radius(self) -> i32 {
        (self.0 >> 5).into()
    }

    /// The gap on its left, and four times the gap above it.
    #[inline(always)]
    pub(crate) fn phase(self) -> i32 {
        (self.0 & 15).into()
    }

    #[inline(always)]
    pub(crate) fn is_shaded(self) -> bool {
        self.0 & 16 != 0
    }

    /// That of a disc whose square has this corner.
    pub(crate) fn centre(self, [left, top]: [i32; 2]) -> [i32; 2] {
        let gaps = [self.phase() & 3, self.phase() >> 2];
        [4 * left + gaps[0], 4 * top + gaps[1]].map(|edge| edge + self.radius())
    }
}

/// The directions of an arc's ends. It runs clockwise from the first to the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ends {
    /// Whether it is more than half a turn.
    pub(crate) is_wide: bool,
    pub(crate) directions: [[i16; 2]; 2],
}

impl Ends {
    /// The length of a direction.
    pub(crate) const UNIT: i32 = 1 << 14;
}

/// What a disc has in its second colour: an outline, a mark, both or neither.
#[derive(Clone, Copy, PartialEq)]
pub struct Trim(u8);

impl Trim {
    pub(crate) const NONE: Self = Self(0);
    /// The directions in which a mark can point.
    pub(crate) const DIRECTIONS: u8 = 64;
    const MARKED: u8 = 0x40;
    const OUTLINED: u8 = 0x80;

    #[inline]
    pub(crate) fn new(outlined: bool, mark: Option<u8>) -> Self {
        let mark = mark.map_or(0, |direction| Self::MARKED | (direction % Self::DIRECTIONS));
        Self(if outlined {
            mark | Self::OUTLINED
        } else {
            mark
        })
    }

    #[inline]
    pub(crate) fn is_outlined(self) -> bool {
        self.0 & Self::OUTLINED != 0
    }

    #[inline]
    pub(crate) fn mark(self) -> Option<u8> {
        (self.0 & Self::MARKED != 0).then_some(self.0 % Self::DIRECTIONS)
    }
}

/// A few whole characters.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Letters {
    len: u8,
    bytes: [u8; LETTER_BYTES],
}

impl Letters {
    /// Appends a character, and says whether there was room.
    pub(crate) fn push(&mut self, letter: char) -> bool {
        let start = usize::from(self.len);
        let Some(room) = self.bytes.get_mut(start..start + letter.len_utf8()) else {
            return false;
        };
        self.len += letter.encode_utf8(room).len() as u8;
        true
    }

    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default()
    }
}

/// A reference that is compared without reading the font or the image behind it.
pub struct ByAddress<T: 'static>(pub(crate) &'static T);

impl<T> Clone for ByAddress<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ByAddress<T> {}

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.0, other.0)
    }
}

impl<C: PixelColor> Slot<C> {
    #[inline]
    pub(crate) fn starts_a_shape(&self) -> bool {
        matches!(
            self,
            Self::Disc { .. }
                | Self::SmoothDisc { .. }
                | Self::Image { .. }
                | Self::TurnedImage { .. }
                | Self::Head { .. }
        )
    }

    /// Whether a smooth shape starts here.
    #[inline(always)]
    pub(crate) fn is_smooth(&self) -> bool {
        use Kind::{SmoothArrow, SmoothGround, SmoothLine, SmoothPolygon, SmoothRing};
        matches!(
            self,
            Self::SmoothDisc { .. }
                | Self::Head {
                    kind: SmoothRing | SmoothPolygon | SmoothGround | SmoothLine | SmoothArrow,
                    ..
                }
        )
    }

    /// An area that holds the shape which starts here. It is empty for a slot of detail.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Area {
        match *self {
            Self::Disc {
                left, top, side, ..
            } => Area::square(left.into(), top.into(), side.into()),
            Self::SmoothDisc {
                left, top, fine, ..
            } => Area::square(left.into(), top.into(), fine.side()),
            _ => self.other_bounds(),
        }
    }

    /// Whether the bounds of the shape which starts here meet an area that is not empty.
    #[inline(always)]
    pub(crate) fn meets(&self, area: Area) -> bool {
        match *self {
            Self::Disc { .. } => self.bounds().overlaps(area),
            Self::SmoothDisc { .. } => self.bounds().overlaps(area),
            Self::Head { bounds, .. } => bounds.unpack().overlaps(area),
            _ => self.bounds_in(area).is_some(),
        }
    }

    /// Its bounds and their longest side, if they meet an area that is not empty.
    #[inline(always)]
    pub(crate) fn bounds_in(&self, area: Area) -> Option<(Area, i32)> {
        let square = |left: i16, top: i16, side: i32| {
            let bounds = Area::square(left.into(), top.into(), side);
            bounds.overlaps(area).then_some((bounds, side))
        };
        match *self {
            Self::Disc {
                left, top, side, ..
            } => square(left, top, side.into()),
            Self::SmoothDisc {
                left, top, fine, ..
            } => square(left, top, fine.side()),
            _ => {
                let bounds = self.other_bounds();
                let side = bounds.width().max(bounds.height());
                (side > 0 && bounds.overlaps(area)).then_some((bounds, side))
            }
        }
    }

    // Out of line, so that the path for discs stays short.
    #[inline(never)]
    fn other_bounds(&self) -> Area {
        match *self {
            Self::Head { bounds, .. } | Self::TurnedImage { bounds } => bounds.unpack(),
            Self::Image { left, top, sprite } => sprite.0.area(left.into(), top.into()),
            _ => Area::EMPTY,
        }
    }
}

/// Splits the slots of the first shape from the rest.
#[inline]
pub(crate) fn split_shape<C: PixelColor>(slots: &[Slot<C>]) -> (&[Slot<C>], &[Slot<C>]) {
    let len = match slots {
        [] => 0,
        [Slot::Disc { .. } | Slot::SmoothDisc { .. }, ..] => 1,
        [_, rest @ ..] => {
            1 + rest
                .iter()
                .take_while(|slot| !slot.starts_a_shape())
                .count()
        }
    };
    slots.split_at(len)
}
