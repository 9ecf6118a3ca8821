//! Plays a scene of up to 700 balls.

#![no_std]
#![no_main]

carom_bench_images::main!(play, carom::World<700>);
