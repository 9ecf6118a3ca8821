//! The window's own words, laid over the bottom left of the picture.

use std::fmt;

use carom::Vec2;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1::FONT_8X13};
use embedded_graphics::text::{Baseline, Text};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};

use super::canvas::Canvas;
use super::tilt::Tilt;

const FONT: &MonoFont = &FONT_8X13;
/// Round each line's letters, in their pixels.
const PADDING: Size = Size::new(4, 2);

pub enum Badge {
    /// After this many steps.
    Paused(u64),
    /// Sent in the last frame.
    Bytes(u64),
    /// In g.
    Tilt(Tilt, Vec2),
    Fault(String),
}

impl Badge {
    fn colour(&self) -> Rgb888 {
        match self {
            Self::Paused(_) => Rgb888::new(0xFF, 0xC0, 0x20),
            Self::Bytes(_) => Rgb888::new(0xFF, 0xA0, 0xFF),
            Self::Tilt(..) => Rgb888::new(0xA0, 0xE0, 0xE0),
            Self::Fault(_) => Rgb888::new(0xFF, 0xA0, 0xA0),
        }
    }
}

impl fmt::Display for Badge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Paused(steps) => write!(f, "paused at step {steps}"),
            Self::Bytes(bytes) => write!(f, "{bytes} bytes sent"),
            Self::Tilt(by, Vec2 { x, y }) => {
                let by = if *by == Tilt::Keys { "arrows" } else { "mouse" };
                write!(f, "tilt by {by}: {x:+.1} {y:+.1}")
            }
            Self::Fault(message) => f.write_str(message),
        }
    }
}

/// Stacks them from the bottom up, and breaks lines that are too long.
pub fn draw(badges: &[Badge], canvas: &mut Canvas) {
    let (room, letter) = (canvas.size(), FONT.character_size);
    let columns = (room.width.saturating_sub(2 * PADDING.width) / letter.width).max(1);
    let style = MonoTextStyle::new(FONT, Rgb888::BLACK);
    let mut corner = Point::new(0, room.height as i32);
    for badge in badges {
        for line in badge.to_string().lines().rev() {
            let letters: Vec<_> = line.chars().collect();
            for part in letters.chunks(columns as usize).rev() {
                let size = Size::new(letter.width * part.len() as u32, letter.height) + PADDING * 2;
                corner.y -= size.height as i32;
                let Ok(()) = canvas.fill_solid(&Rectangle::new(corner, size), badge.colour());
                let text = String::from_iter(part);
                let Ok(_) =
                    Text::with_baseline(&text, corner + PADDING, style, Baseline::Top).draw(canvas);
            }
        }
    }
}
