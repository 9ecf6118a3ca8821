//! The pinned scene gives the pinned hash as code for each of four instruction sets, in QEMU, in a
//! world of over 64 kB on a stack of 16 kB. A scene file that is compiled in moves as it does when it
//! is read on the desktop, and so does a saved world.

#[path = "../../qemu/src/saved.rs"]
mod saved;

use anyhow::Result;
use carom::World;
use carom_emulator::SceneRun;
use carom_flash::firmware_folder;
use carom_scene::SceneFile;

const PINNED: u64 = include!("../../../tests/tests/same_bits/pinned_hash.in");
const PINNED_INTEGER: u64 = include!("../../../tests/tests/same_bits/pinned_integer_hash.in");

/// By the calls that `carom run` makes.
fn crane_hash() -> Result<u64> {
    let mut world = <World![balls: 64, obstacles: 8, bodies: 32, joints: 8]>::new();
    let path = firmware_folder().join("../sim-app/scenes/crane.toml");
    let file = SceneFile::load(&path, 0, &mut world)?;
    for step in 0..600 {
        file.apply_changes(step, &mut world)?;
        world.step();
    }
    Ok(world.state_hash())
}

fn check(target: &str) -> Result<()> {
    let run = SceneRun::in_qemu(target)?;
    assert_eq!(
        run.hash, PINNED,
        "{:#018x} is not the pinned hash",
        run.hash
    );
    assert_eq!(run.integer_hash, PINNED_INTEGER, "{run:x?}");
    assert_eq!(run.crane_hash, crane_hash()?, "{run:x?}");
    let mut world =
        <World![balls: 16, obstacles: 16, links: 8, events: 32, bodies: 12, joints: 8]>::new();
    assert_eq!(run.save_hash, saved::run(&mut world)?, "{run:x?}");
    assert!(run.world >= 64 << 10, "{run:?}");
    assert!(
        run.stack == 16 << 10 && run.stack_used < run.stack,
        "{run:?}"
    );
    assert!(run.data < 256, "{run:?}");
    Ok(())
}

#[test]
fn thumbv6m() -> Result<()> {
    check("thumbv6m-none-eabi")
}

#[test]
fn thumbv7em_with_an_fpu() -> Result<()> {
    check("thumbv7em-none-eabihf")
}

#[test]
fn thumbv8m_with_an_fpu() -> Result<()> {
    check("thumbv8m.main-none-eabihf")
}

#[test]
fn riscv32imac() -> Result<()> {
    check("riscv32imac-unknown-none-elf")
}
