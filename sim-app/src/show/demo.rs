//! The demos as a show: a game that has a menu to go back to, and moves more than its world.

use anyhow::Result;
use carom::particles::Particles;
use carom::{AnyWorld, Ball};
use carom_demos::{App, SharedWorlds};
use carom_game::{Game, Input, Setup};
use embedded_graphics::pixelcolor::Rgb888;
use static_cell::ConstStaticCell;

use super::{List, Show, WORLDS, game};
use crate::args::Options;

const USUAL_PANEL: [u32; 2] = [320, 240];

const FNV_PRIME: u64 = 0x100_0000_01b3;

static PARTICLES: ConstStaticCell<Particles<{ App::PARTICLES }>> =
    ConstStaticCell::new(Particles::new());

/// As on a Pico.
static SHARED_WORLDS: ConstStaticCell<SharedWorlds<400>> =
    ConstStaticCell::new(SharedWorlds::new());

pub struct DemoShow {
    app: App<'static>,
    setup: Setup,
}

impl DemoShow {
    /// Starts at the menu.
    pub fn new(options: Options, is_integer: bool) -> Self {
        let setup = options.setup(Setup::new(USUAL_PANEL).with_smooth(true));
        let app = if is_integer {
            App::sharing(SHARED_WORLDS.take(), PARTICLES.take(), setup)
        } else {
            App::new(&mut WORLDS.take()[0], PARTICLES.take(), setup).with_body_demos()
        };
        let mut app = app.with_control_names("Arrows", "Z", "X");
        app.open_menu(setup.seed());
        Self { app, setup }
    }

    /// Returns whether there is such a demo.
    pub fn open(&mut self, name: &str) -> bool {
        self.app.open(name, self.setup.seed())
    }
}

impl Show for DemoShow {
    fn name(&self) -> String {
        self.app.showing().unwrap_or("menu").to_owned()
    }

    fn setup(&self) -> Setup {
        self.setup
    }

    fn step(&mut self, input: &Input) -> Result<()> {
        self.app.step(input)?;
        self.app.error().map_or(Ok(()), |error| Err(error.into()))
    }

    fn restart(&mut self) -> Result<()> {
        if let Some(name) = self.app.showing() {
            self.open(name);
        }
        Ok(())
    }

    fn open_menu(&mut self) -> bool {
        let was_in_demo = self.app.showing().is_some();
        self.app.open_menu(self.setup.seed());
        was_in_demo
    }

    fn draw(&self, list: List, _: f32) -> Result<()> {
        game::draw(&self.app, list)
    }

    fn background(&self) -> Rgb888 {
        self.app.background()
    }

    fn world(&self) -> Option<AnyWorld<'_>> {
        game::world_of(&self.app)
    }

    fn balls(&self) -> Vec<(usize, Ball)> {
        let mut balls = Vec::new();
        self.app
            .for_each_ball(|number, ball| balls.push((number, ball)));
        balls
    }

    /// Many demos move things outside the world, which its own hash would miss.
    fn hash(&self) -> Option<u64> {
        let balls = self.balls();
        let vectors = balls
            .iter()
            .flat_map(|(_, ball)| [ball.position(), ball.velocity()]);
        let bytes = vectors
            .flat_map(|vector| [vector.x, vector.y])
            .flat_map(f32::to_le_bytes);
        Some(bytes.fold(self.world()?.state_hash(), |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)
        }))
    }
}
