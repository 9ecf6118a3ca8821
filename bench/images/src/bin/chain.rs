//! Plays a scene of up to 400 balls in a hollow circle, or a chain of up to 48 points.

#![no_std]
#![no_main]

carom_bench_images::main!(play, carom::World<400, 12>);
