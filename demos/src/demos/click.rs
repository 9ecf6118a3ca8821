//! A click adds a ball. There is no gravity, friction or loss, so they never stop.

use carom::{Ball, Edges, Vec2};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{Demo, FRAME_RATE, Outcome};
use crate::hint::Hint;
use crate::palette::{Ink, RED, WHITE};
use crate::stage::Stage;

const RADIUS: f32 = 20.0;
/// On each axis, either way.
const SPEED: f32 = 60.0;
/// The least distance from a new ball's centre to an edge.
const MARGIN: f32 = 25.0;
const MOST_BALLS: usize = 10;

pub struct Click {
    /// The frames for which a refusal still shows.
    refused_for: u32,
}

impl Click {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        stage.world.set_bounds(stage.layout.size, Edges::Bounce)?;
        stage.world.set_sleep(false);
        for offset in [[-70.0, -20.0], [40.0, 45.0]] {
            add_ball(stage, stage.layout.centre() + offset.into())?;
        }
        Ok(Self { refused_for: 0 })
    }
}

/// `point`, or the first place on a spiral from there that is clear of the edges and the balls.
fn free_place(stage: &Stage, point: Vec2) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let room = stage.layout.bounds().inset(MARGIN);
    let point = room.nearest_point(point);
    let mut spiral = (0..1000u16)
        .map(f32::from)
        .map(|turn| point + Vec2::from_angle(turn * GOLDEN_ANGLE, turn * 0.4));
    let is_free = |&place: &Vec2| {
        let mut balls = stage.world.balls();
        room.nearest_point(place) == place
            && balls.all(|(_, ball)| ball.position().distance(place) > 2.0 * RADIUS)
    };
    spiral.find(is_free).unwrap_or(point)
}

fn add_ball(stage: &mut Stage, point: Vec2) -> Outcome {
    let centre = free_place(stage, point);
    let velocity = [(); 2].map(|()| {
        if stage.random.chance(0.5) {
            SPEED
        } else {
            -SPEED
        }
    });
    let ball = Ball::new(centre, RADIUS)
        .with_velocity(velocity)
        .with_restitution(1.0)
        .with_friction(0.0)
        .with_tag(stage.random_hue());
    stage.world.add_ball(ball)?;
    Ok(())
}

impl Demo for Click {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("move", "add", "remove").with_cursor()
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        stage.world.step();
        self.refused_for = self.refused_for.saturating_sub(1);
        if controls.grip.pressed() {
            if stage.world.ball_count() < MOST_BALLS {
                add_ball(stage, controls.cursor)?;
            } else {
                self.refused_for = FRAME_RATE;
            }
        }
        let newest = stage.world.balls().last();
        if let Some((newest, _)) = newest.filter(|_| controls.b.pressed()) {
            stage.world.remove_ball(newest)?;
            self.refused_for = 0;
        }
        Ok(())
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        canvas.world(&stage.world, Ink::hue);
        if self.refused_for > 0 {
            canvas.readout(RED, format_args!("{MOST_BALLS} is the most"));
        } else {
            canvas.readout(
                WHITE,
                format_args!("{} of {MOST_BALLS}", stage.world.ball_count()),
            );
        }
    }
}
