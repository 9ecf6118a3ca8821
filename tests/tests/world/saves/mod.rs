//! Worlds as bytes.

mod bad;
mod everything;
mod flash;
mod fuzz;
mod round_trip;
mod slots;
mod stored;

use carom::AsWorld;

pub fn saved(world: &(impl AsWorld + ?Sized)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let append = |offset, page: &carom::Page| {
        assert_eq!(offset, bytes.len());
        bytes.extend(page);
        Ok::<(), ()>(())
    };
    let size = world.as_world().save_pages(append);
    assert_eq!(size, Ok(bytes.len()));
    bytes
}

/// Makes the size and both checksums right, as `docs/saving.md` has them.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let size = bytes.len();
    bytes[12..16].copy_from_slice(&(size as u32).to_le_bytes());
    for end in [16, size - 5] {
        let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes[..end]);
        bytes[end..end + 4].copy_from_slice(&checksum.to_le_bytes());
        bytes[end + 4] = 0;
    }
    bytes
}
