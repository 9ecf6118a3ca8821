//! Rectangles and runs of whole pixels.

use core::ops::Range;

use embedded_graphics::{prelude::*, primitives::Rectangle};

/// No pixel of a panel lies further than this from the origin, along either axis.
pub(crate) const PANEL_REACH: i32 = 16_384;

/// The pixels from `left` and `top` up to, but not including, `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) right: i32,
    pub(crate) bottom: i32,
}

impl Area {
    pub(crate) const EMPTY: Self = Self::new(0, 0, 0, 0);
    /// Its hull with an area that is within reach is that area.
    pub(crate) const INSIDE_OUT: Self =
        Self::new(PANEL_REACH, PANEL_REACH, -PANEL_REACH, -PANEL_REACH);
    /// Everywhere that a panel can be.
    pub(crate) const REACH: Self = Self::new(-PANEL_REACH, -PANEL_REACH, PANEL_REACH, PANEL_REACH);

    #[inline]
    pub(crate) const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    #[inline]
    pub(crate) const fn square(left: i32, top: i32, side: i32) -> Self {
        Self::new(left, top, left + side, top + side)
    }

    #[inline]
    pub(crate) fn width(self) -> i32 {
        self.right - self.left
    }

    #[inline]
    pub(crate) fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// How many pixels there are, in an area that is on a panel and not inside out.
    #[inline]
    pub(crate) fn pixels(self) -> u32 {
        (self.width() * self.height()) as u32
    }

    #[inline]
    pub(crate) fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    #[inline]
    pub(crate) fn columns(self) -> Span {
        Span::new(self.left, self.right)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline]
    pub(crate) fn contains(self, point: Point) -> bool {
        (self.left..self.right).contains(&point.x) && self.rows().contains(&point.y)
    }

    #[inline]
    pub(crate) fn holds(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && other.right <= self.right
            && other.bottom <= self.bottom
    }

    /// Whether two areas, neither of them empty, share a pixel.
    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// The pixels in both. Where there are none, the result may be inside out.
    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self::new(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right.min(other.right),
            self.bottom.min(other.bottom),
        )
    }

    /// The smallest area that holds two areas, neither of them empty.
    #[inline]
    pub(crate) fn hull(self, other: Self) -> Self {
        Self::new(
            self.left.min(other.left),
            self.top.min(other.top),
            self.right.max(other.right),
            self.bottom.max(other.bottom),
        )
    }

    /// Grows to hold `other`. Either may be empty.
    #[inline]
    pub(crate) fn include(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
        } else if !other.is_empty() {
            *self = self.hull(other);
        }
    }

    #[inline]
    pub(crate) fn grown(self, by: i32) -> Self {
        Self::new(
            self.left - by,
            self.top - by,
            self.right + by,
            self.bottom + by,
        )
    }

    /// The part that a panel could show, if there is one.
    #[inline]
    pub(crate) fn within_reach(self) -> Option<Packed> {
        let part = self.intersection(Self::REACH);
        (!part.is_empty()).then(|| part.pack())
    }

    /// Packs an area that is within [`Self::REACH`].
    #[inline]
    pub(crate) fn pack(self) -> Packed {
        Packed([
            self.left as i16,
            self.top as i16,
            self.right as i16,
            self.bottom as i16,
        ])
    }

    /// The same pixels, of an area that is not inside out.
    #[inline]
    pub(crate) fn to_rectangle(self) -> Rectangle {
        let size = Size::new(self.width() as u32, self.height() as u32);
        Rectangle::new(Point::new(self.left, self.top), size)
    }
}

impl From<Rectangle> for Area {
    #[inline]
    fn from(Rectangle { top_left, size }: Rectangle) -> Self {
        let right = top_left.x.saturating_add_unsigned(size.width);
        let bottom = top_left.y.saturating_add_unsigned(size.height);
        Self::new(top_left.x, top_left.y, right, bottom)
    }
}

/// An [`Area`] in half the bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Packed([i16; 4]);

impl Packed {
    pub(crate) const EMPTY: Self = Self([0; 4]);

    /// Grows to hold an area that is within reach. Neither is empty.
    #[inline(always)]
    pub(crate) fn include(&mut self, area: Area) {
        let [left, top, right, bottom] = &mut self.0;
        for (edge, new) in [(left, area.left), (top, area.top)] {
            if new < i32::from(*edge) {
                *edge = new as i16;
            }
        }
        for (edge, new) in [(right, area.right), (bottom, area.bottom)] {
            if new > i32::from(*edge) {
                *edge = new as i16;
            }
        }
    }

    #[inline]
    pub(crate) fn unpack(self) -> Area {
        let [left, top, right, bottom] = self.0;
        Area::new(left.into(), top.into(), right.into(), bottom.into())
    }
}

/// The pixels of one row from `left` up to, but not including, `right`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub left: i32,
    pub right: i32,
}

impl Span {
    pub const EMPTY: Self = Self::new(0, 0);
    /// An empty span from which to [`reach`](Self::reach) the borders of a panel's columns.
    pub const INSIDE_OUT: Self = Self::new(PANEL_REACH, -PANEL_REACH);

    #[inline]
    pub const fn new(left: i32, right: i32) -> Self {
        Self { left, right }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right
    }

    /// The pixels in both. Where there are none, the result may be inside out.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.left.max(other.left), self.right.min(other.right))
    }

    #[inline(always)]
    pub fn contains(self, x: i32) -> bool {
        self.left <= x && x < self.right
    }

    /// Grows as far as a border between two columns.
    #[inline(always)]
    pub fn reach(&mut self, border: i32) {
        if border < self.left {
            self.left = border;
        }
        if border > self.right {
            self.right = border;
        }
    }

    /// What is on the left and on the right of a hole, which is empty or lies within the span.
    #[inline(always)]
    pub fn without(self, hole: Self) -> [Self; 2] {
        if hole.is_empty() {
            return [self, Self::EMPTY];
        }
        [
            Self::new(self.left, hole.left),
            Self::new(hole.right, self.right),
        ]
    }

    #[inline]
    pub fn on_row(self, y: i32) -> Area {
        Area::new(self.left, y, self.right, y + 1)
    }
}
