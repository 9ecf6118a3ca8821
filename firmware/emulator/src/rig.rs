//! Everything round the chip: the panel on its wires, the buttons, and the record of a run.

use anyhow::Result;
use carom_game::{Button, Reading};

use crate::Picture;
use crate::wire::{Format, Wire};

/// What a panel showed when the firmware had finished a frame.
pub struct Frame {
    /// How many steps the firmware had begun by then. It reads its controls once for each.
    pub steps: usize,
    /// What the panel showed.
    pub picture: Picture,
}

/// A board's wiring, with someone at its buttons.
pub struct Rig {
    pub wire: Wire,
    /// Each button's pin, in the chip's own numbering.
    buttons: &'static [(Button, u32)],
    /// What the controls do in each step.
    pub script: Vec<Reading>,
    /// Of a button's pin, or of the sensor on a board that has no buttons.
    reads: usize,
    /// The core that last sent bytes.
    pub drawing_core: Option<usize>,
    has_changed: bool,
    /// Whether a handler runs, which may read the timer in the middle of a frame.
    pub is_in_interrupt: bool,
    pub frames: Vec<Frame>,
    /// How many of the bytes sent went by DMA.
    pub dma_bytes: u64,
}

impl Rig {
    pub fn new(wire: Wire, buttons: &'static [(Button, u32)]) -> Self {
        Self {
            wire,
            buttons,
            script: Vec::new(),
            reads: 0,
            drawing_core: None,
            has_changed: false,
            is_in_interrupt: false,
            frames: Vec::new(),
            dma_bytes: 0,
        }
    }

    pub fn steps(&self) -> usize {
        self.reads.div_ceil(self.buttons.len().max(1))
    }

    pub fn count_read(&mut self) {
        self.reads += 1;
    }

    /// What the controls do in the step that has begun.
    pub fn reading(&self) -> Reading {
        let step = self.steps().wrapping_sub(1);
        self.script.get(step).copied().unwrap_or_default()
    }

    /// The same for the step after it.
    pub fn next_reading(&self) -> Reading {
        self.script.get(self.steps()).copied().unwrap_or_default()
    }

    /// The level of every button's pin. A button shorts its pin to ground, and a pin with no
    /// pull-up reads low too, so a missing one shows as a button that is stuck.
    pub fn read_pins(&mut self, is_pulled_up: impl Fn(u32) -> bool) -> u32 {
        self.count_read();
        let held = self.reading().buttons;
        self.buttons
            .iter()
            .filter(|&&(button, pin)| !held.contains(button) && is_pulled_up(pin))
            .fold(0, |levels, (_, pin)| levels | 1 << pin)
    }

    pub fn send(&mut self, core: usize, bytes: &[u8], format: Format, now: f64) -> Result<()> {
        self.drawing_core = Some(core);
        self.has_changed = true;
        self.wire.send(bytes, format, now)
    }

    /// The microsecond counter as `core` reads it. The firmware times its drawing, so this is
    /// also how the end of a frame is told.
    pub fn read_timer(&mut self, core: usize, now: f64) -> Result<u32> {
        if self.has_changed && !self.is_in_interrupt && self.drawing_core == Some(core) {
            self.has_changed = false;
            match self.wire.panel.picture() {
                Ok(picture) => self.frames.push(Frame {
                    steps: self.steps(),
                    picture,
                }),
                Err(_) if self.steps() == 0 => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(counter_at(now) as u32)
    }
}

/// The microsecond counter. Its low word wraps one second in, rather than after 71 minutes.
pub fn counter_at(now: f64) -> u64 {
    (now * 1e6) as u64 + (1 << 32) - 1_000_000
}
