//! Breakout for a 128 × 64 one-bit panel: `cargo run --example breakout`. The arrows or the pointer
//! move the paddle, and Z or a click serves.

use carom::{
    Ball, BallId, Edges, Event, Obstacle, ObstacleId, Side, Thing, Vec2, World, WorldView,
};
use carom_display::{Camera, Label, ShapesView, WorldStyle};
use carom_game::{Button, Colour, Error, Game, Input, STEP_RATE, Setup};
use embedded_graphics::{
    mono_font::ascii::FONT_4X6, pixelcolor::Rgb888, prelude::*, text::Alignment,
};

const PANEL: [u32; 2] = [128, 64];
/// The court, which lies below the score.
const SIZE: Vec2 = Vec2::new(128.0, 56.0);
const SCORE_HEIGHT: f32 = 8.0;
const BRICKS: usize = 3 * 8;
const LIVES: u32 = 3;
const PADDLE_Y: f32 = 53.0;
/// From the paddle's middle to each end.
const PADDLE_REACH: f32 = 10.0;
/// The ball's and the paddle's, in px/s.
const SPEED: f32 = 70.0;
const PADDLE_SPEED: f32 = 120.0;

struct Breakout {
    setup: Setup,
    world: World<1, { BRICKS + 1 }>,
    /// `None` until it is served.
    ball: Option<BallId>,
    paddle: ObstacleId,
    last_pointer: Option<Vec2>,
    score: usize,
    lives: u32,
}

impl Breakout {
    fn new(setup: Setup) -> Result<Self, Error> {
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
            setup,
            world,
            ball: None,
            last_pointer: None,
            score: 0,
            lives: LIVES,
        })
    }

    fn is_over(&self) -> bool {
        self.lives == 0 || self.score == BRICKS
    }

    fn camera(&self) -> Camera {
        let fit = Camera::fit([SIZE.x, SIZE.y + SCORE_HEIGHT], self.setup.size());
        fit.with_offset(fit.offset() - Vec2::new(0.0, SCORE_HEIGHT))
    }

    /// Returns where its middle will be. A pointer that lies still leaves it to the stick.
    fn move_paddle(&mut self, input: &Input) -> Result<f32, Error> {
        let steered = input.stick().x * PADDLE_SPEED / STEP_RATE;
        let x = match input.pointer() {
            Some(point) if Some(point) != self.last_pointer => self.camera().to_world(point).x,
            _ => self.world.obstacle(self.paddle)?.position().x + steered,
        };
        self.last_pointer = input.pointer();
        let x = x.clamp(PADDLE_REACH, SIZE.x - PADDLE_REACH);
        self.world.move_obstacle(self.paddle, [x, PADDLE_Y], 0.0)?;
        Ok(x)
    }

    fn follow_ball(&mut self, ball: BallId, paddle_x: f32) -> Result<(), Error> {
        while let Some(event) = self.world.next_event() {
            let Event::Hit(hit) = event else { continue };
            if hit.other() == self.paddle {
                // The further from the middle it lands, the flatter it leaves.
                let aim = Vec2::new(hit.point().x - paddle_x, -PADDLE_REACH);
                self.world.set_velocity(ball, aim.normalise() * SPEED)?;
            } else if let Thing::Obstacle(brick) = hit.other() {
                // A brick that is hit twice in one step has gone by the second event.
                self.score += usize::from(self.world.remove_obstacle(brick).is_ok());
            }
        }
        let is_missed = self.world.ball(ball)?.position().y > SIZE.y;
        self.lives -= u32::from(is_missed);
        if is_missed || self.is_over() {
            self.world.remove_ball(ball)?;
            self.ball = None;
        }
        Ok(())
    }
}

impl Game for Breakout {
    fn step(&mut self, input: &Input) -> Result<(), Error> {
        let paddle_x = self.move_paddle(input)?;
        self.world.step();
        if let Some(ball) = self.ball {
            return self.follow_ball(ball, paddle_x);
        }
        if input.pressed(Button::A) || input.pressed(Button::Click) {
            if self.is_over() {
                *self = Self::new(self.setup)?;
            } else {
                self.ball = Some(self.world.add_ball(serve(paddle_x))?);
            }
        }
        Ok(())
    }

    fn draw<C: Colour>(&self, shapes: &mut ShapesView<C>) -> Result<(), Error> {
        let (Self { score, lives, .. }, ink) = (self, C::ink(Rgb888::WHITE));
        shapes.add_world(&self.world, self.camera(), &WorldStyle::plain(ink))?;
        shapes.add(Label::new(
            [1.0, 1.0],
            format_args!("score {score}  lives {lives}"),
            &FONT_4X6,
            ink,
        ))?;
        let prompt = match self.ball {
            Some(_) => return Ok(()),
            None if self.lives == 0 => "game over",
            None if self.is_over() => "you win",
            None => "A or click to serve",
        };
        let middle = self.camera().to_screen([SIZE.x / 2.0, 32.0]);
        Ok(shapes
            .add(Label::new(middle, prompt, &FONT_4X6, ink).with_alignment(Alignment::Center))?)
    }

    fn world(&self) -> Option<&WorldView> {
        Some(&self.world)
    }
}

/// A ball that never loses speed.
fn serve(x: f32) -> Ball {
    Ball::new([x, 44.0], 2.0)
        .with_velocity(Vec2::new(1.0, -2.0).normalise() * SPEED)
        .with_restitution(1.0)
        .with_friction(0.0)
}

fn main() -> std::process::ExitCode {
    carom_sim::Simulator::new(PANEL)
        .with_one_bit(true)
        .play(Breakout::new)
}

#[cfg(test)]
mod tests {
    use carom_sim::{Error, Player};

    use super::*;

    fn player() -> Result<Player<'static, Breakout>, Error> {
        Player::new(Breakout::new, Setup::new(PANEL).with_one_bit(true))
    }

    #[test]
    fn a_good_player_clears_the_wall_at_one_speed() -> Result<(), Error> {
        let mut player = player()?;
        player.tap(Button::A)?;
        for step in 0..300 * 60 {
            let Some(ball) = player.game().ball else {
                break;
            };
            let ball = player.game().world.ball(ball)?;
            assert!((ball.velocity().length() - SPEED).abs() < 0.01);
            // Swaying aims the ball.
            player.point_at([ball.position().x + 8.0 * (step as f32 / 50.0).sin(), 0.0]);
            player.wait(1)?;
        }
        assert_eq!((player.game().score, player.game().lives), (BRICKS, LIVES));
        Ok(())
    }

    #[test]
    fn three_misses_end_the_game_and_a_starts_another() -> Result<(), Error> {
        let mut player = player()?;
        for _ in 0..LIVES {
            player.play("60 right; 1 a; 1200 left")?;
        }
        assert_eq!(player.game().lives, 0);
        player.tap(Button::A)?;
        assert_eq!((player.game().score, player.game().lives), (0, LIVES));
        Ok(())
    }
}
