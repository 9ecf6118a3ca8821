//! Plays a scene of up to 400 balls in an integer world.

#![no_std]
#![no_main]

carom_bench_images::main!(integer::play, carom::IntegerWorld<400>);
