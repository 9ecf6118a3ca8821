//! The ESP32-C6, with an ST7789 on SPI2. Its oscillators are steady at once.

mod rom;

use anyhow::{Result, ensure};
use carom_game::Button;

use super::{Access, Chip, Map, Registers, Start};
use crate::cpu::Cpu;
use crate::machine::Engine;
use crate::program::Program;
use crate::wire::{Format, Levels};

const CRYSTAL: f64 = 40e6;

const CALIBRATION: u32 = 0x6000_8068;
const CALIBRATION_RESULT: u32 = 0x6000_806C;
const TIMER_LATCH: u32 = 0x6000_A004;
const TIMER_HIGH: u32 = 0x6000_A040;
const TIMER_LOW: u32 = 0x6000_A044;
const TICKS_A_MICROSECOND: u64 = 16;
const CPU_SOURCE: u32 = 0x6009_6110;
const CPU_DIVIDER: u32 = 0x6009_6118;
const PLL_STATUS: u32 = 0x600A_F818;

const SPI_COMMAND: u32 = 0x6008_1000;
const SPI_CONTROL: u32 = SPI_COMMAND + 0x08;
const SPI_CLOCK: u32 = SPI_COMMAND + 0x0C;
const SPI_PHASES: u32 = SPI_COMMAND + 0x10;
const SPI_LENGTH: u32 = SPI_COMMAND + 0x1C;
const SPI_IDLE_LEVELS: u32 = SPI_COMMAND + 0x20;
const SPI_BUFFER: u32 = SPI_COMMAND + 0x98;
const SPI_BUFFER_END: u32 = SPI_BUFFER + 64;
const SPI_GATE: u32 = 0x6009_60C0;
const SPI_SOURCE: u32 = 0x6009_60C4;
/// Hands the settings over to SPI's own clock domain, where they take effect.
const SPI_UPDATE: u32 = 1 << 23;
const SPI_GO: u32 = 1 << 24;

const PADS: u32 = 0x6009_0004;
const GPIO_OUT: u32 = 0x6009_1004;
const GPIO_ENABLE: u32 = 0x6009_1020;
const GPIO_IN: u32 = 0x6009_103C;
const GPIO_SIGNALS: u32 = 0x6009_1554;

const PIN_SCK: u32 = 6;
const PIN_MOSI: u32 = 7;
const PIN_CS: u32 = 18;
const PIN_DC: u32 = 19;
const PIN_RESET: u32 = 20;
const PIN_BACKLIGHT: u32 = 21;
const FUNCTION_MATRIX: u32 = 1;
/// Joins these two pins to SPI2 directly.
const FUNCTION_SPI: u32 = 2;
const SIGNAL_SCK: u32 = 63;
const SIGNAL_MOSI: u32 = 65;
const SIGNAL_GPIO: u32 = 128;

/// The chip, as its boot loader leaves it.
pub struct Esp32c6 {
    registers: Registers,
    latched_ticks: u64,
    /// The level at which SCK rests, as of the last update.
    polarity: bool,
}

impl Esp32c6 {
    pub const BUTTONS: &[(Button, u32)] = &[
        (Button::Key, 9),
        (Button::Up, 0),
        (Button::Down, 1),
        (Button::Left, 2),
        (Button::Right, 3),
        (Button::A, 22),
        (Button::B, 23),
        (Button::Meter, 4),
    ];

    pub fn new() -> Self {
        let mut registers = Registers::default();
        registers.set(CPU_SOURCE, 40 << 24);
        Self {
            registers,
            latched_ticks: 0,
            polarity: false,
        }
    }

    fn function(&self, pin: u32) -> u32 {
        self.registers.field(PADS + 4 * pin, 12..15)
    }

    fn carries(&self, pin: u32, signal: u32) -> bool {
        self.function(pin) == FUNCTION_MATRIX
            && self.registers.field(GPIO_SIGNALS + 4 * pin, 0..9) == signal
    }

    fn level(&self, pin: u32) -> Option<bool> {
        (self.carries(pin, SIGNAL_GPIO) && self.registers.bit(GPIO_ENABLE, pin))
            .then(|| self.registers.bit(GPIO_OUT, pin))
    }

    /// Whether `pin` has its input on and its pull-up alone.
    fn is_pulled_up(&self, pin: u32) -> bool {
        self.registers.field(PADS + 4 * pin, 7..10) == 0b110
    }

    fn spi_format(&self) -> Format {
        let registers = &self.registers;
        let source = [CRYSTAL, 80e6, 20e6, 0.0][registers.field(SPI_SOURCE, 20..22) as usize];
        let divisor = match registers.bit(SPI_CLOCK, 31) {
            true => 1,
            false => {
                (registers.field(SPI_CLOCK, 18..22) + 1) * (registers.field(SPI_CLOCK, 12..18) + 1)
            }
        };
        Format {
            clock: source / f64::from(divisor),
            polarity: self.polarity,
            phase: self.polarity != registers.bit(SPI_PHASES, 9),
        }
    }

