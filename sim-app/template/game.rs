//! Kick the ball through the ring. This one file runs in the window and on the board.

#![cfg_attr(not(test), no_std)]

use carom::{Ball, BallId, Edges, Vec2, World, WorldView, overlap::Rect, random::Random};
use carom_display::{Camera, Label, Ring, ShapesView, WorldStyle};
use carom_game::{Button, Colour, Error, Game, Input, Setup};
use embedded_graphics::{mono_font::ascii::FONT_6X10, pixelcolor::Rgb888, prelude::*};

pub struct MyGame {
    world: World<1>,
    /// Where the world's corner is on the panel.
    corner: Vec2,
    ball: BallId,
    ring: Vec2,
    /// A length in pixels that suits the panel: the ball's radius.
    unit: f32,
    random: Random,
    score: u32,
}

impl MyGame {
    pub fn new(setup: Setup) -> Result<Self, Error> {
        // On a round panel, the court is a square that fits inside.
        let corner = setup.size() * if setup.is_round() { 0.15 } else { 0.0 };
        let size = setup.size() - corner * 2.0;
        let unit = 2.0 + size.y / 40.0;
        let mut world = World::new();
        world.set_bounds(size, Edges::Bounce)?;
        world.set_gravity([0.0, 40.0 * unit])?;
        let ball = Ball::new(size / 2.0, unit).with_velocity([6.0 * unit, 0.0]);
        Ok(Self {
            ball: world.add_ball(ball.with_restitution(0.8).with_friction(0.0))?,
            world,
            corner,
            ring: size / 4.0,
            unit,
            random: Random::new(setup.seed()),
            score: 0,
        })
    }
}

impl Game for MyGame {
    fn step(&mut self, input: &Input) -> Result<(), Error> {
        if let Some(tilt) = input.tilt() {
            self.world.set_gravity(tilt * (40.0 * self.unit))?;
        }
        let mut velocity = self.world.ball(self.ball)?.velocity();
        velocity.x += input.stick().x * self.unit;
        let kicks = [Button::A, Button::Key, Button::Click];
        if kicks.into_iter().any(|button| input.pressed(button)) {
            // It always goes a little sideways, so one key is enough to play with.
            let sideways = velocity.x.abs().max(6.0 * self.unit).copysign(velocity.x);
            velocity = Vec2::new(sideways, -25.0 * self.unit);
        }
        self.world.set_velocity(self.ball, velocity)?;
        self.world.step();

        if self.world.ball(self.ball)?.position().distance(self.ring) < 2.5 * self.unit {
            self.score += 1;
            let court = Rect::from_corner(Vec2::ZERO, self.world.size());
            self.ring = self.random.point_in(court.inset(4.0 * self.unit));
        }
        Ok(())
    }

    fn draw<C: Colour>(&self, shapes: &mut ShapesView<C>) -> Result<(), Error> {
        let (yellow, white) = (C::ink(Rgb888::YELLOW), C::ink(Rgb888::WHITE));
        let camera = Camera::new().with_offset(-self.corner);
        let [ring, score] = [self.ring, Vec2::new(2.0, 2.0)].map(|at| camera.to_screen(at));
        shapes.add(Ring::new(ring, 2.5 * self.unit, yellow).with_width(2.0))?;
        let style = WorldStyle::new().with_shading();
        shapes.add_world(&self.world, camera, &style)?;
        shapes.add(Label::new(score, self.score, &FONT_6X10, white))?;
        Ok(())
    }

    fn world(&self) -> Option<&WorldView> {
        Some(&self.world)
    }
}

#[test]
fn a_kick_lifts_the_ball_into_a_ring_above_it() -> Result<(), carom_sim::Error> {
    for (script, score) in [("1 a; 29", 1), ("30", 0)] {
        let mut player = carom_sim::Player::new(MyGame::new, Setup::new([240, 240]))?;
        player.game_mut().ring = Vec2::new(140.0, 70.0);
        player.play(script)?;
        assert_eq!(player.game().score.min(1), score);
    }
    Ok(())
}
