//! Makes the pictures of docs/gallery.md: `cargo run -p carom-demos --example gallery`.
//!
//! Each is one demo on three panels, side by side. Give a folder to write them somewhere else.

use std::error::Error;
use std::path::{Path, PathBuf};

use carom::{World, particles::Particles};
use carom_demos::App;
use carom_display::{Renderer, Shapes};
use carom_game::{Game, Input, Script, Setup};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::{OutputSettings, SimulatorDisplay};

const SEED: u64 = 1;
const BALLS: usize = 400;
const SLOTS: usize = App::slots(BALLS);
const GAP: u32 = 8;
const MOUNT: Rgb888 = Rgb888::new(96, 100, 112);
/// Each panel's size, whether it has one bit, and how many times it is magnified.
const PANELS: [(Size, bool, u32); 3] = [
    (Size::new(320, 240), false, 1),
    (Size::new(240, 240), false, 1),
    (Size::new(128, 64), true, 2),
];

type DemoWorld = World![
    balls: BALLS,
    obstacles: App::OBSTACLES,
    links: App::LINKS,
    events: App::EVENTS,
    bodies: App::BODIES,
    joints: App::JOINTS,
];

/// The frame to take, and a script of what to do until then.
fn pose(name: &str) -> (usize, &'static str) {
    match name {
        "boxes" => (60, "1; 54 right"),
        "bowl" => (110, ""),
        "hourglass" => (110, ""),
        "cannon" => (130, "1; 39 up right"),
        "flow" => (170, "1; 1 b; 1; 1 a"),
        "billiards" => (95, ""),
        "click" => (150, "20; 1 a; 39; 1 a"),
        "collide" => (70, ""),
        "cradle" => (60, ""),
        "drop" => (200, ""),
        "pinball" => (150, ""),
        "rays" => (20, ""),
        "tumble" => (130, ""),
        "topple" => (225, ""),
        "hill-climb" => (340, ""),
        "merge" => (2400, ""),
        "glide" => (45, ""),
        "ship" => (100, "75; 25 a"),
        "splash" => (1119, ""),
        "thrust" => (80, "1; 1 right"),
        "velocity" => (28, "1; 1 a"),
        _ => (90, ""),
    }
}

fn photograph(
    name: &str,
    size: Size,
    one_bit: bool,
) -> Result<SimulatorDisplay<Rgb888>, Box<dyn Error>> {
    let mut world = Box::new(DemoWorld::new());
    let mut particles = Particles::<{ App::PARTICLES }>::new();
    let setup = Setup::new(size).with_one_bit(one_bit);
    let mut app = App::new(&mut world, &mut particles, setup).with_body_demos();
    if !app.open(name, SEED) {
        app.open_menu(SEED);
    }
    let ((frames, script), mut input) = (pose(name), Input::default());
    for reading in Script::new(script)?.endless().take(frames) {
        input.update(reading);
        app.step(&input)?;
    }
    let (mut shapes, mut panel) = (Shapes::<Rgb888, SLOTS>::new(), SimulatorDisplay::new(size));
    shapes.set_smooth(!one_bit);
    app.draw(&mut shapes)?;
    let (background, buffer) = (app.background(), &mut [Rgb888::BLACK; 640]);
    Renderer::<Rgb888, SLOTS>::new().present(&shapes, background, buffer, &mut panel)?;
    Ok(panel)
}

fn main() -> Result<(), Box<dyn Error>> {
    let in_the_docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/gallery");
    let folder = std::env::args_os()
        .nth(1)
        .map_or(in_the_docs, PathBuf::from);
    std::fs::create_dir_all(&folder)?;
    let width: u32 = PANELS
        .iter()
        .map(|(size, _, zoom)| size.width * zoom + GAP)
        .sum();
    let sheet_size = Size::new(width + GAP, PANELS[0].0.height + 2 * GAP);
    for name in App::demos().map(|(name, _)| name).chain(["menu"]) {
        let mut sheet = SimulatorDisplay::with_default_color(sheet_size, MOUNT);
        let mut left = GAP;
        for (size, one_bit, zoom) in PANELS {
            let panel = photograph(name, size, one_bit)?;
            let corner =
                Point::zero() + Size::new(left, (sheet_size.height - size.height * zoom) / 2);
            let place = Rectangle::new(corner, size * zoom);
            let colours = place
                .points()
                .map(|point| panel.get_pixel((point - corner) / zoom as i32));
            sheet.fill_contiguous(&place, colours)?;
            left += place.size.width + GAP;
        }
        let picture = sheet.to_rgb_output_image(&OutputSettings::default());
        picture.save_png(folder.join(name).with_extension("png"))?;
    }
    Ok(())
}
