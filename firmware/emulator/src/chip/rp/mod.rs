//! The RP2040 and the RP2350, wired as a Pico-LCD-1.3 or the round board wires them.

mod clocks;
mod i2c;
mod interrupts;
mod layout;
mod pins;
mod spi;

use std::collections::{BTreeSet, VecDeque};

use anyhow::{Context, Result, bail, ensure};
use carom_game::Button;
use crc::{CRC_32_MPEG_2, Crc};

use super::{Access, Chip, Interrupt, Map, Registers, Start, vector_table};
use crate::cpu::{Checked, Cpu};
use crate::machine::Engine;
use crate::program::Program;
use crate::rig::{Rig, counter_at};
use clocks::Clocks;
use i2c::{I2C, I2C_DATA, I2c};
use interrupts::{ALARM, DISARM, DMA_RAISED, Interrupts, NVIC_ENABLE};
use layout::Layout;
pub use layout::{RP2040, RP2350};
use spi::{DMA_CONTROL, DMA_DESTINATION, DMA_START, DMA_STATUS, SPI_DATA, SPI_STATUS};

const FLASH: u32 = 0x1000_0000;
const RAM: u32 = 0x2000_0000;
const SIO: u32 = 0xD000_0000;
const PRIVATE: u32 = 0xE000_0000;

const RESET_DONE: u32 = 0x08;
const TIMER_HIGH: u32 = 0x24;
const TIMER_LOW: u32 = 0x28;
const GPIO_IN: u32 = SIO + 0x04;
const GPIO_OUT: u32 = SIO + 0x10;
const FIFO_STATUS: u32 = SIO + 0x50;
const FIFO_WRITE: u32 = SIO + 0x54;
const FIFO_READ: u32 = SIO + 0x58;
const SPINLOCKS: std::ops::Range<u32> = SIO + 0x100..SIO + 0x180;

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
    /// Whether it is on the round board, which has a sensor, and its backlight on another pin.
    is_round: bool,
    i2c: I2c,
    interrupts: Interrupts,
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
            registers.set(layout.pad(pin), layout.pad_at_reset);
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
            is_round: false,
            i2c: I2c::default(),
            interrupts: Interrupts::default(),
        }
    }

    pub fn round() -> Self {
        Self {
            is_round: true,
            ..Self::new(&RP2040)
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
            _ if address == layout.dma.base + DMA_RAISED => (self.interrupts.has_dma_run
                && access.now >= Self::dma_done_at(&access.rig.wire))
            .into(),
            _ if self.is_round && address & !0xFF == I2C => self.read_i2c(address)?,
            _ if address == layout.timer.base + TIMER_HIGH => (counter_at(access.now) >> 32) as u32,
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
        let Layout {
            spi, dma, timer, ..
        } = self.layout;
        let is_output = address == spi.base + SPI_DATA || address & !0x303F == dma.base;
        if is_output && self.in_flight.is_some() {
            bail!("DMA may still be running");
        }
        match address {
            _ if address == spi.base + SPI_DATA => self.send_byte(value as u8, access)?,
            _ if address == dma.base + DMA_START => {
                self.start_dma(self.registers.get(dma.base + DMA_CONTROL), value, access)?;
            }
            // Written here, its control word starts it too.
            _ if address == dma.base + DMA_STATUS => {
                self.start_dma(
                    value,
                    self.registers.get(dma.base + DMA_DESTINATION),
                    access,
                )?;
            }
            _ if address == dma.base + DMA_RAISED => self.interrupts.has_dma_run &= value & 1 == 0,
            _ if address == timer.base + ALARM => self.set_alarm(value, &access),
            _ if address == timer.base + DISARM => self.interrupts.alarm_at = None,
            I2C_DATA if self.is_round => self.command_i2c(value, access)?,
            NVIC_ENABLE => self.interrupts.enabled |= value,
            _ if SPINLOCKS.contains(&address) => _ = self.taken_locks.remove(&address),
            FIFO_WRITE => self.write_fifo(access.core, value),
            PRIVATE.. => self.private[access.core].set(address, value),
            _ => {
                let (register, value) = self.resolve_alias(address, value);
                self.registers.set(register, value);
                access.rig.wire.drive(self.levels(), access.now)?;
            }
        }
        Ok(())
    }

    fn clock(&self) -> f64 {
        self.clocks().system()
    }

    fn is_lit(&self) -> bool {
        self.is_backlight_on()
    }

    fn take_interrupt(&mut self, rig: &Rig, until: f64) -> Option<Interrupt> {
        self.next_interrupt(rig, until)
    }

    fn take_launch(&mut self) -> Option<Start> {
        self.launch.take()
    }
}
