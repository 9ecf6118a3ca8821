//! Plays any [`Game`] on a Raspberry Pi Pico or Pico 2, with the pins of Waveshare's Pico-LCD-1.3.
//! One core steps the game while the other draws it, and pixels go out by DMA. The Rust target
//! chooses the chip.

#![no_std]

// Of the two chips, only the RP2350 has an FPU.
#[cfg_attr(target_abi = "eabi", path = "rp2040.rs")]
#[cfg_attr(target_abi = "eabihf", path = "rp2350.rs")]
mod chip;
pub mod panel;
mod second_core;
mod stream;
mod wake;

use carom_game::{Button, Buttons, Console, Error, Game, Setup};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_hal::spi::MODE_3;
use hal::gpio::{self, DynPinId, FunctionSpi, Pin, PinState, PullDown, PullUp, bank0};
use hal::multicore::{Multicore, Stack};
use hal::{Clock, dma::DMAExt, fugit::HertzU32, pac};
use static_cell::ConstStaticCell;

use chip::{Timer, hal};
use panel::{Controller, Panel};
use second_core::{draw_forever, step_forever};
use stream::{BUFFER_BYTES, Stream};

/// Marks `main`. The program must depend on `cortex-m-rt` for a Pico, or `rp235x-hal` for a Pico 2.
pub use hal::entry;

/// The memory for drawing, to keep in a `static`. [`carom_game::slots`] gives a game's `SLOTS`.
pub type Easel<const SLOTS: usize> = carom_game::Easel<Rgb565, SLOTS>;

const CRYSTAL: HertzU32 = HertzU32::MHz(12);
/// What SPI can make of the peripherals' 125 MHz.
const LEAST_KILOHERTZ: u32 = 2;
const MOST_KILOHERTZ: u32 = 62_500;
/// Over twice what painting smooth shapes takes.
const SECOND_STACK_WORDS: usize = 2560;

type Input = Pin<DynPinId, gpio::FunctionSioInput, PullUp>;
type Output = Pin<DynPinId, gpio::FunctionSioOutput, PullDown>;
type SpiPin<Id> = Pin<Id, FunctionSpi, PullDown>;
type Spi = hal::Spi<hal::spi::Enabled, pac::SPI1, (SpiPin<bank0::Gpio11>, SpiPin<bank0::Gpio10>)>;

static BUFFERS: ConstStaticCell<[[u8; BUFFER_BYTES]; 2]> =
    ConstStaticCell::new([[0; BUFFER_BYTES]; 2]);
static SECOND_STACK: Stack<SECOND_STACK_WORDS> = Stack::new();

/// Sets the board up for `panel`, and plays the game that `start` makes, for ever.
///
/// # Panics
///
/// If the chip's peripherals have been taken already.
pub fn play<G: Game, const SLOTS: usize>(
    easel: &'static mut Easel<SLOTS>,
    panel: Panel<impl Controller>,
    start: impl FnOnce(Setup) -> Result<G, Error>,
) -> ! {
    let Panel { size, offset, .. } = panel;
    let mut chip = pac::Peripherals::take().unwrap();
    let resets = &mut chip.RESETS;
    let plls = (chip.PLL_SYS, chip.PLL_USB);
    let clocks = chip::start_clocks(chip.XOSC, chip.CLOCKS, plls, chip.WATCHDOG, resets).unwrap();
    #[cfg(target_abi = "eabi")]
    let timer = Timer::new(chip.TIMER, resets, &clocks);
    #[cfg(target_abi = "eabihf")]
    let timer = Timer::new_timer0(chip.TIMER0, resets, &clocks);

    let mut sio = hal::Sio::new(chip.SIO);
    let pins = gpio::Pins::new(chip.IO_BANK0, chip.PADS_BANK0, sio.gpio_bank0, resets);
    let mut dc = output(pins.gpio8, PinState::High);
    let mut cs = output(pins.gpio9, PinState::High);
    let mut reset = output(pins.gpio12, PinState::Low);
    let backlight = output(pins.gpio13, PinState::Low);
    let mut buttons = [
        (Button::Up, input(pins.gpio2)),
        (Button::Down, input(pins.gpio18)),
        (Button::Left, input(pins.gpio16)),
        (Button::Right, input(pins.gpio20)),
        (Button::Menu, input(pins.gpio3)),
        (Button::A, input(pins.gpio15)),
        (Button::B, input(pins.gpio17)),
        (Button::Key, input(pins.gpio19)),
        (Button::Meter, input(pins.gpio21)),
    ];

    // The panel takes mode 0 too, but in that mode this SPI block pauses after every byte.
    let spi_pins = (
        sharp(pins.gpio11.into_function()),
        sharp(pins.gpio10.into_function()),
    );
    let spi_clock = clocks.peripheral_clock.freq();
    let top_clock = HertzU32::kHz(panel.top_kilohertz.clamp(LEAST_KILOHERTZ, MOST_KILOHERTZ));
    let mut spi = hal::Spi::new(chip.SPI1, spi_pins).init(resets, spi_clock, top_clock, MODE_3);
    wake::wake(panel, &mut spi, &mut dc, &mut cs, &mut reset, timer);

    let channel = chip.DMA.split(resets).ch0;
    let stream = Stream::new(spi, channel, dc, cs, offset, BUFFERS.take());
    let setup = easel.setup(size);
    let (list, renderer) = easel.split();
    let draw = move || draw_forever(renderer, size, stream, backlight, timer);
    let mut cores = Multicore::new(&mut chip.PSM, &mut chip.PPB, &mut sio.fifo);
    cores.cores()[1]
        .spawn(SECOND_STACK.take().unwrap(), draw)
        .unwrap();

    let mut game = start(setup);
    let console = Console::new(game.as_mut(), size);
    step_forever(console, || Buttons::read(&mut buttons).into(), list, timer)
}

fn input<Id>(pin: Pin<Id, gpio::FunctionNull, PullDown>) -> Input
where
    Id: gpio::ValidFunction<gpio::FunctionSioInput>,
{
    pin.into_pull_up_input().into_dyn_pin()
}

fn output<Id>(pin: Pin<Id, gpio::FunctionNull, PullDown>, state: PinState) -> Output
where
    Id: gpio::ValidFunction<gpio::FunctionSioOutput>,
{
    pin.into_push_pull_output_in_state(state).into_dyn_pin()
}

/// Gives a pin edges that are steep enough for 62.5 MHz.
fn sharp<Id: gpio::PinId>(mut pin: SpiPin<Id>) -> SpiPin<Id> {
    pin.set_slew_rate(gpio::OutputSlewRate::Fast);
    pin.set_drive_strength(gpio::OutputDriveStrength::EightMilliAmps);
    pin
}
