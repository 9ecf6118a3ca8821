//! The renderer, tested through its public API and through real display drivers.

mod backgrounds;
mod bad_input;
mod bodies;
mod bus;
mod bytes;
mod camera;
mod coverage;
mod frames;
mod fuzz;
mod geometry;
mod hsl;
mod integer;
mod mipi;
mod oled;
mod panel;
mod pictures;
mod round;
mod scene;
mod smooth;
mod sprites;
mod world;
mod wrap;

use proptest::test_runner::{Config, RngSeed};

/// A fixed seed. `PROPTEST_CASES` asks for a longer run.
fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    }
}
