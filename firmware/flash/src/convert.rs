//! From an ELF file to the forms that boot loaders take.

use anyhow::{Context, Result};
use elf2flash_core::boards::{RP2040, RP2350};
use elf2flash_core::{NoProgress, elf2uf2};
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};

/// Where an STM32's flash starts.
pub(crate) const STM32_FLASH: u32 = 0x0800_0000;
const ERASED: u8 = 0xFF;

/// The bytes that `elf` has a loader store, in pieces, each with its address.
pub fn loaded_parts(elf: &[u8]) -> Result<Vec<(u32, Vec<u8>)>> {
    let file: ElfFile32 = ElfFile32::parse(elf)?;
    let endian = file.endian();
    let mut parts = Vec::new();
    for segment in file.elf_program_headers() {
        let bytes = segment.data(endian, elf).ok().context("a cut ELF file")?;
        if segment.p_type(endian) == PT_LOAD && !bytes.is_empty() {
            parts.push((segment.p_paddr(endian), bytes.to_vec()));
        }
    }
    Ok(parts)
}

pub(crate) fn rp2040_uf2(elf: &[u8]) -> Result<Vec<u8>> {
    let mut blocks = Vec::new();
    elf2uf2(elf, &mut blocks, &RP2040, NoProgress)?;
    Ok(blocks)
}

pub(crate) fn rp2350_uf2(elf: &[u8]) -> Result<Vec<u8>> {
    let mut blocks = erratum_e10_block();
    elf2uf2(elf, &mut blocks, &RP2350, NoProgress)?;
    Ok(blocks)
}

/// Erratum RP2350-E10: the A2 chip's boot ROM reads a partition table before it has set the flash
/// up, and the copy fails. Writing this block first sets it up. It is the first of two, so the chip
/// does not restart after it, and its tag has later ROMs skip it.
fn erratum_e10_block() -> Vec<u8> {
    const MAGIC: [u32; 3] = [0x0A32_4655, 0x9E5D_5157, 0x0AB1_6F30];
    const HAS_FAMILY_AND_TAGS: u32 = 0x2000 | 0x8000;
    const LAST_PAGE_OF_FLASH: u32 = 0x10FF_FF00;
    const ABSOLUTE_FAMILY: u32 = 0xE48B_FF57;
    const IGNORE_TAG: u32 = 0x9957_E304;

    let (page_bytes, number, count) = (256, 0, 2);
    let mut words = vec![MAGIC[0], MAGIC[1], HAS_FAMILY_AND_TAGS, LAST_PAGE_OF_FLASH];
    words.extend([page_bytes, number, count, ABSOLUTE_FAMILY]);
    // picotool knows the block by this filling.
    words.extend([0xEFEF_EFEF; 64]);
    words.push(IGNORE_TAG);
    words.resize(127, 0);
    words.push(MAGIC[2]);
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

pub(crate) fn stm32_flash_contents(elf: &[u8]) -> Result<Vec<u8>> {
    let mut flash = Vec::new();
    for (address, bytes) in loaded_parts(elf)? {
        let start = address.checked_sub(STM32_FLASH);
        let start = start.context("the program has a part outside flash")? as usize;
        let end = start + bytes.len();
        flash.resize(end.max(flash.len()), ERASED);
        flash[start..end].copy_from_slice(&bytes);
    }
    Ok(flash)
}
