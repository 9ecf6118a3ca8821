//! A night sky, mountains and trees, which scroll more slowly the further away they are.

use carom::Vec2;
use carom::motion::{Mover, move_toward, parallax, wrap};
use carom::overlap::Rect;
use carom::random::Random;

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, Outcome};
use crate::hint::Hint;
use crate::number::Tenths;
use crate::palette::{GREEN, GREY, Ink, WHITE};
use crate::stage::Stage;

/// Each layer's share of the camera's speed.
const SKY: f32 = 0.1;
const MOUNTAINS: f32 = 0.4;
const TREES: f32 = 0.7;

const DRIFT: Vec2 = Vec2::new(60.0, 0.0);
const STEERED_SPEED: f32 = 180.0;
const CAMERA_ACCELERATION: f32 = 900.0;
/// How far the camera goes up and down.
const MAX_CLIMB: f32 = 60.0;
/// A layer is wider than the stage by this on each side, so that things wrap out of sight.
const WINGS: f32 = 100.0;

const ROCK: Ink = Ink::new(56, 68, 120).open();
const SNOW: Ink = Ink::new(184, 196, 232);
const PLAIN: Ink = Ink::new(36, 44, 84).dark();
const GRASS: Ink = Ink::new(16, 64, 48).shaded();
const BARK: Ink = Ink::new(112, 76, 56);
const FIR: Ink = Ink::new(40, 144, 88);

pub struct Parallax {
    camera: Mover,
    /// The landscape is drawn afresh from these same numbers in each frame.
    scenery: Random,
}

impl Parallax {
    pub fn start(stage: &mut Stage) -> Self {
        Self {
            camera: Mover::new(Vec2::ZERO, DRIFT),
            scenery: Random::new(stage.random.bits().into()),
        }
    }

    /// Where to draw the point of a layer that is `along` of the way across it, and `height`
    /// above the stage's bottom.
    fn place(&self, size: Vec2, factor: f32, along: f32, height: f32) -> Vec2 {
        let point = Vec2::new(along * layer_width(size), size.y - height);
        let seen = parallax(point, self.camera.position, factor);
        Vec2::new(wrap(seen.x, layer_width(size)) - WINGS, seen.y)
    }

    fn draw_sky(&self, canvas: &mut Canvas, random: &mut Random) {
        let size = canvas.layout.size;
        for _ in 0..60 {
            let star = self.place(
                size,
                SKY,
                random.uniform(0.0, 1.0),
                random.uniform(80.0, size.y),
            );
            canvas.dot(star, random.uniform(0.5, 1.1), GREY);
        }
        canvas.flat_disc(self.place(size, SKY, 0.7, size.y - 65.0), 18.0, WHITE);
    }

    fn draw_mountains(&self, canvas: &mut Canvas, random: &mut Random) {
        let size = canvas.layout.size;
        for along in spaced(70.0, size) {
            let foot = self.place(size, MOUNTAINS, along, 55.0);
            let peak = foot - Vec2::new(0.0, random.uniform(50.0, 105.0));
            let spread = Vec2::new(random.uniform(60.0, 90.0), 0.0);
            let [left, right] = [foot - spread, foot + spread];
            canvas.polygon(&[peak, left, right], ROCK);
            canvas.polygon(&[peak, peak.lerp(left, 0.22), peak.lerp(right, 0.22)], SNOW);
        }
        draw_ground(canvas, self.place(size, MOUNTAINS, 0.0, 55.0).y, PLAIN);
    }

    fn draw_trees(&self, canvas: &mut Canvas, random: &mut Random) {
        let size = canvas.layout.size;
        for along in spaced(50.0, size) {
            let foot = self.place(size, TREES, along + random.uniform(0.0, 0.05), 20.0);
            let up = Vec2::new(0.0, -random.uniform(40.0, 70.0));
            canvas.stroke(foot, foot + up * 0.2, 4.0, BARK);
            for (bottom, top, half_width) in [(0.15, 0.75, 0.28), (0.5, 1.0, 0.2)] {
                let (base, aside) = (foot + up * bottom, up.perpendicular() * half_width);
                canvas.polygon(&[foot + up * top, base - aside, base + aside], FIR);
            }
        }
        draw_ground(canvas, self.place(size, TREES, 0.0, 20.0).y, GRASS);
    }
}

impl Demo for Parallax {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("camera", "stop", "")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        let wanted = if controls.click.held() {
            (controls.cursor - stage.layout.centre()).limit(STEERED_SPEED)
        } else if controls.stick() != Vec2::ZERO || controls.a.held() {
            controls.stick() * STEERED_SPEED
        } else {
            DRIFT
        };
        let camera = &mut self.camera;
        camera.velocity = move_toward(camera.velocity, wanted, CAMERA_ACCELERATION, DT);
        camera.coast(DT);
        // After ten widths, every layer is back where it began.
        camera.position.x = wrap(camera.position.x, 10.0 * layer_width(stage.layout.size));
        if camera.position.y.abs() > MAX_CLIMB {
            camera.position.y = MAX_CLIMB.copysign(camera.position.y);
            camera.velocity.y = 0.0;
        }
        Ok(())
    }

    fn draw(&self, _: &Stage, canvas: &mut Canvas) {
        let random = &mut self.scenery.clone();
        self.draw_sky(canvas, random);
        self.draw_mountains(canvas, random);
        self.draw_trees(canvas, random);
        if !canvas.layout.tiny {
            canvas.readout(WHITE, format_args!("sky {}", Tenths(SKY)));
            canvas.readout(SNOW, format_args!("mountains {}", Tenths(MOUNTAINS)));
            canvas.readout(GREEN, format_args!("trees {}", Tenths(TREES)));
        }
    }

    fn trace(&self, report: &mut dyn FnMut(Mover, f32)) {
        let Mover { position, velocity } = self.camera;
        for factor in [SKY, MOUNTAINS, TREES] {
            report(
                Mover::new(parallax(Vec2::ZERO, position, factor), velocity * -factor),
                1.0,
            );
        }
    }
}

fn layer_width(stage_size: Vec2) -> f32 {
    stage_size.x + 2.0 * WINGS
}

/// Even shares of the way across a layer, about `pitch` apart.
fn spaced(pitch: f32, stage_size: Vec2) -> impl Iterator<Item = f32> {
    /// Keeps a very wide stage within the list of shapes.
    const MOST: u8 = 24;
    let count = MOST.min((layer_width(stage_size) / pitch) as u8);
    (0..count).map(move |index| f32::from(index) / f32::from(count))
}

fn draw_ground(canvas: &mut Canvas, top: f32, ink: Ink) {
    // A pixel more on each side, so that rounding leaves no seam.
    let overlap = Vec2::new(0.0, canvas.layout.pixels(1.0));
    let (min, max) = (Vec2::new(0.0, top) - overlap, canvas.layout.size + overlap);
    canvas.rect(Rect { min, max }, ink);
}
