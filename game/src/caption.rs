//! The console's own text: the meter, and why a game has stopped.

use core::fmt::{Display, Write};

use carom::Vec2;
use carom_display::{Error, Label, ShapesView};
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::iso_8859_1::{FONT_5X7, FONT_6X10};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

use crate::Colour;

/// Enough for the meter beside a game, or for a whole message on a panel 128 pixels wide.
pub const SLOTS: usize = 40;
/// A longer message is cut.
const MESSAGE_BYTES: usize = 128;
/// In pixels.
const MARGIN: u32 = 1;

/// One line along the bottom of the panel.
pub fn footer<C: Colour>(
    shapes: &mut ShapesView<C>,
    panel: Size,
    text: impl Display,
) -> Result<(), Error> {
    let font = font(panel);
    let top = panel.height as f32 - (MARGIN + font.character_size.height) as f32;
    line(shapes, top, font, text)
}

/// Lines from the top of the panel, broken between words where they can be.
pub fn paragraph<C: Colour>(
    shapes: &mut ShapesView<C>,
    panel: Size,
    text: impl Display,
) -> Result<(), Error> {
    let mut whole = heapless::String::<MESSAGE_BYTES>::new();
    // The only error is that it is full.
    let _ = write!(Cut(&mut whole), "{text}");
    let font = font(panel);
    let columns = (panel.width.saturating_sub(2 * MARGIN) / font.character_size.width).max(1);
    let (mut rest, mut top) = (whole.trim_start(), MARGIN as f32);
    while !rest.is_empty() {
        let (first, after) = rest.split_at(first_break(rest, columns as usize));
        line(shapes, top, font, first)?;
        top += (font.character_size.height + 1) as f32;
        rest = after.trim_start();
    }
    Ok(())
}

/// The length in bytes of the first line of `text`, which does not start with a space.
fn first_break(text: &str, columns: usize) -> usize {
    match text.char_indices().nth(columns) {
        None => text.len(),
        Some((end, ' ')) => end,
        Some((end, _)) => text[..end].rfind(' ').unwrap_or(end),
    }
}

fn line<C: Colour>(
    shapes: &mut ShapesView<C>,
    top: f32,
    font: &'static MonoFont<'static>,
    text: impl Display,
) -> Result<(), Error> {
    let top_left = Vec2::new(MARGIN as f32, top);
    let label = Label::new(top_left, text, font, C::from(Rgb888::WHITE));
    shapes.add(label.with_background(Rgb888::BLACK.into()))
}

fn font(panel: Size) -> &'static MonoFont<'static> {
    if panel.width < 200 {
        &FONT_5X7
    } else {
        &FONT_6X10
    }
}

/// Keeps the letters that fit, where the string alone would drop a whole piece.
struct Cut<'a>(&'a mut heapless::String<MESSAGE_BYTES>);

impl Write for Cut<'_> {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        text.chars()
            .try_for_each(|letter| self.0.write_char(letter))
    }
}
