//! Loads a world that was saved on the desktop, goes on with it, and saves it again.

use core::convert::Infallible;

use carom::{LoadError, WorldView};

const SAVE: &[u8] = include_bytes!("../../../tests/tests/world/saves/version-1.world");

/// Returns a hash of every byte of the new save.
#[inline(never)]
pub fn run(world: &mut WorldView) -> Result<u64, LoadError> {
    world.load(SAVE)?;
    (0..200).for_each(|_| world.step());
    let mut hash = 0;
    let Ok(_) = world.save_pages(|_, page| {
        for &byte in page {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        Ok::<(), Infallible>(())
    });
    Ok(hash)
}
