//! A sling, and buildings of planks with imps in them. It plays by itself until someone takes the
//! controls.

pub mod level;

use carom::{Ball, BallId, Event, Filter, Thing, Vec2};

use self::level::{GROUND, tag};
use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, FRAME_RATE, Outcome};
use crate::hint::Hint;
use crate::palette::{
    BACKGROUND, CYAN, GREEN, GREY, Ink, ORANGE, PURPLE, RED, WHITE, WOOD, YELLOW,
};
use crate::round::Round;
use crate::sparks;
use crate::stage::Stage;

const SLING: Vec2 = Vec2::new(48.0, GROUND - 44.0);
const FIRST_AIM: Vec2 = Vec2::new(290.0, -200.0);
const SPEEDS: [f32; 2] = [150.0, 480.0];
const ANGLES: [f32; 2] = [-1.4, 0.3];
/// What one nudge of the stick adds to the speed and to the angle.
const NUDGE: [f32; 2] = [4.0, 0.015];
/// The speed that each pixel of pull gives.
const STIFFNESS: f32 = 15.0;

const STONES: u8 = 3;
const STONE_RADIUS: f32 = 6.0;
const STONE_MASS: f32 = 420.0;
const RELOAD_FRAMES: u32 = FRAME_RATE;
/// The frames for which a level goes on after the last shot, or the last imp.
const SETTLING_FRAMES: [u32; 2] = [5 * FRAME_RATE, 2 * FRAME_RATE];

/// The radius and the impulse of each blast.
const STONE_BLAST: [f32; 2] = [55.0, 2200.0];
const POWDER_BLAST: [f32; 2] = [80.0, 4500.0];
const IMP_SCORE: u32 = 100;
const SPARE_STONE_SCORE: u32 = 250;

pub struct Topple {
    round: Round,
    level: usize,
    score: u32,
    stones_left: u8,
    /// The velocity of the next shot.
    aim: Vec2,
    /// The last stone that was shot, until it bursts.
    stone: Option<BallId>,
    /// The frames since the level began, a stone was shot or an imp burst.
    quiet_for: u32,
    frames_to_reload: u32,
}

