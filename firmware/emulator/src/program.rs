//! Reads a built image: its bytes from the file that users flash, and its sizes from the ELF.

use std::fs;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use carom_flash::{Board, Files, Image, loaded_parts};
use object::read::elf::ElfFile32;
use object::{Object, ObjectSection, ObjectSymbol};

const UF2_MAGIC: [u32; 3] = [0x0A32_4655, 0x9E5D_5157, 0x0AB1_6F30];
const UF2_HAS_FAMILY: u32 = 0x2000;
const RP2040_FAMILY: u32 = 0xE48B_FF56;
const UF2_HAS_TAGS: u32 = 0x8000;
const ABSOLUTE_FAMILY: u32 = 0xE48B_FF57;
const RP2350_ARM_SECURE_FAMILY: u32 = 0xE48B_FF59;

/// Pieces of memory, each with its address.
type Parts = Vec<(u32, Vec<u8>)>;

/// A built image.
pub struct Program {
    pub(crate) image: Image,
    /// What the boot loader puts in memory.
    pub(crate) parts: Parts,
    elf: Vec<u8>,
}

impl Program {
    /// Builds `image`, and reads it as its board's boot loader would.
    pub fn build(image: Image) -> Result<Self> {
        // Cargo writes a board's variants to one path, so each is read before the next is built.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock();

        Self::read(image, &image.build()?)
    }

    /// Reads any program that was built for the board and the panel of `image`.
    pub fn read(image: Image, files: &Files) -> Result<Self> {
        let flashed = fs::read(&files.flashed)?;
        let parts = match image.board() {
            Board::Pico | Board::Round => uf2_parts(&flashed, RP2040_FAMILY)?,
            Board::Pico2 | Board::Minimal => {
                uf2_parts(after_e10_block(&flashed)?, RP2350_ARM_SECURE_FAMILY)?
            }
            Board::BlackPill => vec![(0x0800_0000, flashed)],
            Board::Esp32c6 => loaded_parts(&flashed)?,
        };
        let elf = fs::read(&files.elf)?;
        Ok(Self { image, parts, elf })
    }

    /// How many bytes it takes in flash.
    pub fn flash_size(&self) -> Result<usize> {
        Ok(loaded_parts(&self.elf)?
            .iter()
            .map(|part| part.1.len())
            .sum())
    }

    /// Each symbol's name and value.
    pub fn symbols(&self) -> Result<Vec<(&str, u32)>> {
        let file: ElfFile32 = ElfFile32::parse(&*self.elf)?;
        file.symbols()
            .map(|symbol| Ok((symbol.name()?, symbol.address() as u32)))
            .collect()
    }

    pub(crate) fn symbol(&self, name: &str) -> Result<u32> {
        let found = self.symbols()?.into_iter().find(|symbol| symbol.0 == name);
        Ok(found.with_context(|| format!("no symbol {name}"))?.1)
    }
}

/// The size in bytes of a section of an ELF file.
pub fn section_size(elf: &[u8], name: &str) -> Result<u64> {
    let file: ElfFile32 = ElfFile32::parse(elf)?;
    let section = file.section_by_name(name);
    Ok(section.with_context(|| format!("no {name}"))?.size())
}

/// The rest of a UF2 that starts as erratum RP2350-E10 asks: with block 0 of 2, of the absolute
/// family, for the end of flash, and tagged for later ROMs to ignore.
fn after_e10_block(file: &[u8]) -> Result<&[u8]> {
    let (block, rest) = file.split_at_checked(512).context("the UF2 is empty")?;
    let word = |index: usize| u32::from_le_bytes(block.as_chunks().0[index]);
    let flags = UF2_HAS_FAMILY | UF2_HAS_TAGS;
    ensure!(
        [0, 1, 127].map(word) == UF2_MAGIC
            && [2, 3, 4, 5, 6, 7].map(word)
                == [flags, 0x1100_0000 - 256, 256, 0, 2, ABSOLUTE_FAMILY]
            && [72, 73].map(word) == [0x9957_E304, 0],
        "an A2 chip with a partition table would refuse this UF2"
    );
    Ok(rest)
}

fn uf2_parts(file: &[u8], family: u32) -> Result<Parts> {
    let (blocks, rest) = file.as_chunks::<512>();
    ensure!(rest.is_empty(), "the UF2 ends inside a block");
    let part = |(index, block): (usize, &[u8; 512])| {
        let word = |index: usize| u32::from_le_bytes(block.as_chunks().0[index]);
        ensure!([0, 1, 127].map(word) == UF2_MAGIC, "not a UF2 block");
        ensure!(
            word(2) == UF2_HAS_FAMILY && word(7) == family,
            "the UF2 has family {:#x}, not {family:#x}",
            word(7)
        );
        ensure!(
            [4, 5, 6].map(word) == [256, index as u32, blocks.len() as u32],
            "the UF2's blocks are not whole pages, numbered in order"
        );
        Ok((word(3), block[32..32 + 256].to_vec()))
    };
    blocks.iter().enumerate().map(part).collect()
}

#[test]
fn each_uf2_carries_its_own_chips_family_id_and_only_the_pico_2s_the_erratums_block() -> Result<()>
{
    let families = [RP2040_FAMILY, RP2350_ARM_SECURE_FAMILY];
    for (board, own) in [Board::Pico, Board::Pico2].into_iter().zip(families) {
        let file = fs::read(Image::usual(board).build()?.flashed)?;
        let rest = after_e10_block(&file).ok();
        assert_eq!(rest.is_some(), board == Board::Pico2);
        for family in families {
            assert_eq!(
                uf2_parts(rest.unwrap_or(&file), family).is_ok(),
                family == own
            );
        }
    }
    Ok(())
}
