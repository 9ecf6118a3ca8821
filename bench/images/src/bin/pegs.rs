//! Plays a scene of up to 300 balls and 300 obstacles.

#![no_std]
#![no_main]

carom_bench_images::main!(play, carom::World<300, 300>);