impl Topple {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        Self::start_level(stage, Round::default(), 0, 0)
    }

    fn start_level(stage: &mut Stage, round: Round, level: usize, score: u32) -> Outcome<Self> {
        stage.clear();
        level::build(&mut stage.world, level)?;
        let field = stage.world.size();
        stage.fit_camera(field, stage.layout.area());
        let bottom = stage.layout.size.y / stage.camera.scale();
        stage.camera = (stage.camera).with_offset([stage.camera.offset().x, field.y - bottom]);
        Ok(Self {
            round,
            level,
            score,
            stones_left: STONES,
            aim: FIRST_AIM,
            stone: None,
            quiet_for: 0,
            // The press that began the game does not shoot.
            frames_to_reload: RELOAD_FRAMES / 4,
        })
    }

    fn is_loaded(&self) -> bool {
        self.stones_left > 0 && self.frames_to_reload == 0
    }

    fn set_aim(&mut self, angle: f32, speed: f32) {
        let angle = angle.clamp(ANGLES[0], ANGLES[1]);
        self.aim = Vec2::from_angle(angle, speed.clamp(SPEEDS[0], SPEEDS[1]));
    }

    /// Follows the controls, and tells whether to shoot.
    fn aim_by_hand(&mut self, stage: &Stage, controls: &Controls) -> bool {
        let nudge = controls.nudge();
        if controls.click.held() {
            // A pull behind the sling, or a point ahead of it.
            let way = stage.camera.to_world(controls.cursor) - SLING;
            let wanted = way * if way.x < 0.0 { -STIFFNESS } else { 3.0 };
            self.set_aim(wanted.angle(), wanted.length());
        } else if nudge != Vec2::ZERO {
            let speed = self.aim.length() + nudge.x * NUDGE[0];
            self.set_aim(self.aim.angle() + nudge.y * NUDGE[1], speed);
        }
        controls.a.pressed() || controls.click.released()
    }

    /// Turns toward the highest imp, and tells whether to shoot.
    fn aim_by_itself(&mut self, stage: &Stage) -> bool {
        let places = imps(stage).map(|imp| imp.position());
        let Some(target) = places.min_by(|a, b| a.y.total_cmp(&b.y)) else {
            return false;
        };
        let seconds = 0.7;
        let wanted = (target - SLING) / seconds - stage.world.gravity() * (0.5 * seconds);
        let aim = self.aim.lerp(wanted, 0.15);
        self.set_aim(aim.angle(), aim.length());
        self.quiet_for > 5 * FRAME_RATE / 2
    }

    fn shoot(&mut self, stage: &mut Stage) -> Outcome {
        let stone = Ball::new(SLING, STONE_RADIUS)
            .with_velocity(self.aim)
            .with_mass(STONE_MASS)
            .with_restitution(0.2)
            .with_friction(0.6)
            .with_rolling_resistance(90.0)
            .with_tag(tag::STONE);
        self.stone = Some(stage.world.add_ball(stone)?);
        self.stones_left -= 1;
        (self.quiet_for, self.frames_to_reload) = (0, RELOAD_FRAMES);
        Ok(())
    }

    /// Bursts whatever is struck hard and cannot take it, and any imp that has left the field.
    fn take_damage(&mut self, stage: &mut Stage) -> Outcome {
        while let Some(event) = stage.world.next_event() {
            let both = match event {
                Event::Hit(hit) => [hit.ball().into(), hit.other()],
                Event::BodyHit(hit) => [hit.body().into(), hit.other()],
                _ => continue,
            };
            for thing in both {
                self.strike(stage, thing)?;
            }
        }
        let width = stage.world.size().x;
        let is_lost =
            |ball: &Ball| ball.tag() == tag::IMP && !(0.0..width).contains(&ball.position().x);
        let lost = stage.world.balls().find(|(_, ball)| is_lost(ball));
        lost.map_or(Ok(()), |(imp, _)| self.strike(stage, imp.into()))
    }

    /// Bursts it, if it is an imp or powder that has not burst already.
    fn strike(&mut self, stage: &mut Stage, thing: Thing) -> Outcome {
        match thing {
            _ if !is_fragile(stage, thing) => Ok(()),
            Thing::Ball(imp) => {
                let place = stage.world.remove_ball(imp)?.position();
                (self.score, self.quiet_for) = (self.score + IMP_SCORE, 0);
                sparks::burst(stage, place, 30.0, tag::IMP)
            }
            Thing::Body(keg) => {
                let place = stage.world.remove_body(keg)?.position();
                self.blast(stage, place, POWDER_BLAST)
            }
            _ => Ok(()),
        }
    }

    /// Throws all that is within `radius`, and strikes what is within a third of that.
    fn blast(&mut self, stage: &mut Stage, centre: Vec2, [radius, impulse]: [f32; 2]) -> Outcome {
        stage.world.apply_blast(centre, radius, impulse)?;
        sparks::burst(stage, centre, radius, tag::POWDER)?;
        sparks::burst(stage, centre, 0.5 * radius, tag::PLANK)?;
        loop {
            let caught = (stage.world.in_circle(centre, radius / 3.0, Filter::new())?)
                .find(|&thing| is_fragile(stage, thing));
            match caught {
                Some(thing) => self.strike(stage, thing)?,
                None => return Ok(()),
            }
        }
    }

    fn judge(&mut self, stage: &mut Stage) -> Outcome {
        let is_cleared = imps(stage).next().is_none();
        if self.round.is_over() || self.quiet_for < SETTLING_FRAMES[usize::from(is_cleared)] {
            return Ok(());
        }
        if is_cleared {
            self.score += SPARE_STONE_SCORE * u32::from(self.stones_left);
            if self.level + 1 == level::COUNT {
                self.round.end("you win", GREEN);
            } else {
                *self = Self::start_level(stage, self.round, self.level + 1, self.score)?;
            }
        } else if self.stones_left == 0 {
            self.round.end("game over", RED);
        }
        Ok(())
    }

    fn draw_sling(&self, field: &mut Canvas, gravity: Vec2) {
        let fork = SLING + Vec2::new(0.0, 16.0);
        let tips = [-7.0, 7.0].map(|side| SLING + Vec2::new(side, 0.0));
        let pull = if self.is_loaded() {
            self.aim / STIFFNESS
        } else {
            Vec2::ZERO
        };
        field.stroke(fork, Vec2::new(SLING.x, GROUND), 4.0, WOOD);
        for tip in tips {
            field.stroke(fork, tip, 3.0, WOOD);
            field.line(tip, SLING - pull, RED);
        }
        if self.is_loaded() {
            field.disc(SLING - pull, STONE_RADIUS, ink(tag::STONE));
            // Only the start of the path: the rest is the player's to judge.
            for frames in (4..=28u8).step_by(4) {
                let time = f32::from(frames) * DT;
                field.dot(
                    SLING + (self.aim + gravity * (0.5 * time)) * time,
                    1.2,
                    CYAN,
                );
            }
        }
        for spare in 0..self.stones_left - u8::from(self.is_loaded()) {
            let x = SLING.x - 2.0 * STONE_RADIUS * (1.0 + 1.05 * f32::from(spare));
            field.disc(
                Vec2::new(x, GROUND - STONE_RADIUS),
                STONE_RADIUS,
                ink(tag::STONE),
            );
        }
    }
}

