//! Three kinds of link: Newton's cradle on rods, a weight on a rope, and one on a spring.

use carom::overlap::Rect;
use carom::{Ball, BallId, Link, Thing, Vec2, WorldView};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{Demo, Outcome};
use crate::hint::Hint;
use crate::palette::{CYAN, GREEN, GREY, GUIDE, Ink, ORANGE, YELLOW};
use crate::stage::Stage;

const SIZE: Vec2 = Vec2::new(320.0, 160.0);
/// The y of the beam from which everything hangs.
const BEAM: f32 = 10.0;
const GRAVITY: f32 = 720.0;
const RADIUS: f32 = 10.0;

const CRADLE_BALLS: u8 = 5;
const CRADLE_LEFT: f32 = 70.0;
const ROD: f32 = 100.0;
/// In radians from straight down.
const LIFT: f32 = 0.55;

const ROPE_TOP: Vec2 = Vec2::new(252.0, BEAM);
const ROPE: f32 = 126.0;
const BEADS: u8 = 9;
const LIGHT_LOAD_BEADS: u8 = 2;
const BEAD_RADIUS: f32 = 3.0;

const SPRING_TOP: Vec2 = Vec2::new(302.0, BEAM);
const SPRING_LENGTH: f32 = 70.0;
const SPRING_HERTZ: f32 = 1.0;
const COILS: u8 = 12;

/// By tag.
const INKS: [Ink; 3] = [CYAN, ORANGE, GREEN];

pub struct Cradle {
    sprung: BallId,
}

impl Cradle {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        stage.fit_camera(SIZE, stage.layout.area());
        stage.align_camera(Vec2::new(CRADLE_LEFT, BEAM));
        let beads = if stage.has_light_load {
            LIGHT_LOAD_BEADS
        } else {
            BEADS
        };
        let world = &mut *stage.world;
        world.set_gravity([0.0, GRAVITY])?;
        hang_cradle(world, stage.mode as u8 + 1)?;
        hang_rope(world, beads)?;
        let weight = Ball::new(SPRING_TOP + Vec2::new(0.0, 125.0), RADIUS);
        let sprung = world.add_ball(weight.with_drag(0.1).with_tag(2))?;
        world.add_link(Link::spring(
            sprung,
            SPRING_TOP,
            SPRING_LENGTH,
            SPRING_HERTZ,
            0.01,
        ))?;
        Ok(Self { sprung })
    }
}

fn hang_cradle(world: &mut WorldView, lifted: u8) -> Outcome {
    for number in 0..CRADLE_BALLS {
        let hook = Vec2::new(CRADLE_LEFT + 2.0 * RADIUS * f32::from(number), BEAM);
        let angle = if number < lifted { LIFT } else { 0.0 };
        let ball = Ball::new(hook + Vec2::new(0.0, ROD).rotate(angle), RADIUS)
            .with_restitution(1.0)
            .with_friction(0.0)
            .with_drag(0.03);
        let ball = world.add_ball(ball)?;
        world.add_link(Link::rod(ball, hook, ROD))?;
    }
    Ok(())
}

/// A string of light beads, the last of which is the weight.
fn hang_rope(world: &mut WorldView, beads: u8) -> Outcome {
    let mut above = Thing::Point(ROPE_TOP);
    let gap = ROPE / f32::from(beads);
    for number in 1..=beads {
        let place = ROPE_TOP + Vec2::new(0.0, gap * f32::from(number)).rotate(-0.2);
        let radius = if number == beads { 8.0 } else { BEAD_RADIUS };
        let bead = world.add_ball(Ball::new(place, radius).with_drag(0.3).with_tag(1))?;
        world.add_link(Link::rope(bead, above, gap))?;
        above = bead.into();
    }
    Ok(())
}

impl Demo for Cradle {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("move", "grab", "lift more").with_cursor()
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        if controls.b.pressed() {
            stage.next_mode(3);
            stage.clear();
            *self = Self::start(stage)?;
        }
        stage.grab_at_cursor(controls)?;
        stage.world.step();
        Ok(())
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        let canvas = &mut canvas.through(stage.camera);
        let place = |end| match end {
            Thing::Ball(id) => stage
                .world
                .ball(id)
                .map_or(Vec2::ZERO, |ball| ball.position()),
            Thing::Point(point) => point,
            _ => Vec2::ZERO,
        };
        for (_, link) in stage.world.links() {
            let [from, to] = link.ends().map(place);
            if link.ends()[0] == self.sprung {
                draw_coils(canvas, to, from + (to - from).limit(RADIUS));
            } else {
                canvas.line(from, to, GREY);
            }
        }
        canvas.rect(
            Rect::from_corner([4.0, 2.0], [SIZE.x - 8.0, BEAM - 2.0]),
            GUIDE,
        );
        for (id, ball) in stage.world.balls() {
            let is_held = stage.world.grabbed() == Some(id);
            let ink = if is_held {
                YELLOW.open()
            } else {
                INKS[usize::from(ball.tag())]
            };
            // A disc's rim in one bit would cut the rope at every bead.
            let draw = if ball.radius() > BEAD_RADIUS {
                Canvas::disc
            } else {
                Canvas::dot
            };
            draw(canvas, ball.position(), ball.radius(), ink);
        }
    }

    fn is_at_rest(&self, stage: &Stage) -> bool {
        stage.world.awake_count() == 0
    }
}

fn draw_coils(canvas: &mut Canvas, from: Vec2, to: Vec2) {
    let mut aside = (to - from).normalise().perpendicular() * 6.0;
    let mut last = from;
    for coil in 0..COILS {
        let next = from.lerp(to, (f32::from(coil) + 0.5) / f32::from(COILS)) + aside;
        canvas.line(last, next, GREY);
        (last, aside) = (next, -aside);
    }
    canvas.line(last, to, GREY);
}
