//! Plays a scene of up to 1,000 balls and one obstacle.

#![no_std]
#![no_main]

carom_bench_images::main!(play, carom::World<1000, 1>);
