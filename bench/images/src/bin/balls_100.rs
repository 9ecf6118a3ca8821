//! Plays a scene of up to 100 balls.

#![no_std]
#![no_main]

use carom::World;
use static_cell::ConstStaticCell;

static WORLD: ConstStaticCell<World<100>> = ConstStaticCell::new(World::new());

#[cortex_m_rt::entry]
fn main() -> ! {
    carom_bench_images::play(WORLD.take())
}
