//! The second core draws one frame while the first steps the game to the next.
//!
//! The two pass one list of shapes to and fro. The renderer copies it at the start of a frame, so
//! it is back long before the pixels are out. If it is not, the first core skips a frame rather
//! than waits, and the physics keeps its pace on the slowest panel.

use core::cell::Cell;

use carom_display::{Renderer, ShapesView};
use carom_game::{Console, Game, Reading};
use critical_section::Mutex;
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use embedded_hal::digital::OutputPin;

use crate::Output;
use crate::chip::Timer;
use crate::stream::Stream;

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

/// The first core's whole life.
pub fn step_forever(
    console: Console<impl Game>,
    mut read: impl FnMut() -> Reading,
    list: List,
    timer: Timer,
) -> ! {
    // Drawing holds nothing up here. A late step is one that was too dear, and a second would only
    // halve the frame rate.
    let mut console = console.with_max_steps(1);
    let micros = || timer.get_counter_low();
    TO_FILL.put(list);
    loop {
        if !console.advance(&mut read, micros) {
            continue;
        }
        if let Some(list) = TO_FILL.take() {
            let start = micros();
            let background = console.list(list);
            TO_DRAW.put((list, background, micros().wrapping_sub(start)));
        }
        if let Some(drawing_time) = DRAWN.take() {
            console.count_frame(drawing_time);
        }
    }
}

/// The second core's whole life. It stays a function so that hot_code.x can name it.
#[inline(never)]
pub fn draw_forever<const SLOTS: usize>(
    renderer: &mut Renderer<Rgb565, SLOTS>,
    size: Size,
    mut stream: Stream,
    mut backlight: Output,
    timer: Timer,
) {
    let panel = Rectangle::new(Point::zero(), size);
    loop {
        let Some((list, background, listing)) = TO_DRAW.take() else {
            cortex_m::asm::wfe();
            continue;
        };
        let start = timer.get_counter_low();
        let frame = renderer.frame(list, background, panel);
        TO_FILL.put(list);
        // Only a size that no controller has is refused, and the backlight then stays off.
        let Ok(frame) = frame else { continue };
        stream = stream.send(frame);
        // Until its first frame, the panel holds noise.
        let Ok(()) = backlight.set_high();
        DRAWN.put(listing + timer.get_counter_low().wrapping_sub(start));
    }
}
