//! SPI1, and the DMA channel that feeds it.

use anyhow::{Result, ensure};

use super::Rp;
use crate::chip::{Access, CPACR, FPU_ACCESS};
use crate::cpu::Cpu;
use crate::wire::{Format, Wire};

const SPI_CONTROL: u32 = 0x04;
pub const SPI_DATA: u32 = 0x08;
pub const SPI_STATUS: u32 = 0x0C;
const SPI_PRESCALE: u32 = 0x10;
const SPI_DMA_ENABLE: u32 = 0x24;
const SPI_FIFO_DEPTH: usize = 8;

pub const DMA_DESTINATION: u32 = 0x04;
const DMA_COUNT: u32 = 0x08;
pub const DMA_STATUS: u32 = 0x0C;
pub const DMA_CONTROL: u32 = 0x10;
pub const DMA_START: u32 = 0x2C;

impl Rp {
    pub(super) fn send_byte(&mut self, byte: u8, access: Access) -> Result<()> {
        let has_room = access.rig.wire.backlog(access.now) <= SPI_FIFO_DEPTH;
        ensure!(has_room, "SPI's FIFO is full");
        self.send(&[byte], access)
    }

    fn send(&mut self, bytes: &[u8], access: Access) -> Result<()> {
        let (spi, registers) = (self.layout.spi.base, &self.registers);
        ensure!(
            registers.field(spi, 0..6) == 7 && registers.get(spi + SPI_CONTROL) == 0b10,
            "SPI is not running as a master of 8 bits"
        );
        ensure!(self.is_spi_joined(), "SPI is not joined to its pins");
        ensure!(
            self.layout.cpu == Cpu::CortexM0
                || self.private[access.core].get(CPACR) & FPU_ACCESS == FPU_ACCESS,
            "the core that draws has its FPU off"
        );
        let divisor = registers.get(spi + SPI_PRESCALE) * (1 + registers.field(spi, 8..16));
        let format = Format {
            clock: self.clocks().peripheral()? / f64::from(divisor),
            polarity: registers.bit(spi, 6),
            phase: registers.bit(spi, 7),
        };
        self.unread += bytes.len();
        access.rig.send(access.core, bytes, format, access.now)
    }

    pub(super) fn spi_status(&mut self, access: &Access) -> u32 {
        let backlog = access.rig.wire.backlog(access.now);
        // What comes in while the receive FIFO is full is dropped.
        self.unread = self.unread.min(backlog + SPI_FIFO_DEPTH);
        u32::from(backlog <= 1)
            | u32::from(backlog <= SPI_FIFO_DEPTH) << 1
            | u32::from(self.unread > backlog) << 2
            | u32::from(backlog > 0) << 4
    }

    fn dma_source(&self, access: &Access) -> Result<Vec<u8>> {
        let start = self.registers.get(self.layout.dma.base);
        (access.memory)(start..start + self.registers.get(self.layout.dma.base + DMA_COUNT))
    }

    pub(super) fn start_dma(
        &mut self,
        control: u32,
        destination: u32,
        access: Access,
    ) -> Result<()> {
        let spi = self.layout.spi;
        let (enabled, advancing_source) = (1, 1 << 4);
        let paced_by_spi = self.layout.spi_dma_request << self.layout.dma_pace_shift;
        ensure!(
            control == enabled | advancing_source | paced_by_spi
                && self.registers.bit(spi.base + SPI_DMA_ENABLE, 1)
                && destination == spi.base + SPI_DATA,
            "DMA is not set to feed bytes to SPI at its pace"
        );
        let bytes = self.dma_source(&access)?;
        access.rig.dma_bytes += bytes.len() as u64;
        self.send(&bytes, access)?;
        (self.in_flight, self.interrupts.has_dma_run) = (Some(bytes), true);
        Ok(())
    }

    /// DMA is done when its last byte is in SPI's FIFO, well before the bus is idle.
    pub(super) fn dma_done_at(wire: &Wire) -> f64 {
        wire.idle_at - wire.duration(SPI_FIFO_DEPTH + 1)
    }

    pub(super) fn dma_status(&mut self, access: &Access) -> Result<u32> {
        let done_at = Self::dma_done_at(&access.rig.wire);
        // A core that takes interrupts does not ask again, but goes on with its work.
        let is_busy = match self.interrupts.enabled {
            0 => access.is_busy_until(done_at),
            _ => access.now < done_at,
        };
        if let Some(sent) = self.in_flight.take_if(|_| !is_busy) {
            let is_intact = sent == self.dma_source(access)?;
            ensure!(is_intact, "a buffer changed while DMA was reading it");
        }
        Ok(u32::from(is_busy) << self.layout.dma_busy_bit)
    }
}
