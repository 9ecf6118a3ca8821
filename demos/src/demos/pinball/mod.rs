//! Three balls to score with. It plays by itself until someone takes the controls.

mod table;

use carom::overlap::Rect;
use carom::{Ball, BallId, Event, Thing, Vec2, WorldView};
use carom_display::Camera;

use self::table::{
    BUMPER_RADIUS, BUMPERS, Flipper, LAMPS, LANE, LANE_END, PIVOT, PLUNGER, SIZE, tag,
};
use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{Demo, FRAME_RATE, Outcome};
use crate::hint::Hint;
use crate::palette::{CYAN, GREEN, GREY, GUIDE, ORANGE, PURPLE, RED, SURFACE, WHITE, YELLOW};
use crate::stage::Stage;

const BALLS: u8 = 3;
const RADIUS: f32 = 4.5;
const GRAVITY: f32 = 260.0;
/// The speed of the softest launch, and what each frame of pulling the plunger adds.
const LAUNCH: [f32; 2] = [310.0, 4.0];
const MOST_PULL: u8 = 45;
const BUMPER_SCORE: u32 = 100;
const SLING_SCORE: u32 = 10;
const LAMP_SCORE: u32 = 50;
const ALL_LAMPS_SCORE: u32 = 1000;
/// A panel on which the ball would be narrower than this, in pixels, scrolls instead.
const LEAST_BALL_WIDTH: f32 = 4.0;

pub struct Pinball {
    flippers: [Flipper; 2],
    ball: BallId,
    /// With the one in play.
    balls_left: u8,
    score: u32,
    /// The frames for which the plunger has been pulled.
    pull: u8,
    lamps: [bool; 3],
    /// The frames for which each bumper stays lit.
    flashes: [u8; 3],
    has_player: bool,
    /// The frames since the game ended.
    over_for: u32,
}

impl Pinball {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        stage.world.set_gravity([0.0, GRAVITY])?;
        let ball = Ball::new(PLUNGER, RADIUS)
            .with_restitution(0.35)
            .with_friction(0.0)
            .with_speed_limit(520.0)
            .with_tag(tag::BALL);
        aim_camera(stage, PLUNGER.y);
        Ok(Self {
            flippers: table::build(&mut stage.world)?,
            ball: stage.world.add_ball(ball)?,
            balls_left: BALLS,
            score: 0,
            pull: 0,
            lamps: [false; 3],
            flashes: [0; 3],
            has_player: false,
            over_for: 0,
        })
    }

    /// Whether the left flipper is up, whether the right one is, and whether the plunger is pulled.
    fn buttons(&self, stage: &mut Stage, controls: &Controls, ball: &Ball) -> [bool; 3] {
        if self.has_player {
            let both = controls.grip.held() || controls.up.held();
            let pulls = controls.grip.held() || controls.down.held();
            return [
                both || controls.left.held(),
                both || controls.right.held(),
                pulls,
            ];
        }
        let Vec2 { x, y } = ball.position();
        let flips =
            x < LANE && y > PIVOT.y - 2.0 && ball.velocity().y > 0.0 && stage.random.chance(0.3);
        [flips, flips, self.pull < 10 || stage.random.chance(0.93)]
    }

    fn keep_score(&mut self, world: &mut WorldView) -> Outcome {
        self.flashes = self.flashes.map(|frames| frames.saturating_sub(1));
        while let Some(event) = world.next_event() {
            let part = match event {
                Event::Hit(hit) => hit.other(),
                Event::Enter(crossing) => crossing.sensor().into(),
                _ => continue,
            };
            if let Thing::Obstacle(part) = part {
                let points = self.touch(world.obstacle(part)?.tag());
                self.score = (self.score + points).min(999_999);
            }
        }
        Ok(())
    }

    /// Lights the part with this tag, and returns what it scores.
    fn touch(&mut self, part: u16) -> u32 {
        match part {
            tag::SLING => SLING_SCORE,
            tag::BUMPER..tag::LAMP => {
                self.flashes[usize::from(part - tag::BUMPER)] = 8;
                BUMPER_SCORE
            }
            tag::LAMP.. => {
                self.lamps[usize::from(part - tag::LAMP)] = true;
                if self.lamps.contains(&false) {
                    return LAMP_SCORE;
                }
                self.lamps = [false; 3];
                ALL_LAMPS_SCORE
            }
            _ => 0,
        }
    }
}

