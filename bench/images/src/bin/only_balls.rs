//! A first program, for its flash: a box, gravity and 32 balls.

#![no_std]
#![no_main]

use carom::{Ball, Edges, World};
use carom_bench_images::{accept, in_static};
use core::hint::black_box;
use probe::Probe;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut probe = Probe::start();
    // Hidden from the optimiser, so that it keeps the code for settings that are not used here.
    let world = black_box(in_static!(World<32>));
    accept(world.set_bounds([240.0, 240.0], Edges::Bounce));
    accept(world.set_gravity([0.0, 360.0]));
    for index in 0..32_u8 {
        let position = [
            20.0 + 6.0 * f32::from(index),
            20.0 + 20.0 * f32::from(index % 8),
        ];
        accept(world.add_ball(black_box(Ball::new(position, 8.0))));
    }
    for _ in 0..300 {
        probe.measure(|| world.step());
        for (_, ball) in world.balls() {
            black_box((ball.position(), ball.radius()));
        }
    }
    probe.finish()
}
