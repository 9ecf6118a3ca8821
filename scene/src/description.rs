//! All that a scene file says.

use std::path::Path;

use bumpalo::Bump;
use carom::AsWorldMut;
use carom::scene::{Builder, Scene};

use crate::source::{Fault, Source};
use crate::table::Table;
use crate::{Error, Looks, Name, loader};

/// Owns the tables and the points that a [`Description`] borrows.
#[derive(Debug, Default)]
pub struct Arena(Bump);

/// All that a scene file says, with every scatter and repeat laid out.
pub struct Description<'a> {
    /// What fills a world, and changes it later.
    pub scene: Scene<'a>,
    /// How it asks to be drawn.
    pub looks: Looks,
    /// Its names, in the file's order.
    pub names: Vec<Name>,
    pub(crate) source: Source,
    /// Where the file asks for each of the scene's changes.
    pub(crate) change_offsets: Vec<usize>,
}

impl<'a> Description<'a> {
    /// Reads a file. `seed` is added to that of each scatter.
    ///
    /// Each thing is tried in `world`, which is emptied first. So the scene must be one for that kind
    /// of world, and fit in it.
    pub fn read(
        path: &Path,
        seed: u64,
        world: &mut (impl AsWorldMut + ?Sized),
        arena: &'a Arena,
    ) -> Result<Self, Error> {
        Self::parse(Source::read(path)?, seed, Builder::new(world), arena)
    }

    pub(crate) fn parse(
        source: Source,
        seed: u64,
        builder: Builder<'_>,
        arena: &'a Arena,
    ) -> Result<Self, Error> {
        let loaded = source.parse().and_then(|document| {
            loader::load(
                Table::new("the file", 0, &document),
                seed,
                builder,
                &arena.0,
            )
        });
        let loaded = loaded.map_err(|fault| source.explain(fault))?;
        Ok(Self {
            scene: loaded.scene,
            looks: loaded.looks,
            names: loaded.names,
            change_offsets: loaded.change_offsets,
            source,
        })
    }

    /// An error that points at the line of one of its names.
    pub fn blame(&self, name: &Name, cause: &str) -> Error {
        self.source.explain(Fault::new(name.offset, cause))
    }
}
