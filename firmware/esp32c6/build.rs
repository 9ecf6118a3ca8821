//! Links the demos with the HAL's script. For any program that uses this, `rom-functions.x` here is
//! found before the HAL's own.

fn main() {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlinkall.x");
    println!("cargo::rerun-if-changed=rom-functions.x");
}
