//! Runs the program in `firmware/qemu`, and reads its figures.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use carom_flash::{cross_build, firmware_folder};

use crate::program::section_size;

/// Each target, with the emulator and the machine that run its code.
pub const QEMU_MACHINES: [(&str, &str, &str); 4] = [
    (
        "thumbv6m-none-eabi",
        "qemu-system-arm -global nrf51-soc.sram-size=131072 -global nrf51-soc.flash-size=1048576",
        "microbit",
    ),
    ("thumbv7em-none-eabihf", "qemu-system-arm", "mps2-an386"),
    ("thumbv8m.main-none-eabihf", "qemu-system-arm", "mps2-an505"),
    (
        "riscv32imac-unknown-none-elf",
        "qemu-system-riscv32 -bios none",
        "virt",
    ),
];

/// What came of the pinned scene on one target. Sizes are bytes.
#[derive(Debug)]
pub struct SceneRun {
    /// The hash after the last step.
    pub hash: u64,
    /// The same for the integer world's scene.
    pub integer_hash: u64,
    /// The same for `crane.toml`, compiled in; 0 if a call was refused.
    pub crane_hash: u64,
    /// The same for the bytes of a saved world that was loaded, stepped and saved again.
    pub save_hash: u64,
    /// The size of the world.
    pub world: u64,
    /// The size of the stack.
    pub stack: u64,
    /// The most of the stack that was used.
    pub stack_used: u64,
    /// The size of `.data`.
    pub data: u64,
}

impl SceneRun {
    /// Builds the program for `target` and runs it to its end.
    pub fn in_qemu(target: &str) -> Result<Self> {
        let machine = QEMU_MACHINES.iter().find(|machine| machine.0 == target);
        let (_, qemu, machine) = machine.with_context(|| format!("no machine runs {target}"))?;
        let [package, output] = ["qemu", "target"].map(|folder| firmware_folder().join(folder));
        let program = cross_build(&package, target, &[], &output)?.join("carom-qemu");
        // A fault ends in a loop, and QEMU would never return.
        let output = Command::new("timeout")
            .arg("300")
            .args(qemu.split(' '))
            .args([
                "-machine",
                machine,
                "-nic",
                "none",
                "-display",
                "none",
                "-semihosting",
                "-kernel",
            ])
            .arg(&program)
            .output()?;
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        ensure!(output.status.success(), "{qemu}: {}\n{text}", output.status);

        let figure = |name: &str| -> Result<u64> {
            let mut lines = text.lines().filter_map(|line| line.split_once(' '));
            let line = lines.find(|line| line.0 == name);
            Ok(line
                .with_context(|| format!("no {name} in:\n{text}"))?
                .1
                .parse()?)
        };
        Ok(Self {
            hash: figure("hash")?,
            integer_hash: figure("integer_hash")?,
            crane_hash: figure("crane_hash")?,
            save_hash: figure("save_hash")?,
            world: figure("world")?,
            stack: figure("stack")?,
            stack_used: figure("stack_used")?,
            data: section_size(&fs::read(program)?, ".data")?,
        })
    }
}
