//! The demos on an STM32F411 Black Pill.

#![no_std]
#![no_main]

use carom_black_pill::Easel;
use carom_firmware::{Controls, Stage, balls, slots};
use panic_halt as _;
use static_cell::ConstStaticCell;

const BALLS: usize = balls::BLACK_PILL;
/// What the hints speak of. Choose `Stick` once the optional buttons are wired.
const CONTROLS: Controls = Controls::OneKey;

static STAGE: ConstStaticCell<Stage<BALLS>> = ConstStaticCell::new(Stage::new());
static EASEL: ConstStaticCell<Easel<{ slots(BALLS) }>> = ConstStaticCell::new(Easel::new());

#[cortex_m_rt::entry]
fn main() -> ! {
    let start = |setup| Ok(STAGE.take().tour(setup, CONTROLS));
    carom_black_pill::play(EASEL.take(), start)
}
