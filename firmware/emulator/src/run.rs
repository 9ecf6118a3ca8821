//! One run of one image, from power-on.

use anyhow::{Result, ensure};
use carom_flash::{Board, Panel};

use crate::chip::{Chip, Esp32c6, RP2040, RP2350, Rp, Stm32};
use crate::machine::{Hardware, Machine};
use crate::panel::{DcsPanel, Ssd1306};
use crate::rig::Rig;
use crate::wire::Wire;
use crate::{Frame, Program, Script, StackUse};

/// Firmware that takes neither a step nor a frame for this many seconds has hung or panicked.
const PATIENCE: f64 = 1.0;

/// A board that is running.
pub struct Run {
    machine: Machine,
}

impl Run {
    /// Flashes `program` and powers its board on.
    pub fn boot(program: &Program) -> Result<Self> {
        let image = program.image;
        let wire = match (image.board(), image.panel()) {
            (Board::BlackPill, _) => Wire::new(Ssd1306::new()),
            (Board::Round, _) => Wire::new(DcsPanel::gc9a01()),
            (Board::Esp32c6, _) | (_, Some(Panel::St7789)) => Wire::new(DcsPanel::st7789(320)),
            (_, Some(Panel::Ili9341)) => Wire::new(DcsPanel::ili9341()),
            (_, None) => Wire::new(DcsPanel::st7789(240)),
        };
        let (chip, buttons): (Box<dyn Chip>, _) = match image.board() {
            Board::Pico => (Box::new(Rp::new(&RP2040)), Rp::BUTTONS),
            Board::Pico2 | Board::Minimal => (Box::new(Rp::new(&RP2350)), Rp::BUTTONS),
            Board::Round => (Box::new(Rp::round()), &[][..]),
            Board::BlackPill => (Box::new(Stm32::new()), Stm32::BUTTONS),
            Board::Esp32c6 => (Box::new(Esp32c6::new()), Esp32c6::BUTTONS),
        };
        let rig = Rig::new(wire, buttons);
        let machine = Machine::boot(Hardware { chip, rig }, program)?;
        Ok(Self { machine })
    }

    /// Plays `script` from the first step, with chattering contacts, and gives the frames drawn.
    pub fn play(&mut self, script: &Script) -> Result<Vec<Frame>> {
        self.machine.hardware.borrow_mut().rig.script = script.with_chatter();
        self.run_until(script.steps().len(), Rig::steps)
    }

    /// Runs until the panel has changed `count` more times, and gives those frames.
    pub fn watch(&mut self, count: usize) -> Result<Vec<Frame>> {
        self.run_until(count, |rig| rig.frames.len())
    }

    fn run_until(&mut self, goal: usize, progress: fn(&Rig) -> usize) -> Result<Vec<Frame>> {
        let (mut reached, mut reached_at) = (0, self.seconds());
        while reached < goal {
            self.machine.advance()?;
            let now_at = progress(&self.machine.hardware.borrow().rig);
            if now_at > reached {
                (reached, reached_at) = (now_at, self.seconds());
            }
            let has_hung = self.seconds() > reached_at + PATIENCE;
            ensure!(
                !has_hung,
                "it hung at {reached} of {goal}, near {:#x?}",
                self.machine.places()
            );
        }
        let mut hardware = self.machine.hardware.borrow_mut();
        ensure!(hardware.chip.is_lit(), "the backlight is off");
        Ok(std::mem::take(&mut hardware.rig.frames))
    }

    /// The time since power-on, at one cycle an instruction.
    pub fn seconds(&self) -> f64 {
        self.machine.progress()[0].now
    }

    /// The seconds for which each core has had work, at one cycle an instruction. Waiting for the
    /// bus is work.
    pub fn busy_seconds(&self) -> Vec<f64> {
        let cores = self.machine.progress();
        cores.iter().map(|core| core.now - core.idle).collect()
    }

    /// From power-on, each core's mean busy time for a step of `tumble` once its balls have come
    /// down, in milliseconds. On the round board it is of `hourglass`.
    pub fn time_its_balls(&mut self, board: Board) -> Result<Vec<f64>> {
        const STEPS: [usize; 2] = [120, 360];
        let [start, end] = STEPS.map(|steps| -> Result<_> {
            self.play(&match board {
                Board::Round => Script::default().shake().tilt([0.0, 1.0], steps),
                _ => Script::default().wait(steps),
            })?;
            Ok(self.busy_seconds())
        });
        let mean = |(start, end)| 1e3 * (end - start) / (STEPS[1] - STEPS[0]) as f64;
        Ok(std::iter::zip::<Vec<f64>, _>(start?, end?)
            .map(mean)
            .collect())
    }

    /// How each core has used its stack.
    pub fn stacks(&self) -> Result<Vec<StackUse>> {
        self.machine.stacks()
    }

    /// The processor's clock and SPI's, in Hz.
    pub fn clocks(&self) -> [f64; 2] {
        let hardware = self.machine.hardware.borrow();
        [hardware.chip.clock(), hardware.rig.wire.clock]
    }

    /// The core that last sent to the panel.
    pub fn drawing_core(&self) -> Option<usize> {
        self.machine.hardware.borrow().rig.drawing_core
    }

    /// The bytes sent to the panel, and how many of them went by DMA.
    pub fn bytes_sent(&self) -> [u64; 2] {
        let rig = &self.machine.hardware.borrow().rig;
        [rig.wire.bytes_sent, rig.dma_bytes]
    }

    /// The bytes of RAM below the first core's stack, which hold every `static`.
    pub fn static_ram(&self) -> usize {
        let ram = self.machine.hardware.borrow().chip.map().ram;
        (self.machine.stack_limit() - ram.start) as usize
    }
}
