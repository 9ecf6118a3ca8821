//! One game, from its start to its end, and who is playing it.

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::FRAME_RATE;
use crate::palette::Ink;

/// The frames for which a game waits for a player, before it plays by itself.
const PATIENCE: u32 = 2 * FRAME_RATE;
/// The frames for which the result stays whatever is pressed, so that a late move does not hide it.
const RESULT_FRAMES: u32 = FRAME_RATE;

#[derive(Clone, Copy, Default)]
pub struct Round {
    has_player: bool,
    /// The frames since it began, or since it ended.
    frames: u32,
    result: Option<(&'static str, Ink)>,
}

impl Round {
    /// Lets a frame pass. It gives a new round if the player asks for one, or has just taken the
    /// controls of a game that was playing by itself.
    pub fn step(&mut self, controls: &Controls) -> Option<Self> {
        let takes_over = controls.in_use() && self.plays_itself();
        let asks_again = self.has_shown_result() && controls.grip.pressed();
        self.has_player |= controls.in_use();
        self.frames = self.frames.saturating_add(1);
        (takes_over || asks_again).then_some(Self {
            has_player: true,
            ..Self::default()
        })
    }

    pub fn plays_itself(self) -> bool {
        !self.has_player && (self.frames >= PATIENCE || self.is_over())
    }

    /// Only the first result counts.
    pub fn end(&mut self, words: &'static str, ink: Ink) {
        if !self.is_over() {
            (self.result, self.frames) = (Some((words, ink)), 0);
        }
    }

    pub fn is_over(self) -> bool {
        self.result.is_some()
    }

    pub fn has_shown_result(self) -> bool {
        self.is_over() && self.frames > RESULT_FRAMES
    }

    pub fn draw_result(self, canvas: &mut Canvas) {
        if let Some((words, ink)) = self.result {
            canvas.readout(ink, words);
        }
    }
}
