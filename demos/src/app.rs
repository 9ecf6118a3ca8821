//! The application: the menu or a demo, and the ways between them.

use core::fmt;

use carom::particles::{FlowField, ParticlesView};
use carom::random::Random;
use carom::{AnyWorld, Ball, IntegerWorldView, WorldView};
use carom_display::{Camera, ShapesView};
use carom_game::{Colour, Error, Game, Input, Setup};
use embedded_graphics::pixelcolor::Rgb888;

use crate::body_demos::BODY_DEMOS;
use crate::canvas::{Canvas, Listing};
use crate::catalogue::Catalogue;
use crate::controls::{Command, Controls};
use crate::hint::ControlNames;
use crate::layout::Layout;
use crate::menu::Menu;
use crate::palette::{BACKGROUND, RED};
use crate::run::Run;
use crate::shake::Shake;
use crate::stage::Stage;
use crate::tour::Tour;
use crate::worlds::{SharedWorlds, Worlds};

/// What a device that is [played by tilt](App::play_by_tilt) shows.
const TILTED_DEMOS: [&str; 2] = ["bowl", "hourglass"];

/// The demos and their menu. The crate's front page has an example.
///
/// A stick with A and B can do everything: both buttons together restart the demo, and holding B
/// opens the menu. A tap of the one key opens the next demo, and from 0.4 s on it counts as A.
///
/// It takes about 7 kB, and borrows the world and the particle pool, which it resets in place. The
/// same seed, panel and inputs give the same frames on every chip.
pub struct App<'a> {
    stage: Stage<'a>,
    controls: Controls,
    names: ControlNames,
    menu: Menu,
    /// None while the menu shows.
    run: Option<Run>,
    seed: u64,
    tour: Option<Tour>,
    /// While it is played by tilt.
    shake: Option<Shake>,
}

impl<'a> App<'a> {
    /// The least room for balls with which every demo runs. `tumble` uses more, up to 1,000.
    pub const BALLS: usize = 24;
    /// The least room for obstacles with which every demo runs.
    pub const OBSTACLES: usize = 32;
    /// The least room for links with which every demo runs.
    pub const LINKS: usize = 24;
    /// The least room for particles with which every demo runs.
    pub const PARTICLES: usize = 200;

    /// The least room for bodies with which the [demos of bodies](Self::with_body_demos) run.
    pub const BODIES: usize = 36;
    /// The least room for joints with which they run.
    pub const JOINTS: usize = 14;
    /// The least room for events with which they miss none.
    pub const EVENTS: usize = 64;

    /// The slots that the list of shapes needs, if the world has room for this many balls.
    pub const fn slots(balls: usize) -> usize {
        /// `flow` with its arrows.
        const BUSIEST_DEMO: usize = 800;
        const BESIDE_BALLS: usize = 100;
        let tumble = BESIDE_BALLS + if balls < 1000 { balls } else { 1000 };
        if tumble > BUSIEST_DEMO {
            tumble
        } else {
            BUSIEST_DEMO
        }
    }

