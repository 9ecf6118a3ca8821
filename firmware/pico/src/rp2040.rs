//! What is particular to the Pico: its HAL, its boot block and its clocks.

pub use hal::Timer;
pub use rp2040_hal as hal;

use hal::clocks::{ClocksManager, init_clocks_and_plls};
use hal::pac;

use crate::CRYSTAL;

// SAFETY: memory.x puts this section, and nothing else, where the boot ROM reads it.
#[allow(unsafe_code)]
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT_LOADER: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// Runs the cores and the peripherals at 125 MHz, which SPI halves.
pub fn start_clocks(
    xosc: pac::XOSC,
    clocks: pac::CLOCKS,
    (pll_sys, pll_usb): (pac::PLL_SYS, pac::PLL_USB),
    watchdog: pac::WATCHDOG,
    resets: &mut pac::RESETS,
) -> Option<ClocksManager> {
    let watchdog = &mut hal::Watchdog::new(watchdog);
    init_clocks_and_plls(
        CRYSTAL.to_Hz(),
        xosc,
        clocks,
        pll_sys,
        pll_usb,
        resets,
        watchdog,
    )
    .ok()
}
