//! What is particular to the Pico 2: its HAL, its boot block and its clocks.

pub use rp235x_hal as hal;

use hal::clocks::{Clock, ClockSource, ClocksManager};
use hal::fugit::HertzU32;
use hal::pac;
use hal::pll::{PLLConfig, common_configs::PLL_SYS_150MHZ, setup_pll_blocking};

use crate::CRYSTAL;

pub type Timer = hal::Timer<hal::timer::CopyableTimer0>;

// SAFETY: memory.x puts this section, and nothing else, where the boot ROM reads it.
#[allow(unsafe_code)]
#[unsafe(link_section = ".start_block")]
#[used]
static IMAGE_DEFINITION: hal::block::ImageDef = hal::block::ImageDef::secure_exe();

const PLL_125MHZ: PLLConfig = PLLConfig {
    vco_freq: HertzU32::MHz(1500),
    refdiv: 1,
    post_div1: 6,
    post_div2: 2,
};

/// Runs the cores at 150 MHz. From that, SPI could only make 75 or 37.5 MHz, so the peripherals
/// get 125 MHz from the PLL that USB would use.
pub fn start_clocks(
    xosc: pac::XOSC,
    clocks: pac::CLOCKS,
    (pll_sys, pll_usb): (pac::PLL_SYS, pac::PLL_USB),
    watchdog: pac::WATCHDOG,
    resets: &mut pac::RESETS,
) -> Option<ClocksManager> {
    let crystal = hal::xosc::setup_xosc_blocking(xosc, CRYSTAL).ok()?;
    hal::Watchdog::new(watchdog).enable_tick_generation(CRYSTAL.to_MHz() as u16);
    let mut clocks = ClocksManager::new(clocks);
    let for_cores =
        setup_pll_blocking(pll_sys, CRYSTAL, PLL_SYS_150MHZ, &mut clocks, resets).ok()?;
    let for_spi = setup_pll_blocking(pll_usb, CRYSTAL, PLL_125MHZ, &mut clocks, resets).ok()?;

    let ClocksManager {
        reference_clock,
        system_clock,
        peripheral_clock,
        ..
    } = &mut clocks;
    reference_clock.configure_clock(&crystal, CRYSTAL).ok()?;
    system_clock
        .configure_clock(&for_cores, for_cores.get_freq())
        .ok()?;
    peripheral_clock
        .configure_clock(&for_spi, for_spi.get_freq())
        .ok()?;
    Some(clocks)
}