    /// Each demo's name and one-line summary, in the menu's order, with the demos of bodies.
    pub fn demos() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        let all = Catalogue { extras: BODY_DEMOS };
        all.iter().map(|entry| (entry.name, entry.summary))
    }

    /// The names of the demos that are in this one's menu.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.menu.catalogue.iter().map(|entry| entry.name)
    }

    /// Starts at the menu. The seed serves the demos that are opened from it.
    ///
    /// Below 320 × 240 the demos shrink to fit, and they are laid out for 128 × 64 and up. Past
    /// 1,920 × 1,200 they are magnified. In one bit, they use only black and white.
    pub fn new(world: &'a mut WorldView, particles: &'a mut ParticlesView, setup: Setup) -> Self {
        Self::with_worlds(Worlds::Float(world), particles, setup)
    }

    /// As [`new`](Self::new), for a chip with no FPU: `tumble`, `bowl` and `hourglass` get the
    /// integer world, and have as many balls as that holds.
    pub fn sharing<const BALLS: usize>(
        worlds: &'a mut SharedWorlds<BALLS>,
        particles: &'a mut ParticlesView,
        setup: Setup,
    ) -> Self {
        Self::with_worlds(Worlds::Shared(worlds), particles, setup)
    }

    #[inline(always)]
    fn with_worlds(mut world: Worlds<'a>, particles: &'a mut ParticlesView, setup: Setup) -> Self {
        let layout = Layout::new(setup.panel(), setup.is_one_bit());
        world.reset();
        particles.reset();
        Self {
            stage: Stage {
                layout,
                world,
                camera: Camera::new(),
                particles,
                field: FlowField::new(),
                random: Random::new(0),
                mode: 0,
                has_light_load: false,
            },
            controls: Controls::default(),
            names: ControlNames {
                stick: "Stick",
                a: "A",
                b: "B",
            },
            menu: Menu::new(&layout),
            run: None,
            seed: setup.seed(),
            tour: None,
            shake: None,
        }
    }

    /// Sets what hints call the controls. The defaults are "Stick", "A" and "B". An empty name
    /// leaves a control out, so a board with one key gives `("", "Hold", "")`.
    #[must_use]
    pub fn with_control_names(
        mut self,
        stick: &'static str,
        a: &'static str,
        b: &'static str,
    ) -> Self {
        self.names = ControlNames { stick, a, b };
        self
    }

    /// Sets whether the dearest demos are lighter from their next start, for a chip with no FPU:
    /// `flow` has 100 particles in cells of 40 px, and `cradle`'s rope 2 links. Default: `false`.
    #[must_use]
    pub fn with_light_load(mut self, has_light_load: bool) -> Self {
        self.stage.has_light_load = has_light_load;
        self
    }

    /// Adds `topple`, `hill-climb` and `merge` to the menu, before any demo is opened. Their world
    /// needs room for [`BODIES`](Self::BODIES), [`JOINTS`](Self::JOINTS) and [`EVENTS`](Self::EVENTS)
    /// too, and their chip an FPU. By default they are left out, and none of their code is linked.
    #[must_use]
    pub fn with_body_demos(mut self) -> Self {
        self.menu.catalogue.extras = BODY_DEMOS;
        self
    }

    /// Starts the demo of this name. The seed also serves the demos that are opened from there.
    /// If there is no such demo, it returns `false` and changes nothing.
    #[must_use = "the name may be unknown"]
    pub fn open(&mut self, name: &str, seed: u64) -> bool {
        let Some(index) = self.names().position(|known| known == name) else {
            return false;
        };
        self.seed = seed;
        self.start(index);
        true
    }

    /// Shows the menu. The seed serves the demos that are opened from it.
    pub fn open_menu(&mut self, seed: u64) {
        self.seed = seed;
        self.run = None;
        self.stage.clear();
        self.controls.hand_over(&self.stage.layout);
    }

    /// The name of the demo that is showing, or `None` at the menu.
    pub fn showing(&self) -> Option<&'static str> {
        self.run.as_ref().map(|run| run.entry.name)
    }

    /// From now on, goes to the next demo every 10 seconds, and leaves the menu after 3. Any
    /// input holds the tour up, until there has been none for a minute.
    pub fn start_tour(&mut self) {
        self.tour = Some(match self.run {
            Some(_) => Tour::FROM_A_DEMO,
            None => Tour::FROM_THE_MENU,
        });
    }

    /// From now on, it is a toy for a device with a tilt sensor and no buttons. It shows `bowl`
    /// with no hint, and each shake changes between that and `hourglass`. While there is no tilt,
    /// the panel says so and gravity turns by itself.
    pub fn play_by_tilt(&mut self) {
        self.shake = Some(Shake::default());
        self.open_other_tilted_demo();
    }

    fn open_other_tilted_demo(&mut self) {
        let other = usize::from(self.showing() == Some(TILTED_DEMOS[0]));
        let is_open = self.open(TILTED_DEMOS[other], self.seed);
        debug_assert!(is_open);
    }

    /// Visits and numbers whatever the demo moves, with lengths and speeds in the panel's pixels:
    /// the world's balls, the particles, or the demo's own bodies. It is for traces.
    pub fn for_each_ball(&self, mut visit: impl FnMut(usize, Ball)) {
        let (camera, mut count) = (self.stage.camera, 0);
        let scale = self.stage.layout.scale * camera.scale();
        let mut report = |ball: Ball| {
            let scaled = ball
                .with_position((ball.position() - camera.offset()) * scale)
                .with_velocity(ball.velocity() * scale)
                .with_radius(ball.radius() * scale);
            visit(count, scaled);
            count += 1;
        };
        self.stage
            .world
            .current()
            .balls()
            .for_each(|(_, ball)| report(ball));
        for particle in self.stage.particles.iter() {
            let ball = Ball::new(particle.position(), particle.radius());
            report(
                ball.with_velocity(particle.velocity())
                    .with_tag(particle.tag()),
            );
        }
        if let Some(demo) = self.run.as_ref().and_then(Run::demo) {
            demo.trace(&mut |mover, radius| {
                report(Ball::new(mover.position, radius).with_velocity(mover.velocity));
            });
        }
    }

    /// Why the demo has stopped, if it has: the world or the pool has less than the least room.
    /// The panel shows this too.
    pub fn error(&self) -> Option<carom::Error> {
        self.run.as_ref()?.error()
    }

    fn start(&mut self, index: usize) {
        self.menu.chosen = index;
        self.stage.random = Random::new(self.seed);
        self.stage.mode = 0;
        self.controls.hand_over(&self.stage.layout);
        self.run = Some(Run::start(
            self.menu.catalogue.entry(index),
            &mut self.stage,
        ));
    }

    #[cfg(test)]
    pub(crate) fn layout(&self) -> Layout {
        self.stage.layout
    }

    pub(crate) fn draw_on(&self, canvas: &mut Canvas) {
        match &self.run {
            Some(run) if self.shake.is_some() => {
                run.draw_demo(&self.stage, canvas);
                if self.controls.tilt.is_none() {
                    canvas.label(self.stage.layout.centre(), RED, "No tilt sensor");
                }
            }
            Some(run) => run.draw(&self.stage, &self.controls, self.names, canvas),
            None => self.menu.draw(canvas, self.names),
        }
    }
}

