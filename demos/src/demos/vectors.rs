//! Two vectors to move, with their sum, difference, dot product and cross product.

use carom::Vec2;
use carom::motion::{Mover, move_toward};
use carom::overlap::Rect;

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, Outcome};
use crate::hint::Hint;
use crate::layout::Layout;
use crate::number::{Tenths, rounded, whole};
use crate::palette::{BLUE, GREEN, GREY, GUIDE, Ink, PURPLE, RED, SURFACE, WHITE, YELLOW};
use crate::stage::Stage;

/// No component goes beyond this.
const LIMIT: f32 = 100.0;
const GRID_STEP: f32 = 50.0;
/// How quickly the axes grow to hold a long sum, in their own units a second.
const ZOOM_RATE: f32 = 300.0;

pub struct Vectors {
    /// A and B, with y up.
    pair: [Vec2; 2],
    /// The one that the controls move.
    chosen: usize,
    plot: Plot,
}

impl Vectors {
    pub fn start(stage: &Stage) -> Self {
        Self {
            pair: [Vec2::new(30.0, 40.0), Vec2::new(70.0, -20.0)],
            chosen: 0,
            plot: Plot::new(&stage.layout),
        }
    }

    fn arrows(&self) -> [(&'static str, Vec2, Ink); 4] {
        let [a, b] = self.pair;
        [
            ("A", a, BLUE),
            ("B", b, GREEN),
            ("A+B", a + b, RED),
            ("A-B", a - b, PURPLE),
        ]
    }

    fn draw_figures(&self, canvas: &mut Canvas) {
        let [a, b] = self.pair;
        if is_cramped(&canvas.layout) {
            for (index, (name, vector, ink)) in self.arrows().into_iter().enumerate().take(2) {
                let mark = if index == self.chosen { " <" } else { "" };
                canvas.readout(
                    ink,
                    format_args!("{name} {},{}{mark}", whole(vector.x), whole(vector.y)),
                );
            }
            let lengths = self.pair.map(|vector| whole(vector.length()));
            canvas.readout(WHITE, format_args!("|A|{} |B|{}", lengths[0], lengths[1]));
            for (name, vector, ink) in &self.arrows()[2..] {
                canvas.readout(*ink, format_args!("|{name}| {}", Tenths(vector.length())));
            }
        } else {
            for (name, vector, ink) in self.arrows() {
                canvas.skip_readout();
                canvas.readout(
                    ink,
                    format_args!("{name} ({}, {})", whole(vector.x), whole(vector.y)),
                );
                canvas.readout(GREY, format_args!("length {}", Tenths(vector.length())));
            }
            canvas.skip_readout();
        }
        canvas.readout(WHITE, format_args!("dot {}", whole(a.dot(b))));
        canvas.readout(WHITE, format_args!("cross {}", whole(a.cross(b))));
    }
}

impl Demo for Vectors {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("move tip", "other tip", "")
    }

    fn step(&mut self, _: &mut Stage, controls: &Controls) -> Outcome {
        let pointed = self.plot.vector_at(controls.cursor);
        if controls.click.pressed() {
            let [a, b] = self.pair;
            self.chosen = usize::from(pointed.distance(b) < pointed.distance(a));
        } else if controls.a.pressed() {
            self.chosen = 1 - self.chosen;
        }

        let mut tip = self.pair[self.chosen] + flip(controls.nudge());
        if controls.click.held() {
            tip = rounded(pointed);
        } else {
            // Not in a drag, when a change of scale would move the tip again.
            let components = self
                .arrows()
                .map(|(_, vector, _)| vector.x.abs().max(vector.y.abs()));
            let needed = components.into_iter().fold(LIMIT, f32::max);
            self.plot.reach = move_toward(self.plot.reach, needed, ZOOM_RATE, DT);
        }
        let allowed = Rect::from_centre(Vec2::ZERO, [2.0 * LIMIT; 2]);
        self.pair[self.chosen] = allowed.nearest_point(tip);
        Ok(())
    }

