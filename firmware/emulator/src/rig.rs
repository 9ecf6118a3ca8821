//! Everything round the chip: the panel on its wires, the buttons, and the record of a run.

use anyhow::Result;
use carom_game::{Button, Buttons};

use crate::Picture;
use crate::wire::{Format, Wire};

/// What a panel showed when the firmware had finished a frame.
pub struct Frame {
    /// How many steps the firmware had begun by then. It reads its buttons once for each.
    pub steps: usize,
    /// What the panel showed.
    pub picture: Picture,
}

/// A board's wiring, with someone at its buttons.
pub struct Rig {
    pub wire: Wire,
    /// Each button's pin, in the chip's own numbering.
    buttons: &'static [(Button, u32)],
    /// The buttons that are down in each step.
    pub script: Vec<Buttons>,
    pin_reads: usize,
    /// The core that last sent bytes.
    pub drawing_core: Option<usize>,
    has_changed: bool,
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
            pin_reads: 0,
            drawing_core: None,
            has_changed: false,
            frames: Vec::new(),
            dma_bytes: 0,
        }
    }

    pub fn steps(&self) -> usize {
        self.pin_reads.div_ceil(self.buttons.len())
    }

    /// The level of every button's pin. A button shorts its pin to ground, and a pin with no
    /// pull-up reads low too, so a missing one shows as a button that is stuck.
    pub fn read_pins(&mut self, is_pulled_up: impl Fn(u32) -> bool) -> u32 {
        self.pin_reads += 1;
        let held = self.script.get(self.steps() - 1).copied();
        let held = held.unwrap_or_default();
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
        if self.has_changed && self.drawing_core == Some(core) {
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
        // It wraps one second in, rather than after 71 minutes.
        Ok(((now * 1e6) as u32).wrapping_sub(1_000_000))
    }
}
