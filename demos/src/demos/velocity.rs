//! Balls at constant velocity, which reverse at the edges.

use core::f32::consts::FRAC_PI_4;

use carom::Vec2;
use carom::motion::Mover;

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, Outcome};
use crate::hint::Hint;
use crate::number::Tenths;
use crate::palette::{BLUE, GREEN, Ink, ORANGE, PURPLE, RED};
use crate::stage::Stage;

const SPEED: f32 = 60.0;
const RADIUS: f32 = 10.0;
const RED_RADIUS: f32 = 25.0;
const DIRECTIONS: [[f32; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
/// An arrow is as long as its ball goes in this many seconds.
const ARROW_TIME: f32 = 0.3;

#[derive(Clone, Copy)]
struct Ball {
    mover: Mover,
    radius: f32,
    ink: Ink,
    name: &'static str,
}

pub struct Velocity {
    /// The red one is last.
    first: [Ball; 4],
    /// When it is full, a new one takes the oldest one's place.
    added: heapless::Vec<Mover, 16>,
}

impl Velocity {
    pub fn start() -> Self {
        let ball = |position: [f32; 2], velocity: Vec2, ink, name| Ball {
            mover: Mover::new(position, velocity),
            radius: RADIUS,
            ink,
            name,
        };
        let red = ball([120.0, 180.0], Vec2::new(120.0, 180.0), RED, "");
        Self {
            first: [
                ball([40.0, 110.0], Vec2::new(SPEED, 0.0), BLUE, "(60, 0)"),
                ball([190.0, 60.0], Vec2::new(SPEED, SPEED), GREEN, "(60, 60)"),
                ball(
                    [20.0, 150.0],
                    Vec2::from_angle(FRAC_PI_4, SPEED),
                    ORANGE,
                    "60 at 45°",
                ),
                Ball {
                    radius: RED_RADIUS,
                    ..red
                },
            ],
            added: heapless::Vec::new(),
        }
    }
}

impl Demo for Velocity {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("", "add a ball", "clear")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        let bounds = stage.layout.bounds();
        if controls.b.pressed() {
            self.added.clear();
        }
        if controls.grip.pressed() {
            let direction = Vec2::from(DIRECTIONS[stage.random.below(4) as usize]);
            let position = stage.random.point_in(stage.layout.area().inset(RADIUS));
            if self.added.is_full() {
                self.added.remove(0);
            }
            self.added.extend([Mover::new(position, direction * SPEED)]);
        }
        let first = self
            .first
            .iter_mut()
            .map(|ball| (&mut ball.mover, ball.radius));
        for (mover, radius) in first.chain(self.added.iter_mut().map(|mover| (mover, RADIUS))) {
            mover.coast(DT);
            mover.reverse_within(bounds.inset(radius));
        }
        Ok(())
    }

    fn draw(&self, _: &Stage, canvas: &mut Canvas) {
        for mover in &self.added {
            canvas.disc(mover.position, RADIUS, PURPLE.open());
        }
        for Ball {
            mover,
            radius,
            ink,
            name,
        } in self.first
        {
            let rim = mover.position + mover.velocity.normalise() * radius;
            canvas.thin_arrow(rim, rim + mover.velocity * ARROW_TIME, ink);
            canvas.disc(mover.position, radius, ink);
            if !canvas.layout.tiny && !name.is_empty() {
                // On the side away from the arrow.
                let side = Vec2::new(0.0, if mover.velocity.y < 0.0 { 1.0 } else { -1.0 });
                canvas.label_beyond(mover.position + side * radius, side, ink, name);
            }
        }
        let [.., Ball { mover: red, .. }] = self.first;
        let [position, velocity] = if canvas.layout.tiny {
            ["p", "v"]
        } else {
            ["position", "velocity"]
        };
        canvas.readout(RED, format_args!("{position} {}", Tenths(red.position)));
        canvas.readout(RED, format_args!("{velocity} {}", Tenths(red.velocity)));
    }

    fn trace(&self, report: &mut dyn FnMut(Mover, f32)) {
        self.first
            .iter()
            .for_each(|ball| report(ball.mover, ball.radius));
        self.added.iter().for_each(|&mover| report(mover, RADIUS));
    }
}
