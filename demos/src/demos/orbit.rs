//! Motion in a circle: the velocity is along the tangent, and the acceleration toward the centre.

use carom::motion::{Mover, Orbit};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, Outcome};
use crate::hint::Hint;
use crate::number::{Tenths, whole};
use crate::palette::{BLUE, GREEN, GUIDE, ORANGE, WHITE, YELLOW};
use crate::stage::Stage;

const FIRST_RADIUS: f32 = 50.0;
const MIN_RADIUS: f32 = 30.0;
const MAX_RADIUS: f32 = 85.0;
/// In radians a second.
const FIRST_RATE: f32 = 3.0;
const MAX_RATE: f32 = 6.0;
const RATE_STEP: f32 = 0.1;
const BALL_RADIUS: f32 = 8.0;
/// An arrow's length for each unit of velocity, and of acceleration.
const VELOCITY_SCALE: f32 = 0.4;
const ACCELERATION_SCALE: f32 = 0.08;
const LONGEST_ARROW: f32 = 80.0;

pub struct Orbiting(Orbit);

impl Orbiting {
    pub fn start(stage: &Stage) -> Self {
        let mut room = stage.layout.area();
        if stage.layout.tiny {
            // Clear of the figures.
            room.min.x = 0.4 * room.max.x;
        }
        Self(Orbit::new(room.centre(), FIRST_RADIUS, FIRST_RATE))
    }
}

impl Demo for Orbiting {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("rate, radius", "reverse", "")
    }

    fn step(&mut self, _: &mut Stage, controls: &Controls) -> Outcome {
        let Self(orbit) = self;
        let nudge = controls.axes(|button| button.repeats(3));
        let radius = (orbit.radius() - nudge.y).clamp(MIN_RADIUS, MAX_RADIUS);
        let rate = (orbit.angular_speed() + nudge.x * RATE_STEP).clamp(-MAX_RATE, MAX_RATE);
        let rate = if controls.grip.pressed() { -rate } else { rate };
        *orbit = Orbit::new(orbit.centre(), radius, rate).with_angle(orbit.angle());
        orbit.advance(DT);
        Ok(())
    }

    fn draw(&self, _: &Stage, canvas: &mut Canvas) {
        let Self(orbit) = self;
        let (ball, tiny) = (orbit.position(), canvas.layout.tiny);
        let ahead = (orbit.velocity() * VELOCITY_SCALE).limit(LONGEST_ARROW);
        let inward = (orbit.acceleration() * ACCELERATION_SCALE).limit(orbit.radius());
        canvas.ring(orbit.centre(), orbit.radius(), 1.0, GUIDE);
        canvas.dot(orbit.centre(), 3.0, YELLOW);
        canvas.label_beyond(ball + ahead, ahead, GREEN, "v");
        if !tiny {
            let side = -ahead.normalise();
            canvas.label_beyond(ball + inward * 0.7 + side * 4.0, side, ORANGE, "a");
        }
        canvas.arrow(ball, ball + ahead, GREEN);
        canvas.arrow(ball, ball + inward, ORANGE);
        canvas.disc(ball, BALL_RADIUS, BLUE);

        let [r, v, a] = if tiny {
            ["r", "v", "a"]
        } else {
            ["radius", "velocity", "acceleration"]
        };
        canvas.readout(
            WHITE,
            format_args!("{} rad/s", Tenths(orbit.angular_speed())),
        );
        canvas.readout(WHITE, format_args!("{r} {}", whole(orbit.radius())));
        canvas.readout(
            GREEN,
            format_args!("{v} {}", whole(orbit.velocity().length())),
        );
        canvas.readout(
            ORANGE,
            format_args!("{a} {}", whole(orbit.acceleration().length())),
        );
    }

    fn trace(&self, report: &mut dyn FnMut(Mover, f32)) {
        report(
            Mover::new(self.0.position(), self.0.velocity()),
            BALL_RADIUS,
        );
    }
}
