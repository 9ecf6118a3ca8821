//! Balls of mixed sizes fall, collide and pile up. A ball's mass follows its area.

use carom::{Ball, Edges, Vec2};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{Demo, Outcome};
use crate::hint::Hint;
use crate::palette::Ink;
use crate::stage::Stage;

const COLUMNS: u8 = 6;
const ROWS: u8 = 3;
const RADII: [f32; 2] = [7.0, 23.0];
const GRAVITY: f32 = 720.0;
const BALL_RESTITUTION: f32 = 0.9;
const EDGE_RESTITUTION: f32 = 0.8;
/// The speed at which a toss sends a ball up, at least and at most.
const TOSS: [f32; 2] = [250.0, 550.0];

pub struct Collide;

impl Collide {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        let size = stage.layout.size;
        stage.world.set_bounds(size, Edges::Bounce)?;
        stage.world.set_gravity([0.0, GRAVITY])?;
        stage.world.set_edge_restitution(Some(EDGE_RESTITUTION))?;
        for number in 0..COLUMNS * ROWS {
            let [column, row] = [number % COLUMNS, number / COLUMNS].map(f32::from);
            let centre = [
                (column + 0.5) * size.x / f32::from(COLUMNS),
                (row + 1.0) * 2.0 * RADII[1],
            ];
            let ball = Ball::new(centre, stage.random.uniform(RADII[0], RADII[1]))
                .with_velocity(stage.random.direction() * 120.0)
                .with_restitution(BALL_RESTITUTION)
                .with_rolling_resistance(20.0)
                .with_tag(u16::from(number) * 140);
            stage.world.add_ball(ball)?;
        }
        Ok(Self)
    }
}

impl Demo for Collide {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("move", "grab", "toss").with_cursor()
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        if controls.b.pressed() {
            let (random, rate) = (&mut stage.random, stage.world.step_rate());
            // A push that lasts one step changes the velocity by itself over the step rate.
            stage.world.apply_field(|_| {
                Vec2::new(
                    random.uniform(-120.0, 120.0),
                    -random.uniform(TOSS[0], TOSS[1]),
                ) * rate
            });
        }
        stage.grab_at_cursor(controls)?;
        stage.world.step();
        Ok(())
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        canvas.marked_world(&stage.world, Ink::hue);
    }

    fn is_at_rest(&self, stage: &Stage) -> bool {
        stage.world.awake_count() == 0
    }
}
