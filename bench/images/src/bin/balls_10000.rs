//! Plays a scene of up to 10,000 balls.

#![no_std]
#![no_main]

carom_bench_images::main!(play, carom::World<10_000>);
