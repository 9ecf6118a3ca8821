//! Plays any [`Game`] on Waveshare's round RP2040-LCD-1.28, with Embassy. The accelerometer is the
//! game's tilt, and each rectangle goes out by DMA while the next is painted.

#![no_std]

mod bus;
mod sensor;

use carom_game::{Error, Game, Reading, Setup};
use embassy_rp::gpio::{Level, Output};
use embassy_rp::{bind_interrupts, dma, i2c, peripherals::DMA_CH0, spi};
use embassy_time::{Delay, Instant};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use lcd_async::options::{ColorInversion, ColorOrder, Orientation};
use lcd_async::{Builder, models::GC9A01};
use static_cell::ConstStaticCell;

use bus::Bus;
use sensor::Sensor;

/// The memory for drawing, to keep in a `static`. [`carom_game::slots`] gives a game's `SLOTS`.
pub type Easel<const SLOTS: usize> = carom_game::Easel<Rgb565, SLOTS>;

const PANEL: Size = Size::new(240, 240);
/// In Hz: the most that SPI makes of 125 MHz, and the sensor's top rate.
const SPI_CLOCK: u32 = 62_500_000;
const I2C_CLOCK: u32 = 400_000;
/// Four rows of two-byte pixels.
const BUFFER_BYTES: usize = 4 * 2 * PANEL.width as usize;

static BUFFERS: ConstStaticCell<[[u8; BUFFER_BYTES]; 2]> =
    ConstStaticCell::new([[0; BUFFER_BYTES]; 2]);

bind_interrupts!(struct Interrupts {
    DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>;
});

/// Sets the board up, and plays the game that `start` makes, for ever. Other tasks run between its
/// frames, and while it waits for the panel. The game's tilt is `None` while the sensor does not
/// answer.
///
/// # Panics
///
/// If the chip's peripherals have been taken already.
pub async fn play<G: Game, const SLOTS: usize>(
    easel: &mut Easel<SLOTS>,
    start: impl FnOnce(Setup) -> Result<G, Error>,
) -> ! {
    let chip = embassy_rp::init(Default::default());
    let mut backlight = Output::new(chip.PIN_25, Level::Low);

    // The panel takes mode 0 too, but in that mode this SPI block pauses after every byte.
    let mut mode_3 = spi::Config::default();
    mode_3.frequency = SPI_CLOCK;
    mode_3.polarity = spi::Polarity::IdleHigh;
    mode_3.phase = spi::Phase::CaptureOnSecondTransition;
    let (sck, mosi) = (chip.PIN_10, chip.PIN_11);
    let bus = Bus {
        spi: spi::Spi::new_txonly(chip.SPI1, sck, mosi, chip.DMA_CH0, Interrupts, mode_3),
        dc: Output::new(chip.PIN_8, Level::High),
        cs: Output::new(chip.PIN_9, Level::High),
    };
    // The way up, the colour order and the inversion are those of the maker's sample.
    let builder = Builder::new(GC9A01, bus)
        .reset_pin(Output::new(chip.PIN_12, Level::Low))
        .orientation(Orientation::new().flip_vertical())
        .color_order(ColorOrder::Bgr)
        .invert_colors(ColorInversion::Inverted);
    let mut panel = builder.init(&mut Delay).await.unwrap();

    let mut fast_mode = i2c::Config::default();
    fast_mode.frequency = I2C_CLOCK;
    let (scl, sda) = (chip.PIN_7, chip.PIN_6);
    let mut sensor = Sensor::new(i2c::I2c::new_blocking(chip.I2C1, scl, sda, fast_mode));

    let read = || {
        let mut reading = Reading::default();
        reading.tilt = sensor.tilt();
        reading
    };
    let send = async |Rectangle { top_left, size }, pixels: &[u8]| {
        let (x, y) = (top_left.x as u16, top_left.y as u16);
        let sent = panel.show_raw_data(x, y, size.width as u16, size.height as u16, pixels);
        let is_sent = sent.await.is_ok();
        // Until its first frame, the panel holds noise. That frame ends in the bottom row.
        if top_left.y as u32 + size.height == PANEL.height {
            backlight.set_high();
        }
        is_sent
    };
    let micros = || Instant::now().as_micros() as u32;
    let buffers = BUFFERS.take().each_mut().map(|buffer| &mut buffer[..]);
    easel.set_round(true);
    let played = easel.play_async(start, read, micros, Delay, PANEL, buffers, send);
    let Err(error) = played.await;
    unreachable!("the buffers hold a row of the panel: {error}")
}
