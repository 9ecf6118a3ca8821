//! Links with cortex-m-rt's script, which reads `memory.x`.

fn main() {
    println!("cargo::rustc-link-arg=--nmagic");
    println!("cargo::rustc-link-arg=-Tlink.x");
}
