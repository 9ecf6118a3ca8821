//! Plays a scene of up to 400 balls.

#![no_std]
#![no_main]

carom_bench_images::main!(play, carom::World<400>);
