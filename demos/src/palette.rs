//! The colours of every demo, and what stands in for them in one bit.

use carom_display::Hsl;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

/// A colour, and its stand-in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub colour: Rgb888,
    pub pattern: Pattern,
}

/// How an ink shows in one bit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// Lit.
    Solid,
    /// Shapes are outlined, and lines dashed.
    Open,
    /// Every other pixel is lit.
    Shaded,
    /// Unlit.
    Dark,
}

pub const BACKGROUND: Ink = Ink::new(8, 12, 24).dark();
/// For large areas that should stay behind.
pub const SURFACE: Ink = Ink::new(24, 32, 56).dark();
/// For axes, tracks and other guides.
pub const GUIDE: Ink = Ink::new(64, 80, 112).shaded();
/// For walls, and text that matters less.
pub const GREY: Ink = Ink::new(144, 156, 184);
pub const WHITE: Ink = Ink::new(232, 240, 248);
pub const RED: Ink = Ink::new(248, 72, 72);
pub const ORANGE: Ink = Ink::new(248, 148, 56);
/// The accent: titles, the cursor and whatever is chosen.
pub const YELLOW: Ink = Ink::new(248, 208, 72);
pub const GREEN: Ink = Ink::new(72, 208, 112);
pub const CYAN: Ink = Ink::new(64, 208, 216);
pub const BLUE: Ink = Ink::new(72, 140, 248);
pub const PURPLE: Ink = Ink::new(184, 112, 248);
pub const WOOD: Ink = Ink::new(184, 124, 72);

/// Worked out ahead, since a chip with no FPU cannot afford HSL for each ball in each frame.
static HUES: [Rgb888; 360] = {
    let mut hues = [Rgb888::BLACK; 360];
    let mut degrees = 0;
    while degrees < hues.len() {
        hues[degrees] = Hsl::new(degrees as f32, 0.7, 0.5).to_rgb();
        degrees += 1;
    }
    hues
};

impl Ink {
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self {
            colour: Rgb888::new(red, green, blue),
            pattern: Pattern::Solid,
        }
    }

    /// This hue at 70% saturation and 50% lightness.
    pub fn hue(degrees: u16) -> Self {
        Self {
            colour: HUES[usize::from(degrees) % HUES.len()],
            pattern: Pattern::Solid,
        }
    }

    /// The same hue, a quarter of the way to white.
    pub fn paler(self) -> Self {
        let lift = |level: u8| level + (u8::MAX - level) / 4;
        let Self { colour, pattern } = self;
        Self::new(lift(colour.r()), lift(colour.g()), lift(colour.b())).with_pattern(pattern)
    }

    pub const fn solid(self) -> Self {
        self.with_pattern(Pattern::Solid)
    }

    pub const fn open(self) -> Self {
        self.with_pattern(Pattern::Open)
    }

    pub const fn shaded(self) -> Self {
        self.with_pattern(Pattern::Shaded)
    }

    pub const fn dark(self) -> Self {
        self.with_pattern(Pattern::Dark)
    }

    /// The colour and the pattern that a panel gets.
    pub fn on(self, one_bit: bool) -> (Rgb888, Pattern) {
        match (one_bit, self.pattern) {
            (false, _) => (self.colour, Pattern::Solid),
            (true, Pattern::Dark) => (Rgb888::BLACK, Pattern::Dark),
            (true, pattern) => (Rgb888::WHITE, pattern),
        }
    }

    const fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }
}
