//! The demos on a Raspberry Pi Pico or Pico 2.

#![no_std]
#![no_main]

use carom_firmware::{Controls, balls, slots};
use carom_pico::Easel;
#[cfg(feature = "ili9341")]
use carom_pico::panel::ILI9341 as PANEL;
#[cfg(not(any(feature = "ili9341", feature = "st7789-320x240")))]
use carom_pico::panel::PICO_LCD_1_3 as PANEL;
#[cfg(feature = "st7789-320x240")]
use carom_pico::panel::ST7789_320X240 as PANEL;
use panic_halt as _;
use static_cell::ConstStaticCell;

/// Of the two chips, only the Pico 2's has one.
const HAS_FPU: bool = cfg!(target_abi = "eabihf");
const BALLS: usize = if HAS_FPU { balls::PICO_2 } else { balls::PICO };

#[cfg(target_abi = "eabihf")]
type Stage = carom_firmware::BodyStage;
#[cfg(not(target_abi = "eabihf"))]
type Stage = carom_firmware::IntegerStage<BALLS>;

static STAGE: ConstStaticCell<Stage> = ConstStaticCell::new(Stage::new());
static EASEL: ConstStaticCell<Easel<{ slots(BALLS) }>> = ConstStaticCell::new(Easel::new());

#[carom_pico::entry]
fn main() -> ! {
    let start = |setup| Ok(STAGE.take().tour(setup, Controls::Stick));
    let easel = EASEL.take();
    // The Pico has neither the time for smooth shapes, nor the RAM for their code.
    if HAS_FPU {
        easel.set_smooth(true);
    }
    carom_pico::play(easel, PANEL, start)
}
