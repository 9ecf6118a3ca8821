//! What a built program's file says: its sizes, and the function at an address.

use anyhow::{Context, Result};
use object::elf::{SHF_ALLOC, SHF_WRITE};
use object::{Object, ObjectSection, ObjectSymbol, SectionFlags, SectionKind, SymbolKind};
use std::fs;
use std::ops::Range;
use std::path::Path;

#[derive(Default)]
pub struct Elf {
    /// Code, constants and the first values of statics.
    pub flash_bytes: u64,
    pub static_ram_bytes: u64,
    /// The names of its functions and its data.
    pub symbols: Vec<String>,
    /// Sorted by address.
    pub functions: Vec<Function>,
}

pub struct Function {
    pub name: String,
    pub addresses: Range<u32>,
}

impl Elf {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let file = object::File::parse(&*bytes)?;
        let mut elf = Self::default();
        // RISC-V's runtime makes a section of all the RAM that the stack could take.
        for section in (file.sections()).filter(|section| section.name() != Ok(".stack")) {
            let has = |flag: u32| matches!(section.flags(), SectionFlags::Elf { sh_flags } if sh_flags & u64::from(flag) != 0);
            if has(SHF_ALLOC) && has(SHF_WRITE) {
                elf.static_ram_bytes += section.size();
            }
            if has(SHF_ALLOC) && section.kind() != SectionKind::UninitializedData {
                elf.flash_bytes += section.size();
            }
        }
        for symbol in file.symbols() {
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name()?));
            elf.symbols.push(name.clone());
            if symbol.kind() == SymbolKind::Text && symbol.size() > 0 {
                let start = without_thumb_bit(symbol.address() as u32);
                elf.functions.push(Function {
                    name,
                    addresses: start..start + symbol.size() as u32,
                });
            }
        }
        (elf.functions).sort_by_key(|function| function.addresses.start);
        Ok(elf)
    }

    pub fn function_at(&self, address: u32) -> Option<&Function> {
        let address = without_thumb_bit(address);
        let after =
            (self.functions).partition_point(|function| function.addresses.start <= address);
        (self.functions[..after].last()).filter(|function| function.addresses.contains(&address))
    }
}

fn without_thumb_bit(address: u32) -> u32 {
    address & !1
}
