//! A ball falls, and bounces lower each time until it rests.

use carom::{Ball, BallId, Edges, Event, Side, Vec2};
use heapless::HistoryBuf;

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{Demo, Outcome};
use crate::hint::Hint;
use crate::number::whole;
use crate::palette::{CYAN, GREY, ORANGE, WHITE};
use crate::stage::Stage;

const RADIUS: f32 = 15.0;
const GRAVITY: f32 = 1080.0;
const RESTITUTION: f32 = 0.7;
/// The frames that the graph of its height holds.
const GRAPH_FRAMES: usize = 240;

pub struct Dropping {
    ball: BallId,
    bounces: u32,
    /// The ball's y in each frame, in whole units.
    graph: HistoryBuf<i16, GRAPH_FRAMES>,
}

impl Dropping {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        let size = stage.layout.size;
        stage.world.set_bounds(size, Edges::Bounce)?;
        stage.world.set_gravity([0.0, GRAVITY])?;
        let top = stage.layout.area().min.y + RADIUS;
        let ball = Ball::new([size.x - 3.0 * RADIUS, top.min(size.y / 2.0)], RADIUS)
            .with_restitution(RESTITUTION)
            .with_rolling_resistance(60.0);
        Ok(Self {
            ball: stage.world.add_ball(ball)?,
            bounces: 0,
            graph: HistoryBuf::new(),
        })
    }
}

impl Demo for Dropping {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("move", "grab", "").with_cursor()
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        stage.grab_at_cursor(controls)?;
        stage.world.step();
        while let Some(event) = stage.world.next_event() {
            self.bounces +=
                u32::from(matches!(event, Event::Hit(hit) if hit.other() == Side::Bottom));
        }
        if stage.world.grabbed().is_some() {
            self.bounces = 0;
        }
        let ball = stage.world.ball(self.ball)?;
        if !ball.is_asleep() {
            self.graph.write(whole(ball.position().y) as i16);
        }
        Ok(())
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        let Ok(ball) = stage.world.ball(self.ball) else {
            return;
        };
        // Time runs to the right, and now is where the ball was dropped.
        let size = stage.layout.size;
        let now = size.x - 3.0 * RADIUS;
        let pitch = now / GRAPH_FRAMES as f32;
        for (age, &y) in self.graph.oldest_ordered().rev().enumerate() {
            canvas.dot(Vec2::new(now - age as f32 * pitch, y.into()), 1.0, CYAN);
        }
        canvas.world(&stage.world, |_| ORANGE);
        let height = whole(size.y - RADIUS - ball.position().y);
        canvas.readout(WHITE, format_args!("bounces {}", self.bounces));
        if !canvas.layout.tiny {
            canvas.readout(GREY, format_args!("height {height}"));
        }
    }

    fn is_at_rest(&self, stage: &Stage) -> bool {
        stage.world.awake_count() == 0
    }
}
