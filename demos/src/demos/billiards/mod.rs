//! Pot nine balls in as few shots as you can. It plays by itself until someone takes the cue.

mod table;

use carom::motion::wrap_angle;
use carom::overlap::Rect;
use carom::{Ball, BallId, Event, Filter, Thing, Vec2, WorldView};

use self::table::{CUE, HEAD_SPOT, RADIUS, SIZE};
use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{Demo, FRAME_RATE, Outcome};
use crate::hint::Hint;
use crate::palette::{GREY, Ink, WHITE, YELLOW};
use crate::stage::Stage;

/// The speed of the softest shot, and of the hardest.
const SPEEDS: [f32; 2] = [60.0, 720.0];
/// The frames for which the button is held for the hardest shot.
const WIND_UP: u32 = FRAME_RATE;
/// In radians: for a tap, and for each frame once left or right is held.
const TURNS: [f32; 2] = [0.004, 0.025];
const CUE_STICK: Ink = Ink::new(224, 184, 120);

pub struct Billiards {
    /// None while it is in a pocket.
    cue_ball: Option<BallId>,
    /// In radians.
    aim: f32,
    wound_for: u32,
    shots: u32,
    is_rolling: bool,
    /// The frames for which it has waited to play by itself. None once someone plays.
    idle_for: Option<u32>,
}

impl Billiards {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        stage.fit_camera(SIZE, stage.layout.area().inset(2.0));
        table::build(&mut stage.world, &mut stage.random)?;
        Ok(Self {
            cue_ball: stage.world.ball_at(HEAD_SPOT),
            aim: 0.0,
            wound_for: 0,
            shots: 0,
            is_rolling: false,
            idle_for: Some(0),
        })
    }

    fn take_aim(&mut self, stage: &mut Stage, controls: &Controls, cue_ball: BallId) -> Outcome {
        let from = stage.world.ball(cue_ball)?.position();
        if controls.cursor_moved || controls.click.pressed() {
            self.aim = (stage.camera.to_world(controls.cursor) - from).angle();
        }
        let (tap, nudge) = (controls.axes(|way| way.pressed()), controls.nudge());
        let turn = nudge.x * TURNS[usize::from(tap.x == 0.0)] + nudge.y * TURNS[0];
        self.aim = wrap_angle(self.aim + turn);

        self.idle_for = self.idle_for.map(|frames| frames + 1);
        let is_winding = match self.idle_for {
            Some(frames) => (FRAME_RATE..FRAME_RATE + WIND_UP).contains(&frames),
            None => controls.grip.held(),
        };
        if is_winding {
            self.wound_for = (self.wound_for + 1).min(WIND_UP);
        } else if self.wound_for > 0 {
            let speed = SPEEDS[0] + (SPEEDS[1] - SPEEDS[0]) * self.power() * self.power();
            stage
                .world
                .set_velocity(cue_ball, Vec2::from_angle(self.aim, speed))?;
            (self.wound_for, self.is_rolling) = (0, true);
            self.shots += 1;
        }
        Ok(())
    }

    fn roll(&mut self, world: &mut WorldView) -> Outcome {
        world.step();
        while let Some(event) = world.next_event() {
            if let Event::Enter(crossing) = event
                && world
                    .remove_ball(crossing.ball())
                    .is_ok_and(|ball| ball.tag() == CUE)
            {
                self.cue_ball = None;
                self.shots += 1;
            }
        }
        self.is_rolling = world
            .balls()
            .any(|(_, ball)| ball.velocity().length() > 0.5);
        if !self.is_rolling {
            let cue_ball = match self.cue_ball {
                Some(ball) => ball,
                None => world.add_ball(table::ball(CUE, free_spot(world)))?,
            };
            self.cue_ball = Some(cue_ball);
            self.aim = easiest_shot(world, world.ball(cue_ball)?.position()).angle();
            self.idle_for = self.idle_for.and(Some(0));
        }
        Ok(())
    }

    /// From 0 to 1.
    fn power(&self) -> f32 {
        self.wound_for as f32 / WIND_UP as f32
    }

    /// The line to where the cue ball first hits, what goes on from there, and the cue.
    fn draw_aim(&self, world: &WorldView, canvas: &mut Canvas, cue_ball: BallId) -> Outcome {
        let (from, way) = (
            world.ball(cue_ball)?.position(),
            Vec2::from_angle(self.aim, 1.0),
        );
        let others = Filter::new().without(cue_ball);
        if let Some(hit) = world.cast_circle(from, RADIUS, way, SIZE.length(), others)? {
            let ghost = from + way * hit.distance();
            canvas.dashes(from, ghost, WHITE.shaded());
            canvas.ring(ghost, RADIUS, 1.0, WHITE.shaded());
            match hit.thing() {
                Thing::Ball(_) => {
                    canvas.line(hit.point(), hit.point() - hit.normal() * 45.0, YELLOW)
                }
                _ => canvas.dashes(
                    ghost,
                    ghost + way.reflect(hit.normal()) * 30.0,
                    WHITE.shaded(),
                ),
            }
        }
        let tip = from - way * (RADIUS + 4.0 + 24.0 * self.power());
        canvas.stroke(tip, tip - way * 70.0, 3.0, CUE_STICK);
        Ok(())
    }
}

