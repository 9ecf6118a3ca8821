//! Fruit in a round bowl, where two of a kind make one of the next. It plays by itself until
//! someone takes the controls.

mod fruit;

use core::f32::consts::PI;

use carom::{BodyId, Event, Filter, Obstacle, Quantity, Thing, Vec2};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, FRAME_RATE, Outcome};
use crate::hint::Hint;
use crate::palette::{GREY, GUIDE, RED, SURFACE, WHITE, YELLOW};
use crate::round::Round;
use crate::sparks;
use crate::stage::Stage;

/// What must be in view.
const FIELD: Vec2 = Vec2::new(270.0, 222.0);
pub const BOWL: Vec2 = Vec2::new(135.0, 126.0);
pub const BOWL_RADIUS: f32 = 92.0;
/// How far the bowl rises past a half circle at each side, in radians.
const LIP: f32 = 0.3;
const BOWL_TAG: u16 = u16::MAX;
const GRAVITY: f32 = 520.0;

const HAND_HEIGHT: f32 = 24.0;
/// How far the hand goes to each side, and how fast, in px/s.
const HAND_REACH: f32 = 72.0;
const HAND_SPEED: f32 = 130.0;
/// Where the next fruit waits.
const SHELF: Vec2 = Vec2::new(248.0, 52.0);
/// New fruit is of this many of the smallest kinds.
const NEW_KINDS: u32 = 4;
/// The frames in which a fruit falls clear of the hand.
const RELOAD_FRAMES: u32 = FRAME_RATE / 2;
const LIVES: u8 = 3;

pub struct Merge {
    round: Round,
    score: u32,
    lives: u8,
    /// From the middle of the bowl.
    hand: f32,
    held: BodyId,
    next: BodyId,
    /// The frames since the last fruit was dropped.
    waited: u32,
}

impl Merge {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        stage.clear();
        stage.fit_camera(FIELD, stage.layout.area());
        stage.world.set_gravity([0.0, GRAVITY])?;
        // Hits would only crowd touches out of the queue.
        stage
            .world
            .set_hit_threshold(*Quantity::HitThreshold.range().end())?;
        let bowl = Obstacle::arc(BOWL, BOWL_RADIUS, -LIP, PI + 2.0 * LIP);
        stage.world.add_obstacle(bowl.with_tag(BOWL_TAG))?;
        Ok(Self {
            round: Round::default(),
            score: 0,
            lives: LIVES,
            hand: 0.0,
            held: new_fruit(stage, Vec2::new(BOWL.x, HAND_HEIGHT))?,
            next: new_fruit(stage, SHELF)?,
            waited: RELOAD_FRAMES / 2,
        })
    }

    /// Where the hand is to go, and whether it is to let go.
    fn wish(&self, stage: &Stage, controls: &Controls) -> Outcome<(f32, bool)> {
        if self.round.plays_itself() {
            // Over the highest fruit of its kind, or else small ones to one side and large to the other.
            let kind = stage.world.body(self.held)?.tag();
            let alike = (stage.world.bodies())
                .filter(|(_, fruit)| fruit.tag() == kind && fruit.mask() != 0);
            let highest = alike
                .map(|(_, fruit)| fruit.position())
                .min_by(|a, b| a.y.total_cmp(&b.y));
            let x = highest.map_or(45.0 - 30.0 * f32::from(kind), |place| place.x - BOWL.x);
            let most = HAND_SPEED * DT;
            return Ok((
                x.clamp(self.hand - most, self.hand + most),
                self.waited > FRAME_RATE,
            ));
        }
        let x = if controls.cursor_moved {
            stage.camera.to_world(controls.cursor).x - BOWL.x
        } else {
            self.hand + controls.axes(|way| way.held()).x * HAND_SPEED * DT
        };
        Ok((x, controls.grip.pressed()))
    }

    fn play(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        let (x, lets_go) = self.wish(stage, controls)?;
        self.hand = x.clamp(-HAND_REACH, HAND_REACH);
        self.waited = self.waited.saturating_add(1);
        if controls.b.pressed() {
            core::mem::swap(&mut self.held, &mut self.next);
            stage.world.set_position(self.next, SHELF)?;
        }
        let hand = Vec2::new(BOWL.x + self.hand, HAND_HEIGHT);
        // It comes over from the shelf, while the last one falls clear.
        let arrived = (self.waited as f32 / RELOAD_FRAMES as f32).min(1.0);
        let place = SHELF.lerp(hand, arrived * arrived);
        if stage.world.body(self.held)?.position() != place {
            stage.world.set_position(self.held, place)?;
        }
        if !lets_go || self.waited < RELOAD_FRAMES {
            return Ok(());
        }
        if stage.world.body_count() >= crate::App::BODIES {
            self.round.end("bowl full", RED);
            return Ok(());
        }
        fruit::release(&mut stage.world, self.held, Vec2::ZERO)?;
        (self.held, self.next, self.waited) = (self.next, new_fruit(stage, SHELF)?, 0);
        Ok(())
    }

    /// Makes one fruit of two that touch, if they are of a kind and neither has just been used.
    fn join(&mut self, stage: &mut Stage, ids: [BodyId; 2]) -> Outcome {
        let [Ok(first), Ok(second)] = ids.map(|id| stage.world.body(id)) else {
            return Ok(());
        };
        let kind = first.tag();
        if second.tag() != kind {
            return Ok(());
        }
        for id in ids {
            stage.world.remove_body(id)?;
        }
        let middle = first.position().lerp(second.position(), 0.5);
        if kind < fruit::LARGEST {
            let joined = fruit::add(&mut stage.world, kind + 1, middle)?;
            // It is larger than they were, and must not be made across the bowl's wall.
            if middle.distance(BOWL) < BOWL_RADIUS {
                let room = BOWL_RADIUS - stage.world.body(joined)?.reach();
                stage
                    .world
                    .set_position(joined, BOWL + (middle - BOWL).limit(room))?;
            }
            fruit::release(
                &mut stage.world,
                joined,
                first.velocity().lerp(second.velocity(), 0.5),
            )?;
        }
        self.score = (self.score + (2 << kind)).min(999_999);
        sparks::burst(stage, middle, 3.0 * first.reach(), kind)
    }

    fn lose_spilt_fruit(&mut self, stage: &mut Stage) -> Outcome {
        let spilt = (stage.world.bodies()).find(|(_, fruit)| fruit.position().y > FIELD.y);
        let Some((id, fruit)) = spilt else {
            return Ok(());
        };
        stage.world.remove_body(id)?;
        self.lives = self.lives.saturating_sub(1);
        if self.lives == 0 {
            self.round.end("game over", RED);
        }
        sparks::burst(stage, fruit.position(), 50.0, fruit.tag())
    }
}

