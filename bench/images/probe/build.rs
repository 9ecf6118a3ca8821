//! Picks the memory map of the QEMU machine that runs the target's code.

use std::env;

fn main() {
    let is_an505 = env::var("TARGET").is_ok_and(|target| target.starts_with("thumbv8m"));
    if is_an505 {
        println!("cargo::rustc-cfg=an505");
    }
    let machine = if is_an505 { "an505" } else { "an385" };
    println!(
        "cargo::rustc-link-search={}/memory/{machine}",
        env!("CARGO_MANIFEST_DIR")
    );
    println!("cargo::rerun-if-changed=memory");
}
