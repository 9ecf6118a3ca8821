//! Links the demos with the HAL's script, and gives any program that uses this our
//! `rom-functions.x` in place of the HAL's own.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    // Cargo has the linker search the build scripts' folders before any other, and ours before
    // those of the crates that it depends on.
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo names the folder"));
    fs::copy("rom-functions.x", output.join("rom-functions.x"))?;
    println!("cargo::rustc-link-search={}", output.display());
    println!("cargo::rustc-link-arg=-Tlinkall.x");
    println!("cargo::rerun-if-changed=rom-functions.x");
    Ok(())
}
