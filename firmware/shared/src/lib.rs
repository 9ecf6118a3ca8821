//! What every board's firmware shares. A board brings its pins, clocks, panel and buttons, starts
//! the demos on a [`Stage`], and calls [`run`].

#![cfg_attr(not(test), no_std)]

pub mod balls;
mod buttons;
mod meter;
mod screen;
mod stage;

use carom::Clock;
use carom_demos::App;
use embedded_hal::digital::InputPin;

pub use buttons::{Button, Buttons};
pub use screen::{Easel, Screen};
pub use stage::{Controls, Stage, slots};

const STEPS_A_SECOND: f32 = 60.0;

/// Steps `app` in real time and shows it on `screen`, for ever.
///
/// Each of `pins` has a pull-up, and a button to ground or nothing. `micros` is a count of
/// microseconds that may wrap.
pub fn run<P: InputPin, S: Screen>(
    mut app: App<'_>,
    pins: &mut [(Button, P)],
    micros: impl Fn() -> u32,
    mut screen: S,
) -> ! {
    let clock = Clock::new(STEPS_A_SECOND).expect("the rate is in range");
    let mut clock = clock.with_max_steps(S::STEPS_AT_ONCE);
    let mut debouncer = buttons::Debouncer::default();
    let mut meter = meter::Meter::new(micros());
    loop {
        let due = clock.tick(micros());
        if due == 0 {
            continue;
        }
        for _ in 0..due {
            let held = debouncer.update(Buttons::read(pins));
            let start = micros();
            app.step(&held.into());
            meter.count_step(micros().wrapping_sub(start));
            meter.follow_button(held.contains(Button::Meter));
        }
        if let Some(drawing_time) = screen.show(&app) {
            meter.count_frame(drawing_time);
        }
        if let Some(line) = meter.news(micros()) {
            app.set_overlay(format_args!("{line}"));
        }
    }
}
