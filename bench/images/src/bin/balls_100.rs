//! Plays a scene of up to 100 balls.

#![no_std]
#![no_main]

carom_bench_images::main!(play, carom::World<100>);
