//! Boxes that move by the update drift apart, and boxes that move by the second keep level.

use carom::Vec2;
use carom::motion::{Mover, per_frame};
use carom::overlap::Rect;

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{Demo, FRAME_RATE, Outcome};
use crate::hint::Hint;
use crate::palette::{BACKGROUND, GREEN, GREY, GUIDE, Ink, ORANGE, SURFACE};
use crate::stage::Stage;

/// Updates a second.
const RATES: [u32; 3] = [10, 33, 60];
const SIDE: f32 = 50.0;
const TRAVEL: f32 = 100.0;
const ROW_PITCH: f32 = 58.0;
const PIXELS_AN_UPDATE: f32 = 1.0;
const PIXELS_A_SECOND: f32 = 60.0;

/// Each column's heading, its short form, and its ink.
const COLUMNS: [(&str, &str, Ink); 2] = [
    ("1 px an update", "1 px/update", ORANGE),
    ("60 px a second", "60 px/s", GREEN),
];

/// A box on its track.
struct Slider {
    mover: Mover,
    /// Where the box's centre can be.
    track: Rect,
    rate: u32,
    /// The part of an update that is due, in sixtieths.
    owed: u32,
}

pub struct FrameRate {
    columns: [[Slider; 3]; 2],
    is_paused: bool,
}

impl FrameRate {
    pub fn start(stage: &Stage) -> Self {
        let (area, heading) = (stage.layout.area(), stage.layout.letter().y);
        let slider = |across: f32, row: usize, speed: f32| {
            let down = area.centre().y + 0.5 * heading + (row as f32 - 1.0) * ROW_PITCH;
            let track = Rect::from_centre([area.size().x * across, down], [TRAVEL, 0.0]);
            Slider {
                mover: Mover::new(track.min, [speed, 0.0]),
                track,
                rate: RATES[row],
                owed: 0,
            }
        };
        let by_update = |row: usize| per_frame::speed(PIXELS_AN_UPDATE, RATES[row] as f32);
        Self {
            columns: [
                core::array::from_fn(|row| slider(0.25, row, by_update(row))),
                core::array::from_fn(|row| slider(0.75, row, PIXELS_A_SECOND)),
            ],
            is_paused: false,
        }
    }
}

impl Demo for FrameRate {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("", if self.is_paused { "go on" } else { "pause" }, "")
    }

    fn step(&mut self, _: &mut Stage, controls: &Controls) -> Outcome {
        self.is_paused ^= controls.grip.pressed();
        if self.is_paused {
            return Ok(());
        }
        for slider in self.columns.as_flattened_mut() {
            slider.owed += slider.rate;
            if slider.owed >= FRAME_RATE {
                slider.owed -= FRAME_RATE;
                slider.mover.coast(1.0 / slider.rate as f32);
                slider.mover.reverse_within(slider.track);
            }
        }
        Ok(())
    }

    fn draw(&self, _: &Stage, canvas: &mut Canvas) {
        let layout = canvas.layout;
        for (sliders, (heading, short_heading, ink)) in self.columns.iter().zip(COLUMNS) {
            let up = Vec2::new(0.0, -1.0);
            let top = sliders[0].track.centre() + up * (0.5 * SIDE);
            canvas.label_beyond(
                top,
                up,
                GREY,
                if layout.tiny { short_heading } else { heading },
            );
            for Slider {
                mover, track, rate, ..
            } in sliders
            {
                canvas.rect(track.inset(-0.5 * SIDE), SURFACE);
                canvas.border(track.inset(-0.5 * SIDE), GUIDE);
                canvas.rect(Rect::from_centre(mover.position, [SIDE, SIDE]), ink);
                let unit = if layout.pixels(32.0) > SIDE {
                    ""
                } else {
                    " Hz"
                };
                canvas.label(mover.position, BACKGROUND, format_args!("{rate}{unit}"));
            }
        }
    }

    fn trace(&self, report: &mut dyn FnMut(Mover, f32)) {
        for slider in self.columns.as_flattened() {
            report(slider.mover, 0.5 * SIDE);
        }
    }
}
