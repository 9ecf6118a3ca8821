//! The blocking loop and the async one.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::pin;
use std::task::{Context, Waker};

use carom_display::Error;
use carom_game::{Easel, Reading, Setup, slots};
use embassy_futures::{block_on, yield_now};
use embedded_graphics::image::{Image, ImageRawBE};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_hal_async::delay::DelayNs;

use crate::walker::{PANEL, SIDE, Walker};

const SLOTS: usize = slots::<Walker>();
const ROW_BYTES: usize = 2 * PANEL.width as usize;

fn start(_: Setup) -> Result<Walker, carom_game::Error> {
    Ok(Walker::default())
}

/// What the panel should show after this many steps.
fn after<C: PixelColor>(steps: i32, [background, ink]: [C; 2]) -> SimulatorDisplay<C> {
    let mut panel = SimulatorDisplay::with_default_color(PANEL, background);
    let square = Rectangle::new(Point::new(steps, 0), Size::new_equal(SIDE));
    let Ok(()) = panel.fill_solid(&square, ink);
    panel
}

/// A timer on which a millisecond passes at each reading.
fn ticking() -> impl Fn() -> u32 {
    let now = Cell::new(0);
    move || now.replace(now.get() + 1000)
}

/// A timer that moves only while it is waited on.
struct Sleeper<'a>(&'a Cell<u32>);

impl DelayNs for Sleeper<'_> {
    async fn delay_ns(&mut self, nanos: u32) {
        self.0.set(self.0.get() + nanos / 1000);
        yield_now().await;
    }
}

#[test]
fn an_easel_tells_its_game_whether_it_is_smooth_and_round() {
    let (mut colour, mut one_bit) = (Easel::<Rgb565, 1>::new(), Easel::<BinaryColor, 1>::new());
    let plain = Setup::new(PANEL);
    assert_eq!(colour.setup(PANEL), plain);
    colour.set_smooth(true);
    colour.set_round(true);
    assert_eq!(
        colour.setup(PANEL),
        plain.with_smooth(true).with_round(true)
    );
    one_bit.set_smooth(true);
    assert_eq!(one_bit.setup(PANEL), plain.with_one_bit(true));
}

#[test]
fn the_blocking_loop_shows_each_step_and_mends_the_panel_after_a_failed_flush() {
    let (mut panel, mut frames) = (SimulatorDisplay::new(PANEL), Vec::new());
    let mut told = None;
    let start = |setup| start(*told.insert(setup));
    let flush = |panel: &mut SimulatorDisplay<BinaryColor>| {
        frames.push(panel.clone());
        match frames.len() {
            3 => panel.clear(BinaryColor::On).is_err(),
            // The only way out of a loop that never ends.
            6 => resume_unwind(Box::new(())),
            _ => true,
        }
    };
    let mut easel = Easel::<_, SLOTS>::new();
    let play = || easel.play(start, Reading::default, ticking(), &mut panel, flush);
    assert!(catch_unwind(AssertUnwindSafe(play)).is_err());
    assert_eq!(told, Some(Setup::new(PANEL).with_one_bit(true)));
    let expected = (1..=6).map(|steps| after(steps, [BinaryColor::Off, BinaryColor::On]));
    assert!(expected.eq(frames));
}

#[test]
fn the_async_loop_sleeps_between_steps_takes_turns_with_its_buffers_and_mends_a_failure() {
    let (now, sent) = (Cell::new(0), RefCell::new(Vec::new()));
    let panel = RefCell::new(SimulatorDisplay::with_default_color(PANEL, Rgb565::BLUE));
    let send = async |area: Rectangle, bytes: &[u8]| {
        sent.borrow_mut().push(bytes.as_ptr());
        yield_now().await;
        let fails = sent.borrow().len() == 10;
        if !fails {
            let pixels = ImageRawBE::<Rgb565>::new(bytes, area.size.width);
            let Ok(()) = Image::new(&pixels, area.top_left).draw(&mut *panel.borrow_mut());
        }
        !fails
    };
    let (mut easel, mut buffers) = (Easel::<Rgb565, SLOTS>::new(), [[0; ROW_BYTES]; 2]);
    let buffers = buffers.each_mut().map(|buffer| &mut buffer[..]);
    let (read, micros) = (Reading::default, || now.get());
    let mut play = pin!(easel.play_async(start, read, micros, Sleeper(&now), PANEL, buffers, send));
    // It is then asleep until the 31st step.
    while now.get() < 510_000 {
        let poll = play.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        assert!(poll.is_pending());
    }
    assert!(*panel.borrow() == after(30, [Rgb565::BLACK, Rgb565::RED]));
    let sent = sent.borrow();
    assert!(sent[..10].windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_loop_that_can_draw_no_frame_returns_why() {
    let mut easel = Easel::<Rgb565, SLOTS>::new();
    let wide = &mut SimulatorDisplay::new(Size::new(641, 8));
    let refusal = easel.play(start, Reading::default, ticking(), wide, |_| true);
    assert_eq!(refusal, Err(Error::BufferTooSmall));

    let (now, read) = (Cell::new(0), Reading::default);
    let buffers: [&mut [u8]; 2] = [&mut [0; ROW_BYTES], &mut [0; ROW_BYTES - 1]];
    let send = async |_, _: &[u8]| true;
    let play = easel.play_async(start, read, ticking(), Sleeper(&now), PANEL, buffers, send);
    assert_eq!(block_on(play), Err(Error::BufferTooSmall));
}
