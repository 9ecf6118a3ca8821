//! The pinned scene gives the pinned hash as code for each of four instruction sets, in QEMU, in a
//! world of over 64 kB on a stack of 16 kB.

use anyhow::Result;
use carom_emulator::SceneRun;

const PINNED: u64 = include!("../../../tests/tests/same_bits/pinned_hash.in");
const PINNED_INTEGER: u64 = include!("../../../tests/tests/same_bits/pinned_integer_hash.in");

fn check(target: &str) -> Result<()> {
    let run = SceneRun::in_qemu(target)?;
    assert_eq!(
        run.hash, PINNED,
        "{:#018x} is not the pinned hash",
        run.hash
    );
    assert_eq!(run.integer_hash, PINNED_INTEGER, "{run:x?}");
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
