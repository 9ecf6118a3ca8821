//! The STM32F411 of a Black Pill, with an SSD1306 on SPI1.

use anyhow::{Result, ensure};
use carom_game::Button;

use super::{Access, CPACR, Chip, FPU_ACCESS, Map, Registers, Start, vector_table};
use crate::cpu::{Checked, Cpu};
use crate::machine::Engine;
use crate::program::Program;
use crate::wire::{Format, Levels};

const INTERNAL_OSCILLATOR: f64 = 16e6;
const CRYSTAL: f64 = 25e6;

const TIM2: u32 = 0x4000_0000;
const TIM2_COUNT: u32 = TIM2 + 0x24;
const TIM5: u32 = 0x4000_0C00;
const PWR: u32 = 0x4000_7000;
const SPI1: u32 = 0x4001_3000;
const SPI1_STATUS: u32 = SPI1 + 0x08;
const SPI1_DATA: u32 = SPI1 + 0x0C;
const GPIOA: u32 = 0x4002_0000;
const GPIOB: u32 = 0x4002_0400;
const RCC: u32 = 0x4002_3800;
const RCC_PLL: u32 = RCC + 0x04;
const RCC_CONFIG: u32 = RCC + 0x08;
const RCC_AHB1_ENABLE: u32 = RCC + 0x30;
const RCC_APB1_ENABLE: u32 = RCC + 0x40;
const RCC_APB2_ENABLE: u32 = RCC + 0x44;
const FLASH_ACCESS: u32 = 0x4002_3C00;
/// Each word from here stands for one bit of a peripheral.
const BIT_BAND: u32 = 0x4200_0000;

const TIMER_PRESCALE: u32 = 0x28;
const TIMER_TOP: u32 = 0x2C;

const GPIO_MODE: u32 = 0x00;
const GPIO_PULL: u32 = 0x0C;
const GPIO_IN: u32 = 0x10;
const GPIO_OUT: u32 = 0x14;
const GPIO_SET_RESET: u32 = 0x18;
const GPIO_FUNCTION: u32 = 0x20;
const MODE_OUTPUT: u32 = 1;
const MODE_FUNCTION: u32 = 2;
const PULL_UP: u32 = 1;
const FUNCTION_SPI: u32 = 5;

/// Each block, with the bit that starts its clock.
const GATES: [(u32, u32, u32); 6] = [
    (TIM2, RCC_APB1_ENABLE, 0),
    (TIM5, RCC_APB1_ENABLE, 3),
    (PWR, RCC_APB1_ENABLE, 28),
    (SPI1, RCC_APB2_ENABLE, 12),
    (GPIOA, RCC_AHB1_ENABLE, 0),
    (GPIOB, RCC_AHB1_ENABLE, 1),
];

// All on port A.
const PIN_CS: u32 = 1;
const PIN_RESET: u32 = 2;
const PIN_DC: u32 = 3;
/// The CS of the board's optional flash chip, which shares SCK and MOSI.
const PIN_FLASH_CS: u32 = 4;
const PIN_SCK: u32 = 5;
const PIN_MOSI: u32 = 7;

/// The chip. Its oscillator and PLL are steady at once.
pub struct Stm32 {
    registers: Registers,
    has_unread_byte: bool,
    /// When TIM5, which counts up once for each delay, stops.
    delay_ends_at: f64,
}

impl Stm32 {
    /// Port B's pins count from 16.
    pub const BUTTONS: &[(Button, u32)] = &[
        (Button::Key, 0),
        (Button::Up, 16 + 12),
        (Button::Down, 16 + 13),
        (Button::Left, 16 + 14),
        (Button::Right, 16 + 15),
        (Button::A, 16 + 6),
        (Button::B, 16 + 7),
        (Button::Meter, 16 + 8),
    ];

    pub fn new() -> Self {
        let mut registers = Registers::default();
        registers.set(RCC, 1);
        registers.set(PWR, 2 << 14);
        Self {
            registers,
            has_unread_byte: false,
            delay_ends_at: 0.0,
        }
    }

