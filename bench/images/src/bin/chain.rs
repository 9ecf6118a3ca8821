//! Plays a scene of up to 400 balls in a chain of up to 48 points, which counts as 12 obstacles.

#![no_std]
#![no_main]

carom_bench_images::main!(play, carom::World<400, 12>);
