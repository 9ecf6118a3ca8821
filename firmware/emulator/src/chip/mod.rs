//! The chips' peripherals, as far as the firmware uses them.

mod esp32c6;
mod rp;
mod stm32;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;

use crate::cpu::Cpu;
use crate::machine::Engine;
use crate::program::Program;
use crate::rig::Rig;
pub use esp32c6::Esp32c6;
pub use rp::{RP2040, RP2350, Rp};
pub use stm32::Stm32;

/// A chip's processor and address map.
pub struct Map {
    pub cpu: Cpu,
    pub flash: Range<u32>,
    pub ram: Range<u32>,
    pub peripherals: &'static [Range<u32>],
    /// The registers that give the time.
    pub timer: Range<u32>,
}

/// Where a core starts.
#[derive(Clone, Copy)]
pub struct Start {
    pub entry: u32,
    pub stack: u32,
}

/// An interrupt that comes `at` so many seconds since power-on.
pub struct Interrupt {
    /// Where the address of its handler is kept.
    pub vector: u32,
    pub at: f64,
}

/// The circumstances of one access to a register.
pub struct Access<'a> {
    pub core: usize,
    /// Seconds since power-on.
    pub now: f64,
    pub rig: &'a mut Rig,
    /// Reads a range of memory, as DMA does.
    pub memory: &'a dyn Fn(Range<u32>) -> Result<Vec<u8>>,
    /// When the core goes on after this access.
    pub resumes_at: &'a Cell<f64>,
}

impl Access<'_> {
    /// Whether `end` is still to come. A core that is told so would only ask again, and is moved
    /// on to then.
    fn is_busy_until(&self, end: f64) -> bool {
        self.resumes_at.set(end.max(self.now));
        self.now < end
    }
}

/// A chip. An error is something that the real one would not forgive, and ends the run.
pub trait Chip {
    fn map(&self) -> Map;

    /// Does the boot ROM's part: checks what is in flash, and finds where it starts.
    fn boot(&self, engine: &mut Engine, program: &Program) -> Result<Start>;

    fn read(&mut self, address: u32, access: Access) -> Result<u32>;

    fn write(&mut self, address: u32, value: u32, access: Access) -> Result<()>;

    /// The processor's clock as it is set now, in Hz.
    fn clock(&self) -> f64;

    /// Whether the panel's backlight is on, or it needs none.
    fn is_lit(&self) -> bool {
        true
    }

    /// Takes an interrupt that comes for the first core by the time `until`.
    fn take_interrupt(&mut self, _rig: &Rig, _until: f64) -> Option<Interrupt> {
        None
    }

    /// The second core's start, once, when the first has asked for it.
    fn take_launch(&mut self) -> Option<Start> {
        None
    }
}

/// Registers that keep what is written, and are zero until then.
#[derive(Default)]
struct Registers(BTreeMap<u32, u32>);

impl Registers {
    fn get(&self, address: u32) -> u32 {
        self.0.get(&address).copied().unwrap_or(0)
    }

    fn set(&mut self, address: u32, value: u32) {
        self.0.insert(address, value);
    }

    fn field(&self, address: u32, bits: Range<u32>) -> u32 {
        self.get(address) >> bits.start & ((1 << bits.len()) - 1)
    }

    fn bit(&self, address: u32, bit: u32) -> bool {
        self.get(address) >> bit & 1 == 1
    }
}

const CPACR: u32 = 0xE000_ED88;
const FPU_ACCESS: u32 = 0xF << 20;

/// The start that a Cortex-M's vector table gives.
fn vector_table(table: &[u8]) -> Start {
    let (words, _) = table.as_chunks();
    Start {
        stack: u32::from_le_bytes(words[0]),
        entry: u32::from_le_bytes(words[1]),
    }
}
