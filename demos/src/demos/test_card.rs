//! A picture that shows a panel's wrong offset, rotation, mirroring or colour order. It works in
//! pixels.

use carom::Vec2;
use carom::overlap::Rect;

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{Demo, Outcome};
use crate::hint::Hint;
use crate::number::whole;
use crate::palette::{GUIDE, Ink};
use crate::stage::Stage;

// Pure colours, not the palette's, so that a wrong channel is plain.
const BLACK: Ink = Ink::new(0, 0, 0).dark();
const WHITE: Ink = Ink::new(255, 255, 255);
const COLOURS: [(&str, Ink); 8] = [
    ("red", Ink::new(255, 0, 0)),
    ("green", Ink::new(0, 255, 0)),
    ("blue", Ink::new(0, 0, 255)),
    ("white", WHITE),
    ("cyan", Ink::new(0, 255, 255)),
    ("magenta", Ink::new(255, 0, 255)),
    ("yellow", Ink::new(255, 255, 0)),
    ("black", BLACK),
];
const PATTERNS: [(&str, Ink); 3] = [("lit", WHITE), ("half", WHITE.shaded()), ("dark", BLACK)];
const GREYS: u8 = 16;
/// The grid's squares are at least this wide, and at most this many fit on a side.
const GRID_PITCH: u32 = 16;
const GRID_LINES: u32 = 64;

pub struct TestCard {
    shows_grid: bool,
}

impl TestCard {
    pub fn start() -> Self {
        Self { shows_grid: false }
    }
}

impl Demo for TestCard {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("", "grid", "").centred()
    }

    fn step(&mut self, _: &mut Stage, controls: &Controls) -> Outcome {
        self.shows_grid ^= controls.grip.pressed();
        Ok(())
    }

    fn draw(&self, _: &Stage, canvas: &mut Canvas) {
        let canvas = &mut canvas.in_pixels();
        let layout = canvas.layout;
        canvas.rect(layout.bounds(), BLACK);
        if self.shows_grid {
            draw_grid(canvas);
        }
        let room = layout.area().inset(if layout.tiny { 4.0 } else { 16.0 });
        let band = |top: f32, bottom: f32| Rect {
            min: Vec2::new(room.min.x, room.min.y + room.size().y * top),
            max: Vec2::new(room.max.x, room.min.y + room.size().y * bottom),
        };
        draw_up_arrow(canvas, band(0.0, 0.36));
        if layout.one_bit {
            draw_swatches(canvas, band(0.46, 1.0), &PATTERNS);
        } else if layout.tiny {
            draw_swatches(canvas, band(0.46, 1.0), &COLOURS[..4]);
        } else {
            draw_swatches(canvas, band(0.42, 0.65), &COLOURS[..4]);
            draw_swatches(canvas, band(0.67, 0.9), &COLOURS[4..]);
            draw_greys(canvas, band(0.93, 1.0));
        }
        draw_edges(canvas);
    }
}

fn draw_grid(canvas: &mut Canvas) {
    let size = canvas.layout.size;
    let longest = size.x.max(size.y) as u32;
    let pitch = GRID_PITCH.max(longest.div_ceil(GRID_LINES));
    for place in (0..longest)
        .step_by(pitch as usize)
        .map(|pixel| pixel as f32 + 0.5)
    {
        canvas.line(Vec2::new(place, 0.5), Vec2::new(place, size.y), GUIDE);
        canvas.line(Vec2::new(0.5, place), Vec2::new(size.x, place), GUIDE);
    }
}

/// With the word for it on its left, and the panel's size on its right.
fn draw_up_arrow(canvas: &mut Canvas, band: Rect) {
    let (middle, height, size) = (band.centre(), band.size().y, canvas.layout.size);
    let (tip, wing) = (
        Vec2::new(middle.x, band.min.y),
        Vec2::new(0.4 * height, 0.0),
    );
    canvas.polygon(&[tip, middle - wing, middle + wing], WHITE);
    // It reaches into the head, or a smooth one would show a seam.
    let corner = middle - wing * 0.35 - Vec2::new(0.0, 0.1 * height);
    canvas.rect(
        Rect::from_corner(corner, [0.28 * height, 0.6 * height]),
        WHITE,
    );
    canvas.label_beyond(middle - wing * 1.5, -wing, WHITE, "up");
    canvas.label_beyond(
        middle + wing * 1.5,
        wing,
        WHITE,
        format_args!("{}×{}", whole(size.x), whole(size.y)),
    );
}

fn draw_swatches(canvas: &mut Canvas, band: Rect, swatches: &[(&str, Ink)]) {
    let (line, gap) = (canvas.layout.letter().y, canvas.layout.margin());
    for (cell, &(name, ink)) in cells(band, swatches.len()).zip(swatches) {
        let swatch = Rect {
            min: cell.min + Vec2::new(gap, 0.0),
            max: cell.max - Vec2::new(gap, line + 1.0),
        };
        canvas.rect(swatch, ink);
        canvas.border(swatch, WHITE);
        canvas.label(
            Vec2::new(cell.centre().x, cell.max.y - 0.5 * line),
            WHITE,
            name,
        );
    }
}

fn draw_greys(canvas: &mut Canvas, band: Rect) {
    for (cell, step) in cells(band, GREYS.into()).zip(0..GREYS) {
        let level = step * (u8::MAX / (GREYS - 1));
        canvas.rect(cell, Ink::new(level, level, level));
    }
}

/// The outermost pixels, and a triangle in each corner.
fn draw_edges(canvas: &mut Canvas) {
    let (size, reach) = (
        canvas.layout.size,
        if canvas.layout.tiny { 6.0 } else { 14.0 },
    );
    canvas.border(canvas.layout.bounds(), WHITE);
    for (x, across) in [(0.0, reach), (size.x, -reach)] {
        for (y, down) in [(0.0, reach), (size.y, -reach)] {
            canvas.polygon(
                &[[x, y], [x + across, y], [x, y + down]].map(Vec2::from),
                WHITE,
            );
        }
    }
}

/// `band` cut into equal columns of whole pixels, about its middle.
fn cells(band: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let width = (band.size().x as usize / count) as f32;
    let left = band.centre().x - 0.5 * width * count as f32;
    (0..count).map(move |index| {
        Rect::from_corner(
            [left + width * index as f32, band.min.y],
            [width, band.size().y],
        )
    })
}
