//! How a shape is stored: a head, then as many slots of detail as it needs.
//!
//! Everything is rounded to what will be drawn, so shapes that look alike compare equal.

use embedded_graphics::{mono_font::MonoFont, prelude::*};

use crate::area::{Area, Packed};
use crate::shape::Sprite;

/// The bytes of text in one slot.
pub(crate) const LETTER_BYTES: usize = 10;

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
    /// A whole shape.
    Image {
        left: i16,
        top: i16,
        sprite: ByAddress<Sprite<C>>,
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
    Ring,
    StippledRing,
    /// Followed by a `Pair` for each corner, in subpixels.
    Polygon,
    StippledPolygon,
    /// Followed by a `Pen`.
    Line,
    Arrow,
    /// Followed by a `Font` and its `Letters`.
    Text,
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
            Self::Disc { .. } | Self::Image { .. } | Self::Head { .. }
        )
    }

    #[inline]
    pub(crate) fn trim(&self) -> Trim {
        match *self {
            Self::Disc { trim, .. } => trim,
            _ => Trim::NONE,
        }
    }

    /// An area that holds the shape which starts here. It is empty for a slot of detail.
    #[inline]
    pub(crate) fn bounds(&self) -> Area {
        match *self {
            Self::Disc {
                left, top, side, ..
            } => Area::square(left.into(), top.into(), side.into()),
            _ => self.other_bounds(),
        }
    }

    /// Whether the bounds of the shape which starts here meet an area that is not empty.
    #[inline(always)]
    pub(crate) fn meets(&self, area: Area) -> bool {
        match self {
            Self::Disc { .. } => self.bounds().overlaps(area),
            Self::Head { bounds, .. } => bounds.unpack().overlaps(area),
            Self::Image { .. } => self.other_bounds().overlaps(area),
            _ => false,
        }
    }

    /// That of its bounds, in pixels.
    #[inline(always)]
    pub(crate) fn longest_side(&self) -> i32 {
        match *self {
            Self::Disc { side, .. } => side.into(),
            _ => {
                let bounds = self.other_bounds();
                bounds.width().max(bounds.height())
            }
        }
    }

    // Out of line, so that the path for discs stays short.
    #[inline(never)]
    fn other_bounds(&self) -> Area {
        match *self {
            Self::Head { bounds, .. } => bounds.unpack(),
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
        [Slot::Disc { .. }, ..] => 1,
        [_, rest @ ..] => {
            1 + rest
                .iter()
                .take_while(|slot| !slot.starts_a_shape())
                .count()
        }
    };
    slots.split_at(len)
}