    fn update_spi(&mut self) -> Result<()> {
        let polarity = self.registers.bit(SPI_IDLE_LEVELS, 29);
        ensure!(
            polarity == self.polarity || self.level(PIN_CS) == Some(true),
            "SCK moved to its resting level while CS was low, which the panel takes for a bit"
        );
        self.polarity = polarity;
        Ok(())
    }

    fn send(&mut self, access: Access) -> Result<()> {
        let registers = &self.registers;
        let is_joined =
            |pin, signal| self.function(pin) == FUNCTION_SPI || self.carries(pin, signal);
        ensure!(
            is_joined(PIN_SCK, SIGNAL_SCK) && is_joined(PIN_MOSI, SIGNAL_MOSI),
            "SPI is not joined to its pins"
        );
        ensure!(
            registers.field(SPI_GATE, 0..2) == 1
                && registers.bit(SPI_PHASES, 27)
                && registers.field(SPI_PHASES, 29..32) == 0
                && registers.field(SPI_CONTROL, 25..27) == 0,
            "SPI is not running, to send data alone with the highest bit first"
        );
        let length = (registers.get(SPI_LENGTH) as usize + 1) / 8;
        let words = (SPI_BUFFER..SPI_BUFFER_END).step_by(4);
        let bytes = words.flat_map(|address| registers.get(address).to_le_bytes());
        let bytes: Vec<u8> = bytes.take(length).collect();
        access.rig.send(0, &bytes, self.spi_format(), access.now)
    }

    /// The register that a write to `address` changes, and the value that it then has.
    fn resolve_alias(&self, address: u32, value: u32) -> (u32, u32) {
        for register in [GPIO_OUT, GPIO_ENABLE] {
            let old = self.registers.get(register);
            match address.wrapping_sub(register) {
                4 => return (register, old | value),
                8 => return (register, old & !value),
                _ => {}
            }
        }
        (address, value)
    }
}

impl Chip for Esp32c6 {
    fn map(&self) -> Map {
        Map {
            cpu: Cpu::Rv32imac,
            flash: 0x4200_0000..0x4240_0000,
            ram: 0x4080_0000..0x4088_0000,
            peripherals: &[0x2000_0000..0x2000_2000, 0x6000_0000..0x600D_0000],
            timer: TIMER_LATCH..TIMER_LOW + 4,
        }
    }

    fn boot(&self, engine: &mut Engine, program: &Program) -> Result<Start> {
        rom::attach(engine, program)?;
        Ok(Start {
            entry: program.symbol("_start")?,
            stack: program.symbol("_stack_start")?,
        })
    }

    fn read(&mut self, address: u32, access: Access) -> Result<u32> {
        let stored = self.registers.get(address);
        Ok(match address {
            // A count of crystal cycles, such as the slow oscillator would give.
            CALIBRATION_RESULT => (self.registers.field(CALIBRATION, 16..31) * 294) << 7 | 1,
            CALIBRATION => stored | 1 << 15,
            PLL_STATUS => stored | 1 << 24,
            TIMER_LATCH => 1 << 29,
            TIMER_HIGH => (self.latched_ticks >> 32) as u32,
            TIMER_LOW => self.latched_ticks as u32,
            SPI_COMMAND if access.is_busy_until(access.rig.wire.idle_at) => SPI_GO,
            GPIO_IN => access.rig.read_pins(|pin| self.is_pulled_up(pin)),
            _ => stored,
        })
    }

    fn write(&mut self, address: u32, value: u32, access: Access) -> Result<()> {
        if (SPI_COMMAND..SPI_BUFFER_END).contains(&address) {
            ensure!(
                access.now >= access.rig.wire.idle_at,
                "SPI is still sending"
            );
        }
        match address {
            SPI_COMMAND if value & SPI_GO != 0 => self.send(access)?,
            SPI_COMMAND if value & SPI_UPDATE != 0 => self.update_spi()?,
            SPI_COMMAND => {}
            SPI_BUFFER..SPI_BUFFER_END => self.registers.set(address, value),
            TIMER_LATCH => {
                let micros = access.rig.read_timer(0, access.now)?;
                self.latched_ticks = u64::from(micros) * TICKS_A_MICROSECOND;
            }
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
        match self.registers.field(CPU_SOURCE, 16..18) {
            1 => 160e6 / f64::from(self.registers.field(CPU_DIVIDER, 8..16) + 1),
            _ => CRYSTAL,
        }
    }

    fn is_lit(&self) -> bool {
        self.level(PIN_BACKLIGHT) == Some(true)
    }
}
