//! Shots under gravity, and the path that the next one will take.

use core::f32::consts::FRAC_PI_2;

use carom::Vec2;
use carom::motion::Mover;
use carom::overlap::Rect;
use carom::particles::Emitter;

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, Outcome};
use crate::hint::Hint;
use crate::number::{Tenths, whole};
use crate::palette::{BLUE, CYAN, GREY, GUIDE, ORANGE, SURFACE, WHITE};
use crate::stage::Stage;

const FIRST_AIM: Vec2 = Vec2::new(300.0, -240.0);
const GRAVITY: Vec2 = Vec2::new(0.0, 720.0);
const MIN_SPEED: f32 = 120.0;
const MAX_SPEED: f32 = 900.0;
/// What one nudge of the stick adds.
const SPEED_STEP: f32 = 4.0;
const ANGLE_STEP: f32 = 1f32.to_radians();
/// A click aims with the velocity that would reach it in this many seconds.
const CLICK_TIME: f32 = 0.4;
const RELOAD_FRAMES: u32 = 20;
const SHOT_RADIUS: f32 = 5.0;
/// In seconds. It is long enough for the slowest shot to leave the widest stage.
const SHOT_LIFETIME: f32 = 20.0;
const GROUND_DEPTH: f32 = 16.0;
const PATH_DOTS: usize = 100;
/// In pixels, at the speed of firing.
const PATH_DOT_PITCH: f32 = 8.0;

pub struct Cannon {
    /// The velocity of the next shot.
    aim: Vec2,
    pivot: Vec2,
    has_gravity: bool,
    frames_to_shot: u32,
}

impl Cannon {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        let mut cannon = Self {
            aim: FIRST_AIM,
            pivot: Vec2::new(24.0, stage.layout.size.y - GROUND_DEPTH - SHOT_RADIUS),
            has_gravity: true,
            frames_to_shot: 0,
        };
        cannon.fire(stage)?;
        Ok(cannon)
    }

    fn gravity(&self) -> Vec2 {
        if self.has_gravity {
            GRAVITY
        } else {
            Vec2::ZERO
        }
    }

    fn set_aim(&mut self, angle: f32, speed: f32) {
        self.aim = Vec2::from_angle(
            angle.clamp(-FRAC_PI_2, 0.0),
            speed.clamp(MIN_SPEED, MAX_SPEED),
        );
    }

    fn fire(&mut self, stage: &mut Stage) -> Outcome {
        self.frames_to_shot = RELOAD_FRAMES;
        Emitter::new(self.pivot)
            .with_velocity(self.aim.x, self.aim.y)
            .with_radius(SHOT_RADIUS)
            .with_lifetime(SHOT_LIFETIME)
            .burst(stage.particles, 1, &mut stage.random)?;
        Ok(())
    }

    /// Whether a shot here is above the ground, and on the stage or going to fall back on to it.
    fn is_in_play(&self, position: Vec2, size: Vec2) -> bool {
        let is_lost = position.y < -SHOT_RADIUS && !self.has_gravity;
        position.y <= self.pivot.y + SHOT_RADIUS && position.x < size.x + SHOT_RADIUS && !is_lost
    }

    fn draw_path(&self, canvas: &mut Canvas) {
        let interval = canvas.layout.pixels(PATH_DOT_PITCH).min(16.0) / self.aim.length();
        let mut shot = Mover::new(self.pivot, self.aim);
        for _ in 0..PATH_DOTS {
            shot.accelerate(self.gravity(), interval.max(1.5 * DT));
            if !self.is_in_play(shot.position, canvas.layout.size) {
                break;
            }
            canvas.dot(shot.position, 1.0, CYAN);
        }
    }
}

impl Demo for Cannon {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("aim", "fire", "gravity")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        let nudge = controls.nudge();
        if controls.click.held() {
            let wanted = (controls.cursor - self.pivot) / CLICK_TIME;
            self.set_aim(
                Vec2::new(wanted.x.max(0.0), wanted.y).angle(),
                wanted.length(),
            );
        } else if nudge != Vec2::ZERO {
            self.set_aim(
                self.aim.angle() + nudge.y * ANGLE_STEP,
                self.aim.length() + nudge.x * SPEED_STEP,
            );
        }
        self.has_gravity ^= controls.b.pressed();

        let size = stage.layout.size;
        stage.particles.set_gravity(self.gravity())?;
        stage.particles.step(DT);
        stage
            .particles
            .retain(|shot| self.is_in_play(shot.position(), size));
        self.frames_to_shot -= 1;
        if self.frames_to_shot == 0 || controls.a.pressed() {
            self.fire(stage)?;
        }
        Ok(())
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        self.draw_path(canvas);
        for shot in stage.particles.iter() {
            // Never so small as to be taken for a dot of the path.
            canvas.disc(
                shot.position(),
                shot.radius().max(stage.layout.pixels(2.5)),
                ORANGE,
            );
        }
        let ground = Rect {
            min: Vec2::new(0.0, self.pivot.y + SHOT_RADIUS),
            max: stage.layout.size,
        };
        canvas.stroke(
            self.pivot,
            self.pivot + self.aim.normalise() * 24.0,
            12.0,
            GREY,
        );
        canvas.disc(self.pivot, 13.0, BLUE);
        canvas.rect(ground, SURFACE.shaded());
        canvas.line(
            ground.min,
            Vec2::new(ground.max.x, ground.min.y),
            GUIDE.solid(),
        );

        let (speed, degrees) = (
            whole(self.aim.length()),
            Tenths(-self.aim.angle().to_degrees()),
        );
        let gravity = whole(self.gravity().y);
        if stage.layout.tiny {
            canvas.readout(WHITE, format_args!("{speed} at {degrees}°  g {gravity}"));
        } else {
            canvas.readout(WHITE, format_args!("speed {speed} at {degrees}°"));
            canvas.readout(
                GREY,
                format_args!("{} right, {} up", whole(self.aim.x), whole(-self.aim.y)),
            );
            canvas.readout(GREY, format_args!("gravity {gravity}"));
        }
    }
}
