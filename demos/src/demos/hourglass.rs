//! Grains that run through the neck of an hourglass, whichever way up it is held.

use core::f32::consts::PI;

use carom::{AsWorld, Ball, Edges, Obstacle, Vec2};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{Demo, FRAME_RATE, Outcome};
use crate::hint::Hint;
use crate::palette::Ink;
use crate::stage::Stage;
use crate::tilter::Tilter;

/// The most grains, and the fewest in a row as they start. On a tiny panel they are larger, to show.
const GRAINS: (usize, f32) = (300, 16.0);
const TINY_GRAINS: (usize, f32) = (40, 10.0);
/// The upper bulb's corners on one side, in radii of the round world, from its middle.
const TOP: Vec2 = Vec2::new(0.52, -0.85);
const SHOULDER: Vec2 = Vec2::new(0.52, -0.42);
/// Half the neck's width, in radii of a grain. Across less, grains build an arch and jam.
const NECK: f32 = 4.2;
/// The distance between grains as they start, in radii.
const PITCH: f32 = 2.1;
const GRAVITY: f32 = 300.0;
/// Left alone, it runs for this long, and then turns over in a second.
const RUNNING_FRAMES: u32 = 8 * FRAME_RATE;
const SAND: [Ink; 6] = [
    Ink::new(248, 208, 112),
    Ink::new(232, 176, 88),
    Ink::new(248, 224, 160),
    Ink::new(216, 152, 72),
    Ink::new(248, 192, 96),
    Ink::new(240, 208, 136),
];

pub struct Hourglass {
    tilter: Tilter,
    /// Since it was last turned over.
    frame: u32,
}

impl Hourglass {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        let rim = stage.fit_round_world();
        let (middle, top, shoulder) = (Vec2::new(rim, rim), TOP * rim, SHOULDER * rim);
        let (most, least_columns) = if stage.layout.tiny {
            TINY_GRAINS
        } else {
            GRAINS
        };
        let mut world = stage.world.for_crowd();
        world.set_bounds(middle * 2.0, Edges::Open)?;

        // The grains start in rows, in the straight part of the upper bulb.
        let (count, room) = (
            world.as_world().ball_capacity().min(most),
            Vec2::new(2.0 * top.x, shoulder.y - top.y),
        );
        let columns = libm::ceilf(libm::sqrtf(count as f32 * room.x / room.y)).max(least_columns);
        let pitch = room.x / (columns + 0.5);
        for number in 0..count {
            let (column, row) = (number % columns as usize, number / columns as usize);
            let cell = Vec2::new(column as f32 + 0.5 * (1 + row % 2) as f32, row as f32 + 0.5);
            let radius = pitch / PITCH * stage.random.uniform(0.8, 1.0);
            let grain = Ball::new(middle + Vec2::new(-top.x, top.y) + cell * pitch, radius);
            world.add_ball(grain.with_restitution(0.2))?;
        }

        let side = [top, shoulder, Vec2::new(NECK * pitch / PITCH, 0.0)];
        let flipped = |corner: Vec2| Vec2::new(corner.x, -corner.y);
        let right = [
            side[0],
            side[1],
            side[2],
            flipped(side[1]),
            flipped(side[0]),
        ];
        let outline = [right, right.map(|corner| -corner)].map(|half| half.map(|at| middle + at));
        world.add_obstacle(Obstacle::closed_chain(outline.as_flattened()))?;
        Ok(Self {
            tilter: Tilter::UPRIGHT,
            frame: 0,
        })
    }
}

impl Demo for Hourglass {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("tip", "turn over", "")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        if controls.a.pressed() {
            self.frame = self.frame.max(RUNNING_FRAMES);
        }
        let turn_rate = if self.frame < RUNNING_FRAMES { 0.0 } else { PI };
        self.frame = (self.frame + 1) % (RUNNING_FRAMES + FRAME_RATE);
        let down = (self.tilter).gravity(controls, stage.layout.centre(), turn_rate);
        let mut world = stage.world.for_crowd();
        world.set_gravity(down * GRAVITY)?;
        world.step();
        Ok(())
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        (canvas.through(stage.camera)).crowd(stage.world.current(), Some(&SAND));
    }
}
