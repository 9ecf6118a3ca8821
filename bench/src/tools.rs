//! The outside programs that the benchmark runs, and how to get them.

use crate::chip::{Chip, RISC_V};
use anyhow::{Context, Result, ensure};
use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

pub struct Tool {
    program: &'static str,
    debian_packages: &'static str,
    homebrew_package: &'static str,
}

const QEMU_ARM: Tool = Tool {
    program: "qemu-system-arm",
    debian_packages: "qemu-system-arm",
    homebrew_package: "qemu",
};

const QEMU_RISC_V: Tool = Tool {
    program: "qemu-system-riscv32",
    debian_packages: "qemu-system-misc",
    homebrew_package: "qemu",
};

pub const GCC: Tool = Tool {
    program: "arm-none-eabi-gcc",
    debian_packages: "gcc-arm-none-eabi libnewlib-arm-none-eabi",
    homebrew_package: "--cask gcc-arm-embedded",
};

pub const OBJDUMP: Tool = Tool {
    program: "arm-none-eabi-objdump",
    debian_packages: "binutils-arm-none-eabi",
    homebrew_package: "arm-none-eabi-binutils",
};

impl Tool {
    pub fn command(&self) -> Command {
        Command::new(self.program)
    }

    pub fn require(&self) -> Result<()> {
        let is_there = self.command().arg("--version").output().is_ok();
        ensure!(is_there, self.how_to_install(self.program));
        Ok(())
    }

    fn how_to_install(&self, missing: &str) -> String {
        format!(
            "{missing} is missing. Install it with one of:\n    sudo apt-get install {}\n    brew install {}",
            self.debian_packages, self.homebrew_package
        )
    }
}

/// The emulator that runs a chip's code.
pub fn qemu_for(chip: Chip) -> Tool {
    if chip == RISC_V {
        QEMU_RISC_V
    } else {
        QEMU_ARM
    }
}

pub fn require_c_compiler() -> Result<()> {
    GCC.require()?;
    // Where GCC finds no such file, it prints the bare name.
    let library = output_of(GCC.command().arg("-print-file-name=libc.a"))?;
    let is_there = Path::new(library.trim()).is_absolute();
    ensure!(is_there, GCC.how_to_install("The C library for Cortex-M"));
    Ok(())
}

pub fn require_rust_target(chip: Chip) -> Result<()> {
    let target = chip.rust_target;
    let folder = output_of(rustc().args(["--print=target-libdir", "--target", target]))?;
    ensure!(
        Path::new(folder.trim()).is_dir(),
        "Rust's target {target} is missing. Install it with:\n    rustup target add {target}"
    );
    Ok(())
}

/// Such as `rustc 1.88.0`.
pub fn rust_version() -> Result<String> {
    let words = output_of(rustc().arg("--version"))?;
    Ok(Vec::from_iter(words.split_whitespace().take(2)).join(" "))
}

fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}

/// The benchmark's folder in the checkout.
pub fn bench_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Cargo in one of the benchmark's workspaces, without the caller's settings for flags and
/// profiles, which would change what is counted.
pub fn cargo(workspace: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(bench_folder().join(workspace));
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.ends_with("RUSTFLAGS") || text.starts_with("CARGO_PROFILE_") {
            cargo.env_remove(&name);
        }
    }
    cargo
}

/// Runs a command to its end and returns what it printed. Its errors go to the terminal.
pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
