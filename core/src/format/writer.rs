//! Turns records into pages.

use crc::Digest;
use serde::Serialize;

use super::frame::{self, CHECKSUM, HEADER_SIZE, PAGE_SIZE, Page, SEAL_SIZE};
use crate::check::{Capacity, Error};

/// What writes itself as records.
pub(crate) trait Save {
    fn write(&self, writer: &mut Writer<'_>);
}

/// Takes each page and its offset.
type Sink<'a> = &'a mut dyn FnMut(usize, &Page);

pub(crate) struct Writer<'a> {
    /// The page that is being filled, and room for a record that runs past it.
    pages: [Page; 2],
    /// How many bytes there are so far.
    size: usize,
    checksum: Digest<'static, u32>,
    /// Without one, the bytes are only counted.
    sink: Option<Sink<'a>>,
}

impl<'a> Writer<'a> {
    fn new(size: usize, sink: Option<Sink<'a>>) -> Self {
        let mut pages = [[0; PAGE_SIZE]; 2];
        pages[0][..HEADER_SIZE].copy_from_slice(&frame::header(size));
        Self {
            pages,
            size: HEADER_SIZE,
            checksum: CHECKSUM.digest(),
            sink,
        }
    }

    pub fn write(&mut self, record: &impl Serialize) {
        let room = &mut self.pages.as_flattened_mut()[self.size % PAGE_SIZE..];
        // No record is longer than a page, which the tests of `size` show.
        let length = postcard::to_slice(record, room).map_or(0, |bytes| bytes.len());
        self.advance(length);
    }

    /// Writes how many records there are, and then each.
    pub fn write_all<R: Serialize>(&mut self, records: impl Iterator<Item = R> + Clone) {
        self.write_count(records.clone().count());
        records.for_each(|record| self.write(&record));
    }

    pub fn write_count(&mut self, count: usize) {
        self.write(&(count as u32));
    }

    fn advance(&mut self, length: usize) {
        let used = self.size % PAGE_SIZE;
        if used + length >= PAGE_SIZE {
            if let Some(sink) = &mut self.sink {
                self.checksum.update(&self.pages[0]);
                sink(self.size - used, &self.pages[0]);
            }
            self.pages = [self.pages[1], [0; PAGE_SIZE]];
        }
        self.size += length;
    }

    /// Seals the last page, and gives the size of all.
    fn finish(mut self) -> usize {
        let size = super::size::whole(self.size - HEADER_SIZE);
        self.advance(size - SEAL_SIZE - self.size);
        let (padded, seal) = self.pages[0].split_at_mut(PAGE_SIZE - SEAL_SIZE);
        self.checksum.update(padded);
        seal.copy_from_slice(&frame::seal(self.checksum.finalize()));
        if let Some(sink) = self.sink {
            sink(size - PAGE_SIZE, &self.pages[0]);
        }
        size
    }
}

pub(crate) fn saved_size(world: &dyn Save) -> usize {
    let mut writer = Writer::new(0, None);
    world.write(&mut writer);
    writer.finish()
}

fn write(world: &dyn Save, size: usize, sink: Sink<'_>) -> usize {
    let mut writer = Writer::new(size, Some(sink));
    world.write(&mut writer);
    writer.finish()
}

pub(crate) fn save(world: &dyn Save, bytes: &mut [u8]) -> Result<usize, Error> {
    let size = saved_size(world);
    let room = bytes.get_mut(..size).ok_or(Error::Full(Capacity::Bytes))?;
    Ok(write(world, size, &mut |offset, page| {
        room[offset..][..PAGE_SIZE].copy_from_slice(page);
    }))
}

pub(crate) fn save_pages<E>(
    world: &dyn Save,
    mut write_page: impl FnMut(usize, &Page) -> Result<(), E>,
) -> Result<usize, E> {
    let mut outcome = Ok(());
    let size = write(world, saved_size(world), &mut |offset, page| {
        if outcome.is_ok() {
            outcome = write_page(offset, page);
        }
    });
    outcome.map(|()| size)
}
