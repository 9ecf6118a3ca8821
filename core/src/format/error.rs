//! Why a save was refused.

use core::convert::Infallible;
use core::fmt;

use crate::check::{Capacity, Error};

/// Why a world was not loaded. `E` is the error of the function that reads the pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LoadError<E = Infallible> {
    /// Nothing is there: it is empty, or erased flash.
    Erased,
    /// Something else is there.
    NotASave,
    /// Its end is missing, as after a loss of power.
    CutShort,
    /// Its checksum is wrong.
    Damaged,
    /// It is in this version of the format, which is from a later carom.
    Newer(u32),
    /// It is of an [`IntegerWorld`](crate::IntegerWorld) and this is a
    /// [`World`](struct@crate::World), or the other way round.
    OtherKind,
    /// The world has too little of this capacity.
    TooLarge(Capacity),
    /// Its checksum is right, but no world can hold the record that begins at this byte.
    Impossible(usize),
    /// A page could not be read.
    Source(E),
}

impl<E> LoadError<E> {
    /// The same error, or what `change` makes of that of the source.
    pub fn or_source<F>(self, change: impl FnOnce(E) -> LoadError<F>) -> LoadError<F> {
        match self {
            Self::Erased => LoadError::Erased,
            Self::NotASave => LoadError::NotASave,
            Self::CutShort => LoadError::CutShort,
            Self::Damaged => LoadError::Damaged,
            Self::Newer(version) => LoadError::Newer(version),
            Self::OtherKind => LoadError::OtherKind,
            Self::TooLarge(capacity) => LoadError::TooLarge(capacity),
            Self::Impossible(byte) => LoadError::Impossible(byte),
            Self::Source(error) => change(error),
        }
    }
}

impl<E: fmt::Debug> fmt::Display for LoadError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Erased => f.write_str("there is no save: it is empty or erased"),
            Self::NotASave => f.write_str("this is not a saved world"),
            Self::CutShort => f.write_str("the save is cut short"),
            Self::Damaged => f.write_str("the save is damaged: its checksum is wrong"),
            Self::Newer(version) => {
                write!(f, "the save is in format {version}, from a newer carom")
            }
            Self::OtherKind => f.write_str("the save is of the other kind of world"),
            Self::TooLarge(capacity) => {
                write!(f, "the save is too large: {}", Error::Full(*capacity))
            }
            Self::Impossible(byte) => {
                write!(f, "the save holds something impossible at byte {byte}")
            }
            Self::Source(error) => write!(f, "the save could not be read: {error:?}"),
        }
    }
}

impl<E: fmt::Debug> core::error::Error for LoadError<E> {}

/// Why a record was refused.
pub(crate) enum Fault {
    /// The reader knows why it stopped.
    Unreadable,
    OtherKind,
    TooLarge(Capacity),
    Impossible,
}

impl From<Error> for Fault {
    fn from(_: Error) -> Self {
        Self::Impossible
    }
}

pub(crate) fn ensure(is_possible: bool) -> Result<(), Fault> {
    is_possible.then_some(()).ok_or(Fault::Impossible)
}

pub(crate) fn ensure_finite(numbers: &[f32]) -> Result<(), Fault> {
    ensure(numbers.iter().all(|number| number.is_finite()))
}