    fn draw(&self, _: &Stage, canvas: &mut Canvas) {
        let (plot, [a, b]) = (&self.plot, self.pair);
        plot.draw(canvas);
        // B again, with its tail on A's head, and reversed for the difference.
        canvas.dashes(plot.point(a), plot.point(a + b), GREEN.shaded());
        if !canvas.layout.tiny {
            canvas.dashes(plot.point(a), plot.point(a - b), GREEN.shaded());
            canvas.ring(
                plot.point(self.pair[self.chosen]),
                canvas.layout.pixels(5.0),
                1.0,
                YELLOW,
            );
        }
        for (name, vector, ink) in self.arrows().into_iter().rev() {
            let tip = plot.point(vector);
            // Past the tip if there is room, and otherwise above or below it.
            let is_near_side = vector.x.abs() > 0.75 * plot.reach;
            let away = if is_near_side {
                Vec2::new(0.0, 1f32.copysign(vector.y))
            } else {
                vector
            };
            let away = flip(away).normalise();
            canvas.label_beyond(tip + away * canvas.layout.pixels(3.0), away, ink, name);
        }
        for (_, vector, ink) in self.arrows().into_iter().rev() {
            canvas.arrow(plot.origin, plot.point(vector), ink);
        }

        self.draw_figures(canvas);
    }

    fn trace(&self, report: &mut dyn FnMut(Mover, f32)) {
        for (_, vector, _) in self.arrows() {
            report(Mover::new(self.plot.point(vector), Vec2::ZERO), 1.0);
        }
    }
}

/// A square with axes, to the right of the figures.
struct Plot {
    origin: Vec2,
    /// From the origin to a side, on the stage.
    half_side: f32,
    /// The same, in the vectors' units.
    reach: f32,
}

impl Plot {
    fn new(layout: &Layout) -> Self {
        let mut room = layout.area();
        room.min.x = layout.letter().x * if is_cramped(layout) { 13.0 } else { 16.0 };
        let size = room.inset(2.0 * layout.margin()).size();
        Self {
            origin: room.centre(),
            half_side: 0.5 * size.x.min(size.y).max(1.0),
            reach: LIMIT,
        }
    }

    fn point(&self, vector: Vec2) -> Vec2 {
        self.origin + flip(vector) * (self.half_side / self.reach)
    }

    fn vector_at(&self, point: Vec2) -> Vec2 {
        flip(point - self.origin) * (self.reach / self.half_side)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let steps = (self.reach / GRID_STEP) as i8;
        let axes = [("x", Vec2::new(1.0, 0.0)), ("y", Vec2::new(0.0, 1.0))];
        for (_, axis) in axes {
            for step in -steps..=steps {
                let middle = axis.perpendicular() * (f32::from(step) * GRID_STEP);
                let [from, to] =
                    [-self.reach, self.reach].map(|end| self.point(middle + axis * end));
                canvas.line(from, to, SURFACE);
            }
        }
        for (name, axis) in axes {
            let [tail, tip] = [-self.reach, self.reach].map(|end| self.point(axis * end));
            if canvas.layout.tiny {
                canvas.line(tail, tip, GUIDE);
            } else {
                canvas.thin_arrow(tail, tip, GUIDE);
                canvas.label(
                    tip + canvas.layout.letter().y * Vec2::new(-0.7, 0.7),
                    GREY,
                    name,
                );
            }
        }
    }
}

/// Whether the figures must be given in short.
fn is_cramped(layout: &Layout) -> bool {
    const LINES_IN_FULL: f32 = 15.0;
    layout.tiny || layout.area().size().y < LINES_IN_FULL * layout.letter().y
}

/// Between y up and y down.
fn flip(vector: Vec2) -> Vec2 {
    Vec2::new(vector.x, -vector.y)
}
