//! Scene files: TOML in, a filled world out. `docs/scenes.md` describes the format.

mod ball;
mod body;
mod counts;
mod error;
#[cfg(test)]
mod fuzz;
mod joint;
mod link;
mod motion;
mod names;
mod obstacle;
mod occupancy;
mod part;
mod scatter;
mod settings;
mod source;
pub mod spelling;
mod table;
mod timeline;
mod value;

use std::collections::HashMap;
use std::path::Path;

use carom::random::Random;
use carom::{AnyWorldMut, AsWorld, WorldView};
use embedded_graphics::pixelcolor::Rgb888;

use ball::Entry;
pub use error::Error;
pub use names::Item;
use names::Names;
use occupancy::Occupancy;
use source::{Fault, Source};
use table::Table;
use timeline::Timeline;
use value::Value;

/// How a scene asks to be drawn.
#[derive(Default)]
pub struct Looks {
    /// The colour behind the world, if it gives one.
    pub background: Option<Rgb888>,
    /// Whether each ball has a line that shows its angle.
    pub has_spin_marks: bool,
    /// The colour of each thing that has one.
    pub colours: HashMap<Item, Rgb888>,
}

/// What a scene file says beyond the first state of its world.
pub struct SceneFile {
    source: Source,
    timeline: Timeline,
    /// How it asks to be drawn.
    pub looks: Looks,
}

impl SceneFile {
    /// Empties `world`, and fills it from the file. `seed` is added to that of each scatter.
    pub fn load(path: &Path, seed: u64, world: &mut AnyWorldMut) -> Result<Self, Error> {
        Self::build(Source::read(path)?, seed, world)
    }

    fn build(source: Source, seed: u64, world: &mut AnyWorldMut) -> Result<Self, Error> {
        world.reset();
        let loaded = source.parse().and_then(|document| {
            let loader = Loader {
                world,
                seed,
                names: Names::default(),
                looks: Looks::default(),
            };
            loader.load(Table::new("the file", 0, &document))
        });
        let (timeline, looks) = loaded.map_err(|fault| source.explain(fault))?;
        Ok(Self {
            source,
            timeline,
            looks,
        })
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// Makes the changes that are due once `step` steps have run.
    pub fn apply_changes(&mut self, step: u64, world: &mut AnyWorldMut) -> Result<(), Error> {
        let applied = self.timeline.apply(step, world);
        applied.map_err(|fault| self.source.explain(fault))
    }
}

struct Loader<'a, 's, 'w> {
    world: &'s mut AnyWorldMut<'w>,
    seed: u64,
    names: Names<'a>,
    looks: Looks,
}

impl<'a> Loader<'a, '_, '_> {
    fn load(mut self, file: Table<'a>) -> Result<(Timeline, Looks), Fault> {
        file.allow(&[&[
            "world", "ball", "scatter", "obstacle", "body", "joint", "link", "at",
        ]])?;
        let settings = file.get("world").and_then(Value::as_table);
        let settings =
            settings.ok_or_else(|| file.fault("a scene needs one [world] table, with a size"))?;
        settings::apply(settings, self.world)?;
        self.looks.background = settings.optional("background", Value::colour)?;
        self.looks.has_spin_marks = settings.optional("spin_marks", Value::flag)? == Some(true);

        for table in file.tables("obstacle")? {
            let colour = table.optional("color", Value::colour)?;
            for id in obstacle::add(table, self.world)? {
                self.record(table, Item::Obstacle(id), colour)?;
            }
        }
        for table in file.tables("body")? {
            let world = float_only(self.world, table, "bodies")?;
            let id = body::add(table, world)?;
            self.record(
                table,
                Item::Body(id),
                table.optional("color", Value::colour)?,
            )?;
        }
        for Entry {
            table,
            ball,
            colour,
        } in self.read_balls(file)?
        {
            let id = self
                .world
                .add_ball(ball)
                .map_err(|error| table.refused(error))?;
            self.record(table, Item::Ball(id), colour)?;
        }
        for table in file.tables("joint")? {
            let world = float_only(self.world, table, "joints")?;
            let id = joint::add(table, &self.names, world)?;
            self.record(
                table,
                Item::Joint(id),
                table.optional("color", Value::colour)?,
            )?;
        }
        for table in file.tables("link")? {
            let world = float_only(self.world, table, "links")?;
            let item = link::add(table, &self.names, world)?;
            self.record(table, item, table.optional("color", Value::colour)?)?;
        }
        let timeline = Timeline::read(&file.tables("at")?, &self.names, self.world)?;
        Ok((timeline, self.looks))
    }

    /// All balls in file order. Scattered ones keep clear of the rest, wherever those are listed.
    fn read_balls(&self, file: Table<'a>) -> Result<Vec<Entry<'a>>, Fault> {
        let mut entries = Vec::new();
        let mut taken = Occupancy::default();
        for table in file.tables("ball")? {
            table.check_room(
                "balls",
                entries.len() + 1,
                self.world.as_world().ball_capacity(),
            )?;
            let entry = ball::read(table)?;
            taken.insert(entry.ball.position(), entry.ball.radius());
            entries.push(entry);
        }
        for (number, table) in (0..).zip(file.tables("scatter")?) {
            let seed = table.optional("seed", Value::count)?;
            let random = Random::new(seed.unwrap_or(number).wrapping_add(self.seed));
            scatter::read(table, random, self.world, &mut taken, &mut entries)?;
        }
        entries.sort_by_key(|entry| entry.table.offset);
        Ok(entries)
    }

    fn record(
        &mut self,
        table: Table<'a>,
        item: Item,
        colour: Option<Rgb888>,
    ) -> Result<(), Fault> {
        self.looks
            .colours
            .extend(colour.map(|colour| (item, colour)));
        self.names.record(table, item)
    }
}

/// The world, for a table of `things` that only a float one has.
fn float_only<'w>(
    world: &'w mut AnyWorldMut,
    table: Table,
    things: &str,
) -> Result<&'w mut WorldView, Fault> {
    (world.float()).ok_or_else(|| table.fault(format!("an integer world has no {things}")))
}
