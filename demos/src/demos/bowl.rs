//! Marbles of mixed sizes in a round bowl, to be tilted.

use core::f32::consts::TAU;

use carom::{AsWorld, Ball, Edges, Obstacle, Vec2};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{Demo, Outcome};
use crate::hint::Hint;
use crate::stage::Stage;
use crate::tilter::Tilter;

const MOST_MARBLES: usize = 120;
/// The share of the bowl that the marbles cover, unless they are too few.
const COVER: f32 = 0.3;
/// A marble's radius is within this share of the mean.
const SPREAD: f32 = 0.25;
const GRAVITY: f32 = 600.0;
/// In radians a second.
const TURN_RATE: f32 = TAU / 10.0;

pub struct Bowl(Tilter);

impl Bowl {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        let rim = stage.fit_round_world();
        let mut world = stage.world.for_crowd();
        world.set_bounds([2.0 * rim; 2], Edges::Open)?;
        world.add_obstacle(Obstacle::hollow_circle([rim; 2], rim))?;
        let count = world.as_world().ball_capacity().min(MOST_MARBLES);
        let mean = rim * libm::sqrtf(COVER / count as f32).min(0.1);
        for number in 0..count {
            // As the seeds of a sunflower, which are evenly spaced in a circle.
            let reach = (rim - 1.3 * mean) * libm::sqrtf((number as f32 + 0.5) / count as f32);
            let place = Vec2::new(rim, rim) + Vec2::from_angle(2.399_963 * number as f32, reach);
            let radius = mean * stage.random.uniform(1.0 - SPREAD, 1.0 + SPREAD);
            world.add_ball(Ball::new(place, radius).with_restitution(0.6))?;
        }
        Ok(Self(Tilter::UPRIGHT))
    }
}

impl Demo for Bowl {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("tip", "turn", "")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        let turn_rate = if controls.a.held() { 4.0 } else { 1.0 } * TURN_RATE;
        let down = self.0.gravity(controls, stage.layout.centre(), turn_rate);
        let mut world = stage.world.for_crowd();
        world.set_gravity(down * GRAVITY)?;
        world.step();
        Ok(())
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        (canvas.through(stage.camera)).crowd(stage.world.current(), None);
    }
}
