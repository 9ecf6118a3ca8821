//! What a game is told as it starts.

use carom::Vec2;
use embedded_graphics::geometry::Size;

/// The panel that a game will be shown on, and the seed for its chance.
///
/// ```
/// let oled = carom_game::Setup::new([128, 64]).with_one_bit(true);
/// assert_eq!(oled.size().x, 128.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Setup {
    panel: Size,
    is_one_bit: bool,
    is_smooth: bool,
    is_round: bool,
    seed: u64,
}

impl Setup {
    /// A crisp, rectangular colour panel of this width and height in pixels, and a seed of 0.
    pub fn new(panel: impl Into<Size>) -> Self {
        Self {
            panel: panel.into(),
            is_one_bit: false,
            is_smooth: false,
            is_round: false,
            seed: 0,
        }
    }

    /// Sets whether a pixel can only be lit or dark. Default: `false`.
    pub const fn with_one_bit(self, is_one_bit: bool) -> Self {
        Self { is_one_bit, ..self }
    }

    /// Sets whether shapes get blended edges, if the panel has more than one bit. Default: `false`.
    pub const fn with_smooth(self, is_smooth: bool) -> Self {
        Self { is_smooth, ..self }
    }

    /// Sets whether only the largest circle in the panel's middle shows. Default: `false`.
    pub const fn with_round(self, is_round: bool) -> Self {
        Self { is_round, ..self }
    }

    /// Sets the seed. Default: 0.
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The panel's width and height in whole pixels.
    pub const fn panel(self) -> Size {
        self.panel
    }

    /// The panel's width and height in pixels, as a world's bounds take them.
    pub const fn size(self) -> Vec2 {
        Vec2::new(self.panel.width as f32, self.panel.height as f32)
    }

    /// Whether a pixel can only be lit or dark.
    pub const fn is_one_bit(self) -> bool {
        self.is_one_bit
    }

    /// Whether shapes get blended edges. In one bit they never do.
    pub const fn is_smooth(self) -> bool {
        self.is_smooth && !self.is_one_bit
    }

    /// Whether only the largest circle in the panel's middle shows.
    pub const fn is_round(self) -> bool {
        self.is_round
    }

    /// The seed for `carom::random::Random`. It is 0 on a board, and `--seed` in the simulator.
    pub const fn seed(self) -> u64 {
        self.seed
    }
}
