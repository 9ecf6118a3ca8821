//! Any game as a show.

use anyhow::{Context, Result, ensure};
use carom::AnyWorld;
use carom_display::ShapesView;
use carom_game::{Colour, Error, Game, Input, Setup};
use embedded_graphics::pixelcolor::Rgb888;

use super::{List, Show};
use crate::panel;

type Start<'a, G> = Box<dyn FnMut(Setup) -> Result<G, Error> + 'a>;

pub struct GameShow<'a, G> {
    pub game: G,
    name: String,
    setup: Setup,
    start: Start<'a, G>,
    steps: u64,
}

impl<'a, G: Game> GameShow<'a, G> {
    pub fn new(
        name: String,
        setup: Setup,
        mut start: impl FnMut(Setup) -> Result<G, Error> + 'a,
    ) -> Result<Self> {
        panel::check_size(setup.panel())?;
        Ok(Self {
            game: start(setup).context(CANNOT_START)?,
            name,
            setup,
            start: Box::new(start),
            steps: 0,
        })
    }
}

const CANNOT_START: &str = "the game cannot start";

impl<G: Game> Show for GameShow<'_, G> {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn setup(&self) -> Setup {
        self.setup
    }

    fn step(&mut self, input: &Input) -> Result<()> {
        self.steps += 1;
        let outcome = self.game.step(input);
        outcome.with_context(|| format!("step {} failed", self.steps))
    }

    fn restart(&mut self) -> Result<()> {
        self.game = (self.start)(self.setup).context(CANNOT_START)?;
        self.steps = 0;
        Ok(())
    }

    fn draw(&self, list: List, _: f32) -> Result<()> {
        draw(&self.game, list).with_context(|| format!("step {} cannot be drawn", self.steps))
    }

    fn background(&self) -> Rgb888 {
        self.game.background()
    }

    fn world(&self) -> Option<AnyWorld<'_>> {
        world_of(&self.game)
    }
}

/// Replaces what the list holds with the game's frame, which must fit a board's list too.
pub fn draw<G: Game>(game: &G, list: List) -> Result<()> {
    let (used, most) = match list {
        List::Colour(shapes) => (fill(game, shapes)?, G::SLOTS),
        List::Mono(shapes) => (fill(game, shapes)?, G::SLOTS),
    };
    ensure!(
        used <= most,
        "its shapes fill {used} slots, and a board would have {most}; raise `Game::SLOTS`"
    );
    Ok(())
}

fn fill<C: Colour>(game: &impl Game, shapes: &mut ShapesView<C>) -> Result<usize> {
    shapes.clear();
    game.draw(shapes)?;
    Ok(shapes.len())
}

/// The world that a game offers for traces and statistics.
pub fn world_of(game: &impl Game) -> Option<AnyWorld<'_>> {
    (game.world().map(AnyWorld::Float)).or(game.integer_world().map(AnyWorld::Integer))
}
