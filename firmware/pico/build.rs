//! Offers the memory map of the target's chip to any program that uses this, and links the demos
//! with cortex-m-rt's script.

fn main() {
    let target = std::env::var("TARGET").expect("Cargo names the target");
    let chip = match target.as_str() {
        "thumbv6m-none-eabi" => "rp2040",
        "thumbv8m.main-none-eabihf" => "rp2350",
        _ => panic!(
            "{target} is neither a Pico nor a Pico 2: build with `cargo run --bin flash` in a \
             game's project, or `cargo run pico2` in firmware/"
        ),
    };
    let package = env!("CARGO_MANIFEST_DIR");
    println!("cargo::rustc-link-search={package}/{chip}");
    println!("cargo::rustc-link-arg=--nmagic");
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed={chip}");
}
