//! One arrow goes to the pointer and stops there. Another turns and changes colour at steady rates.

use carom::Vec2;
use carom::motion::{Mover, advance, move_toward, wrap};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, Outcome};
use crate::hint::Hint;
use crate::number::whole;
use crate::palette::{GUIDE, Ink, WHITE};
use crate::stage::Stage;

const SPEED: f32 = 300.0;
/// In degrees a second.
const SPIN_RATE: f32 = 60.0;
const HUE_RATE: f32 = 45.0;
const LENGTH: f32 = 60.0;

pub struct Follow {
    /// The tip of the arrow that follows.
    tip: Mover,
    /// Of length 1. It lasts after arrival, when there is no way left to point.
    heading: Vec2,
    hub: Vec2,
    /// In degrees.
    spin: f32,
    hue: f32,
    spin_rate: f32,
}

impl Follow {
    pub fn start(stage: &Stage) -> Self {
        let size = stage.layout.size;
        Self {
            tip: Mover::new([0.5 * size.x, 0.9 * size.y], Vec2::ZERO),
            heading: Vec2::new(0.0, -1.0),
            hub: Vec2::new(0.25 * size.x, 0.65 * size.y),
            spin: 0.0,
            hue: 0.0,
            spin_rate: SPIN_RATE,
        }
    }
}

impl Demo for Follow {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("lead", "reverse spin", "").with_cursor()
    }

    fn step(&mut self, _: &mut Stage, controls: &Controls) -> Outcome {
        let (from, target) = (self.tip.position, controls.cursor);
        if from != target {
            self.heading = (target - from).normalise();
        }
        let to = move_toward(from, target, SPEED, DT);
        self.tip = Mover::new(to, (to - from) / DT);

        if controls.grip.pressed() {
            self.spin_rate = -self.spin_rate;
        }
        self.spin = wrap(advance(self.spin, self.spin_rate, DT), 360.0);
        self.hue = wrap(advance(self.hue, HUE_RATE, DT), 360.0);
        Ok(())
    }

    fn draw(&self, _: &Stage, canvas: &mut Canvas) {
        let (pointing, ink) = (
            Vec2::from_angle(self.spin.to_radians(), 1.0),
            Ink::hue(self.hue as u16),
        );
        canvas.ring(self.hub, 0.7 * LENGTH, 1.0, GUIDE);
        draw_arrow(canvas, self.hub + pointing * (0.5 * LENGTH), pointing, ink);
        draw_arrow(canvas, self.tip.position, self.heading, WHITE);
        if !canvas.layout.tiny {
            canvas.readout(
                WHITE,
                format_args!("speed {}", whole(self.tip.velocity.length())),
            );
        }
        canvas.readout(
            ink.paler(),
            format_args!("spin {}°  hue {}°", self.spin as u16, self.hue as u16),
        );
    }

    fn trace(&self, report: &mut dyn FnMut(Mover, f32)) {
        report(self.tip, 1.0);
        let arm = Vec2::from_angle(self.spin.to_radians(), 0.5 * LENGTH);
        report(
            Mover::new(
                self.hub + arm,
                arm.perpendicular() * self.spin_rate.to_radians(),
            ),
            1.0,
        );
    }
}

fn draw_arrow(canvas: &mut Canvas, tip: Vec2, heading: Vec2, ink: Ink) {
    let (back, aside) = (heading * -LENGTH, heading.perpendicular() * LENGTH);
    let neck = tip + back * 0.4;
    canvas.stroke(neck, tip + back * 0.93, 0.14 * LENGTH, ink);
    canvas.polygon(&[tip, neck + aside * 0.22, neck - aside * 0.22], ink);
}
