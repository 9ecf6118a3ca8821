//! Runs the pinned scenes, the first in a world of over 64 kB on a stack of 16 kB, and then a
//! compiled scene file and a saved world. It prints what came of them.
//! `emulator/tests/same_bits.rs` starts this in QEMU and judges the figures.

#![no_std]
#![no_main]

#[path = "../../../tests/tests/same_bits/integer_scene.rs"]
mod integer_scene;
mod saved;
#[path = "../../../tests/tests/same_bits/scene.rs"]
mod scene;
mod stack;

use carom::{IntegerWorld, World, WorldView, particles::Particles};
#[cfg(target_arch = "arm")]
use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
use riscv_rt::entry;
use scene::WorldOf;
use semihosting::{println, process};

carom_scene_macro::include_scene!(mod crane = "../../sim-app/scenes/crane.toml");

const BYTES_A_BALL: usize = (size_of::<WorldOf<200>>() - size_of::<WorldOf<100>>()) / 100;
const BALLS: usize = (64 << 10) / BYTES_A_BALL;

static mut WORLD: WorldOf<BALLS> = World::new();
static mut INTEGER_WORLD: IntegerWorld<{ integer_scene::BALLS }, { integer_scene::OBSTACLES }> =
    IntegerWorld::new();
static mut PARTICLES: Particles<{ scene::PARTICLES }> = Particles::new();

/// Ends QEMU when it is done.
#[entry]
fn main() -> ! {
    stack::paint();
    let [hash, integer_hash, crane_hash, save_hash] = run_scenes();
    println!("integer_hash {integer_hash}");
    println!("crane_hash {crane_hash}");
    println!("save_hash {save_hash}");
    println!("hash {hash}\nworld {}", size_of::<WorldOf<BALLS>>());
    println!("stack {}\nstack_used {}", stack::size(), stack::used());
    process::exit(0)
}

#[inline(never)]
fn run_scenes() -> [u64; 4] {
    // SAFETY: this runs once, and nothing else names these statics.
    #[allow(unsafe_code, static_mut_refs)]
    let (world, particles, integers) = unsafe { (&mut WORLD, &mut PARTICLES, &mut INTEGER_WORLD) };
    [
        scene::run(world, particles),
        integer_scene::run(integers),
        run_crane(world).unwrap_or_default(),
        saved::run(world).unwrap_or_default(),
    ]
}

/// As `carom run crane.toml --steps 600`.
#[inline(never)]
fn run_crane(world: &mut WorldView) -> Result<u64, carom::Error> {
    let level = crane::load(world)?;
    for step in 0..600 {
        level.apply_changes(step, world)?;
        world.step();
    }
    Ok(world.state_hash())
}
