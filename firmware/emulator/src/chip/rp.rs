//! The RP2040 and the RP2350, wired as a Pico-LCD-1.3 wires them.

use std::collections::{BTreeSet, VecDeque};

use anyhow::{Context, Result, bail, ensure};
use carom_firmware::Button;
use crc::{CRC_32_MPEG_2, Crc};

use super::rp_clocks::Clocks;
use super::rp_layout::Layout;
use super::{Access, CPACR, Chip, FPU_ACCESS, Map, Registers, Start, vector_table};
use crate::cpu::{Checked, Cpu};
use crate::machine::Engine;
use crate::program::Program;
use crate::wire::{Format, Levels};

const FLASH: u32 = 0x1000_0000;
const RAM: u32 = 0x2000_0000;
const SIO: u32 = 0xD000_0000;
const PRIVATE: u32 = 0xE000_0000;

const RESET_DONE: u32 = 0x08;
const TIMER_LOW: u32 = 0x28;
const GPIO_IN: u32 = SIO + 0x04;
const GPIO_OUT: u32 = SIO + 0x10;
const FIFO_STATUS: u32 = SIO + 0x50;
const FIFO_WRITE: u32 = SIO + 0x54;
const FIFO_READ: u32 = SIO + 0x58;
const SPINLOCKS: std::ops::Range<u32> = SIO + 0x100..SIO + 0x180;

const SPI_CONTROL: u32 = 0x04;
const SPI_DATA: u32 = 0x08;
const SPI_STATUS: u32 = 0x0C;
const SPI_PRESCALE: u32 = 0x10;
const SPI_DMA_ENABLE: u32 = 0x24;
const SPI_FIFO_DEPTH: usize = 8;

const DMA_COUNT: u32 = 0x08;
const DMA_STATUS: u32 = 0x0C;
const DMA_CONTROL: u32 = 0x10;
const DMA_START: u32 = 0x2C;

const PIN_DC: u32 = 8;
const PIN_CS: u32 = 9;
const PIN_SCK: u32 = 10;
const PIN_MOSI: u32 = 11;
const PIN_RESET: u32 = 12;
const PIN_BACKLIGHT: u32 = 13;
const FUNCTION_SPI: u32 = 1;
const FUNCTION_SIO: u32 = 5;

/// Either chip, with DMA channel 0 and SPI1.
pub struct Rp {
    layout: &'static Layout,
    registers: Registers,
    /// What each core has to itself, such as its FPU's switch.
    private: [Registers; 2],
    taken_locks: BTreeSet<u32>,
    to_first_core: VecDeque<u32>,
    to_boot_rom: Vec<u32>,
    launch: Option<Start>,
    /// Bytes that SPI has clocked in, or will, and that were not read.
    unread: usize,
    /// What DMA's source held when it started, until the firmware has seen it finish.
    in_flight: Option<Vec<u8>>,
}

impl Rp {
    pub const BUTTONS: &[(Button, u32)] = &[
        (Button::Up, 2),
        (Button::Down, 18),
        (Button::Left, 16),
        (Button::Right, 20),
        (Button::Menu, 3),
        (Button::A, 15),
        (Button::B, 17),
        (Button::Key, 19),
        (Button::Meter, 21),
    ];

    pub fn new(layout: &'static Layout) -> Self {
        let mut registers = Registers::default();
        registers.set(layout.resets, u32::MAX);
        for pin in 0..30 {
            registers.set(layout.pads.base + 4 + 4 * pin, layout.pad_at_reset);
        }
        Self {
            layout,
            registers,
            private: Default::default(),
            taken_locks: BTreeSet::new(),
            to_first_core: VecDeque::new(),
            to_boot_rom: Vec::new(),
            launch: None,
            unread: 0,
            in_flight: None,
        }
    }

