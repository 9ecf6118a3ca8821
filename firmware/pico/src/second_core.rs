//! The second core draws one frame while the first steps the world to the next.
//!
//! The two pass one list of shapes to and fro. The renderer copies it at the start of a frame, so
//! it is back long before the pixels are out. If it is not, the first core skips a frame rather
//! than waits, and the physics keeps its pace on the slowest panel.

use core::cell::Cell;

use carom_demos::App;
use carom_display::{Renderer, ShapesView};
use carom_firmware::Screen;
use critical_section::Mutex;
use embedded_graphics::{pixelcolor::Rgb565, prelude::Point, primitives::Rectangle};
use embedded_hal::digital::OutputPin;

use crate::chip::Timer;
use crate::panel::PANEL;
use crate::stream::Stream;
use crate::{Output, SLOTS};

type List = &'static mut ShapesView<Rgb565>;

/// A filled list, with its background and the microseconds that filling it took.
static TO_DRAW: Mailbox<(List, Rgb565, u32)> = Mailbox::new();
static TO_FILL: Mailbox<List> = Mailbox::new();
/// How long the last frame took to draw, in microseconds.
static DRAWN: Mailbox<u32> = Mailbox::new();

struct Mailbox<T>(Mutex<Cell<Option<T>>>);

impl<T> Mailbox<T> {
    const fn new() -> Self {
        Self(Mutex::new(Cell::new(None)))
    }

    fn put(&self, letter: T) {
        critical_section::with(|section| self.0.borrow(section).set(Some(letter)));
        cortex_m::asm::sev();
    }

    fn take(&self) -> Option<T> {
        critical_section::with(|section| self.0.borrow(section).take())
    }
}

/// The first core's end.
pub struct SecondCore {
    timer: Timer,
}

impl SecondCore {
    pub fn new(list: List, timer: Timer) -> Self {
        TO_FILL.put(list);
        Self { timer }
    }
}

impl Screen for SecondCore {
    /// Drawing holds nothing up here. A late step is one that was too dear, and a second would
    /// only halve the frame rate.
    const STEPS_AT_ONCE: u32 = 1;

    fn show(&mut self, app: &App) -> Option<u32> {
        if let Some(list) = TO_FILL.take() {
            let start = self.timer.get_counter_low();
            app.draw(list)
                .expect("the list has the slots that the demos ask for");
            let listing = self.timer.get_counter_low().wrapping_sub(start);
            TO_DRAW.put((list, app.background(), listing));
        }
        DRAWN.take()
    }
}

/// The second core's whole life. It stays a function so that hot_code.x can name it.
#[inline(never)]
pub fn draw_forever(
    renderer: &mut Renderer<Rgb565, SLOTS>,
    mut stream: Stream,
    mut backlight: Output,
    timer: Timer,
) {
    let panel = Rectangle::new(Point::zero(), PANEL.size);
    loop {
        let Some((list, background, listing)) = TO_DRAW.take() else {
            cortex_m::asm::wfe();
            continue;
        };
        let start = timer.get_counter_low();
        let frame = renderer.frame(list, background, panel);
        TO_FILL.put(list);
        stream = stream.send(frame.expect("the renderer has as many slots as the list"));
        // Until its first frame, the panel holds noise.
        let Ok(()) = backlight.set_high();
        DRAWN.put(listing + timer.get_counter_low().wrapping_sub(start));
    }
}
