use carom::{LoadError, PAGE_SIZE, World};
use embedded_storage::nor_flash::NorFlash;

pub type Level = World<12, 4>;
/// What the game keeps besides: here a handle and a `Random`, from their `to_bytes`.
pub type Notes = [u8; 6 + 16];

/// A slot is a page for its label, and then the world. It is erased in whole sectors.
pub const SLOT: u32 = (PAGE_SIZE + Level::MOST_SAVED_SIZE).next_multiple_of(4096) as u32;
const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The slot that was last finished: its start, how many saves came before it, and its notes.
fn newest<F: NorFlash>(flash: &mut F) -> Result<Option<(u32, u32, Notes)>, F::Error> {
    let mut newest = None;
    for start in [0, SLOT] {
        let mut label = [0; 32];
        flash.read(start, &mut label)?;
        let [a, b, c, d, notes @ .., _, _, _, _, _, _] = label;
        let turn = u32::from_le_bytes([a, b, c, d]);
        if label == label_of(turn, notes) && newest.is_none_or(|(_, other, _)| other < turn) {
            newest = Some((start, turn, notes));
        }
    }
    Ok(newest)
}

fn label_of(turn: u32, notes: Notes) -> [u8; 32] {
    let mut label = [0; 32];
    label[..4].copy_from_slice(&turn.to_le_bytes());
    label[4..26].copy_from_slice(&notes);
    let checksum = CRC.checksum(&label[..26]);
    label[26..30].copy_from_slice(&checksum.to_le_bytes());
    label
}

/// Writes over the older slot. Its label goes last, so until then the other one counts.
pub fn save<F: NorFlash>(flash: &mut F, world: &Level, notes: Notes) -> Result<(), F::Error> {
    let (start, turn) = newest(flash)?.map_or((0, 0), |(start, turn, _)| (SLOT - start, turn + 1));
    flash.erase(start, start + SLOT)?;
    world.save_pages(|offset, page| flash.write(start + (PAGE_SIZE + offset) as u32, page))?;
    flash.write(start, &label_of(turn, notes))
}

pub fn load<F: NorFlash>(flash: &mut F, world: &mut Level) -> Result<Notes, LoadError<F::Error>> {
    let (start, _, notes) = newest(flash)
        .map_err(LoadError::Source)?
        .ok_or(LoadError::Erased)?;
    world.load_pages(|offset, page| flash.read(start + (PAGE_SIZE + offset) as u32, page))?;
    Ok(notes)
}