    fn clocks(&self) -> Clocks<'_> {
        let (layout, registers) = (self.layout, &self.registers);
        Clocks { layout, registers }
    }

    fn check_out_of_reset(&self, address: u32) -> Result<()> {
        let chip = self.layout;
        let blocks = [
            chip.io,
            chip.pads,
            chip.pll_sys,
            chip.pll_usb,
            chip.spi,
            chip.timer,
            chip.dma,
        ];
        let block = blocks.iter().find(|block| block.base == address & !0x3FFF);
        ensure!(
            !block.is_some_and(|block| self.registers.bit(chip.resets, block.reset_bit)),
            "its block is held in reset"
        );
        Ok(())
    }

    /// Whether `pin` is given to `function`, with its pad neither isolated nor disabled.
    fn is_joined(&self, pin: u32, function: u32) -> bool {
        let chosen = self
            .registers
            .field(self.layout.io.base + 4 + 8 * pin, 0..5);
        chosen == function && self.registers.field(self.pad(pin), 7..9) == 0
    }

    fn pad(&self, pin: u32) -> u32 {
        self.layout.pads.base + 4 + 4 * pin
    }

    /// Whether `pin` has its input on and its pull-up alone.
    fn is_pulled_up(&self, pin: u32) -> bool {
        let pad = self.pad(pin);
        self.registers.field(pad, 6..9) == 0b001 && self.registers.field(pad, 2..4) == 0b10
    }

    fn level(&self, pin: u32) -> Option<bool> {
        let output_enable = GPIO_OUT + 4 * self.layout.gpio_stride;
        (self.is_joined(pin, FUNCTION_SIO) && self.registers.bit(output_enable, pin))
            .then(|| self.registers.bit(GPIO_OUT, pin))
    }

    /// The register that a write to `address` changes, and the value that it then has.
    fn resolve_alias(&self, address: u32, value: u32) -> (u32, u32) {
        let stride = self.layout.gpio_stride;
        let (register, operation) = if (GPIO_OUT..GPIO_OUT + 8 * stride).contains(&address) {
            let alias = (address - GPIO_OUT) / stride % 4;
            (address - alias * stride, [0, 2, 3, 1][alias as usize])
        } else if address < SIO {
            (address & !0x3000, address >> 12 & 3)
        } else {
            (address, 0)
        };
        let old = self.registers.get(register);
        let outcomes = [value, old ^ value, old | value, old & !value];
        (register, outcomes[operation as usize])
    }

    fn send(&mut self, bytes: &[u8], access: Access) -> Result<()> {
        let (spi, registers) = (self.layout.spi.base, &self.registers);
        ensure!(
            registers.field(spi, 0..6) == 7 && registers.get(spi + SPI_CONTROL) == 0b10,
            "SPI is not running as a master of 8 bits"
        );
        ensure!(
            self.is_joined(PIN_SCK, FUNCTION_SPI) && self.is_joined(PIN_MOSI, FUNCTION_SPI),
            "SPI is not joined to its pins"
        );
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

    fn spi_status(&mut self, access: &Access) -> u32 {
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

    fn start_dma(&mut self, destination: u32, access: Access) -> Result<()> {
        let Layout { spi, dma, .. } = self.layout;
        let (enabled, advancing_source) = (1, 1 << 4);
        let paced_by_spi = self.layout.spi_dma_request << self.layout.dma_pace_shift;
        ensure!(
            self.registers.get(dma.base + DMA_CONTROL) == enabled | advancing_source | paced_by_spi
                && self.registers.bit(spi.base + SPI_DMA_ENABLE, 1)
                && destination == spi.base + SPI_DATA,
            "DMA is not set to feed bytes to SPI at its pace"
        );
        let bytes = self.dma_source(&access)?;
        access.rig.dma_bytes += bytes.len() as u64;
        self.send(&bytes, access)?;
        self.in_flight = Some(bytes);
        Ok(())
    }

    /// DMA is done when its last byte is in SPI's FIFO, well before the bus is idle.
    fn dma_status(&mut self, access: &Access) -> Result<u32> {
        let wire = &access.rig.wire;
        let is_busy = access.is_busy_until(wire.idle_at - wire.duration(SPI_FIFO_DEPTH + 1));
        if let Some(sent) = self.in_flight.take_if(|_| !is_busy) {
            let is_intact = sent == self.dma_source(access)?;
            ensure!(is_intact, "a buffer changed while DMA was reading it");
        }
        Ok(u32::from(is_busy) << self.layout.dma_busy_bit)
    }

    /// The second core's boot ROM echoes each word, and starts on the whole sequence.
    fn write_fifo(&mut self, core: usize, word: u32) {
        self.to_first_core.push_back(word);
        if core == 0 {
            self.to_boot_rom.push(word);
            if let [.., 0, 0, 1, _vector_table, stack, entry] = self.to_boot_rom[..] {
                self.launch = Some(Start { entry, stack });
            }
        }
    }
}

impl Chip for Rp {
    fn map(&self) -> Map {
        Map {
            cpu: self.layout.cpu,
            flash: FLASH..FLASH + self.layout.flash_size,
            ram: RAM..RAM + self.layout.ram_size,
            peripherals: &[
                0x4000_0000..0x5100_0000,
                SIO..SIO + 0x1000,
                PRIVATE..PRIVATE + 0x1_0000,
            ],
            timer: self.layout.timer.base..self.layout.timer.base + TIMER_LOW + 4,
        }
    }

    fn boot(&self, engine: &mut Engine, _: &Program) -> Result<Start> {
        let flash = &engine.mem_read_as_vec(FLASH.into(), 4096).checked()?;
        if self.layout.cpu == Cpu::CortexM0 {
            let checksum = Crc::<u32>::new(&CRC_32_MPEG_2).checksum(&flash[..252]);
            let is_signed = flash[252..256] == checksum.to_le_bytes();
            ensure!(
                is_signed,
                "the second-stage boot loader's checksum is wrong"
            );
            return Ok(vector_table(&flash[256..]));
        }
        // The start of a block, then an item for a secure Arm program for this chip.
        let definition = [0xFFFF_DED3_u32, 0x1021_0142]
            .map(u32::to_le_bytes)
            .concat();
        let mut places = flash.windows(definition.len()).step_by(4);
        let found = places.find(|&bytes| bytes == definition);
        found.context("the first 4 kB hold no image definition")?;
        Ok(vector_table(flash))
    }

    fn read(&mut self, address: u32, access: Access) -> Result<u32> {
        self.check_out_of_reset(address)?;
        let layout = self.layout;
        Ok(match address {
            _ if address == layout.spi.base + SPI_STATUS => self.spi_status(&access),
            _ if address == layout.spi.base + SPI_DATA => {
                self.unread = self.unread.saturating_sub(1);
                0
            }
            _ if address == layout.dma.base + DMA_STATUS => self.dma_status(&access)?,
            _ if address == layout.timer.base + TIMER_LOW => {
                self.clocks().check_tick()?;
                access.rig.read_timer(access.core, access.now)?
            }
            _ if address == layout.resets + RESET_DONE => !self.registers.get(layout.resets),
            _ if SPINLOCKS.contains(&address) => self.taken_locks.insert(address).into(),
            SIO => access.core as u32,
            GPIO_IN => access.rig.read_pins(|pin| self.is_pulled_up(pin)),
            FIFO_STATUS => 0b10 | u32::from(access.core == 0 && !self.to_first_core.is_empty()),
            FIFO_READ => self
                .to_first_core
                .pop_front()
                .context("the FIFO is empty")?,
            PRIVATE.. => self.private[access.core].get(address),
            _ => (self.clocks().status(address)).unwrap_or_else(|| self.registers.get(address)),
        })
    }

    fn write(&mut self, address: u32, value: u32, access: Access) -> Result<()> {
        self.check_out_of_reset(address)?;
        let Layout { spi, dma, .. } = self.layout;
        let is_output = address == spi.base + SPI_DATA || address & !0xFFFF == dma.base;
        if is_output && self.in_flight.is_some() {
            bail!("DMA may still be running");
        }
        match address {
            _ if address == spi.base + SPI_DATA => {
                let has_room = access.rig.wire.backlog(access.now) <= SPI_FIFO_DEPTH;
                ensure!(has_room, "SPI's FIFO is full");
                self.send(&[value as u8], access)?;
            }
            _ if address == dma.base + DMA_START => self.start_dma(value, access)?,
            _ if SPINLOCKS.contains(&address) => _ = self.taken_locks.remove(&address),
            FIFO_WRITE => self.write_fifo(access.core, value),
            PRIVATE.. => self.private[access.core].set(address, value),
            _ => {
                let (register, value) = self.resolve_alias(address, value);
                self.registers.set(register, value);
                let [dc, cs, reset] = [PIN_DC, PIN_CS, PIN_RESET].map(|pin| self.level(pin));
                access
                    .rig
                    .wire
                    .drive(Levels { dc, cs, reset }, access.now)?;
            }
        }
        Ok(())
    }

    fn clock(&self) -> f64 {
        self.clocks().system()
    }

    fn is_lit(&self) -> bool {
        self.level(PIN_BACKLIGHT) == Some(true)
    }

    fn take_launch(&mut self) -> Option<Start> {
        self.launch.take()
    }
}
