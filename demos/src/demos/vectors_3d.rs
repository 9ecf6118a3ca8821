//! Two vectors and their cross product, on a turning floor.

use carom::motion::{Mover, advance, wrap_angle};
use carom::{Vec2, Vec3};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, Outcome};
use crate::hint::Hint;
use crate::layout::Layout;
use crate::number::{Hundredths, whole};
use crate::palette::{BLUE, GREEN, GUIDE, Ink, RED, WHITE};
use crate::stage::Stage;

const X: Vec3 = Vec3::new(1.0, 0.0, 0.0);
const UP: Vec3 = Vec3::new(0.0, -1.0, 0.0);
const Z: Vec3 = Vec3::new(0.0, 0.0, 1.0);
/// In radians a second: the floor by itself, and whatever the stick turns.
const TURN_RATE: f32 = 0.6;
const STICK_RATE: f32 = 1.2;
/// In radians above the floor.
const MAX_PITCH: f32 = 1.4;
const AREA_INK: Ink = Ink::new(88, 40, 56).dark();

pub struct Vectors3d {
    /// From A to B, which both have a length of 1.
    angle: f32,
    yaw: f32,
    pitch: f32,
    is_swapped: bool,
    origin: Vec2,
    /// The length on the stage of a vector of length 1.
    unit: f32,
}

impl Vectors3d {
    pub fn start(stage: &Stage) -> Self {
        let Layout { size, tiny, .. } = stage.layout;
        let mut room = stage.layout.area();
        // The figures are beside it on a tiny panel, and in a free corner on any other.
        room.min.x = if tiny { 0.4 * size.x } else { 0.0 };
        Self {
            angle: 70f32.to_radians(),
            yaw: 0.0,
            pitch: 0.45,
            is_swapped: false,
            origin: room.centre() + Vec2::new(0.0, 0.08 * size.y),
            unit: (0.34 * room.size().x).min(0.45 * room.size().y),
        }
    }

    fn arrows(&self) -> [(&'static str, Vec3, Ink); 3] {
        let (a, b) = (X, X.rotate(UP, self.angle));
        let product = if self.is_swapped {
            ("B×A", b.cross(a), RED)
        } else {
            ("A×B", a.cross(b), RED)
        };
        [("A", a, BLUE), ("B", b, GREEN), product]
    }

    /// The vector as the viewer sees it, with z as its depth.
    fn seen(&self, vector: Vec3) -> Vec3 {
        vector.rotate(UP, self.yaw).rotate(X, self.pitch)
    }

    fn point(&self, vector: Vec3) -> Vec2 {
        self.origin + self.seen(vector).xy() * self.unit
    }

    fn draw_floor(&self, canvas: &mut Canvas) {
        let offsets: &[f32] = if canvas.layout.tiny {
            &[-1.0, 1.0]
        } else {
            &[-1.0, -0.5, 0.0, 0.5, 1.0]
        };
        let [x, z] = [X, Z].map(|axis| self.point(axis) - self.origin);
        for &offset in offsets {
            for (along, across) in [(x, z), (z, x)] {
                let middle = self.origin + across * offset;
                canvas.line(middle - along, middle + along, GUIDE);
            }
        }
    }
}

impl Demo for Vectors3d {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("turn", "swap", "")
    }

    fn step(&mut self, _: &mut Stage, controls: &Controls) -> Outcome {
        let turn = controls.stick() * STICK_RATE;
        self.angle = wrap_angle(advance(self.angle, turn.x, DT));
        self.pitch = advance(self.pitch, turn.y, DT).clamp(0.0, MAX_PITCH);
        self.yaw = wrap_angle(advance(self.yaw, TURN_RATE, DT));
        self.is_swapped ^= controls.grip.pressed();
        Ok(())
    }

    fn draw(&self, _: &Stage, canvas: &mut Canvas) {
        let mut arrows = self.arrows();
        let [(_, a, _), (_, b, _), (product_name, product, _)] = arrows;
        self.draw_floor(canvas);
        // The product is as long as this parallelogram is large.
        canvas.polygon(
            &[Vec3::ZERO, a, a + b, b].map(|corner| self.point(corner)),
            AREA_INK,
        );
        let depth = |vector: Vec3| self.seen(vector).z;
        arrows.sort_unstable_by(|one, other| depth(other.1).total_cmp(&depth(one.1)));
        for (name, vector, ink) in arrows {
            let tip = self.point(vector);
            canvas.label_beyond(tip, tip - self.origin, ink, name);
            canvas.arrow(self.origin, tip, ink);
        }
        canvas.readout(
            WHITE,
            format_args!("angle {}°", whole(self.angle.to_degrees().abs())),
        );
        canvas.readout(
            RED,
            format_args!("|{product_name}| {}", Hundredths(product.length())),
        );
        canvas.readout(WHITE, format_args!("dot {}", Hundredths(a.dot(b))));
    }

    fn trace(&self, report: &mut dyn FnMut(Mover, f32)) {
        for (_, vector, _) in self.arrows() {
            report(Mover::new(self.point(vector), Vec2::ZERO), 1.0);
        }
    }
}
