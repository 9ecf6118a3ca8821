//! A game in real time: its clock, its input and its meter.

use core::fmt;

use carom::Clock;
use carom_display::ShapesView;
use embedded_graphics::geometry::Size;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use crate::debouncer::Debouncer;
use crate::meter::Meter;
use crate::{Button, Colour, Error, Game, Input, Reading, STEP_RATE, caption};

/// The slots that a list needs for `G`, and for the meter and messages of a [`Console`].
pub const fn slots<G: Game>() -> usize {
    G::SLOTS.saturating_add(caption::SLOTS)
}

/// All of a game's loop but the sending of frames: it keeps the pace, debounces the buttons,
/// measures, and shows why the game has stopped if it does.
///
/// [`Easel::play`](crate::Easel::play) has one inside. Use it yourself where a loop has other work
/// to do, or hands its frames to another core:
///
/// ```
/// # use carom_display::{Shapes, ShapesView};
/// # use carom_game::{Colour, Console, Error, Game, Input, Reading};
/// # use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
/// # struct Steps(u32);
/// # impl Game for Steps {
/// #     fn step(&mut self, _: &Input) -> Result<(), Error> { self.0 += 1; Ok(()) }
/// #     fn draw<C: Colour>(&self, _: &mut ShapesView<C>) -> Result<(), Error> { Ok(()) }
/// # }
/// # let (mut game, mut shapes) = (Steps(0), Shapes::<Rgb565, 40>::new());
/// let mut console = Console::new(Ok(&mut game), Size::new(240, 240));
/// for now in (0..=1_000_000).step_by(1000) {
///     if console.advance(Reading::default, || now) {
///         let background = console.list(&mut shapes);
///         // Send the shapes, and tell `count_frame` how long that took.
///     }
/// }
/// assert_eq!(game.0, 60);
/// ```
pub struct Console<'a, G> {
    game: Result<&'a mut G, Error>,
    panel: Size,
    clock: Option<Clock>,
    debouncer: Debouncer,
    input: Input,
    meter: Meter,
    shows_meter: bool,
}

impl<'a, G: Game> Console<'a, G> {
    /// Plays `game` on a panel of this many pixels, or shows the error that kept it from starting.
    pub fn new(game: Result<&'a mut G, &mut Error>, panel: Size) -> Self {
        let console = Self {
            game: game.map_err(|error| *error),
            panel,
            clock: Clock::new(STEP_RATE).ok(),
            debouncer: Debouncer::default(),
            input: Input::default(),
            meter: Meter::default(),
            shows_meter: false,
        };
        console.with_max_steps(2)
    }

    /// Sets the most steps to take at once when the loop is late. Past that, time slows. Default:
    /// 2, so that a slow panel costs frames rather than speed, down to 30 frames a second.
    #[must_use]
    pub fn with_max_steps(mut self, steps: u32) -> Self {
        self.clock = self.clock.map(|clock| clock.with_max_steps(steps));
        self
    }

    /// Takes the steps that are due, calling `read` once for each, and returns whether there were
    /// any. `micros` is a count of microseconds that may wrap. The first call starts the clock.
    pub fn advance(&mut self, mut read: impl FnMut() -> Reading, micros: impl Fn() -> u32) -> bool {
        let now = micros();
        let due = self.clock.as_mut().map_or(0, |clock| clock.tick(now));
        for _ in 0..due {
            let mut reading = read();
            reading.buttons = self.debouncer.update(reading.buttons);
            self.input.update(reading);
            self.shows_meter ^= self.input.pressed(Button::Meter);
            let start = micros();
            if let Ok(game) = &mut self.game
                && let Err(error) = game.step(&self.input)
            {
                self.game = Err(error);
            }
            self.meter.count_step(micros().wrapping_sub(start));
        }
        self.meter.tick(now);
        due > 0
    }

    /// The microseconds from the last call of [`advance`](Self::advance) until a step is due.
    pub fn micros_to_next_step(&self) -> u32 {
        let passed = self.clock.as_ref().map_or(0.0, Clock::fraction);
        ((1.0 - passed) * (1e6 / STEP_RATE)) as u32 + 1
    }

    /// Replaces what `shapes` holds with this frame, and returns the colour to show it on.
    pub fn list<C: Colour>(&mut self, shapes: &mut ShapesView<C>) -> C {
        shapes.clear();
        let background = match &self.game {
            Ok(game) => game.draw(shapes).map(|()| game.background()),
            Err(error) => Err(*error),
        };
        // In a list with fewer than `slots`, the console's own text is what goes missing.
        let _ = match background {
            Ok(_) if self.shows_meter => caption::footer(shapes, self.panel, self.meter.figures),
            Ok(_) => Ok(()),
            Err(error) => {
                self.game = Err(error);
                shapes.clear();
                caption::paragraph(shapes, self.panel, error)
            }
        };
        background.unwrap_or(Rgb888::BLACK).into()
    }

    /// Tells the meter that a frame is finished, and the microseconds that it took.
    pub fn count_frame(&mut self, micros: u32) {
        self.meter.count_frame(micros);
    }

    /// The game, or why it has stopped.
    pub fn game(&mut self) -> Result<&mut G, Error> {
        self.game.as_deref_mut().map_err(|error| *error)
    }
}

impl<G> fmt::Debug for Console<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Console")
            .field("error", &self.game.as_ref().err())
            .finish_non_exhaustive()
    }
}
