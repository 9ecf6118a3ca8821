//! The accelerometer of a QMI8658, as it lies on the round board.

use anyhow::{Result, bail, ensure};
use carom::Vec2;

pub const ADDRESS: u32 = 0x6B;
/// In Hz.
pub const TOP_CLOCK: f64 = 400e3;

const WHO_AM_I: u8 = 0x00;
const CTRL1: u8 = 0x02;
const CTRL2: u8 = 0x03;
const CTRL7: u8 = 0x08;
/// The first of six bytes: x, y and z, each with its low byte first.
pub const ACCELERATION: u8 = 0x35;

/// As it is at power-on.
#[derive(Default)]
pub struct Sensor {
    /// The register that the next byte is for.
    pointer: u8,
    goes_on: bool,
    range: u8,
    is_on: bool,
}

impl Sensor {
    pub fn point_at(&mut self, register: u8) {
        self.pointer = register;
    }

    pub fn write(&mut self, value: u8) -> Result<()> {
        match self.advance() {
            CTRL1 => self.goes_on = value & 0x40 != 0,
            CTRL2 => self.range = value >> 4 & 0b111,
            CTRL7 => self.is_on = value & 1 != 0,
            register => bail!("a write to register {register:#04x} is not modelled"),
        }
        Ok(())
    }

    /// `tilt` is gravity in the panel's plane, in g.
    pub fn read(&mut self, tilt: Vec2) -> Result<u8> {
        // It feels the opposite of gravity. Its x points down the panel, and its y to the left.
        let counts = [-tilt.y, tilt.x].map(|g| (g * (16_384 >> self.range) as f32).round() as i16);
        let bytes = counts.map(i16::to_le_bytes);
        let register = self.advance();
        match bytes
            .as_flattened()
            .get(usize::from(register.wrapping_sub(ACCELERATION)))
        {
            Some(&byte) => {
                ensure!(self.is_on, "the accelerometer is off");
                Ok(byte)
            }
            None if register == WHO_AM_I => Ok(0x05),
            None => bail!("a read of register {register:#04x} is not modelled"),
        }
    }

    fn advance(&mut self) -> u8 {
        let register = self.pointer;
        self.pointer += u8::from(self.goes_on);
        register
    }
}