/// Fits the table beside the score. If it has to scroll, it shows what is at `y` and below.
fn aim_camera(stage: &mut Stage, y: f32) {
    let mut room = stage.layout.area().inset(2.0);
    room.min.x = (8.0 * stage.layout.letter().x).min(room.max.x / 4.0);
    // In the middle of the panel, if that makes it no smaller.
    let width = room.size().y * SIZE.x / SIZE.y;
    let mut middle = room;
    middle.max.x = (room.max.x - room.min.x)
        .max(room.min.x + width)
        .min(room.max.x);
    stage.fit_camera(SIZE, middle);
    let scale = stage.layout.pixels(LEAST_BALL_WIDTH) / (2.0 * RADIUS);
    if scale > stage.camera.scale() {
        let ahead = Vec2::new(SIZE.x / 2.0, y + 0.2 * room.size().y / scale);
        let camera = Camera::new().with_scale(scale).with_panel(room.size());
        let table = Rect::from_corner(Vec2::ZERO, SIZE);
        let camera = camera.following(ahead, Vec2::ZERO).within(table);
        stage.camera = camera.with_offset(camera.offset() - room.min / scale);
    }
    stage.align_camera(Vec2::new(LANE, LANE_END));
}

impl Demo for Pinball {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("flip", "launch", "nudge")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        if self.balls_left == 0 {
            self.over_for = self.over_for.saturating_add(1);
            // Not at once, or a late flip would hide the score.
            if self.over_for > FRAME_RATE && controls.grip.pressed() {
                stage.clear();
                *self = Self::start(stage)?;
            }
            return Ok(());
        }
        if controls.in_use() && !self.has_player {
            (self.has_player, self.pull) = (true, 0);
        }
        let ball = stage.world.ball(self.ball)?;
        let [left, right, pulls] = self.buttons(stage, controls, &ball);
        self.flippers[0].swing(&mut stage.world, left)?;
        self.flippers[1].swing(&mut stage.world, right)?;
        if ball.position().distance(PLUNGER) > 2.0 {
            self.pull = 0;
            if controls.b.pressed() {
                stage
                    .world
                    .set_velocity(self.ball, ball.velocity() + stage.random.direction() * 40.0)?;
            }
        } else if pulls {
            self.pull = (self.pull + 1).min(MOST_PULL);
        } else if self.pull > 0 {
            let speed = LAUNCH[0] + LAUNCH[1] * f32::from(self.pull);
            stage.world.set_velocity(self.ball, [0.0, -speed])?;
        }
        stage.world.step();
        self.keep_score(&mut stage.world)?;
        if ball.position().y > SIZE.y + RADIUS {
            self.balls_left -= 1;
            if self.balls_left > 0 {
                stage.world.set_ball(
                    self.ball,
                    ball.with_position(PLUNGER).with_velocity(Vec2::ZERO),
                )?;
            } else {
                stage.world.remove_ball(self.ball)?;
            }
        }
        aim_camera(stage, ball.position().y);
        Ok(())
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        let field = &mut canvas.through(stage.camera);
        field.world(&stage.world, |part| match part {
            tag::WALL => GREY,
            tag::BALL => WHITE,
            tag::FLIPPER => ORANGE,
            tag::GATE => GREEN,
            tag::SLING => CYAN,
            tag::BUMPER..tag::LAMP => PURPLE,
            _ => GUIDE,
        });
        for (centre, flash) in BUMPERS.into_iter().zip(self.flashes) {
            let (radius, ink) = if flash > 0 {
                (BUMPER_RADIUS + 2.0, YELLOW)
            } else {
                (BUMPER_RADIUS - 4.0, SURFACE)
            };
            field.dot(centre, radius, ink);
        }
        for (centre, _) in LAMPS
            .into_iter()
            .zip(self.lamps)
            .filter(|&(_, is_lit)| is_lit)
        {
            field.ring(centre, 5.0, 2.0, YELLOW);
        }
        let knob = Vec2::new(PLUNGER.x - 4.0, PLUNGER.y + 7.0);
        field.rect(
            Rect::from_corner(knob, [8.0, 3.0 + f32::from(self.pull) * 0.3]),
            RED,
        );

        canvas.readout(YELLOW, self.score);
        match self.balls_left {
            0 => canvas.readout(RED, "game over"),
            left => canvas.readout(WHITE, format_args!("ball {}", BALLS + 1 - left)),
        }
    }

    fn is_at_rest(&self, _: &Stage) -> bool {
        self.balls_left == 0
    }
}
