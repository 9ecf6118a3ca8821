//! Draws the picture in `docs/displays.md`: one scene crisp, smooth, and smooth with shading.
//!
//! `cargo run -p carom-display --example smooth -- docs/images/smooth.png`

use std::error::Error;

use carom::Vec2;
use carom_display::{Arrow, Disc, Ground, Line, Polygon, Renderer, Ring, Shapes, ShapesView};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use embedded_graphics_simulator::{OutputSettingsBuilder, SimulatorDisplay};

const SIDE: f32 = 80.0;
const ZOOM: u32 = 4;
const NIGHT: Rgb565 = Rgb565::new(1, 3, 3);
const GRASS: Rgb565 = Rgb565::new(5, 30, 10);
const GREY: Rgb565 = Rgb565::new(18, 39, 23);
const ORANGE: Rgb565 = Rgb565::new(31, 37, 7);
const RED: Rgb565 = Rgb565::new(31, 18, 9);
const CYAN: Rgb565 = Rgb565::new(8, 52, 27);

fn list(
    shapes: &mut ShapesView<Rgb565>,
    left: f32,
    is_shaded: bool,
) -> Result<(), carom_display::Error> {
    let at = |x: f32, y: f32| Vec2::new(left + x, y);
    let ball = |centre, radius, colour| {
        let disc = Disc::new(centre, radius, colour);
        if is_shaded { disc.with_shading() } else { disc }
    };
    let hill = [
        at(2.0, 72.0),
        at(40.0, 72.0),
        at(60.0, 67.0),
        at(78.0, 55.0),
    ];
    shapes.add(Ground::new(hill, GRASS))?;
    for row in 0..5u8 {
        for column in 0..6 - row {
            let [row, column] = [row, column].map(f32::from);
            let centre = at(6.2 + 6.0 * column + 3.0 * row, 69.0 - 5.2 * row);
            shapes.add(ball(centre, 3.0, RED))?;
        }
    }
    for (x, radius) in [(5.3, 1.5), (11.6, 2.5), (20.1, 4.0), (31.5, 5.5)] {
        shapes.add(ball(at(x, 9.4), radius, CYAN))?;
    }
    shapes.add(Line::new(at(44.0, 3.0), at(52.0, 50.0), GREY))?;
    shapes.add(ball(at(52.0, 50.0), 10.0, ORANGE).with_mark(0.8, NIGHT))?;
    shapes.add(
        Ring::new(at(64.0, 17.0), 12.0, CYAN)
            .with_width(3.0)
            .with_arc(2.3, 4.2),
    )?;
    shapes.add(Arrow::new(at(64.0, 17.0), at(76.0, 34.0), Rgb565::WHITE))?;
    let corners = [
        at(8.0, 26.0),
        at(30.0, 21.0),
        at(33.0, 35.0),
        at(11.0, 40.0),
    ];
    shapes.add(Polygon::new(corners, GREY))
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os()
        .nth(1)
        .ok_or("give the path of the PNG file to write")?;
    let mut shapes = Shapes::<Rgb565, 160>::new();
    list(&mut shapes, 0.0, false)?;
    shapes.set_smooth(true);
    list(&mut shapes, SIDE, false)?;
    list(&mut shapes, 2.0 * SIDE, true)?;

    let mut panel = SimulatorDisplay::new(Size::new(3 * SIDE as u32, SIDE as u32));
    Renderer::<Rgb565, 160>::new().present(&shapes, NIGHT, &mut [NIGHT; 480], &mut panel)?;
    let enlarged = OutputSettingsBuilder::new().scale(ZOOM).build();
    Ok(panel.to_rgb_output_image(&enlarged).save_png(path)?)
}
