//! Draws a scene of up to 1,000 balls with the renderer.

#![no_std]
#![no_main]

carom_bench_images::main!(drawing::watch, carom::World<1000>, drawing::Rendered<1000>);
