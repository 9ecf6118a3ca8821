//! Dots left at even times, whose spacing shows a mover's speed.

use carom::Vec2;
use heapless::HistoryBuf;

use crate::canvas::Canvas;
use crate::palette::GREY;

const FRAMES_A_DOT: u8 = 6;

#[derive(Default)]
pub struct Trail {
    dots: HistoryBuf<Vec2, 16>,
    frames_since_dot: u8,
}

impl Trail {
    /// Call it once a frame.
    pub fn follow(&mut self, position: Vec2) {
        self.frames_since_dot = (self.frames_since_dot + 1) % FRAMES_A_DOT;
        if self.frames_since_dot == 0 {
            self.dots.write(position);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for &dot in self.dots.as_slice() {
            canvas.dot(dot, 1.0, GREY);
        }
    }
}
