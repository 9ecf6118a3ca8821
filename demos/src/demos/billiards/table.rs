//! The table: its cushions, pockets and balls.

use carom::overlap::Rect;
use carom::random::Random;
use carom::{Ball, Edges, Obstacle, Quantity, Vec2, WorldView};

use crate::canvas::Canvas;
use crate::demo::Outcome;
use crate::palette::{
    BACKGROUND, BLUE, CYAN, GREEN, GREY, Ink, ORANGE, PURPLE, RED, WHITE, YELLOW,
};

pub const SIZE: Vec2 = Vec2::new(312.0, 168.0);
pub const RADIUS: f32 = 7.0;
/// A ball's tag is its number, and this is the cue ball's.
pub const CUE: u16 = 0;
pub const HEAD_SPOT: Vec2 = Vec2::new(84.0, 84.0);
const FOOT_SPOT: Vec2 = Vec2::new(216.0, 84.0);
/// A diamond, from its tip.
const RACK: [&[u16]; 5] = [&[1], &[2, 3], &[4, 9, 5], &[6, 7], &[8]];

/// The width of the rails. The cushions are the inner half.
const RAIL: f32 = 12.0;
const POCKETS: [Vec2; 3] = [
    Vec2::new(11.0, 11.0),
    Vec2::new(156.0, 7.0),
    Vec2::new(301.0, 11.0),
];
/// A ball drops once its centre is over a pocket.
const POCKET_RADIUS: f32 = 11.0;
/// One of the four long cushions, and one of the two short ones.
const CUSHIONS: [[[f32; 2]; 4]; 2] = [
    [[19.0, 1.0], [147.0, 1.0], [142.0, RAIL], [30.0, RAIL]],
    [[1.0, 19.0], [RAIL, 30.0], [RAIL, 138.0], [1.0, 149.0]],
];

const CLOTH: Ink = Ink::new(16, 96, 64).dark();
const CUSHION: Ink = Ink::new(24, 132, 88);
const WOOD: Ink = Ink::new(112, 68, 40).dark();
const INKS: [Ink; 10] = [
    WHITE,
    YELLOW,
    BLUE,
    RED,
    PURPLE,
    ORANGE,
    GREEN,
    CYAN,
    GREY,
    Ink::new(248, 136, 184),
];

pub fn build(world: &mut WorldView, random: &mut Random) -> Outcome {
    world.set_bounds(SIZE, Edges::Bounce)?;
    world.set_drag(0.35)?;
    // Only pockets matter, so the hits of a break must not fill the queue of events.
    world.set_hit_threshold(*Quantity::HitThreshold.range().end())?;
    for corners in cushions() {
        world.add_obstacle(Obstacle::polygon(&corners).with_restitution(0.85))?;
    }
    for centre in pockets() {
        world.add_obstacle(Obstacle::circle(centre, POCKET_RADIUS - RADIUS).into_sensor())?;
    }
    world.add_ball(ball(CUE, HEAD_SPOT))?;
    for (row, numbers) in RACK.iter().enumerate() {
        for (place, &number) in numbers.iter().enumerate() {
            let across = 2.0 * place as f32 + 1.0 - numbers.len() as f32;
            let offset = Vec2::new(1.732 * row as f32, across) * (RADIUS + 0.1);
            // No rack is perfect, and so no two breaks are alike.
            world.add_ball(ball(number, FOOT_SPOT + offset + random.direction() * 0.08))?;
        }
    }
    Ok(())
}

/// With no friction, a ball that is hit leaves along the line of centres, as the aim shows.
pub fn ball(number: u16, centre: Vec2) -> Ball {
    Ball::new(centre, RADIUS)
        .with_restitution(0.95)
        .with_friction(0.0)
        .with_rolling_resistance(40.0)
        .with_tag(number)
}

pub fn pockets() -> impl Iterator<Item = Vec2> + Clone {
    POCKETS.into_iter().flat_map(|top| [top, flip_y(top)])
}

fn cushions() -> [[Vec2; 4]; 6] {
    let [long, short] = CUSHIONS.map(|corners| corners.map(Vec2::from));
    let flip_x = |point: Vec2| Vec2::new(SIZE.x - point.x, point.y);
    let low = long.map(flip_y);
    [
        long,
        long.map(flip_x),
        low,
        low.map(flip_x),
        short,
        short.map(flip_x),
    ]
}

fn flip_y(point: Vec2) -> Vec2 {
    Vec2::new(point.x, SIZE.y - point.y)
}

pub fn draw(canvas: &mut Canvas) {
    let whole = Rect::from_corner(Vec2::ZERO, SIZE);
    let inside = whole.inset(RAIL / 2.0);
    canvas.rect(whole, WOOD);
    canvas.rect(inside, CLOTH);
    for corners in cushions() {
        let corners = corners.map(|corner| inside.nearest_point(corner));
        canvas.polygon(&corners, CUSHION);
    }
    for centre in pockets() {
        let centre = whole.inset(POCKET_RADIUS - 2.0).nearest_point(centre);
        canvas.flat_disc(centre, POCKET_RADIUS - 2.0, BACKGROUND.shaded());
    }
}

/// With its number, if that fits. In one bit, only the cue ball is solid.
pub fn draw_ball(canvas: &mut Canvas, ball: &Ball) {
    let ink = INKS[usize::from(ball.tag())];
    if ball.tag() == CUE {
        return canvas.disc(ball.position(), RADIUS, ink);
    }
    canvas.disc(ball.position(), RADIUS, ink.open());
    let letter = canvas.layout.letter();
    if letter.y < 1.75 * RADIUS {
        let centring =
            Vec2::new(canvas.layout.pixels(0.5), canvas.layout.pixels(1.0)) - letter * 0.5;
        canvas.text(ball.position() + centring, BACKGROUND.solid(), ball.tag());
    }
}
