//! The ST7789, the ILI9341 and the GC9A01, which share the MIPI display command set.

use anyhow::{Context, Result, bail, ensure};
use embedded_graphics::pixelcolor::{Rgb565, raw::RawU16};
use embedded_graphics::prelude::Size;

use super::Panel;
use crate::Picture;

const COLUMNS: usize = 240;
const ROWS: usize = 320;
/// From here up, a GC9A01's commands tune its glass, and change no pixel.
const FIRST_TUNING: u8 = 0x60;

const SLEEP_OUT: u8 = 0x11;
const NORMAL_MODE: u8 = 0x13;
const INVERSION_OFF: u8 = 0x20;
const INVERSION_ON: u8 = 0x21;
const DISPLAY_ON: u8 = 0x29;
const COLUMN_RANGE: u8 = 0x2A;
const ROW_RANGE: u8 = 0x2B;
const WRITE_MEMORY: u8 = 0x2C;
const ADDRESS_MODE: u8 = 0x36;
const PIXEL_FORMAT: u8 = 0x3A;
const LINE_INVERSION: u8 = 0xB4;

const MIRROR_ROWS: u8 = 1 << 7;
const MIRROR_COLUMNS: u8 = 1 << 6;
const EXCHANGE_AXES: u8 = 1 << 5;
const BLUE_FIRST: u8 = 1 << 3;

const SHORTEST_RESET: f64 = 10e-6;
/// No command may follow a reset or a sleep-out sooner than this.
const BUSY_TIME: f64 = 5e-3;
const RESET_TO_SLEEP_OUT: f64 = 120e-3;

/// How a module's glass is joined to its controller.
struct Glass {
    /// The picture's. It is 240 high.
    width: usize,
    /// The column and the row of memory that show at an x and a y.
    place: fn(usize, usize) -> [usize; 2],
    /// Whether it is a GC9A01's, which has only 240 rows behind it.
    is_round: bool,
    is_inverted: bool,
    is_blue_first: bool,
}

/// A controller with its glass.
pub struct DcsPanel {
    glass: Glass,
    top_clock: f64,
    memory: Vec<u16>,
    reset_at: Option<f64>,
    busy_until: f64,
    is_awake: bool,
    is_on: bool,
    is_inverting: bool,
    is_rgb565: bool,
    address_mode: u8,
    columns: [usize; 2],
    rows: [usize; 2],
    written: usize,
    command: u8,
    arguments: Vec<u8>,
}

impl DcsPanel {
    /// An ST7789 behind IPS glass of `width` × 240 pixels.
    pub fn st7789(width: usize) -> Self {
        let glass = Glass {
            width,
            place: |x, y| [COLUMNS - 1 - y, x],
            is_round: false,
            is_inverted: true,
            is_blue_first: false,
        };
        Self::new(glass, 62.5e6)
    }

    /// The common 320 × 240 ILI9341 module.
    pub fn ili9341() -> Self {
        let glass = Glass {
            width: ROWS,
            place: |x, y| [y, x],
            is_round: false,
            is_inverted: false,
            is_blue_first: true,
        };
        Self::new(glass, 10e6)
    }

    /// The round board's, which is upright with the address mode of its maker's sample.
    pub fn gc9a01() -> Self {
        let glass = Glass {
            width: COLUMNS,
            place: |x, y| [x, COLUMNS - 1 - y],
            is_round: true,
            is_inverted: true,
            is_blue_first: true,
        };
        Self::new(glass, 62.5e6)
    }

    fn is_tuning(&self) -> bool {
        self.glass.is_round && self.command >= FIRST_TUNING
    }

    fn new(glass: Glass, top_clock: f64) -> Self {
        Self {
            glass,
            top_clock,
            // The memory powers up with noise, which shows wherever the firmware fails to paint.
            memory: (0..COLUMNS * ROWS).map(|at| (at * 40_503) as u16).collect(),
            reset_at: None,
            busy_until: 0.0,
            is_awake: false,
            is_on: false,
            is_inverting: false,
            is_rgb565: false,
            address_mode: 0,
            columns: [0, COLUMNS - 1],
            rows: [0, ROWS - 1],
            written: 0,
            command: 0,
            arguments: Vec::new(),
        }
    }

    fn write_pixel(&mut self, color: u16) -> Result<()> {
        let ([left, right], [top, bottom]) = (self.columns, self.rows);
        ensure!(self.is_rgb565, "pixels came before their format was set");
        ensure!(left <= right, "a window ends before it starts");
        let width = right - left + 1;
        let (mut column, mut row) = (left + self.written % width, top + self.written / width);
        ensure!(row <= bottom, "more pixels came than the window holds");
        if self.address_mode & EXCHANGE_AXES != 0 {
            (column, row) = (row, column);
        }
        let rows = if self.glass.is_round { COLUMNS } else { ROWS };
        ensure!(column < COLUMNS && row < rows, "a pixel is off the panel");
        if self.address_mode & MIRROR_COLUMNS != 0 {
            column = COLUMNS - 1 - column;
        }
        if self.address_mode & MIRROR_ROWS != 0 {
            row = rows - 1 - row;
        }
        self.memory[row * COLUMNS + column] = color;
        self.written += 1;
        Ok(())
    }

