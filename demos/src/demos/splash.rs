//! Bursts whose velocities have a uniform and a normal spread, over histograms of them.

use carom::Vec2;
use carom::overlap::Rect;
use carom::particles::Emitter;
use carom::random::Spread;

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, Outcome};
use crate::hint::Hint;
use crate::layout::Layout;
use crate::palette::{CYAN, GREY, Ink, ORANGE};
use crate::stage::Stage;

const GRAVITY: Vec2 = Vec2::new(0.0, 400.0);
const LIFT: f32 = -245.0;
const HALF_WIDTH: f32 = 45.0;
const DEVIATION: f32 = 18.0;
/// Above the highest drop.
const NAME_HEIGHT: f32 = 140.0;
const DROPS_A_BURST: usize = 50;
const DROP_RADIUS: f32 = 2.0;
/// In seconds. Every drop is back on the floor before this.
const LIFETIME: f32 = 3.0;
/// Two bursts from each side, which is as many as are in the air at once when it is left alone.
const MAX_DROPS: usize = 4 * DROPS_A_BURST;
const BURST_FRAMES: u32 = 54;

/// The histograms count sideways speeds, in bins this wide about zero.
const BINS: usize = 13;
const BIN_SPEED: f32 = 10.0;
const BAR_PITCH: f32 = 11.25;
const BAR_HEIGHT: f32 = 52.0;

struct Side {
    name: &'static str,
    ink: Ink,
    /// The share of the stage's width that is to its left.
    across: f32,
    /// On each axis.
    velocity: [Spread; 2],
}

const SIDES: [Side; 2] = [
    Side {
        name: "uniform",
        ink: ORANGE,
        across: 0.25,
        velocity: [
            Spread::uniform(-HALF_WIDTH, HALF_WIDTH),
            Spread::uniform(LIFT - HALF_WIDTH, LIFT + HALF_WIDTH),
        ],
    },
    Side {
        name: "normal",
        ink: CYAN,
        across: 0.75,
        velocity: [
            Spread::normal(0.0, DEVIATION),
            Spread::normal(LIFT, DEVIATION),
        ],
    },
];

pub struct Splash {
    histograms: [[u32; BINS]; 2],
    frames_to_burst: u32,
}

impl Splash {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        stage.particles.set_gravity(GRAVITY)?;
        let mut splash = Self {
            histograms: [[0; BINS]; 2],
            frames_to_burst: 0,
        };
        splash.burst(stage)?;
        Ok(splash)
    }

    fn burst(&mut self, stage: &mut Stage) -> Outcome {
        self.frames_to_burst = BURST_FRAMES;
        let room = stage.particles.capacity().min(MAX_DROPS) - stage.particles.len();
        let count = DROPS_A_BURST.min(room / SIDES.len());
        for ((side, histogram), tag) in SIDES.iter().zip(&mut self.histograms).zip(0u8..) {
            let older = stage.particles.len();
            Emitter::new(spout(&stage.layout, side))
                .with_velocity(side.velocity[0], side.velocity[1])
                .with_radius(DROP_RADIUS)
                .with_lifetime(LIFETIME)
                .with_tag(f32::from(tag))
                .burst(stage.particles, count, &mut stage.random)?;
            for drop in stage.particles.iter().skip(older) {
                let bin = (drop.velocity().x / BIN_SPEED + 0.5 * BINS as f32) as usize;
                let tally = &mut histogram[bin.min(BINS - 1)];
                *tally = tally.saturating_add(1);
            }
        }
        Ok(())
    }
}

impl Demo for Splash {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("", "burst", "clear counts")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        let floor = spout(&stage.layout, &SIDES[0]).y;
        stage.particles.step(DT);
        stage.particles.retain(|drop| drop.position().y <= floor);
        if controls.b.pressed() {
            self.histograms = [[0; BINS]; 2];
        }
        self.frames_to_burst -= 1;
        if self.frames_to_burst == 0 || controls.grip.pressed() {
            self.burst(stage)?;
        }
        Ok(())
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        let layout = stage.layout;
        for drop in stage.particles.iter() {
            let ink = SIDES[usize::from(drop.tag())].ink;
            canvas.dot(drop.position(), drop.radius(), ink);
        }
        // Whole pixels, so that the bars are evenly spaced on any panel.
        let snap = |units: f32| layout.pixels((units * layout.scale + 0.01) as u32 as f32);
        let (pitch, base) = (snap(BAR_PITCH), snap(layout.size.y - layout.margin()));
        let most = self
            .histograms
            .as_flattened()
            .iter()
            .fold(1, |most, &tally| tally.max(most));
        for (side, histogram) in SIDES.iter().zip(&self.histograms) {
            let (spout, half) = (
                spout(&layout, side),
                Vec2::new(0.5 * pitch * BINS as f32, 0.0),
            );
            canvas.line(spout - half, spout + half, GREY);
            canvas.label(spout - Vec2::new(0.0, NAME_HEIGHT), side.ink, side.name);
            for (bin, &tally) in histogram.iter().enumerate() {
                let height = snap(BAR_HEIGHT * tally as f32 / most as f32);
                let corner = [snap(spout.x - half.x) + pitch * bin as f32, base - height];
                canvas.rect(
                    Rect::from_corner(corner, [pitch - layout.pixels(1.0), height]),
                    side.ink,
                );
            }
        }
    }
}

/// Where a side's drops start, on the floor above its histogram.
fn spout(layout: &Layout, side: &Side) -> Vec2 {
    Vec2::new(
        layout.size.x * side.across,
        layout.size.y - BAR_HEIGHT - 16.0,
    )
}