    fn check_clocked(&self, address: u32) -> Result<()> {
        let gate = GATES.iter().find(|gate| gate.0 == address & !0x3FF);
        let is_clocked = gate.is_none_or(|&(_, register, bit)| self.registers.bit(register, bit));
        ensure!(is_clocked, "its block has no clock");
        Ok(())
    }

    /// Checks the processor's clock against the regulator, the flash and the slow bus.
    fn check_speed(&self) -> Result<()> {
        let by_voltage = [64e6, 64e6, 84e6, 100e6][self.registers.field(PWR, 14..16) as usize];
        let wait_states = self.registers.field(FLASH_ACCESS, 0..4).min(3);
        let by_flash = [30e6, 64e6, 90e6, 100e6][wait_states as usize];
        ensure!(self.clock() <= by_voltage, "the core's voltage is too low");
        ensure!(self.clock() <= by_flash, "flash has too few wait states");
        let slow_bus = self.clock() / self.bus_divisor(10);
        ensure!(slow_bus <= 50e6, "APB1 is clocked over 50 MHz");
        Ok(())
    }

    fn bus_divisor(&self, shift: u32) -> f64 {
        let setting = self.registers.field(RCC_CONFIG, shift..shift + 3);
        f64::from(1 << setting.saturating_sub(3))
    }

    /// In Hz. Timers run at twice the clock of a bus that is divided.
    fn tick_rate(&self, timer: u32) -> f64 {
        let clock = self.clock() / (self.bus_divisor(10) / 2.0).max(1.0);
        clock / f64::from(self.registers.get(timer + TIMER_PRESCALE) + 1)
    }

    fn check_timer(&self) -> Result<()> {
        ensure!(
            self.registers.bit(TIM2, 0)
                && self.tick_rate(TIM2) == 1e6
                && self.registers.get(TIM2 + TIMER_TOP) >= u32::MAX - 1,
            "TIM2 does not count microseconds through all 32 bits"
        );
        Ok(())
    }

    /// The two bits that a port's `register` has for `pin`.
    fn setting(&self, register: u32, pin: u32) -> u32 {
        let port = if pin < 16 { GPIOA } else { GPIOB };
        let shift = pin % 16 * 2;
        self.registers.field(port + register, shift..shift + 2)
    }

    fn level(&self, pin: u32) -> Option<bool> {
        (self.setting(GPIO_MODE, pin) == MODE_OUTPUT)
            .then(|| self.registers.bit(GPIOA + GPIO_OUT, pin))
    }

    fn send(&mut self, byte: u8, access: Access) -> Result<()> {
        let registers = &self.registers;
        let is_joined = |pin: u32| {
            let function = registers.field(GPIOA + GPIO_FUNCTION, 4 * pin..4 * pin + 4);
            self.setting(GPIO_MODE, pin) == MODE_FUNCTION && function == FUNCTION_SPI
        };
        ensure!(
            is_joined(PIN_SCK) && is_joined(PIN_MOSI),
            "SPI is not joined to its pins"
        );
        ensure!(
            self.level(PIN_FLASH_CS) == Some(true),
            "the flash chip may take the panel's bytes for commands"
        );
        ensure!(
            registers.bit(SPI1, 2) && registers.field(SPI1, 6..12) == 0b00_1101,
            "SPI is not running as a master of 8 bits, highest first"
        );
        ensure!(
            registers.get(CPACR) & FPU_ACCESS == FPU_ACCESS,
            "the FPU is off"
        );
        ensure!(!self.has_unread_byte, "SPI overran");
        self.check_speed()?;
        let format = Format {
            clock: self.clock()
                / self.bus_divisor(13)
                / f64::from(2 << registers.field(SPI1, 3..6)),
            polarity: registers.bit(SPI1, 1),
            phase: registers.bit(SPI1, 0),
        };
        self.has_unread_byte = true;
        access.rig.send(0, &[byte], format, access.now)
    }

