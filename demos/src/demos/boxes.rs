//! A box to steer, a fixed shape that turns red while they overlap, and the shortest way out.

use carom::Vec2;
use carom::motion::{Mover, move_toward};
use carom::overlap::{Circle, Rect};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, Outcome};
use crate::hint::Hint;
use crate::number::{Tenths, rounded};
use crate::palette::{BLUE, GREEN, GREY, RED, WHITE};
use crate::stage::Stage;

const SIDE: f32 = 50.0;
const SPEED: f32 = 60.0;
const FIRST_OFFSET: Vec2 = Vec2::new(-90.0, 20.0);
const CIRCLE_RADIUS: f32 = 35.0;

pub struct Boxes {
    player: Mover,
    /// The centre of the fixed shape.
    fixed: Vec2,
    is_round: bool,
}

impl Boxes {
    pub fn start(stage: &Stage) -> Self {
        let fixed = rounded(stage.layout.centre() + Vec2::new(20.0, 20.0));
        Self {
            player: Mover::new(fixed + FIRST_OFFSET, Vec2::ZERO),
            fixed,
            is_round: false,
        }
    }

    fn push_out(&self) -> Option<Vec2> {
        let player = square(self.player.position);
        if self.is_round {
            player.push_out_of_circle(Circle::new(self.fixed, CIRCLE_RADIUS))
        } else {
            player.push_out_of_rect(square(self.fixed))
        }
    }
}

impl Demo for Boxes {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("steer", "push out", "shape")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        self.is_round ^= controls.b.pressed();
        let from = self.player.position;
        let target = if controls.click.held() {
            controls.cursor
        } else {
            from + controls.stick() * SIDE
        };
        let room = stage.layout.area().inset(0.5 * SIDE);
        let to = room.nearest_point(move_toward(from, target, SPEED, DT));
        self.player = Mover::new(to, (to - from) / DT);
        if let Some(push) = self.push_out().filter(|_| controls.a.held()) {
            // Far enough that rounding to whole pixels cannot bring it back in.
            let spare = if self.is_round {
                push.normalise() * 0.75
            } else {
                Vec2::ZERO
            };
            self.player.position = rounded(to) + push + spare;
        }
        Ok(())
    }

    fn draw(&self, _: &Stage, canvas: &mut Canvas) {
        let (player, push) = (square(self.player.position), self.push_out());
        let ink = if push.is_some() { RED } else { GREEN.open() };
        canvas.rect(player, BLUE.shaded());
        if self.is_round {
            canvas.flat_disc(self.fixed, CIRCLE_RADIUS, ink);
        } else {
            canvas.rect(square(self.fixed), ink);
        }
        canvas.border(player, BLUE.paler());
        if let Some(push) = push {
            canvas.thin_arrow(player.centre(), player.centre() + push, WHITE);
            canvas.readout(RED, "overlap");
            canvas.readout(WHITE, format_args!("push {}", Tenths(push)));
        } else {
            canvas.readout(GREY, "no overlap");
        }
    }

    fn trace(&self, report: &mut dyn FnMut(Mover, f32)) {
        report(self.player, 0.5 * SIDE);
        report(
            Mover::new(self.fixed, Vec2::ZERO),
            if self.is_round {
                CIRCLE_RADIUS
            } else {
                0.5 * SIDE
            },
        );
    }
}

/// On whole pixels, so that boxes which are seen only to touch do only touch.
fn square(centre: Vec2) -> Rect {
    Rect::from_centre(rounded(centre), [SIDE, SIDE])
}
