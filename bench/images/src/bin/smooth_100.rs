//! Draws a scene of up to 100 balls with the renderer, smooth and shaded.

#![no_std]
#![no_main]

carom_bench_images::main!(drawing::watch, carom::World<100>, drawing::Smooth<100>);
