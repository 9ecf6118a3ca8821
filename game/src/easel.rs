//! The memory for drawing, and the two loops that play a game with it.

use core::convert::Infallible;

use carom_display::{Blend, Error, Frame, PresentError, Renderer, Shapes, ShapesView};
use embassy_futures::join::join;
use embedded_graphics::pixelcolor::{Rgb888, raw::ToBytes};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_hal_async::delay::DelayNs;

use crate::{Colour, Console, Game, Reading, Setup};

/// Two rows of a panel that is 320 pixels wide, and enough for one of up to 640.
const BUFFER_PIXELS: usize = 640;

/// A list of shapes and a renderer, of [`slots`](crate::slots) slots each, for a panel whose
/// colour type is `C`. A new one is all zero bytes, so as a `static` it takes no flash.
#[derive(Debug)]
pub struct Easel<C: Colour, const SLOTS: usize> {
    shapes: Shapes<C, SLOTS>,
    renderer: Renderer<C, SLOTS>,
}

impl<C: Colour, const SLOTS: usize> Easel<C, SLOTS> {
    /// An easel whose first frame will cover the whole panel.
    pub const fn new() -> Self {
        Self {
            shapes: Shapes::new(),
            renderer: Renderer::new(),
        }
    }

    /// Sets whether the game's shapes get [blended edges](ShapesView::set_smooth). Default: `false`.
    /// A program that never calls this does not link the code that paints them.
    pub fn set_smooth(&mut self, is_smooth: bool)
    where
        C: Blend,
    {
        self.shapes.set_smooth(is_smooth);
    }

    /// Sets whether the panel is [round](Renderer::set_round). Default: `false`.
    pub fn set_round(&mut self, is_round: bool) {
        self.renderer.set_round(is_round);
    }

    /// What to tell a game that it will draw on a panel of this many pixels.
    pub fn setup(&self, panel: Size) -> Setup {
        Setup::new(panel)
            .with_one_bit(C::IS_ONE_BIT)
            .with_smooth(self.shapes.is_smooth())
            .with_round(self.renderer.is_round())
    }

    /// Its parts, for a loop of your own with a [`Console`].
    pub fn split(&mut self) -> (&mut ShapesView<C>, &mut Renderer<C, SLOTS>) {
        (&mut self.shapes, &mut self.renderer)
    }

    /// Plays the game that `start` makes on `panel`, for ever. The crate's front page has an
    /// example.
    ///
    /// `read` is called once a step, and its buttons are debounced. `micros` is a count of
    /// microseconds that may wrap. `flush` follows each frame, and returns whether it succeeded:
    /// give `|_| true` unless the driver has a frame buffer. After a bus error, the next frame is
    /// sent whole.
    ///
    /// # Errors
    ///
    /// It returns only if no frame can be drawn: the panel is over 640 pixels wide, or 16,384 high.
    pub fn play<G: Game, D: DrawTarget<Color = C>>(
        &mut self,
        start: impl FnOnce(Setup) -> Result<G, crate::Error>,
        mut read: impl FnMut() -> Reading,
        micros: impl Fn() -> u32,
        panel: &mut D,
        mut flush: impl FnMut(&mut D) -> bool,
    ) -> Result<Infallible, Error> {
        let size = panel.bounding_box().size;
        let mut game = start(self.setup(size));
        let mut console = Console::new(game.as_mut(), size);
        let buffer = &mut [C::from(Rgb888::BLACK); BUFFER_PIXELS];
        loop {
            if !console.advance(&mut read, &micros) {
                continue;
            }
            let began = micros();
            let background = console.list(&mut self.shapes);
            match (self.renderer).present(&self.shapes, background, buffer, panel) {
                Ok(()) if flush(panel) => console.count_frame(micros().wrapping_sub(began)),
                Err(PresentError::Refused(error)) => return Err(error),
                _ => self.renderer.repaint(),
            }
        }
    }

    /// As [`play`](Self::play), for an async driver. It fills one of `buffers` while the other is
    /// sent, and between frames it waits on `delay`, so that other tasks run.
    ///
    /// `send` gets a rectangle of the panel, and its pixels row by row with each one's most
    /// significant byte first. It returns whether it succeeded. With `lcd-async` it is a call of
    /// `show_raw_data`. Each buffer needs room for one row of the `panel`, whose size is in pixels.
    ///
    /// # Errors
    ///
    /// It returns only if no frame can be drawn: a buffer is too small, or the panel too large.
    #[expect(clippy::too_many_arguments, reason = "each is a part of the device")]
    pub async fn play_async<G: Game, const BYTES: usize>(
        &mut self,
        start: impl FnOnce(Setup) -> Result<G, crate::Error>,
        mut read: impl FnMut() -> Reading,
        micros: impl Fn() -> u32,
        mut delay: impl DelayNs,
        panel: Size,
        [first, second]: [&mut [u8]; 2],
        mut send: impl AsyncFnMut(Rectangle, &[u8]) -> bool,
    ) -> Result<Infallible, Error>
    where
        C: ToBytes<Bytes = [u8; BYTES]>,
    {
        let mut game = start(self.setup(panel));
        let mut console = Console::new(game.as_mut(), panel);
        loop {
            if !console.advance(&mut read, &micros) {
                delay.delay_us(console.micros_to_next_step()).await;
                continue;
            }
            let began = micros();
            let background = console.list(&mut self.shapes);
            let area = Rectangle::new(Point::zero(), panel);
            let frame = self.renderer.frame(&self.shapes, background, area)?;
            if stream(frame, [first, second], &mut send).await? {
                console.count_frame(micros().wrapping_sub(began));
            } else {
                self.renderer.repaint();
            }
            // A game that is always late, and sends nothing, would never wait.
            embassy_futures::yield_now().await;
        }
    }
}

impl<C: Colour, const SLOTS: usize> Default for Easel<C, SLOTS> {
    fn default() -> Self {
        Self::new()
    }
}

/// Sends each patch while the next is filled, and returns whether all were sent.
async fn stream<C: Colour + ToBytes<Bytes = [u8; BYTES]>, const BYTES: usize>(
    mut frame: Frame<'_, C, C>,
    [mut sending, mut filling]: [&mut [u8]; 2],
    send: &mut impl AsyncFnMut(Rectangle, &[u8]) -> bool,
) -> Result<bool, Error> {
    let mut fill = |buffer: &mut [u8]| {
        let patch = frame.next_bytes(buffer)?;
        Ok::<_, Error>(patch.map(|patch| (patch.area(), patch.pixels().len())))
    };
    let mut ready = fill(sending)?;
    while let Some((area, len)) = ready {
        let (is_sent, filled) = join(send(area, &sending[..len]), async { fill(filling) }).await;
        if !is_sent {
            return Ok(false);
        }
        ready = filled?;
        core::mem::swap(&mut sending, &mut filling);
    }
    Ok(true)
}
