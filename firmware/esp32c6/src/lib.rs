//! Plays any [`Game`] on an ESP32-C6, with a 320 × 240 ST7789 on SPI.

#![no_std]

use carom_game::{Button, Buttons, Error, Game, Setup};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use embedded_hal_bus::spi::ExclusiveDevice;
use esp_hal::clock::CpuClock;
use esp_hal::gpio::{Input, InputConfig, Level, Output, OutputConfig, Pull};
use esp_hal::spi::{Mode, master::Config, master::Spi};
use esp_hal::time::{Instant, Rate};
use mipidsi::options::{ColorInversion, Orientation, Rotation};
use mipidsi::{interface::SpiInterface, models::ST7789};

/// The memory for drawing, to keep in a `static`. [`carom_game::slots`] gives a game's `SLOTS`.
pub type Easel<const SLOTS: usize> = carom_game::Easel<Rgb565, SLOTS>;

/// The fastest SPI clock for an ST7789VW or V2. They are rated for 62.5 MHz, and the chip's next
/// clock up is 80. The older ST7789V is rated for 15.
pub const ST7789VW_CLOCK: Rate = Rate::from_mhz(40);

/// What the boot loader reads of the image.
mod description {
    esp_bootloader_esp_idf::esp_app_desc!();
}

/// Sets the board up with SPI at `spi_clock`, and plays the game that `start` makes, for ever.
///
/// # Panics
///
/// If the chip's peripherals have been taken already, or it cannot make that clock.
pub fn play<G: Game, const SLOTS: usize>(
    easel: &mut Easel<SLOTS>,
    spi_clock: Rate,
    start: impl FnOnce(Setup) -> Result<G, Error>,
) -> ! {
    let chip = esp_hal::init(esp_hal::Config::default().with_cpu_clock(CpuClock::max()));

    let push_pull = OutputConfig::default();
    let cs = Output::new(chip.GPIO18, Level::High, push_pull);
    let dc = Output::new(chip.GPIO19, Level::High, push_pull);
    let reset = Output::new(chip.GPIO20, Level::High, push_pull);
    let mut backlight = Output::new(chip.GPIO21, Level::Low, push_pull);
    let pull_up = InputConfig::default().with_pull(Pull::Up);
    let mut buttons = [
        (Button::Key, Input::new(chip.GPIO9, pull_up)),
        (Button::Up, Input::new(chip.GPIO0, pull_up)),
        (Button::Down, Input::new(chip.GPIO1, pull_up)),
        (Button::Left, Input::new(chip.GPIO2, pull_up)),
        (Button::Right, Input::new(chip.GPIO3, pull_up)),
        (Button::A, Input::new(chip.GPIO22, pull_up)),
        (Button::B, Input::new(chip.GPIO23, pull_up)),
        (Button::Meter, Input::new(chip.GPIO4, pull_up)),
    ];

    // In mode 3, the HAL would raise SCK only once CS is low for the first command, and the panel
    // would take that edge for a bit.
    let config = Config::default()
        .with_frequency(spi_clock)
        .with_mode(Mode::_0);
    let spi = Spi::new(chip.SPI2, config).unwrap();
    let spi = spi.with_sck(chip.GPIO6).with_mosi(chip.GPIO7);
    let Ok(device) = ExclusiveDevice::new_no_delay(spi, cs);
    let mut batch = [0; 512];
    let mut panel = mipidsi::Builder::new(ST7789, SpiInterface::new(device, dc, &mut batch))
        .reset_pin(reset)
        .orientation(Orientation::new().rotate(Rotation::Deg90))
        .invert_colors(ColorInversion::Inverted)
        .init(&mut Delay)
        .unwrap();
    panel.clear(Rgb565::BLACK).unwrap();
    backlight.set_high();

    let read = || Buttons::read(&mut buttons).into();
    let Err(_) = easel.play(start, read, micros, &mut panel, |_| true);
    unreachable!("the panel is narrow enough for the easel")
}

fn micros() -> u32 {
    Instant::now().duration_since_epoch().as_micros() as u32
}

/// The HAL's own delay is behind its `unstable` feature, which any release may break.
struct Delay;

impl embedded_hal::delay::DelayNs for Delay {
    fn delay_ns(&mut self, nanos: u32) {
        let start = micros();
        while micros().wrapping_sub(start) <= nanos.div_ceil(1000) {}
    }
}
