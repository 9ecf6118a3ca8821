//! A bowl of marbles and an hourglass, on the round RP2040-LCD-1.28.

#![no_std]
#![no_main]

use carom_firmware::{IntegerStage, balls, slots};
use carom_round::Easel;
use embassy_executor::Spawner;
use panic_halt as _;
use static_cell::ConstStaticCell;

static STAGE: ConstStaticCell<IntegerStage<{ balls::ROUND }>> =
    ConstStaticCell::new(IntegerStage::new());
static EASEL: ConstStaticCell<Easel<{ slots(balls::ROUND) }>> = ConstStaticCell::new(Easel::new());

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let start = |setup| Ok(STAGE.take().by_tilt(setup));
    carom_round::play(EASEL.take(), start).await
}
