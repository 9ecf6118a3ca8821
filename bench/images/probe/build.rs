//! Picks the memory map of the QEMU machine that runs the target's code.

use std::env;

fn main() {
    let target = env::var("TARGET").unwrap_or_default();
    let machine = if target.starts_with("riscv32") {
        "virt"
    } else if target.starts_with("thumbv8m") {
        println!("cargo::rustc-cfg=an505");
        "an505"
    } else {
        "an385"
    };
    println!(
        "cargo::rustc-link-search={}/memory/{machine}",
        env!("CARGO_MANIFEST_DIR")
    );
    println!("cargo::rerun-if-changed=memory");
}