fn imps(stage: &Stage) -> impl Iterator<Item = Ball> {
    let balls = stage.world.balls().map(|(_, ball)| ball);
    balls.filter(|ball| ball.tag() == tag::IMP)
}

fn is_fragile(stage: &Stage, thing: Thing) -> bool {
    match thing {
        Thing::Ball(id) => (stage.world.ball(id)).is_ok_and(|ball| ball.tag() == tag::IMP),
        Thing::Body(id) => (stage.world.body(id)).is_ok_and(|body| body.tag() == tag::POWDER),
        _ => false,
    }
}

fn ink(part: u16) -> Ink {
    match part {
        tag::GROUND => Ink::new(48, 88, 72),
        tag::POST => WOOD,
        tag::PLANK => ORANGE,
        tag::ROOF => PURPLE,
        tag::BLOCK => GREY,
        tag::POWDER => RED,
        tag::IMP => GREEN,
        _ => WHITE,
    }
}

impl Demo for Topple {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("aim", "shoot", "burst")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        if let Some(round) = self.round.step(controls) {
            *self = Self::start_level(stage, round, 0, 0)?;
        }
        let shoots = if self.round.plays_itself() {
            self.aim_by_itself(stage)
        } else {
            self.aim_by_hand(stage, controls)
        };
        if shoots && self.is_loaded() && imps(stage).next().is_some() {
            self.shoot(stage)?;
        }
        if let Some(stone) = self
            .stone
            .take_if(|_| controls.b.pressed() && !self.round.is_over())
        {
            let place = stage.world.remove_ball(stone)?.position();
            self.blast(stage, place, STONE_BLAST)?;
            self.quiet_for = 0;
        }
        self.frames_to_reload = self.frames_to_reload.saturating_sub(1);
        self.quiet_for = self.quiet_for.saturating_add(1);
        stage.world.step();
        stage.particles.step(DT);
        self.take_damage(stage)?;
        self.judge(stage)
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        let field = &mut canvas.through(stage.camera);
        self.draw_sling(field, stage.world.gravity());
        field.world(&stage.world, ink);
        for imp in imps(stage).filter(|_| !stage.layout.tiny) {
            for side in [-0.4, 0.4] {
                let eye = Vec2::new(side, -0.15).rotate(imp.angle()) * imp.radius();
                field.dot(imp.position() + eye, 1.4, BACKGROUND);
            }
        }
        sparks::draw(stage, field, ink);

        canvas.readout(YELLOW, self.score);
        canvas.readout(WHITE, format_args!("level {}", self.level + 1));
        self.round.draw_result(canvas);
    }

    fn is_at_rest(&self, _: &Stage) -> bool {
        self.round.has_shown_result()
    }
}
