//! Panels that turn SPI bytes back into a picture, and refuse what their datasheets forbid.

mod dcs;
mod ssd1306;

use anyhow::Result;

use crate::Picture;
pub use dcs::DcsPanel;
pub use ssd1306::Ssd1306;

/// A panel's controller. Times are seconds since power-on.
pub trait Panel {
    /// The fastest SPI clock that it is rated for, in Hz.
    fn top_clock(&self) -> f64;

    /// Its reset pin was low from `from` to `until`.
    fn reset(&mut self, from: f64, until: f64) -> Result<()>;

    /// Takes a byte that came with DC low.
    fn command(&mut self, byte: u8, now: f64) -> Result<()>;

    /// Takes a byte that came with DC high.
    fn data(&mut self, byte: u8) -> Result<()>;

    /// What someone sees who holds the panel the right way up.
    fn picture(&self) -> Result<Picture>;
}
