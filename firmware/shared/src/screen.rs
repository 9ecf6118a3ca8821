//! Where frames go.

use carom_demos::App;
use carom_display::{Renderer, Shapes};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};

/// Two rows of a panel that is 320 pixels wide, and enough for one of up to 640.
const BUFFER_PIXELS: usize = 640;

/// A panel, and the way that frames get to it.
pub trait Screen {
    /// The most steps to take between two frames when the loop is late. Past that, time slows.
    const STEPS_AT_ONCE: u32;

    /// Shows `app` as it is now, or starts to. If a frame has been finished since the last call,
    /// this returns the microseconds that it took.
    fn show(&mut self, app: &App) -> Option<u32>;
}

/// The memory for drawing with a blocking driver. It is all zero bytes, for a `static`.
pub struct Easel<const SLOTS: usize> {
    shapes: Shapes<Rgb565, SLOTS>,
    renderer: Renderer<Rgb565, SLOTS>,
    buffer: [Rgb565; BUFFER_PIXELS],
}

impl<const SLOTS: usize> Easel<SLOTS> {
    /// An easel whose first frame will cover the whole panel.
    pub const fn new() -> Self {
        Self {
            shapes: Shapes::new(),
            renderer: Renderer::new(),
            buffer: [Rgb565::BLACK; BUFFER_PIXELS],
        }
    }

    /// The screen that draws on `panel`, calls `flush` after each frame, and is timed by `micros`.
    pub fn on<D: DrawTarget<Color: From<Rgb565>>, E>(
        &mut self,
        panel: D,
        flush: impl FnMut(&mut D) -> Result<(), E>,
        micros: impl Fn() -> u32,
    ) -> impl Screen {
        Blocking {
            easel: self,
            panel,
            flush,
            micros,
        }
    }
}

impl<const SLOTS: usize> Default for Easel<SLOTS> {
    fn default() -> Self {
        Self::new()
    }
}

struct Blocking<'a, const SLOTS: usize, D, F, M> {
    easel: &'a mut Easel<SLOTS>,
    panel: D,
    flush: F,
    micros: M,
}

impl<const SLOTS: usize, D, E, F, M> Screen for Blocking<'_, SLOTS, D, F, M>
where
    D: DrawTarget<Color: From<Rgb565>>,
    F: FnMut(&mut D) -> Result<(), E>,
    M: Fn() -> u32,
{
    /// A slow panel then costs frames rather than speed, down to 30 frames a second.
    const STEPS_AT_ONCE: u32 = 2;

    fn show(&mut self, app: &App) -> Option<u32> {
        let start = (self.micros)();
        let Easel {
            shapes,
            renderer,
            buffer,
        } = self.easel;
        app.draw(shapes)
            .expect("the list has the slots that the demos ask for");
        let target = &mut self.panel.color_converted();
        let is_sent = renderer
            .present(shapes, app.background::<Rgb565>(), buffer, target)
            .is_ok()
            && (self.flush)(&mut self.panel).is_ok();
        if !is_sent {
            renderer.repaint();
        }
        is_sent.then(|| (self.micros)().wrapping_sub(start))
    }
}