    /// A byte counts as received half a clock before the bus is idle.
    fn spi_status(&self, access: &Access) -> u32 {
        let wire = &access.rig.wire;
        let has_arrived = self.has_unread_byte && access.now >= wire.idle_at - 0.5 / wire.clock;
        let backlog = wire.backlog(access.now);
        u32::from(has_arrived) | u32::from(backlog <= 1) << 1 | u32::from(backlog > 0) << 7
    }
}

impl Chip for Stm32 {
    fn map(&self) -> Map {
        Map {
            cpu: Cpu::CortexM4,
            flash: 0x0800_0000..0x0808_0000,
            ram: 0x2000_0000..0x2002_0000,
            peripherals: &[0x4000_0000..0x4400_0000, 0xE000_0000..0xE001_0000],
            timer: TIM2_COUNT..TIM2_COUNT + 4,
        }
    }

    fn boot(&self, engine: &mut Engine, _: &Program) -> Result<Start> {
        Ok(vector_table(
            &engine
                .mem_read_as_vec(self.map().flash.start.into(), 8)
                .checked()?,
        ))
    }

    fn read(&mut self, address: u32, access: Access) -> Result<u32> {
        self.check_clocked(address)?;
        let stored = self.registers.get(address);
        Ok(match address {
            // Each oscillator's ready bit is above its switch.
            RCC => stored | (stored & 0x0101_0001) << 1,
            RCC_CONFIG => stored & !0b1100 | (stored & 0b11) << 2,
            TIM2_COUNT => {
                self.check_timer()?;
                access.rig.read_timer(0, access.now)?
            }
            TIM5 => stored & !1 | u32::from(access.is_busy_until(self.delay_ends_at)),
            SPI1_STATUS => self.spi_status(&access),
            SPI1_DATA => {
                self.has_unread_byte = false;
                0
            }
            _ if address & !0x400 == GPIOA + GPIO_IN => {
                let levels = access
                    .rig
                    .read_pins(|pin| self.setting(GPIO_PULL, pin) == PULL_UP);
                if address < GPIOB {
                    levels & 0xFFFF
                } else {
                    levels >> 16
                }
            }
            _ => stored,
        })
    }

    fn write(&mut self, address: u32, value: u32, access: Access) -> Result<()> {
        self.check_clocked(address)?;
        let (register, value) = match address {
            SPI1_DATA => return self.send(value as u8, access),
            TIM5 if value & 1 == 1 => {
                let ticks = f64::from(self.registers.get(TIM5 + TIMER_TOP)) + 1.0;
                self.delay_ends_at = access.now + ticks / self.tick_rate(TIM5);
                (address, value)
            }
            BIT_BAND..0x4400_0000 => {
                let index = (address - BIT_BAND) / 4;
                let (register, bit) = (0x4000_0000 + index / 32 * 4, index % 32);
                (
                    register,
                    self.registers.get(register) & !(1 << bit) | (value & 1) << bit,
                )
            }
            _ if address == GPIOA + GPIO_SET_RESET => {
                let old = self.registers.get(GPIOA + GPIO_OUT);
                (GPIOA + GPIO_OUT, old & !(value >> 16) | value & 0xFFFF)
            }
            _ => (address, value),
        };
        self.registers.set(register, value);
        let [dc, cs, reset] = [PIN_DC, PIN_CS, PIN_RESET].map(|pin| self.level(pin));
        access.rig.wire.drive(Levels { dc, cs, reset }, access.now)
    }

    fn clock(&self) -> f64 {
        if self.registers.field(RCC_CONFIG, 0..2) != 2 {
            return INTERNAL_OSCILLATOR;
        }
        let field = |bits| f64::from(self.registers.field(RCC_PLL, bits));
        let source = if self.registers.bit(RCC_PLL, 22) {
            CRYSTAL
        } else {
            INTERNAL_OSCILLATOR
        };
        source / field(0..6) * field(6..15) / (2.0 * field(16..18) + 2.0)
    }
}
