//! A scene file that has filled a world.

use std::path::Path;

use carom::AsWorldMut;
use carom::scene::{Builder, Change, Handles};

use crate::source::{Fault, Source};
use crate::{Arena, Description, Error, Looks};

/// What a scene file says beyond the first state of its world.
///
/// ```
/// use carom::World;
/// use carom_scene::SceneFile;
///
/// # let path = &std::env::temp_dir().join(format!("carom-scene-{}.toml", std::process::id()));
/// # std::fs::write(path, "[world]\nsize = [99, 99]\n[[scatter]]\ncount = 8\nradius = 4")?;
/// let mut world = World::<64, 16>::new();
/// let file = SceneFile::load(path, 0, &mut world)?;
/// for step in 0..60 {
///     file.apply_changes(step, &mut world)?;
///     world.step();
/// }
/// # assert_eq!(world.ball_count(), 8);
/// # std::fs::remove_file(path)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SceneFile {
    source: Source,
    changes: Vec<Change>,
    /// Where the file asks for each of those.
    change_offsets: Vec<usize>,
    handles: Handles,
    /// How it asks to be drawn.
    pub looks: Looks,
}

impl SceneFile {
    /// Empties a world of either kind, and fills it from the file. `seed` is added to that of each
    /// scatter. After an error, the world may hold some of the scene.
    pub fn load(
        path: &Path,
        seed: u64,
        world: &mut (impl AsWorldMut + ?Sized),
    ) -> Result<Self, Error> {
        Self::build(Source::read(path)?, seed, world)
    }

    pub(crate) fn build(
        source: Source,
        seed: u64,
        world: &mut (impl AsWorldMut + ?Sized),
    ) -> Result<Self, Error> {
        let arena = Arena::default();
        let Description {
            scene,
            looks,
            source,
            change_offsets,
            ..
        } = Description::parse(source, seed, Builder::new(world), &arena)?;
        // Afresh, by the one call that a compiled scene makes too.
        let handles = (scene.fill(world)).map_err(|error| source.explain(Fault::new(0, error)))?;
        Ok(Self {
            source,
            changes: scene.changes.to_vec(),
            change_offsets,
            handles,
            looks,
        })
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// The handle of each thing, by its number.
    pub fn handles(&self) -> Handles {
        self.handles
    }

    /// Makes the changes that are due once `step` steps have run. Call it before each step.
    pub fn apply_changes(
        &self,
        step: u64,
        world: &mut (impl AsWorldMut + ?Sized),
    ) -> Result<(), Error> {
        Change::due(&self.changes, step).try_for_each(|due| {
            (self.changes[due].apply(&self.handles, world)).map_err(|error| {
                let cause = format!("at step {step}: {error}");
                self.source
                    .explain(Fault::new(self.change_offsets[due], cause))
            })
        })
    }
}