impl Game for App<'_> {
    /// For a world of any capacity. [`App::slots`] is less for a small one.
    const SLOTS: usize = Self::slots(usize::MAX);

    /// It never fails: a demo that cannot go on says why, and the others can still be opened.
    fn step(&mut self, input: &Input) -> Result<(), Error> {
        let hint = self.run.as_ref().map(|run| run.hint(&self.stage));
        let has_cursor = hint.is_some_and(|hint| hint.has_cursor);
        self.controls.update(input, &self.stage.layout, has_cursor);
        let tilt = self.controls.tilt.unwrap_or_default();
        if self.shake.as_mut().is_some_and(|shake| shake.step(tilt)) {
            self.open_other_tilted_demo();
        }
        let is_due = |tour: &mut Tour| tour.step(self.controls.in_use());
        let toured_on = self
            .tour
            .as_mut()
            .is_some_and(is_due)
            .then_some(Command::Next);
        let chosen = self.menu.chosen;
        match (self.controls.command().or(toured_on), &mut self.run) {
            (Some(Command::Menu), Some(_)) => self.open_menu(self.seed),
            (Some(Command::Restart), Some(_)) | (Some(Command::Next), None) => self.start(chosen),
            (Some(Command::Next), Some(_)) => self.start((chosen + 1) % self.menu.catalogue.len()),
            (None, Some(run)) => run.step(&mut self.stage, &self.controls),
            (_, None) => {
                if self.menu.step(&self.controls, &self.stage.layout) {
                    self.start(self.menu.chosen);
                }
            }
        }
        Ok(())
    }

    fn draw<C: Colour>(&self, shapes: &mut ShapesView<C>) -> Result<(), Error> {
        let mut listing = Listing {
            shapes,
            outcome: Ok(()),
        };
        self.draw_on(&mut Canvas::new(self.stage.layout, &mut listing));
        Ok(listing.outcome?)
    }

    fn background(&self) -> Rgb888 {
        BACKGROUND.on(self.stage.layout.one_bit).0
    }

    /// Its lengths are those of 320 × 240, not scaled to a smaller panel.
    fn world(&self) -> Option<&WorldView> {
        self.stage.world.current().float()
    }

    fn integer_world(&self) -> Option<&IntegerWorldView> {
        match self.stage.world.current() {
            AnyWorld::Integer(world) => Some(world),
            AnyWorld::Float(_) => None,
        }
    }
}

impl fmt::Debug for App<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("App");
        fields
            .field("showing", &self.showing())
            .finish_non_exhaustive()
    }
}
