//! The memory that the demos play in.

use carom::{World, particles::Particles};
use carom_demos::{App, SharedWorlds};
use carom_game::Setup;

/// Every start is the same, so that what a board shows can be played again on a desktop.
const SEED: u64 = 1;
const FIRST_DEMO: &str = "tumble";

/// The slots that a list of shapes needs for a world of `balls` balls.
pub const fn slots(balls: usize) -> usize {
    App::slots(balls)
}

/// Which controls the hints speak of.
#[derive(Clone, Copy, Debug)]
pub enum Controls {
    /// A stick, and buttons A and B.
    Stick,
    /// [`Button::Key`](carom_game::Button::Key) alone.
    OneKey,
}

/// A world of `BALLS` balls and a pool of particles. It is all zero bytes, for a `static`.
#[derive(Default)]
pub struct Stage<const BALLS: usize> {
    world: World<BALLS, { App::OBSTACLES }, { App::LINKS }>,
    particles: Particles<{ App::PARTICLES }>,
}

impl<const BALLS: usize> Stage<BALLS> {
    /// An empty stage.
    pub const fn new() -> Self {
        const { assert!(BALLS >= App::BALLS, "some demos need more balls") };
        Self {
            world: World::new(),
            particles: Particles::new(),
        }
    }

    /// Starts a tour of the demos.
    pub fn tour(&mut self, setup: Setup, controls: Controls) -> App<'_> {
        tour(
            App::new(&mut self.world, &mut self.particles, setup),
            controls,
        )
    }
}

/// The Pico 2's stage, which has room for the demos of bodies too.
#[derive(Default)]
pub struct BodyStage {
    world: Pico2World,
    particles: Particles<{ App::PARTICLES }>,
}

type Pico2World = World![
    balls: crate::balls::PICO_2,
    obstacles: App::OBSTACLES,
    links: App::LINKS,
    events: App::EVENTS,
    bodies: App::BODIES,
    joints: App::JOINTS,
];

impl BodyStage {
    /// An empty stage.
    pub const fn new() -> Self {
        Self {
            world: World::new(),
            particles: Particles::new(),
        }
    }

    /// Starts a tour of the demos.
    pub fn tour(&mut self, setup: Setup, controls: Controls) -> App<'_> {
        let app = App::new(&mut self.world, &mut self.particles, setup);
        tour(app.with_body_demos(), controls)
    }
}

/// The stage of a chip with no FPU. Its `BALLS` are in an integer world, which shares its memory
/// with the least float world that the other demos need.
pub struct IntegerStage<const BALLS: usize> {
    worlds: SharedWorlds<BALLS>,
    particles: Particles<{ App::PARTICLES }>,
}

impl<const BALLS: usize> IntegerStage<BALLS> {
    /// An empty stage.
    pub const fn new() -> Self {
        Self {
            worlds: SharedWorlds::new(),
            particles: Particles::new(),
        }
    }

    /// Starts a tour of the demos.
    pub fn tour(&mut self, setup: Setup, controls: Controls) -> App<'_> {
        tour(self.app(setup), controls)
    }

    /// Starts the demos that are [played by tilt](App::play_by_tilt).
    pub fn by_tilt(&mut self, setup: Setup) -> App<'_> {
        let mut app = self.app(setup.with_seed(SEED));
        app.play_by_tilt();
        app
    }

    fn app(&mut self, setup: Setup) -> App<'_> {
        App::sharing(&mut self.worlds, &mut self.particles, setup).with_light_load(true)
    }
}

impl<const BALLS: usize> Default for IntegerStage<BALLS> {
    fn default() -> Self {
        Self::new()
    }
}

fn tour(app: App<'_>, controls: Controls) -> App<'_> {
    let mut app = match controls {
        Controls::Stick => app,
        Controls::OneKey => app.with_control_names("", "Hold", ""),
    };
    if !app.open(FIRST_DEMO, SEED) {
        app.open_menu(SEED);
    }
    app.start_tour();
    app
}
