//! The wires from a chip to its panel: SPI with its timing, DC, CS and reset.

use anyhow::{Result, ensure};

use crate::panel::Panel;

/// The levels of the control pins. A pin that the chip does not drive is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Levels {
    pub dc: Option<bool>,
    pub cs: Option<bool>,
    pub reset: Option<bool>,
}

/// How the chip's SPI block is set.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// In Hz.
    pub clock: f64,
    pub polarity: bool,
    pub phase: bool,
}

/// A panel and the state of its wires. Times are seconds since power-on.
pub struct Wire {
    pub panel: Box<dyn Panel>,
    levels: Levels,
    reset_since: f64,
    /// When the last bit that was sent has left.
    pub idle_at: f64,
    /// The SPI clock of the last byte, in Hz.
    pub clock: f64,
    pub bytes_sent: u64,
}

impl Wire {
    pub fn new(panel: impl Panel + 'static) -> Self {
        Self {
            panel: Box::new(panel),
            levels: Levels::default(),
            reset_since: 0.0,
            idle_at: 0.0,
            clock: 0.0,
            bytes_sent: 0,
        }
    }

    /// The chip drives the control pins to `levels`.
    pub fn drive(&mut self, levels: Levels, now: f64) -> Result<()> {
        let before = std::mem::replace(&mut self.levels, levels);
        ensure!(
            levels == before || now >= self.idle_at,
            "DC, CS or reset changed while the bus was busy"
        );
        match (before.reset, levels.reset) {
            (None | Some(true), Some(false)) => self.reset_since = now,
            (Some(false), Some(true)) => self.panel.reset(self.reset_since, now)?,
            _ => {}
        }
        Ok(())
    }

    /// Sends `bytes` after those that are still on their way.
    pub fn send(&mut self, bytes: &[u8], format: Format, now: f64) -> Result<()> {
        let (clock, rated) = (format.clock, self.panel.top_clock());
        ensure!(clock <= rated, "SPI runs at {clock} Hz, over {rated}");
        ensure!(
            format.polarity == format.phase,
            "the panel samples on the rising edge, which takes SPI mode 0 or 3"
        );
        let Levels { dc, cs, reset } = self.levels;
        ensure!(
            dc.is_some() && cs == Some(false) && reset == Some(true),
            "a byte was sent with the pins at {:?}",
            self.levels
        );
        for &byte in bytes {
            let start = self.idle_at.max(now);
            self.idle_at = start + 8.0 / clock;
            match dc {
                Some(true) => self.panel.data(byte)?,
                _ => self.panel.command(byte, start)?,
            }
        }
        self.clock = clock;
        self.bytes_sent += bytes.len() as u64;
        Ok(())
    }

    /// How long `bytes` bytes take at the clock of the last one.
    pub fn duration(&self, bytes: usize) -> f64 {
        8.0 * bytes as f64 / self.clock
    }

    /// How many bytes have not wholly left yet.
    pub fn backlog(&self, now: f64) -> usize {
        ((self.idle_at - now) * self.clock / 8.0).ceil() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::panel::Ssd1306;

    const DISPLAY_ON: &[u8] = &[0xAF];
    const RATED: Format = Format {
        clock: 10e6,
        polarity: true,
        phase: true,
    };

    fn levels(dc: bool, cs: bool, reset: bool) -> Levels {
        let [dc, cs, reset] = [dc, cs, reset].map(Some);
        Levels { dc, cs, reset }
    }

    fn selected() -> Result<Wire> {
        let mut wire = Wire::new(Ssd1306::new());
        wire.drive(levels(false, false, false), 0.0)?;
        wire.drive(levels(false, false, true), 0.5)?;
        Ok(wire)
    }

    #[test]
    fn pins_may_change_only_once_the_last_bit_has_left() -> Result<()> {
        for changed in [levels(true, false, true), levels(false, true, true)] {
            for (delay, is_allowed) in [(0.7e-6, false), (0.9e-6, true)] {
                let mut wire = selected()?;
                wire.send(DISPLAY_ON, RATED, 1.0)?;
                assert_eq!(wire.drive(changed, 1.0 + delay).is_ok(), is_allowed);
            }
        }
        Ok(())
    }

    #[test]
    fn a_fast_clock_a_wrong_mode_and_a_deselected_panel_are_refused() -> Result<()> {
        let mut wire = selected()?;
        let (clock, phase) = (12.5e6, false);
        for wrong in [Format { clock, ..RATED }, Format { phase, ..RATED }] {
            assert!(wire.send(DISPLAY_ON, wrong, 1.0).is_err());
        }
        wire.drive(levels(false, true, true), 1.0)?;
        assert!(wire.send(DISPLAY_ON, RATED, 1.0).is_err());
        Ok(())
    }
}
