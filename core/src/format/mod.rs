//! The format of a saved world, which `docs/saving.md` sets out. It knows no world.
//!
//! A save is a header, a run of postcard records, zeros up to the end of a page, and a seal.

mod error;
mod frame;
mod reader;
pub(crate) mod record;
pub(crate) mod size;
mod writer;

pub use error::LoadError;
pub(crate) use error::{Fault, ensure, ensure_finite};
pub use frame::{PAGE_SIZE, Page};
pub(crate) use reader::{Load, Pass, Reader, load, load_pages};
pub(crate) use writer::{Save, Writer, save, save_pages, saved_size};

/// Names the layout and the meaning of what the solvers remember, which follows the things in a
/// save. Raise it when either changes: a save with another number opens without that section.
pub(crate) const MEMORY_VERSION: u32 = 3;
