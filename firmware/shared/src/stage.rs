//! The memory that the demos play in.

use carom::{World, particles::Particles};
use carom_demos::App;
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
        let app = App::new(&mut self.world, &mut self.particles, setup);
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
}
