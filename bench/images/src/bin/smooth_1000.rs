//! Draws a scene of up to 1,000 balls with the renderer, smooth and shaded.

#![no_std]
#![no_main]

carom_bench_images::main!(drawing::watch, carom::World<1000>, drawing::Smooth<1000>);
