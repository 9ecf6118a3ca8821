//! Breakout for a 128 × 64 one-bit panel. `Game` is all that a board needs, and `main` stands in
//! for the board: it plays for 10 seconds, and saves the panel as `breakout.png`.
//!
//! `cargo run --example breakout`

use carom::{Ball, BallId, Edges, Error, Event, Obstacle, ObstacleId, Side, Thing, Vec2, World};
use carom_display::{Camera, Label, Renderer, Shapes, ShapesView, WorldStyle};
use embedded_graphics::mono_font::ascii::FONT_4X6;
use embedded_graphics::pixelcolor::BinaryColor::{self, Off, On};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::{OutputSettingsBuilder, SimulatorDisplay};

/// The court, which lies below the score.
const SIZE: Vec2 = Vec2::new(128.0, 56.0);
const BRICKS: usize = 3 * 8;
const PADDLE_Y: f32 = 53.0;
/// From the paddle's middle to each end.
const PADDLE_REACH: f32 = 10.0;
const SPEED: f32 = 70.0;
/// Five for a brick, and the rest for the paddle, the ball and the score.
const SLOTS: usize = 5 * BRICKS + 8;

struct Game {
    world: World<1, { BRICKS + 1 }>,
    ball: BallId,
    paddle: ObstacleId,
    score: usize,
    misses: u32,
}

impl Game {
    fn new() -> Result<Self, Error> {
        let mut world = World::new();
        world.set_bounds(SIZE, Edges::Bounce.with_open(Side::Bottom))?;
        for brick in 0..BRICKS {
            let (column, row) = ((brick % 8) as f32, (brick / 8) as f32);
            let centre = [8.0 + 16.0 * column, 6.0 + 6.0 * row];
            world.add_obstacle(Obstacle::rect(centre, [14.0, 4.0]))?;
        }
        let (middle, reach) = (Vec2::new(64.0, PADDLE_Y), Vec2::new(PADDLE_REACH, 0.0));
        Ok(Self {
            paddle: world.add_obstacle(Obstacle::capsule(middle - reach, middle + reach, 2.0))?,
            ball: world.add_ball(serve())?,
            world,
            score: 0,
            misses: 0,
        })
    }

    /// Plays 1/60 s, with the paddle going to `knob`.
    fn step(&mut self, knob: f32) -> Result<(), Error> {
        let x = knob.clamp(PADDLE_REACH, SIZE.x - PADDLE_REACH);
        self.world.move_obstacle(self.paddle, [x, PADDLE_Y], 0.0)?;
        self.world.step();
        while let Some(event) = self.world.next_event() {
            let Event::Hit(hit) = event else { continue };
            if hit.other() == self.paddle {
                // The further from the middle it lands, the flatter it leaves.
                let aim = Vec2::new(hit.point().x - x, -PADDLE_REACH);
                self.world
                    .set_velocity(self.ball, aim.normalise() * SPEED)?;
            } else if let Thing::Obstacle(brick) = hit.other() {
                // A brick that is hit twice in one step has gone by the second event.
                self.score += usize::from(self.world.remove_obstacle(brick).is_ok());
            }
        }
        if self.world.ball(self.ball)?.position().y > SIZE.y {
            self.misses += 1;
            self.world.set_ball(self.ball, serve())?;
        }
        Ok(())
    }

    fn draw(&self, shapes: &mut ShapesView<BinaryColor>) -> Result<(), carom_display::Error> {
        let Self { score, misses, .. } = self;
        shapes.clear();
        let camera = Camera::new().with_offset([0.0, SIZE.y - 64.0]);
        shapes.add_world(&self.world, camera, &WorldStyle::plain(On))?;
        shapes.add(Label::new(
            [1.0, 1.0],
            format_args!("score {score}  missed {misses}"),
            &FONT_4X6,
            On,
        ))
    }
}

/// A ball that never loses speed.
fn serve() -> Ball {
    Ball::new([64.0, 44.0], 2.0)
        .with_velocity(Vec2::new(1.0, -2.0).normalise() * SPEED)
        .with_restitution(1.0)
        .with_friction(0.0)
}

/// A player who follows the ball, and sways so as to aim it.
fn autopilot(game: &Game, frame: u32) -> Result<f32, Error> {
    Ok(game.world.ball(game.ball)?.position().x + 8.0 * (frame as f32 / 50.0).sin())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut panel = SimulatorDisplay::new(Size::new(128, 64));
    let mut game = Game::new()?;
    let mut shapes = Shapes::<_, SLOTS>::new();
    let mut renderer = Renderer::<_, SLOTS>::new();
    for frame in 0..10 * 60 {
        game.step(autopilot(&game, frame)?)?;
        game.draw(&mut shapes)?;
        renderer.present(&shapes, Off, &mut [Off; 128], &mut panel)?;
    }
    let enlarged = OutputSettingsBuilder::new().scale(4).build();
    panel
        .to_rgb_output_image(&enlarged)
        .save_png("breakout.png")?;
    println!("{} bricks broken; wrote breakout.png", game.score);
    Ok(())
}

#[test]
fn a_good_player_clears_the_wall_at_one_speed_and_an_idle_one_misses() -> Result<(), Error> {
    let (mut played, mut idle) = (Game::new()?, Game::new()?);
    for frame in 0..300 * 60 {
        played.step(autopilot(&played, frame)?)?;
        idle.step(0.0)?;
        assert!((played.world.ball(played.ball)?.velocity().length() - SPEED).abs() < 0.01);
    }
    assert_eq!((played.score, played.misses), (BRICKS, 0));
    assert!(idle.misses > 0);
    Ok(())
}
