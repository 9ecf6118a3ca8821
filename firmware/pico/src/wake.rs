//! Resets the panel and sets it up. mipidsi knows the commands, and is held here to their timing.

use core::convert::Infallible;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorType, OutputPin};
use embedded_hal_bus::spi::ExclusiveDevice;
use mipidsi::interface::SpiInterface;

use crate::chip::Timer;
use crate::panel::{Controller, Panel};
use crate::{Output, Spi};

/// The 40 ns for which CS must stay high between transfers, in cycles of the faster chip.
const DESELECTED_CYCLES: u32 = 6;

pub fn wake(
    panel: Panel<impl Controller>,
    spi: &mut Spi,
    dc: &mut Output,
    cs: &mut Output,
    reset: &mut Output,
    timer: Timer,
) {
    let Ok(device) = ExclusiveDevice::new(spi, ChipSelect(cs), timer);
    mipidsi::Builder::new(panel.controller, SpiInterface::new(device, dc, &mut []))
        .reset_pin(reset)
        .orientation(panel.orientation)
        .invert_colors(panel.inversion)
        .color_order(panel.color_order)
        .init(&mut FullDelay(timer))
        .expect("every controller takes SPI, and these pins cannot fail");
}

/// The driver asks for the datasheets' least times. The HAL counts a tick that has already begun,
/// and so waits up to a microsecond less.
struct FullDelay(Timer);

impl DelayNs for FullDelay {
    fn delay_ns(&mut self, nanos: u32) {
        self.0.delay_us(nanos.div_ceil(1000) + 1);
    }
}

/// The driver would lower CS again two cycles after raising it.
struct ChipSelect<'a>(&'a mut Output);

impl ErrorType for ChipSelect<'_> {
    type Error = Infallible;
}

impl OutputPin for ChipSelect<'_> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        cortex_m::asm::delay(DESELECTED_CYCLES);
        self.0.set_low()
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.set_high()
    }
}
