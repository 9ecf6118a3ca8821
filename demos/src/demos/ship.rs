//! A ship that accelerates toward the pointer, and coasts when it is left alone.

use carom::motion::{Mover, Seek};
use carom::{Vec2, slices};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, Outcome};
use crate::hint::Hint;
use crate::number::whole;
use crate::palette::{CYAN, GREY, ORANGE, WHITE};
use crate::stage::Stage;
use crate::trail::Trail;

const LENGTH: f32 = 40.0;
const WIDTH: f32 = 20.0;
const FLAME_LENGTH: f32 = 14.0;
const DEAD_ZONE: f32 = 5.0;
const CHASE: Seek = Seek::new(720.0, 300.0).with_dead_zone(DEAD_ZONE);
const FIRST_VELOCITY: Vec2 = Vec2::new(48.0, -14.0);

pub struct Ship {
    ship: Mover,
    /// Of length 1. It lasts through a moment of rest, when the velocity has no direction.
    nose: Vec2,
    is_thrusting: bool,
    trail: Trail,
}

impl Ship {
    pub fn start(stage: &Stage) -> Self {
        Self {
            ship: Mover::new(
                stage.layout.centre() + Vec2::new(-100.0, 60.0),
                FIRST_VELOCITY,
            ),
            nose: FIRST_VELOCITY.normalise(),
            is_thrusting: false,
            trail: Trail::default(),
        }
    }
}

impl Demo for Ship {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("lead", "thrust", "").with_cursor()
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        let is_called = controls.cursor_moved || controls.grip.held() || controls.b.held();
        self.is_thrusting = is_called && self.ship.position.distance(controls.cursor) > DEAD_ZONE;
        if is_called {
            self.ship.seek(controls.cursor, CHASE, DT);
        } else {
            self.ship.coast(DT);
        }
        self.ship.wrap(stage.layout.size);
        if self.ship.velocity != Vec2::ZERO {
            self.nose = self.ship.velocity.normalise();
        }
        self.trail.follow(self.ship.position);
        Ok(())
    }

    fn draw(&self, _: &Stage, canvas: &mut Canvas) {
        let (ahead, aside) = (
            self.nose * (0.5 * LENGTH),
            self.nose.perpendicular() * (0.5 * WIDTH),
        );
        let hull = [ahead, aside - ahead, -aside - ahead];
        let flame =
            [-self.nose * FLAME_LENGTH, aside * 0.5, aside * -0.5].map(|corner| corner - ahead);
        self.trail.draw(canvas);
        canvas.wrapped(self.ship.position, LENGTH, |canvas, centre| {
            let mut triangles = [hull, flame];
            slices::translate(triangles.as_flattened_mut(), centre);
            if self.is_thrusting {
                canvas.polygon(&triangles[1], ORANGE.shaded());
            }
            canvas.polygon(&triangles[0], CYAN);
        });
        canvas.readout(
            WHITE,
            format_args!("speed {}", whole(self.ship.velocity.length())),
        );
        if !canvas.layout.tiny {
            let (ink, state) = if self.is_thrusting {
                (ORANGE, "thrusting")
            } else {
                (GREY, "coasting")
            };
            canvas.readout(ink, state);
        }
    }

    fn trace(&self, report: &mut dyn FnMut(Mover, f32)) {
        report(self.ship, 0.5 * LENGTH);
    }
}
