//! What the host draws for the same steps, to compare a board's panel with.

use carom_demos::App;
use carom_display::{Renderer, Shapes};
use carom_firmware::{BodyStage, Controls, IntegerStage, Stage, balls, slots};
use carom_flash::{Board, Image};
use carom_game::{Game, Input, Reading, Setup};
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
    let (stick, key) = (Controls::Stick, Controls::OneKey);
    match image.board() {
        Board::Pico2 => {
            let setup = picos.with_smooth(true);
            play(BodyStage::new().tour(setup, stick), setup, script)
        }
        Board::Pico => play(
            IntegerStage::<{ balls::PICO }>::new().tour(picos, stick),
            picos,
            script,
        ),
        Board::BlackPill => play(
            Stage::<{ balls::BLACK_PILL }>::new().tour(oled, key),
            oled,
            script,
        ),
        Board::Esp32c6 => {
            let setup = Setup::new([320, 240]);
            play(
                IntegerStage::<{ balls::ESP32_C6 }>::new().tour(setup, key),
                setup,
                script,
            )
        }
        Board::Round => {
            let setup = Setup::new([240, 240]).with_round(true);
            play(
                IntegerStage::<{ balls::ROUND }>::new().by_tilt(setup),
                setup,
                script,
            )
        }
        Board::Minimal => panic!("the minimal firmware has no demos"),
    }
}

fn play(mut app: App, setup: Setup, script: &Script) -> Vec<(Option<&'static str>, Picture)> {
    let mut input = Input::default();
    let step = |&reading: &Reading| {
        input.update(reading);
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
    if setup.is_round() {
        picture.in_bezel()
    } else {
        picture
    }
}
