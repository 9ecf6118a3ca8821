//! Whole frames of the demo `flow`: its step, its list of shapes, and the renderer.

#![no_std]
#![no_main]

use carom::{World, particles::Particles};
use carom_bench_images::{accept, drawing::Rendered, in_static, panel};
use carom_demos::App;
use carom_game::{Button, Game, Input, Reading, Setup};
use probe::Probe;

const FRAMES: usize = 480;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut probe = Probe::start();
    let [is_noise, shows_arrows] = probe.switches();
    let world = in_static!(World<{ App::BALLS }, { App::OBSTACLES }, { App::LINKS }>);
    let particles = in_static!(Particles<{ App::PARTICLES }>);
    let screen = in_static!(Rendered<{ App::slots(App::BALLS) }>);
    let mut app = App::new(world, particles, Setup::new(panel::SIZE));
    if !app.open("flow", 1) {
        probe::fail("there is no demo named flow");
    }
    let mut input = Input::default();
    let mut frame = |a, b| {
        let mut reading = Reading::default();
        reading.buttons.set(Button::A, a);
        reading.buttons.set(Button::B, b);
        input.update(reading);
        accept(app.step(&input));
        screen.show(app.background().into(), |shapes| accept(app.draw(shapes)));
    };
    // One button at a time, since both together restart the demo.
    for (a, b) in [(false, false), (false, is_noise), (shows_arrows, false)] {
        frame(a, b);
        frame(false, false);
    }
    for _ in 0..FRAMES {
        probe.measure(|| frame(false, false));
    }
    if app.error().is_some() {
        probe::fail("the demo stopped");
    }
    probe.finish()
}
