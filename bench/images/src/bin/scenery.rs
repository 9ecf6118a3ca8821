//! Draws large shapes that move: a range of hills that scrolls, a box that turns, and its spokes.

#![no_std]
#![no_main]

use carom::Vec2;
use carom_bench_images::{accept, drawing::Rendered, in_static};
use carom_display::{Line, Polygon, ShapesView};
use core::f32::consts::TAU;
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use probe::Probe;

const FRAMES: u8 = 60;
const HUB: Vec2 = Vec2::new(160.0, 75.0);

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut probe = Probe::start();
    let [is_smooth] = probe.switches();
    let screen = in_static!(Rendered<64>);
    let mut show = |frame: u8| {
        screen.show(Rgb565::BLACK, |shapes| {
            shapes.set_smooth(is_smooth);
            list(shapes, frame.into());
        });
    };
    show(0);
    for frame in 1..=FRAMES {
        probe.measure(|| show(frame));
    }
    probe.count("drawing bytes", size_of_val(screen) as u32);
    probe.finish()
}

fn list(shapes: &mut ShapesView<Rgb565>, frame: f32) {
    for hill in (0..6u8).map(f32::from) {
        let x = 70.0 * hill - frame;
        let corners = [[x - 70.0, 240.0], [x, 160.0], [x + 70.0, 240.0]];
        accept(shapes.add(Polygon::new(corners, Rgb565::GREEN)));
    }
    let at = |turns: f32, reach| HUB + Vec2::from_angle(TAU * turns + 0.02 * frame, reach);
    for spoke in (0..8u8).map(f32::from) {
        accept(shapes.add(Line::new(HUB, at(spoke / 8.0, 70.0), Rgb565::WHITE)));
    }
    let corners = [0.0, 0.25, 0.5, 0.75].map(|turns| at(turns, 30.0));
    accept(shapes.add(Polygon::new(corners, Rgb565::RED)));
}
