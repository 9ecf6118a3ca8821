//! Text, which keeps its size in pixels whatever the scale.

use core::fmt::{self, Display, Write};

use carom::Vec2;
use carom::overlap::Rect;

use super::{Canvas, Figure};
use crate::palette::{BACKGROUND, Ink, Pattern};

/// One line of text. What does not fit is cut off, and control characters become spaces.
#[derive(Clone, Debug, Default)]
struct TextLine(heapless::String<80>);

impl TextLine {
    fn new(text: impl Display) -> Self {
        let mut line = Self::default();
        // The only error is that the line is full.
        let _ = write!(line, "{text}");
        line
    }

    fn as_str(&self) -> &str {
        &self.0
    }

    fn letters(&self) -> usize {
        self.0.chars().count()
    }
}

impl Write for TextLine {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars()
            .map(|letter| if letter.is_control() { ' ' } else { letter })
            .try_for_each(|letter| self.0.push(letter))
            .map_err(|_| fmt::Error)
    }
}

impl Canvas<'_> {
    /// Text with nothing behind it.
    pub fn text(&mut self, top_left: Vec2, ink: Ink, text: impl Display) {
        self.write(top_left, ink, &TextLine::new(text));
    }

    /// Text on a patch of background, which can be read over anything.
    pub fn caption(&mut self, top_left: Vec2, ink: Ink, text: impl Display) {
        let line = TextLine::new(text);
        self.backing(top_left, line.letters(), BACKGROUND);
        self.write(top_left, ink, &line);
    }

    /// The next line of figures under the hint. Draw these last.
    pub fn readout(&mut self, ink: Ink, text: impl Display) {
        self.readouts += 1;
        let margin = self.layout.margin();
        let top = margin + f32::from(self.readouts) * self.layout.letter().y;
        self.caption(Vec2::new(margin, top), ink, text);
    }

    /// Leaves an empty line among the figures.
    pub fn skip_readout(&mut self) {
        self.readouts += 1;
    }

    /// Text about `centre`, or as near to it as keeps all of it on the panel and under the hint.
    pub fn label(&mut self, centre: Vec2, ink: Ink, text: impl Display) {
        self.label_beyond(centre, Vec2::ZERO, ink, text);
    }

    /// As [`label`](Self::label), but just clear of `point` in `direction`: past an arrow's tip.
    pub fn label_beyond(&mut self, point: Vec2, direction: Vec2, ink: Ink, text: impl Display) {
        let line = TextLine::new(text);
        let size = self.extent(line.letters());
        let (way, gap) = (direction.normalise(), self.layout.pixels(2.0));
        let clear = Vec2::new(way.x * (size.x * 0.5 + gap), way.y * (size.y * 0.5 + gap));
        let mut room = self.layout.area();
        room.max -= size;
        let top_left = room.nearest_point(point + clear - size * 0.5);
        if self.layout.one_bit && ink.pattern != Pattern::Dark {
            self.backing(top_left, line.letters(), BACKGROUND);
        }
        self.write(top_left, ink, &line);
    }

    /// Captions from `top_left` down, broken between words to fit the panel.
    pub fn paragraph(&mut self, mut top_left: Vec2, ink: Ink, text: impl Display) {
        let (whole, columns) = (TextLine::new(text), self.layout.columns());
        let mut rest = whole.as_str();
        while !rest.is_empty() {
            let within_reach = rest.char_indices().take(columns + 1);
            let last_space = within_reach.filter(|(_, letter)| *letter == ' ').last();
            let (line, after) = match last_space {
                Some((index, _)) if rest.chars().count() > columns => rest.split_at(index),
                _ => (rest, ""),
            };
            self.caption(top_left, ink, line);
            top_left.y += self.layout.letter().y;
            rest = after.trim_start();
        }
    }

    /// A patch for this many letters to stand on.
    pub fn backing(&mut self, top_left: Vec2, letters: usize, ink: Ink) {
        let rim = self.layout.pixels(1.0);
        let size = self.extent(letters) + Vec2::new(rim * 2.0, rim);
        self.rect(Rect::from_corner(top_left - Vec2::new(rim, rim), size), ink);
    }

    fn extent(&self, letters: usize) -> Vec2 {
        let letter = self.layout.letter();
        Vec2::new(
            letters as f32 * letter.x,
            letter.y - self.layout.pixels(1.0),
        )
    }

    fn write(&mut self, top_left: Vec2, ink: Ink, line: &TextLine) {
        let text = Figure::Text {
            top_left: self.pixel(top_left),
            text: line.as_str(),
            font: self.layout.font,
        };
        self.surface.add(text, self.resolve(ink).0);
    }
}
