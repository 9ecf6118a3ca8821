//! What the window plays and `carom run` records: a game, the demos or a scene file.

mod demo;
mod file;
mod game;
mod origin;
mod view;

use std::path::Path;

use anyhow::{Result, bail};
use carom::{AnyWorld, Ball, Body, IntegerWorld, World, WorldView};
use carom_demos::App;
use carom_display::ShapesView;
use carom_game::{Input, STEP_RATE, Setup};
use carom_scene::limits::{
    BALLS, BODIES, INTEGER_BALLS, INTEGER_OBSTACLES, JOINTS, LINKS, OBSTACLES,
};
use carom_scene::spelling;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use static_cell::ConstStaticCell;

use crate::args::Options;
pub use demo::DemoShow;
use file::FileShow;
pub use game::GameShow;

/// With the three that each body brings, this is the most that a world takes.
const BODY_CONTACTS: usize = 48_000;
/// The queue is emptied after every step.
const EVENTS: usize = 60_000;

/// Enough to list any scene: an obstacle takes at most 11, a link or an edge 2, a body's part 18,
/// and a joint 3.
pub const SLOTS: usize = BALLS + 11 * OBSTACLES + 2 * (LINKS + 4) + 18 * BODIES + 3 * JOINTS;

type LargestWorld = World![
    balls: BALLS,
    obstacles: OBSTACLES,
    links: LINKS,
    events: EVENTS,
    bodies: BODIES,
    joints: JOINTS,
    body_contacts: BODY_CONTACTS,
];

// A world takes megabytes, and the main thread's stack has just one on Windows. The second is for
// a reload, which must not touch the first until it has succeeded.
static WORLDS: ConstStaticCell<[LargestWorld; 2]> =
    ConstStaticCell::new([World::new(), World::new()]);

static INTEGER_WORLDS: ConstStaticCell<
    [IntegerWorld<INTEGER_BALLS, INTEGER_OBSTACLES, EVENTS>; 2],
> = ConstStaticCell::new([IntegerWorld::new(), IntegerWorld::new()]);

/// A list of shapes for either kind of panel.
pub enum List<'a> {
    Colour(&'a mut ShapesView<Rgb565>),
    Mono(&'a mut ShapesView<BinaryColor>),
}

/// How many events of each kind there have been.
#[derive(Clone, Copy, Default)]
pub struct Events {
    pub hits: u64,
    pub enters: u64,
    pub leaves: u64,
    pub breaks: u64,
    pub lost: u64,
}

pub trait Show {
    fn name(&self) -> String;

    /// The scene file, if there is one.
    fn file(&self) -> Option<&Path> {
        None
    }

    fn setup(&self) -> Setup;

    fn step_rate(&self) -> f32 {
        STEP_RATE
    }

    fn step(&mut self, input: &Input) -> Result<()>;

    /// Starts again. If that fails, it goes on as it was.
    fn restart(&mut self) -> Result<()>;

    /// Returns whether there was a menu to go back to.
    fn open_menu(&mut self) -> bool {
        false
    }

    /// Replaces what the list holds with a view `fraction` of the way through the last step.
    fn draw(&self, list: List, fraction: f32) -> Result<()>;

    fn background(&self) -> Rgb888;

    fn world(&self) -> Option<AnyWorld<'_>>;

    /// All that moves, each with its number in a trace.
    fn balls(&self) -> Vec<(usize, Ball)> {
        let balls = self.world().into_iter().flat_map(AnyWorld::balls);
        balls.map(|(id, ball)| (id.index(), ball)).collect()
    }

    /// The world's bodies, likewise.
    fn bodies(&self) -> Vec<(usize, Body)> {
        let world = self.world().and_then(AnyWorld::float);
        let bodies = world.into_iter().flat_map(WorldView::bodies);
        bodies.map(|(id, body)| (id.index(), body)).collect()
    }

    /// `None` where the show uses up the events itself.
    fn events(&self) -> Option<Events> {
        None
    }

    fn hash(&self) -> Option<u64> {
        self.world().map(AnyWorld::state_hash)
    }
}

/// Opens a scene file, or else the demo of that name. A process has memory for one show.
pub fn open(target: &Path, options: Options, is_integer: bool) -> Result<Box<dyn Show>> {
    let name = target.to_string_lossy();
    let is_bare_word = !name.contains(['.', '/', '\\']);
    if !is_bare_word || target.is_file() {
        return Ok(Box::new(FileShow::load(target, options, is_integer)?));
    }
    let mut demos = DemoShow::new(options, is_integer);
    if !demos.open(&name.to_lowercase()) {
        if App::demos().any(|(known, _)| known.eq_ignore_ascii_case(&name)) {
            bail!("{name}: it is a demo of bodies, and an integer world has no bodies");
        }
        if target.with_extension("toml").is_file() {
            bail!("{name}: no such file or demo; did you mean `{name}.toml`?");
        }
        let nearest = spelling::nearest(&name, App::demos().map(|(name, _)| name));
        bail!(
            "{name}: no such file or demo; the nearest demo is `{}`, and `carom list` names them all",
            nearest.unwrap_or_default()
        );
    }
    Ok(Box::new(demos))
}
