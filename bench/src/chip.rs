//! The kinds of code that are counted, and what builds and runs each.

/// An instruction set, named for a chip that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chip {
    /// Its name in filters and in the CSV.
    pub name: &'static str,
    /// Its name in the docs.
    pub title: &'static str,
    pub rust_target: &'static str,
    pub gcc_flags: &'static [&'static str],
    pub qemu_machine: &'static str,
    /// The period of the machine's clock, which drives its timers.
    pub tick_nanoseconds: u64,
}

pub const M4F: Chip = Chip {
    name: "m4f",
    title: "Cortex-M4F",
    rust_target: "thumbv7em-none-eabihf",
    gcc_flags: &["-mcpu=cortex-m4", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"],
    qemu_machine: "mps2-an386",
    tick_nanoseconds: 40,
};

/// QEMU's Cortex-M0 board has too little RAM, so this code runs on its Cortex-M3.
pub const M0_PLUS: Chip = Chip {
    name: "m0plus",
    title: "Cortex-M0+",
    rust_target: "thumbv6m-none-eabi",
    gcc_flags: &["-mcpu=cortex-m0plus", "-mfloat-abi=soft"],
    qemu_machine: "mps2-an385",
    tick_nanoseconds: 40,
};

pub const M33: Chip = Chip {
    name: "m33",
    title: "Cortex-M33",
    rust_target: "thumbv8m.main-none-eabihf",
    gcc_flags: &["-mcpu=cortex-m33", "-mfloat-abi=hard", "-mfpu=fpv5-sp-d16"],
    qemu_machine: "mps2-an505",
    tick_nanoseconds: 50,
};

/// The ESP32-C6's instruction set. Its count is of the machine's nanoseconds.
pub const RISC_V: Chip = Chip {
    name: "rv32",
    title: "RV32IMAC",
    rust_target: "riscv32imac-unknown-none-elf",
    gcc_flags: &[],
    qemu_machine: "virt",
    tick_nanoseconds: 1,
};
