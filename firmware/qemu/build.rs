//! Links with the runtime's script and the memory map of the target's QEMU machine.

use std::{env, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let output = PathBuf::from(env::var("OUT_DIR")?);
    let map = format!("memory/{}.x", env::var("TARGET")?);
    fs::copy(&map, output.join("memory.x")).map_err(|error| format!("{map}: {error}"))?;
    println!("cargo::rustc-link-search={}", output.display());
    // cortex-m-rt's script includes memory.x by itself.
    if env::var("CARGO_CFG_TARGET_ARCH")? == "riscv32" {
        println!("cargo::rustc-link-arg=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory");
    Ok(())
}
