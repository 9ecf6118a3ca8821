//! The characters of a line of text, and their pixels.

use embedded_graphics::{
    image::GetPixel, mono_font::MonoFont, pixelcolor::BinaryColor, prelude::*,
    primitives::Rectangle,
};

use crate::{
    area::Area,
    slot::{Kind, Slot},
};

/// One line of a label.
pub(crate) struct TextLine<'a, C: 'static> {
    pub colour: C,
    top_left: Point,
    font: &'static MonoFont<'static>,
    letters: &'a [Slot<C>],
}

impl<'a, C: PixelColor> TextLine<'a, C> {
    /// Reads the slots of one shape, if it is text.
    pub fn read(shape: &'a [Slot<C>]) -> Option<Self> {
        match *shape {
            [
                Slot::Head {
                    kind: Kind::Text,
                    colour,
                    ..
                },
                Slot::Font { left, top, font },
                ref letters @ ..,
            ] => {
                let top_left = Point::new(left.into(), top.into());
                Some(Self {
                    colour,
                    top_left,
                    font: font.0,
                    letters,
                })
            }
            _ => None,
        }
    }

    /// Whether the same character in the same column of both lines gives the same pixels.
    pub fn lines_up_with(&self, other: &Self) -> bool {
        self.colour == other.colour
            && self.top_left == other.top_left
            && core::ptr::eq(self.font, other.font)
    }

    /// Each character and its cell, from left to right.
    pub fn cells(&self) -> impl Iterator<Item = (char, Area)> {
        let size = self.font.character_size;
        let advance = size.width.saturating_add(self.font.character_spacing);
        let mut corner = self.top_left;
        let pieces = self.letters.iter().map(|slot| match slot {
            Slot::Letters(letters) => letters.as_str(),
            _ => "",
        });
        pieces.flat_map(str::chars).map(move |letter| {
            let cell = Rectangle::new(corner, size).into();
            corner.x = corner.x.saturating_add_unsigned(advance);
            (letter, cell)
        })
    }

    /// Says which pixels of a character are set, counting from the corner of its cell.
    pub fn glyph(&self, letter: char) -> impl Fn(Point) -> bool {
        let MonoFont {
            image,
            character_size: size,
            glyph_mapping,
            ..
        } = self.font;
        let per_row = (image.size().width / size.width).max(1);
        let index = glyph_mapping.index(letter) as u32;
        let left = index % per_row * size.width;
        let top = (index / per_row).saturating_mul(size.height);
        move |point| {
            let x = point.x.saturating_add_unsigned(left);
            let y = point.y.saturating_add_unsigned(top);
            image.pixel(Point::new(x, y)) == Some(BinaryColor::On)
        }
    }
}
