//! Text.

use core::fmt::{self, Write};

use carom::Vec2;
use embedded_graphics::{mono_font::MonoFont, prelude::*, primitives::Rectangle, text::Alignment};

use super::{Store, snap};
use crate::{
    Error, ShapesView,
    area::{Area, Packed},
    slot::{ByAddress, Kind, Letters, Slot},
};

/// Text in one of embedded-graphics' mono fonts.
///
/// The list keeps a copy of the text. A `\n` starts a new line. When a label stays in place, only
/// the characters that change are sent.
///
/// ```
/// use carom_display::{Label, Shapes};
/// use embedded_graphics::{mono_font::ascii::FONT_6X10, pixelcolor::BinaryColor::On, text::Alignment};
///
/// let speed = 12.34;
/// let mut shapes = Shapes::<_, 6>::new();
/// shapes.add(Label::new([0.0, 0.0], "speed", &FONT_6X10, On))?;
/// shapes.add(
///     Label::new([128.0, 0.0], format_args!("{speed:.1}"), &FONT_6X10, On)
///         .with_alignment(Alignment::Right),
/// )?;
/// # Ok::<(), carom_display::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Label<C, T> {
    position: Vec2,
    text: T,
    font: &'static MonoFont<'static>,
    colour: C,
    background: Option<C>,
    alignment: Alignment,
}

impl<C: PixelColor, T: fmt::Display> Label<C, T> {
    /// A string, a number, `format_args!` or anything else that prints, with the top of its first
    /// line at `position`.
    pub fn new(
        position: impl Into<Vec2>,
        text: T,
        font: &'static MonoFont<'static>,
        colour: C,
    ) -> Self {
        Self {
            position: position.into(),
            text,
            font,
            colour,
            background: None,
            alignment: Alignment::Left,
        }
    }

    /// Puts a rectangle behind each line, which takes one more slot. The default is none.
    pub fn with_background(self, colour: C) -> Self {
        Self {
            background: Some(colour),
            ..self
        }
    }

    /// Sets whether each line starts, has its middle or ends at the position. The default is
    /// `Alignment::Left`.
    pub fn with_alignment(self, alignment: Alignment) -> Self {
        Self { alignment, ..self }
    }
}

impl<C: PixelColor, T: fmt::Display> Store<C> for Label<C, T> {
    fn store(self, list: &mut ShapesView<C>) -> Result<(), Error> {
        let Self {
            position,
            text,
            font,
            colour,
            background,
            alignment,
        } = self;
        let Some((x, top)) = snap(position.x).zip(snap(position.y)) else {
            return Ok(());
        };
        let head = list.mark();
        let mut typesetter = Typesetter {
            list,
            font,
            colour,
            background,
            alignment,
            x,
            top,
            head,
            columns: 0,
            outcome: Ok(()),
        };
        // If the text's own `Display` fails, what it wrote until then is shown.
        let _ = write!(typesetter, "{text}");
        typesetter.end_line();
        typesetter.outcome
    }
}

/// Turns characters into one shape for each line.
struct Typesetter<'a, C: 'static> {
    list: &'a mut ShapesView<C>,
    font: &'static MonoFont<'static>,
    colour: C,
    background: Option<C>,
    alignment: Alignment,
    x: i32,
    top: i32,
    /// The mark of the current line, whose first slots are filled in once its width is known.
    head: usize,
    columns: u32,
    outcome: Result<(), Error>,
}

impl<C: PixelColor> Typesetter<'_, C> {
    fn append(&mut self, letter: char) -> Result<(), Error> {
        if self.columns == 0 {
            for _ in 0..2 + usize::from(self.background.is_some()) {
                self.list.push(Slot::Empty)?;
            }
        }
        self.columns += 1;
        if let Some(Slot::Letters(last)) = self.list.since(self.head).last_mut()
            && last.push(letter)
        {
            return Ok(());
        }
        let mut letters = Letters::default();
        letters.push(letter);
        self.list.push(Slot::Letters(letters))
    }

    fn end_line(&mut self) {
        let opening = self.opening();
        match (opening, self.background, self.list.since(self.head)) {
            (Some((_, text)), None, [head, font, ..]) => [*head, *font] = text,
            (Some((bounds, text)), Some(colour), [behind, head, font, ..]) => {
                *behind = Slot::Head {
                    kind: Kind::Rect,
                    colour,
                    bounds,
                };
                [*head, *font] = text;
            }
            _ => self.list.truncate(self.head),
        }
        self.top = self
            .top
            .saturating_add_unsigned(self.font.character_size.height);
        self.head = self.list.mark();
        self.columns = 0;
    }

    /// The bounds and the first two slots of the current line's text, if a panel could show it.
    fn opening(&self) -> Option<(Packed, [Slot<C>; 2])> {
        let MonoFont {
            character_size: glyph,
            character_spacing: spacing,
            ..
        } = *self.font;
        let advance = glyph
            .width
            .checked_add(spacing)
            .filter(|_| glyph.width > 0)?;
        let width = self.columns.checked_mul(advance)?.checked_sub(spacing)?;
        let left = self.x.saturating_sub_unsigned(match self.alignment {
            Alignment::Left => 0,
            Alignment::Center => width / 2,
            Alignment::Right => width,
        });
        let line = Rectangle::new(Point::new(left, self.top), Size::new(width, glyph.height));
        let bounds = Area::from(line).within_reach()?;
        let (left, top) = (left.try_into().ok()?, self.top.try_into().ok()?);
        Some((
            bounds,
            [
                Slot::Head {
                    kind: Kind::Text,
                    colour: self.colour,
                    bounds,
                },
                Slot::Font {
                    left,
                    top,
                    font: ByAddress(self.font),
                },
            ],
        ))
    }
}

impl<C: PixelColor> Write for Typesetter<'_, C> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            match letter {
                '\n' => self.end_line(),
                '\r' => {}
                _ => self.outcome = self.outcome.and_then(|()| self.append(letter)),
            }
            self.outcome.map_err(|_| fmt::Error)?;
        }
        Ok(())
    }
}
