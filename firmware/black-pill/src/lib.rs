//! Plays any [`Game`] on an STM32F411 Black Pill, with a 128 × 64 SSD1306 on SPI.

#![no_std]

mod bus;

use carom_game::{Button, Buttons, Error, Game, Setup};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_hal::spi::MODE_3;
use embedded_hal_bus::spi::ExclusiveDevice;
use ssd1306::{Ssd1306, prelude::*};
use stm32f4xx_hal::gpio::{PinState, Speed};
use stm32f4xx_hal::rcc::{Config, Enable, Rcc};
use stm32f4xx_hal::{pac, prelude::*, spi::Spi};

/// The memory for drawing, to keep in a `static`. [`carom_game::slots`] gives a game's `SLOTS`.
pub type Easel<const SLOTS: usize> = carom_game::Easel<BinaryColor, SLOTS>;

/// Sets the board up, and plays the game that `start` makes, for ever.
///
/// # Panics
///
/// If the chip's peripherals have been taken already.
pub fn play<G: Game, const SLOTS: usize>(
    easel: &mut Easel<SLOTS>,
    start: impl FnOnce(Setup) -> Result<G, Error>,
) -> ! {
    let chip = pac::Peripherals::take().unwrap();
    let mut rcc = start_clocks(chip.RCC, &chip.PWR);
    let mut delay = chip.TIM5.delay_us(&mut rcc);
    let mut counter = chip.TIM2.counter_us(&mut rcc);
    counter.start(u32::MAX.micros()).unwrap();

    let (a, b) = (chip.GPIOA.split(&mut rcc), chip.GPIOB.split(&mut rcc));
    let mut reset = a.pa2.into_push_pull_output_in_state(PinState::High);
    let dc = a.pa3.into_push_pull_output();
    let cs = a.pa1.into_push_pull_output_in_state(PinState::High);
    // The board has a place for a flash chip on the same SCK and MOSI, which must not listen.
    let _flash_cs = a.pa4.into_push_pull_output_in_state(PinState::High);
    let sck = a.pa5.into_alternate().speed(Speed::Medium);
    let mosi = a.pa7.into_alternate().speed(Speed::Medium);
    let mut buttons = [
        (Button::Key, a.pa0.into_pull_up_input().erase()),
        (Button::Up, b.pb12.into_pull_up_input().erase()),
        (Button::Down, b.pb13.into_pull_up_input().erase()),
        (Button::Left, b.pb14.into_pull_up_input().erase()),
        (Button::Right, b.pb15.into_pull_up_input().erase()),
        (Button::A, b.pb6.into_pull_up_input().erase()),
        (Button::B, b.pb7.into_pull_up_input().erase()),
        (Button::Meter, b.pb8.into_pull_up_input().erase()),
    ];

    // The panel is rated for 10 MHz, but asked for that, the HAL rounds up to 12.5.
    let spi_pins = (Some(sck), pac::SPI1::NoMiso, Some(mosi));
    let spi = Spi::new(chip.SPI1, spi_pins, MODE_3, 6250.kHz(), &mut rcc);
    let Ok(device) = ExclusiveDevice::new_no_delay(bus::Bus(spi), cs);
    let interface = SPIInterface::new(device, dc);
    let mut panel = Ssd1306::new(interface, DisplaySize128x64, DisplayRotation::Rotate0)
        .into_buffered_graphics_mode();
    panel.reset(&mut reset, &mut delay).unwrap();
    // The driver lets go of the reset pin and leaves the panel no time to come out of reset.
    delay.delay_ms(1);
    panel.init().unwrap();

    let read = || Buttons::read(&mut buttons).into();
    let micros = || counter.now().ticks();
    let Err(_) = easel.play(start, read, micros, &mut panel, |panel| {
        panel.flush().is_ok()
    });
    unreachable!("the panel is narrow enough for the easel")
}

/// Runs the core at 100 MHz from the internal oscillator, as the boards' crystals differ.
fn start_clocks(mut rcc: pac::RCC, power: &pac::PWR) -> Rcc {
    // The regulator starts at a voltage that is good for 84 MHz, and the HAL leaves it there.
    pac::PWR::enable(&mut rcc);
    power.cr().modify(|_, bits| bits.vos().scale1());
    rcc.freeze(Config::hsi().sysclk(100.MHz()))
}
