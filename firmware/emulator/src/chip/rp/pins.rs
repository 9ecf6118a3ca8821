//! The pins, and what their functions and pads make of them.

use super::{GPIO_OUT, Rp};
use crate::wire::Levels;

const PIN_DC: u32 = 8;
const PIN_CS: u32 = 9;
const PIN_SCK: u32 = 10;
const PIN_MOSI: u32 = 11;
const PIN_RESET: u32 = 12;
const PIN_BACKLIGHT: u32 = 13;
// On the round board.
const PIN_SDA: u32 = 6;
const PIN_SCL: u32 = 7;
const PIN_ROUND_BACKLIGHT: u32 = 25;
const FUNCTION_I2C: u32 = 3;
const FUNCTION_SPI: u32 = 1;
const FUNCTION_SIO: u32 = 5;

impl Rp {
    pub(super) fn levels(&self) -> Levels {
        let [dc, cs, reset] = [PIN_DC, PIN_CS, PIN_RESET].map(|pin| self.level(pin));
        Levels { dc, cs, reset }
    }

    pub(super) fn is_backlight_on(&self) -> bool {
        let pin = if self.is_round {
            PIN_ROUND_BACKLIGHT
        } else {
            PIN_BACKLIGHT
        };
        self.level(pin) == Some(true)
    }

    pub(super) fn is_i2c_joined(&self) -> bool {
        self.is_joined(PIN_SDA, FUNCTION_I2C) && self.is_joined(PIN_SCL, FUNCTION_I2C)
    }

    pub(super) fn is_spi_joined(&self) -> bool {
        self.is_joined(PIN_SCK, FUNCTION_SPI) && self.is_joined(PIN_MOSI, FUNCTION_SPI)
    }

    /// Whether `pin` is given to `function`, with its pad neither isolated nor disabled.
    fn is_joined(&self, pin: u32, function: u32) -> bool {
        let chosen = self
            .registers
            .field(self.layout.io.base + 4 + 8 * pin, 0..5);
        chosen == function && self.registers.field(self.layout.pad(pin), 7..9) == 0
    }

    /// Whether `pin` has its input on and its pull-up alone.
    pub(super) fn is_pulled_up(&self, pin: u32) -> bool {
        let pad = self.layout.pad(pin);
        self.registers.field(pad, 6..9) == 0b001 && self.registers.field(pad, 2..4) == 0b10
    }

    fn level(&self, pin: u32) -> Option<bool> {
        let output_enable = GPIO_OUT + 4 * self.layout.gpio_stride;
        (self.is_joined(pin, FUNCTION_SIO) && self.registers.bit(output_enable, pin))
            .then(|| self.registers.bit(GPIO_OUT, pin))
    }
}