fn new_fruit(stage: &mut Stage, place: Vec2) -> Outcome<BodyId> {
    fruit::add(
        &mut stage.world,
        stage.random.below(NEW_KINDS) as u16,
        place,
    )
}

impl Demo for Merge {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("move", "drop", "swap")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        if let Some(round) = self.round.step(controls) {
            *self = Self {
                round,
                ..Self::start(stage)?
            };
        }
        if !self.round.is_over() {
            self.play(stage, controls)?;
        }
        stage.world.step();
        stage.particles.step(DT);
        while let Some(event) = stage.world.next_event() {
            if let Event::BodyTouchBegin(touch) = event
                && let Thing::Body(other) = touch.other()
                && !self.round.is_over()
            {
                self.join(stage, [touch.body(), other])?;
            }
        }
        self.lose_spilt_fruit(stage)
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        let field = &mut canvas.through(stage.camera);
        field.dot(BOWL, BOWL_RADIUS, SURFACE);
        let (hand, others) = (
            Vec2::new(BOWL.x + self.hand, HAND_HEIGHT),
            Filter::new().without(self.held),
        );
        if let Ok(Some(below)) = stage.world.cast_ray(hand, [0.0, 1.0], FIELD.y, others) {
            field.dashes(hand, below.point(), GUIDE);
        }
        field.world(&stage.world, |tag| {
            if tag == BOWL_TAG {
                WHITE
            } else {
                fruit::ink(tag)
            }
        });
        sparks::draw(stage, field, fruit::ink);
        if !stage.layout.tiny {
            let over_shelf = stage.camera.to_screen(SHELF - Vec2::new(0.0, 24.0));
            canvas.label(over_shelf, GREY, "next");
        }

        canvas.readout(YELLOW, self.score);
        canvas.readout(WHITE, format_args!("lives {}", self.lives));
        self.round.draw_result(canvas);
    }

    fn is_at_rest(&self, _: &Stage) -> bool {
        self.round.has_shown_result()
    }
}
