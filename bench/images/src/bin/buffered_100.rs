//! Draws a scene of up to 100 balls through a frame buffer.

#![no_std]
#![no_main]

carom_bench_images::main!(drawing::watch, carom::World<100>, drawing::Buffered);
