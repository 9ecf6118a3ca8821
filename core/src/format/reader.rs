//! Turns pages into records, twice: once to check them, and once to fill a world.

use crc::Digest;
use serde::de::DeserializeOwned;

use super::frame::{self, CHECKSUM, ERASED, HEADER_SIZE, PAGE_SIZE, Page, SEAL_SIZE};
use super::{Fault, LoadError, ensure};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    /// Nothing that lasts from one step to the next may be written.
    Check,
    /// The world has been emptied.
    Fill,
}

/// What reads itself from records.
pub(crate) trait Load {
    fn empty(&mut self);

    fn read(&mut self, reader: &mut Reader<'_>, pass: Pass) -> Result<(), Fault>;
}

/// Reads the page at an offset, and tells whether it could.
type Source<'a> = &'a mut dyn FnMut(usize, &mut Page) -> bool;

pub(crate) struct Reader<'a> {
    source: Source<'a>,
    /// The last two pages that were fetched. No record is longer than one.
    pages: [Page; 2],
    /// Offsets in the save: of the last record, the next record, the next page and the end.
    record: usize,
    place: usize,
    fetched: usize,
    size: usize,
    checksum: Digest<'static, u32>,
    /// Why no more can be fetched.
    error: Option<LoadError<()>>,
}

impl<'a> Reader<'a> {
    fn new(source: Source<'a>) -> Self {
        Self {
            source,
            pages: [[0; PAGE_SIZE]; 2],
            record: 0,
            place: HEADER_SIZE,
            fetched: 0,
            size: PAGE_SIZE,
            checksum: CHECKSUM.digest(),
            error: None,
        }
    }

    pub fn read<R: DeserializeOwned>(&mut self) -> Result<R, Fault> {
        self.record = self.place;
        let bytes = self.ahead()?;
        let (record, rest) = postcard::take_from_bytes(bytes).map_err(|_| Fault::Impossible)?;
        self.place += bytes.len() - rest.len();
        Ok(record)
    }

    /// How many records of one kind follow.
    pub fn read_count(&mut self) -> Result<usize, Fault> {
        Ok(self.read::<u32>()? as usize)
    }

    /// Checks that only padding is left.
    pub fn read_end(&mut self) -> Result<(), Fault> {
        self.record = self.place;
        let rest = self.ahead()?;
        ensure(rest.len() < PAGE_SIZE && rest.iter().all(|&byte| byte == 0))
    }

    /// A page's worth or more of what has yet to be read, or all up to the seal.
    fn ahead(&mut self) -> Result<&[u8], Fault> {
        self.fetch_up_to(self.place + PAGE_SIZE);
        if self.error.is_some() {
            return Err(Fault::Unreadable);
        }
        let [start, end] = [self.place, self.fetched.min(self.size - SEAL_SIZE)]
            .map(|offset| offset + 2 * PAGE_SIZE - self.fetched);
        Ok(&self.pages.as_flattened()[start..end])
    }

    fn fetch_up_to(&mut self, offset: usize) {
        while self.error.is_none() && self.fetched < offset.min(self.size) {
            self.error = self.fetch().err();
        }
    }

    fn fetch(&mut self) -> Result<(), LoadError<()>> {
        self.pages[0] = self.pages[1];
        let page = &mut self.pages[1];
        if !(self.source)(self.fetched, page) {
            return Err(LoadError::Source(()));
        }
        if self.fetched == 0 {
            self.size = frame::read_header(page)?;
        }
        self.fetched += PAGE_SIZE;
        if self.fetched < self.size {
            self.checksum.update(page);
            return Ok(());
        }
        let (padded, seal) = page.split_at(PAGE_SIZE - SEAL_SIZE);
        self.checksum.update(padded);
        if seal == frame::seal(self.checksum.clone().finalize()) {
            Ok(())
        } else {
            Err(frame::flaw(seal))
        }
    }

    /// Reads the whole save. What its records say counts only if its checksum is right.
    fn run(mut self, world: &mut dyn Load, pass: Pass) -> Result<(), LoadError<()>> {
        let outcome = world.read(&mut self, pass);
        self.fetch_up_to(usize::MAX);
        match (self.error, outcome) {
            (Some(error), _) => Err(error),
            (None, Ok(())) => Ok(()),
            (None, Err(Fault::OtherKind)) => Err(LoadError::OtherKind),
            (None, Err(Fault::TooLarge(capacity))) => Err(LoadError::TooLarge(capacity)),
            (None, Err(_)) => Err(LoadError::Impossible(self.record)),
        }
    }
}

fn check_and_fill(world: &mut dyn Load, source: Source<'_>) -> Result<(), LoadError<()>> {
    Reader::new(source).run(world, Pass::Check)?;
    world.empty();
    (Reader::new(source).run(world, Pass::Fill)).inspect_err(|_| world.empty())
}

pub(crate) fn load(world: &mut dyn Load, bytes: &[u8]) -> Result<(), LoadError> {
    let source = &mut |offset: usize, page: &mut Page| {
        let rest = bytes.get(offset..);
        let mut bytes = rest.into_iter().flatten().copied();
        page.fill_with(|| bytes.next().unwrap_or(ERASED));
        rest.is_some()
    };
    // A slice fails only where it ends.
    check_and_fill(world, source).map_err(|error| error.or_source(|()| LoadError::CutShort))
}

pub(crate) fn load_pages<E>(
    world: &mut dyn Load,
    mut read_page: impl FnMut(usize, &mut Page) -> Result<(), E>,
) -> Result<(), LoadError<E>> {
    let mut failure = None;
    let outcome = check_and_fill(world, &mut |offset, page| {
        failure = read_page(offset, page).err();
        failure.is_none()
    });
    let cause = failure.map_or(LoadError::CutShort, LoadError::Source);
    outcome.map_err(|error| error.or_source(|()| cause))
}
