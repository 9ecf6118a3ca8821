//! The demos on an ESP32-C6.

#![no_std]
#![no_main]

use carom_esp32c6::{Easel, ST7789VW_CLOCK};
use carom_firmware::{Controls, IntegerStage, balls, slots};
use panic_halt as _;
use static_cell::ConstStaticCell;

const BALLS: usize = balls::ESP32_C6;
/// What the hints speak of. Choose `Stick` once the optional buttons are wired.
const CONTROLS: Controls = Controls::OneKey;

static STAGE: ConstStaticCell<IntegerStage<BALLS>> = ConstStaticCell::new(IntegerStage::new());
static EASEL: ConstStaticCell<Easel<{ slots(BALLS) }>> = ConstStaticCell::new(Easel::new());

#[esp_hal::main]
fn main() -> ! {
    let start = |setup| Ok(STAGE.take().tour(setup, CONTROLS));
    carom_esp32c6::play(EASEL.take(), ST7789VW_CLOCK, start)
}
