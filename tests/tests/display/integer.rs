//! An integer world is listed as the other is.

use carom::random::Random;
use carom::{AsWorld, Ball, BallId, Edges, IntegerWorld, Obstacle, Vec2, World};
use carom_display::{Camera, WorldStyle};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};

use crate::panel::Screen;

fn picture(world: &impl AsWorld, camera: Camera, style: WorldStyle<Rgb565>) -> Vec<Option<Rgb565>> {
    let mut screen = Screen::new(100, 100);
    screen.shapes.add_world(world, camera, &style).unwrap();
    assert!(!screen.lit().is_empty());
    screen.panel.pixels
}

#[test]
fn it_has_the_same_pixels_in_every_style_and_through_any_camera() -> Result<(), carom::Error> {
    let (mut float, mut integer) = (World::<9, 1>::new(), IntegerWorld::<9, 1>::new());
    let (arc, mut random) = (Obstacle::arc([50.0, 50.0], 9.0, 0.0, 3.0), Random::new(1));
    float.set_bounds([90.0, 90.0], Edges::Wrap)?;
    integer.set_bounds([90.0, 90.0], Edges::Wrap)?;
    float.add_obstacle(arc)?;
    integer.add_obstacle(arc)?;
    for place in 0..9 {
        // Both worlds hold sixteenths of a pixel exactly, and the odd 128th keeps off ties.
        let mut part = |least: f32| least + random.below(32) as f32 / 16.0 + 1.0 / 128.0;
        let corner = Vec2::new((place % 3) as f32, (place / 3) as f32) * 30.0;
        let ball = Ball::new([part(corner.x), part(corner.y)], part(3.0));
        let ball = ball.with_velocity([45.0, 0.0]);
        float.add_ball(ball)?;
        integer.add_ball(ball)?;
    }
    float.step();
    integer.step();

    let by_index = |id: BallId, _: Ball| Rgb565::new(31, 7 * id.index() as u8, 0);
    let (plain, smooth) = (WorldStyle::new(), WorldStyle::new().with_smooth_edges());
    let styles = [
        plain,
        plain.with_outlines(Rgb565::WHITE).with_fraction(0.25),
        plain.with_palette([Rgb565::RED; 6]),
        plain.with_ball_colours(&by_index),
        smooth.with_shading(),
        smooth.with_shading().with_outlines(Rgb565::WHITE),
    ];
    let shifted = Camera::new().with_offset([-8.0, 20.0]);
    let cameras = [
        Camera::new(),
        shifted.with_scale(0.5),
        shifted.with_scale(2.0).with_panel([100.0, 100.0]),
        Camera::new().with_scale(8.0),
    ];
    for (number, style) in styles.into_iter().enumerate() {
        for camera in cameras {
            let is_alike = picture(&float, camera, style) == picture(&integer, camera, style);
            assert!(is_alike, "style {number} through {camera:?}");
        }
    }
    Ok(())
}
