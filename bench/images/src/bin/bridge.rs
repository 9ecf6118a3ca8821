//! Plays a scene of up to 30 bodies, 21 joints and 30 balls.

#![no_std]
#![no_main]

carom_bench_images::main!(
    bodies::play,
    carom::World![bodies: 30, joints: 21, balls: 30]
);
