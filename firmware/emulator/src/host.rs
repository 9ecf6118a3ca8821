//! What the host draws for the same steps, to compare a board's panel with.

use carom_demos::App;
use carom_display::{Renderer, Shapes};
use carom_firmware::{Controls, Stage, balls, slots};
use carom_flash::{Board, Image};
use carom_game::{Buttons, Game, Input, Setup};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;

use crate::{Picture, Script};

const SLOTS: usize = slots(balls::PICO_2);

/// Plays `script` on the host. For each step it gives the name of the demo that is showing, and a
/// whole new drawing of it.
///
/// # Panics
///
/// For [`Board::Minimal`], which has no demos.
pub fn draw_on_host(image: Image, script: &Script) -> Vec<(Option<&'static str>, Picture)> {
    let picos = Setup::new([image.panel().map_or(240, |_| 320), 240]);
    let oled = Setup::new([128, 64]).with_one_bit(true);
    let has_fpu = !matches!(image.board(), Board::Pico | Board::Esp32c6);
    match image.board() {
        Board::Pico2 => {
            play::<{ balls::PICO_2 }>(picos.with_smooth(true), Controls::Stick, has_fpu, script)
        }
        Board::Pico => play::<{ balls::PICO }>(picos, Controls::Stick, has_fpu, script),
        Board::BlackPill => play::<{ balls::BLACK_PILL }>(oled, Controls::OneKey, has_fpu, script),
        Board::Esp32c6 => {
            play::<{ balls::ESP32_C6 }>(Setup::new([320, 240]), Controls::OneKey, has_fpu, script)
        }
        Board::Minimal => panic!("the minimal firmware has no demos"),
    }
}

fn play<const BALLS: usize>(
    setup: Setup,
    controls: Controls,
    has_fpu: bool,
    script: &Script,
) -> Vec<(Option<&'static str>, Picture)> {
    let mut stage = Box::new(Stage::<BALLS>::new());
    let mut app = stage.tour(setup, controls).with_light_load(!has_fpu);
    let mut input = Input::default();
    let step = |&held: &Buttons| {
        input.update(held.into());
        app.step(&input).expect("the demos' step never fails");
        (app.showing(), draw(&app, setup))
    };
    script.steps().iter().map(step).collect()
}

fn draw(app: &App, setup: Setup) -> Picture {
    let mut shapes = Shapes::<Rgb565, SLOTS>::new();
    let mut picture = Picture::from_fn(setup.panel(), |_, _| Rgb565::BLACK);
    shapes.set_smooth(setup.is_smooth());
    app.draw(&mut shapes).expect("the list is long enough");
    Renderer::<Rgb565, SLOTS>::new()
        .present(
            &shapes,
            Rgb565::from(app.background()),
            &mut [Rgb565::BLACK; 4096],
            &mut picture,
        )
        .expect("the renderer is large enough");
    picture
}
