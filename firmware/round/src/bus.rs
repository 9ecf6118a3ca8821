//! The wires to the panel.

use embassy_rp::gpio::Output;
use embassy_rp::peripherals::SPI1;
use embassy_rp::spi::{Async, Error, Spi};
use lcd_async::interface::{Interface, InterfaceKind};

/// In place of lcd-async's own interface, which would start DMA and wait for its interrupt six
/// times for the eleven bytes that open each rectangle.
pub struct Bus {
    pub spi: Spi<'static, SPI1, Async>,
    pub dc: Output<'static>,
    pub cs: Output<'static>,
}

// Both kinds of write return only when the bus is idle, so the pins may change at once.
impl Interface for Bus {
    type Word = u8;
    type Error = Error;

    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    async fn send_command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Error> {
        self.dc.set_low();
        self.cs.set_low();
        self.spi.blocking_write(&[command])?;
        self.dc.set_high();
        self.spi.blocking_write(arguments)
    }

    /// CS is still low from the command. Raising it here puts the panel back in step with the
    /// clock after each rectangle.
    async fn send_data_slice(&mut self, pixels: &[u8]) -> Result<(), Error> {
        self.spi.write(pixels).await?;
        self.cs.set_high();
        Ok(())
    }
}
