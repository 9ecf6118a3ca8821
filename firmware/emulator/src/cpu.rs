//! The processors, which the Unicorn engine runs.

use anyhow::{Result, anyhow};
use unicorn_engine::ArmCpuModel::{
    UC_CPU_ARM_CORTEX_M0, UC_CPU_ARM_CORTEX_M4, UC_CPU_ARM_CORTEX_M33,
};
use unicorn_engine::Riscv32CpuModel::UC_CPU_RISCV32_SIFIVE_E31;
use unicorn_engine::{Arch, Mode, RegisterARM, RegisterRISCV, Unicorn, uc_error};

/// Makes the engine's error codes into errors.
pub trait Checked<T> {
    fn checked(self) -> Result<T>;
}

impl<T> Checked<T> for Result<T, uc_error> {
    fn checked(self) -> Result<T> {
        self.map_err(|code| anyhow!("the engine reports {code:?}"))
    }
}

/// A processor. The Cortex-M0 stands in for the M0+, whose instructions are the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cpu {
    CortexM0,
    CortexM4,
    CortexM33,
    Rv32imac,
}

impl Cpu {
    pub fn engine<'a, D: 'a>(self, data: D) -> Result<Unicorn<'a, D>> {
        let (arch, mode, model) = match self {
            Self::CortexM0 => (Arch::ARM, Mode::THUMB, UC_CPU_ARM_CORTEX_M0 as i32),
            Self::CortexM4 => (Arch::ARM, Mode::THUMB, UC_CPU_ARM_CORTEX_M4 as i32),
            Self::CortexM33 => (Arch::ARM, Mode::THUMB, UC_CPU_ARM_CORTEX_M33 as i32),
            Self::Rv32imac => (Arch::RISCV, Mode::RISCV32, UC_CPU_RISCV32_SIFIVE_E31 as i32),
        };
        let engine = Unicorn::new_with_data(arch, mode, data).checked()?;
        engine.ctl_set_cpu_model(model).checked()?;
        Ok(engine)
    }

    pub fn stack_pointer(self) -> i32 {
        match self {
            Self::Rv32imac => RegisterRISCV::SP.into(),
            _ => RegisterARM::SP.into(),
        }
    }

    /// The address to start from so that the instruction at `address` runs.
    pub fn code_pointer(self, address: u64) -> u64 {
        match self {
            Self::Rv32imac => address,
            _ => address | 1,
        }
    }

    /// How many instructions `code` holds. Each is one halfword or two.
    pub fn count_instructions(self, code: &[u8]) -> u16 {
        let (halfwords, _) = code.as_chunks();
        let mut halfwords = halfwords.iter().copied().map(u16::from_le_bytes);
        let mut count = 0;
        while let Some(first) = halfwords.next() {
            let is_long = match self {
                Self::Rv32imac => first & 0b11 == 0b11,
                _ => first >> 11 >= 0b11101,
            };
            if is_long {
                halfwords.next();
            }
            count += 1;
        }
        count
    }
}
