//! Plays a scene of up to 100 bodies.

#![no_std]
#![no_main]

carom_bench_images::main!(bodies::play, carom::World![bodies: 100]);