    fn seen_as(&self, mut color: u16) -> Rgb565 {
        if self.is_inverting != self.glass.is_inverted {
            color = !color;
        }
        if (self.address_mode & BLUE_FIRST != 0) != self.glass.is_blue_first {
            color = color << 11 | color & 0x07E0 | color >> 11;
        }
        RawU16::new(color).into()
    }
}

impl Panel for DcsPanel {
    fn top_clock(&self) -> f64 {
        self.top_clock
    }

    fn reset(&mut self, from: f64, until: f64) -> Result<()> {
        ensure!(until - from >= SHORTEST_RESET, "the reset is under 10 µs");
        self.reset_at = Some(until);
        self.busy_until = until + BUSY_TIME;
        Ok(())
    }

    fn command(&mut self, byte: u8, now: f64) -> Result<()> {
        let reset_at = self.reset_at.context("a command came before a reset")?;
        ensure!(
            now >= self.busy_until,
            "command {byte:#04x} came within 5 ms of a reset or a sleep-out"
        );
        ensure!(
            self.arguments.is_empty(),
            "command {:#04x} was cut short",
            self.command
        );
        self.command = byte;
        match byte {
            SLEEP_OUT => {
                let waited = now - reset_at;
                ensure!(
                    waited >= RESET_TO_SLEEP_OUT,
                    "sleep-out came within 120 ms of the reset"
                );
                self.is_awake = true;
                self.busy_until = now + BUSY_TIME;
            }
            INVERSION_OFF | INVERSION_ON => self.is_inverting = byte == INVERSION_ON,
            DISPLAY_ON => self.is_on = true,
            WRITE_MEMORY => self.written = 0,
            NORMAL_MODE | COLUMN_RANGE | ROW_RANGE | ADDRESS_MODE | PIXEL_FORMAT
            | LINE_INVERSION => {}
            _ if self.is_tuning() => {}
            _ => bail!("command {byte:#04x} is not modelled"),
        }
        Ok(())
    }

    fn data(&mut self, byte: u8) -> Result<()> {
        let word = |high, low| u16::from_be_bytes([high, low]);
        self.arguments.push(byte);
        match (self.command, &*self.arguments) {
            (WRITE_MEMORY, &[high, low]) => self.write_pixel(word(high, low))?,
            (COLUMN_RANGE, &[a, b, c, d]) => self.columns = [word(a, b).into(), word(c, d).into()],
            (ROW_RANGE, &[a, b, c, d]) => self.rows = [word(a, b).into(), word(c, d).into()],
            (ADDRESS_MODE, &[mode]) => self.address_mode = mode,
            (PIXEL_FORMAT, &[format]) => self.is_rgb565 = format & 0b111 == 0b101,
            (LINE_INVERSION, &[_]) => {}
            _ if self.is_tuning() => {}
            _ => return Ok(()),
        }
        self.arguments.clear();
        Ok(())
    }

    fn picture(&self) -> Result<Picture> {
        ensure!(self.is_awake && self.is_on, "the panel is asleep or off");
        let size = Size::new(self.glass.width as u32, COLUMNS as u32);
        let picture = Picture::from_fn(size, |x, y| {
            let [column, row] = (self.glass.place)(x, y);
            self.seen_as(self.memory[row * COLUMNS + column])
        });
        Ok(if self.glass.is_round {
            picture.in_bezel()
        } else {
            picture
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(result: Result<()>) -> String {
        result.unwrap_err().to_string()
    }

    #[test]
    fn every_wait_of_the_start_up_is_enforced() -> Result<()> {
        let mut panel = DcsPanel::st7789(240);
        assert!(refusal(panel.command(SLEEP_OUT, 1.0)).contains("before a reset"));
        assert!(refusal(panel.reset(0.0, 9e-6)).contains("10 µs"));
        panel.reset(0.0, 1e-3)?;
        assert!(refusal(panel.command(NORMAL_MODE, 5e-3)).contains("5 ms"));
        assert!(refusal(panel.command(SLEEP_OUT, 0.12)).contains("120 ms"));
        panel.command(SLEEP_OUT, 0.13)?;
        assert!(refusal(panel.command(DISPLAY_ON, 0.134)).contains("5 ms"));
        assert!(panel.picture().is_err());
        panel.command(DISPLAY_ON, 0.136)?;
        panel.picture().map(drop)
    }
}