fn object_balls(world: &WorldView) -> impl Iterator<Item = Ball> {
    world
        .balls()
        .map(|(_, ball)| ball)
        .filter(|ball| ball.tag() != CUE)
}

/// The head spot, or the first free place from there toward the foot.
fn free_spot(world: &WorldView) -> Vec2 {
    let mut spots = (0..200u8).map(|step| HEAD_SPOT + Vec2::new(step.into(), 0.0));
    let is_free = |spot: &Vec2| {
        object_balls(world).all(|ball| ball.position().distance(*spot) > 2.0 * RADIUS)
    };
    spots.find(is_free).unwrap_or(HEAD_SPOT)
}

/// The direction of the straightest pot, whatever is in its way.
fn easiest_shot(world: &WorldView, from: Vec2) -> Vec2 {
    let shots = object_balls(world).flat_map(|ball| {
        table::pockets().map(move |pocket| {
            let onward = (pocket - ball.position()).normalise();
            let way = (ball.position() - onward * (2.0 * RADIUS) - from).normalise();
            (way, way.dot(onward))
        })
    });
    shots
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or_default()
        .0
}

impl Demo for Billiards {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("aim", "hold to shoot", "")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        if controls.in_use() && self.idle_for.take().is_some() {
            self.wound_for = 0;
        }
        match self.cue_ball {
            _ if self.is_at_rest(stage) => Ok(()),
            Some(cue_ball) if !self.is_rolling => self.take_aim(stage, controls, cue_ball),
            _ => self.roll(&mut stage.world),
        }
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        let cloth = &mut canvas.through(stage.camera);
        table::draw(cloth);
        if let Some(cue_ball) = self
            .cue_ball
            .filter(|_| !self.is_rolling && !self.is_at_rest(stage))
        {
            // The world refuses only a ball that is gone, and then there is no aim to show.
            let _ = self.draw_aim(&stage.world, cloth, cue_ball);
        }
        stage
            .world
            .balls()
            .for_each(|(_, ball)| table::draw_ball(cloth, &ball));
        cloth.rect(
            Rect::from_corner([0.0, SIZE.y - 3.0], [SIZE.x * self.power(), 3.0]),
            YELLOW,
        );
        match (object_balls(&stage.world).count(), canvas.layout.tiny) {
            (0, _) => canvas.readout(YELLOW, format_args!("cleared in {}", self.shots)),
            (left, true) => canvas.readout(WHITE, left),
            (left, false) => {
                canvas.readout(WHITE, format_args!("{left} to pot"));
                canvas.readout(GREY, format_args!("shots {}", self.shots));
            }
        }
    }

    fn is_at_rest(&self, stage: &Stage) -> bool {
        !self.is_rolling && object_balls(&stage.world).next().is_none()
    }
}
