//! What surrounds the records. It is the same in every version, so that any can tell a newer one.

use crc::{CRC_32_ISO_HDLC, Crc};

use super::LoadError;

/// The bytes in a page of a save: 256, which is also a page of most flash chips.
pub const PAGE_SIZE: usize = 256;

/// A piece of a save, which is always a whole number of them.
pub type Page = [u8; PAGE_SIZE];

const MAGIC: [u8; 8] = *b"caromsav";
const VERSION: u32 = 1;
/// Over the size of the largest world's save.
pub(super) const MOST_SIZE: usize = 1 << 25;
pub(super) const ERASED: u8 = 0xFF;

pub(super) static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// A checksum and a zero. No flipped bit makes that zero look erased, so it tells a save that was
/// never finished from one that was damaged.
pub(super) type Seal = [u8; SEAL_SIZE];
pub(super) const SEAL_SIZE: usize = 5;
pub(super) const HEADER_SIZE: usize = 16 + SEAL_SIZE;

pub(super) fn seal(checksum: u32) -> Seal {
    let [a, b, c, d] = checksum.to_le_bytes();
    [a, b, c, d, 0]
}

/// Why bytes that end with a seal are not as they should be.
pub(super) fn flaw(sealed: &[u8]) -> LoadError<()> {
    if sealed.last() == Some(&ERASED) {
        LoadError::CutShort
    } else {
        LoadError::Damaged
    }
}

/// Of a save of `size` bytes.
pub(super) fn header(size: usize) -> [u8; HEADER_SIZE] {
    header_of(VERSION, size as u32)
}

fn header_of(version: u32, size: u32) -> [u8; HEADER_SIZE] {
    let mut header = [0; HEADER_SIZE];
    header[..8].copy_from_slice(&MAGIC);
    header[8..12].copy_from_slice(&version.to_le_bytes());
    header[12..16].copy_from_slice(&size.to_le_bytes());
    let seal = seal(CHECKSUM.checksum(&header[..16]));
    header[16..].copy_from_slice(&seal);
    header
}

/// The size of the save that begins with this page.
pub(super) fn read_header(page: &Page) -> Result<usize, LoadError<()>> {
    let word = |at: usize| u32::from_le_bytes(core::array::from_fn(|byte| page[at + byte]));
    let (found, version, size) = (&page[..HEADER_SIZE], word(8), word(12));
    let expected = header_of(version, size);
    if found != expected {
        // Some flash is erased to zeros.
        let is_blank = [ERASED, 0].map(|byte| [byte; PAGE_SIZE]).contains(page);
        let has_magic = (found.iter().zip(MAGIC)).all(|(&byte, own)| byte == own || byte == ERASED);
        return Err(if is_blank {
            LoadError::Erased
        } else if has_magic || found[8..] == expected[8..] {
            flaw(found)
        } else {
            LoadError::NotASave
        });
    }
    let size = size as usize;
    if version > VERSION {
        Err(LoadError::Newer(version))
    } else if version == 0 || !(1..=MOST_SIZE).contains(&size) || !size.is_multiple_of(PAGE_SIZE) {
        Err(LoadError::Impossible(0))
    } else {
        Ok(size)
    }
}
