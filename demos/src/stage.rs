//! What a demo is lent.

use carom::WorldView;
use carom::particles::{FlowField, ParticlesView};
use carom::random::Random;

use crate::layout::Layout;

/// Enough 20 px cells for 640 × 480.
pub const FIELD_CELLS: usize = 32 * 24;

/// Everything large lives here and is reset in place, so that a demo's own state stays small.
pub struct Stage<'a> {
    pub layout: Layout,
    pub world: &'a mut WorldView,
    pub particles: &'a mut ParticlesView,
    pub field: FlowField<FIELD_CELLS>,
    pub random: Random,
    /// The player's choice among a demo's modes. It lasts when the demo starts again by itself.
    pub mode: usize,
}

impl Stage<'_> {
    pub fn clear(&mut self) {
        self.world.reset();
        self.particles.reset();
    }

    /// Goes on to the next of `count` modes.
    pub fn next_mode(&mut self, count: usize) {
        self.mode = (self.mode + 1) % count;
    }
}
