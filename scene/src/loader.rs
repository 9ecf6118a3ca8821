//! Reads the tables of a file, in the order in which a world gets them.

use bumpalo::Bump;
use carom::AnyWorld;
use carom::random::Random;
use carom::scene::{Builder, Item, Scene, Solids};
use embedded_graphics_core::pixelcolor::Rgb888;

use crate::ball::{self, Entry};
use crate::draft::Draft;
use crate::names::{Name, Names};
use crate::occupancy::Occupancy;
use crate::source::Fault;
use crate::table::Table;
use crate::value::Value;
use crate::{Looks, body, joint, link, obstacle, scatter, settings, timeline};

pub struct Loaded<'a> {
    pub scene: Scene<'a>,
    pub looks: Looks,
    pub names: Vec<Name>,
    pub change_offsets: Vec<usize>,
}

/// What a file says of its things that a world does not keep.
#[derive(Default)]
struct Notes<'f> {
    names: Names<'f>,
    looks: Looks,
}

pub fn load<'a>(
    file: Table,
    seed: u64,
    builder: Builder,
    arena: &'a Bump,
) -> Result<Loaded<'a>, Fault> {
    file.allow(&[&[
        "world", "ball", "scatter", "obstacle", "body", "joint", "link", "at",
    ]])?;
    let (mut draft, mut notes) = (Draft::new(builder, arena), Notes::default());
    let colour = |table: Table| table.optional("color", Value::colour);

    let world = file.get("world").and_then(Value::as_table);
    let world = world.ok_or_else(|| file.fault("a scene needs one [world] table, with a size"))?;
    settings::apply(world, &mut draft)?;
    notes.looks.background = world.optional("background", Value::colour)?;
    notes.looks.has_spin_marks = world.optional("spin_marks", Value::flag)? == Some(true);

    for table in file.tables("obstacle")? {
        let colour = colour(table)?;
        for id in obstacle::add(table, &mut draft)? {
            notes.record(table, Item::Obstacle(id), colour)?;
        }
    }
    for table in file.tables("body")? {
        let id = body::add(table, &mut draft)?;
        notes.record(table, Item::Body(id), colour(table)?)?;
    }
    for entry in read_balls(file, seed, draft.world())? {
        let id = (draft.add_ball(entry.ball)).map_err(|error| entry.table.refused(error))?;
        notes.record(entry.table, Item::Ball(id), entry.colour)?;
    }
    for table in file.tables("joint")? {
        let id = joint::add(table, &notes.names, &mut draft)?;
        notes.record(table, Item::Joint(id), colour(table)?)?;
    }
    for table in file.tables("link")? {
        let item = link::add(table, &notes.names, &mut draft)?;
        notes.record(table, item, colour(table)?)?;
    }
    let (changes, change_offsets) = timeline::read(&file.tables("at")?, &notes.names, &draft)?;
    Ok(Loaded {
        scene: draft.finish(&changes),
        looks: notes.looks,
        names: notes.names.into_list(),
        change_offsets,
    })
}

/// All balls in file order. Scattered ones keep clear of the rest, wherever those are listed.
fn read_balls<'f>(file: Table<'f>, seed: u64, world: AnyWorld) -> Result<Vec<Entry<'f>>, Fault> {
    let mut entries = Vec::new();
    let mut taken = Occupancy::default();
    for table in file.tables("ball")? {
        table.check_room("balls", entries.len() + 1, world.ball_capacity())?;
        let entry = ball::read(table)?;
        taken.insert(entry.ball.position(), entry.ball.radius());
        entries.push(entry);
    }
    let mut nodes: Vec<_> = Solids::nodes(&world).collect();
    let solids = Solids::new(&world, &mut nodes);
    for (number, table) in (0..).zip(file.tables("scatter")?) {
        let own_seed = table.optional("seed", Value::count)?;
        let random = Random::new(own_seed.unwrap_or(number).wrapping_add(seed));
        scatter::read(table, random, world, solids, &mut taken, &mut entries)?;
    }
    entries.sort_by_key(|entry| entry.table.offset);
    Ok(entries)
}

impl<'f> Notes<'f> {
    fn record(
        &mut self,
        table: Table<'f>,
        item: Item,
        colour: Option<Rgb888>,
    ) -> Result<(), Fault> {
        if let Some(colour) = colour {
            self.looks.paint(item, colour);
        }
        self.names.record(table, item)
    }
}
