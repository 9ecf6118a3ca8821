//! The RP2040's I2C1, with the round board's sensor on it. Each byte is over when the core goes on.

use anyhow::{Context, Result, ensure};

use super::Rp;
use crate::chip::Access;
use crate::sensor::{self, Sensor};

pub const I2C: u32 = 0x4004_8000;
const TARGET: u32 = I2C + 0x04;
pub const I2C_DATA: u32 = I2C + 0x10;
const HIGH_COUNT: u32 = I2C + 0x1C;
const LOW_COUNT: u32 = I2C + 0x20;
const RAW_INTERRUPTS: u32 = I2C + 0x34;
const CLEAR_ABORT: u32 = I2C + 0x54;
const ENABLE: u32 = I2C + 0x6C;
const RECEIVED: u32 = I2C + 0x78;
const ABORT_SOURCE: u32 = I2C + 0x80;

const READS: u32 = 1 << 8;
const STOPS: u32 = 1 << 9;
const IS_SENT: u32 = 1 << 4;
const HAS_STOPPED: u32 = 1 << 9;
/// A byte and its acknowledgement.
const CLOCKS_A_BYTE: f64 = 9.0;

#[derive(Default)]
pub struct I2c {
    sensor: Sensor,
    is_in_transfer: bool,
    is_unanswered: bool,
    received: Option<u8>,
}

impl Rp {
    pub(super) fn read_i2c(&mut self, address: u32) -> Result<u32> {
        let i2c = &mut self.i2c;
        Ok(match address {
            I2C_DATA => i2c.received.take().context("nothing was received")?.into(),
            RAW_INTERRUPTS => IS_SENT | if i2c.is_in_transfer { 0 } else { HAS_STOPPED },
            CLEAR_ABORT => std::mem::take(&mut i2c.is_unanswered).into(),
            RECEIVED => i2c.received.is_some().into(),
            ABORT_SOURCE => i2c.is_unanswered.into(),
            _ => self.registers.get(address),
        })
    }

    pub(super) fn command_i2c(&mut self, command: u32, access: Access) -> Result<()> {
        ensure!(self.registers.bit(ENABLE, 0), "I2C is off");
        ensure!(self.is_i2c_joined(), "I2C is not joined to its pins");
        let period = self.registers.get(HIGH_COUNT) + self.registers.get(LOW_COUNT);
        let clock = self.clocks().system() / f64::from(period);
        ensure!(clock <= sensor::TOP_CLOCK, "I2C runs at {clock} Hz");

        let (i2c, rig) = (&mut self.i2c, access.rig);
        let is_first = !std::mem::replace(&mut i2c.is_in_transfer, command & STOPS == 0);
        // The address goes before the first byte.
        let bytes = f64::from(1 + u8::from(is_first));
        access
            .resumes_at
            .set(access.now + bytes * CLOCKS_A_BYTE / clock);
        if !is_first {
            match command & READS {
                0 => i2c.sensor.write(command as u8)?,
                _ => i2c.received = Some(i2c.sensor.read(rig.reading().tilt.unwrap_or_default())?),
            }
        } else if rig.next_reading().tilt.is_none() || self.registers.get(TARGET) != sensor::ADDRESS
        {
            // It is without power, and so forgets its settings.
            *i2c = I2c {
                is_unanswered: true,
                ..I2c::default()
            };
            rig.count_read();
        } else {
            ensure!(command & READS == 0, "a read names no register");
            i2c.sensor.point_at(command as u8);
            if command as u8 == sensor::ACCELERATION {
                rig.count_read();
            }
        }
        Ok(())
    }
}
