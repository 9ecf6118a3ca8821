//! As many balls as the world holds, in a box whose gravity turns.

use core::f32::consts::{PI, TAU};

use carom::{AnyWorldMut, AsWorld, Ball, Edges, Vec2};
use heapless::Vec;

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, Outcome};
use crate::hint::Hint;
use crate::layout::Layout;
use crate::number::whole;
use crate::palette::{BACKGROUND, WHITE};
use crate::stage::Stage;
use crate::tilter::Tilter;

const MOST_BALLS: usize = 1000;
/// The share of the stage that the balls cover, unless they are too few.
const COVER: f32 = 0.37;
const LARGEST_RADIUS: f32 = 8.0;
/// [`Canvas::crowd`] has this many colours, which start as stripes.
const STRIPES: usize = 6;
const GRAVITY: f32 = 360.0;
/// In radians a second, anticlockwise.
const TURN_RATE: f32 = TAU / 8.0;
const STIR: f32 = 600.0;
/// An integer world is stirred in this many turns, one a frame, as each ball's share is a float.
const STIR_TURNS: usize = 8;

pub struct Tumble {
    tilter: Tilter,
    stir_turn: usize,
}

impl Tumble {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        let (size, mut world) = (stage.layout.size, stage.world.for_crowd());
        let count = world.as_world().ball_capacity().min(MOST_BALLS);
        world.set_bounds(size, Edges::Bounce)?;
        world.set_gravity([0.0, GRAVITY])?;
        let stripe = count.div_ceil(STRIPES).max(1);
        let pitch = libm::sqrtf(size.x * size.y / (stripe * STRIPES) as f32);
        let columns = (size.x / pitch) as usize + 1;
        let cell = Vec2::new(
            size.x / columns as f32,
            size.y / (stripe * STRIPES).div_ceil(columns) as f32,
        );
        let radius = radius(&stage.layout, count);
        for number in 0..count {
            let place = number % STRIPES * stripe + number / STRIPES;
            let (column, row) = ((place % columns) as f32, (place / columns) as f32);
            let ball = Ball::new([(column + 0.5) * cell.x, (row + 0.5) * cell.y], radius)
                .with_velocity(stage.random.direction() * 30.0)
                .with_restitution(0.3)
                .with_friction(0.3);
            world.add_ball(ball)?;
        }
        Ok(Self {
            tilter: Tilter::UPRIGHT,
            stir_turn: 0,
        })
    }

    /// An integer world has no fields, so each of its balls gets an impulse when its turn comes.
    fn stir(&mut self, world: &mut AnyWorldMut, centre: Vec2) -> Outcome {
        let field = |point: Vec2| (point - centre).normalise().perpendicular() * STIR;
        match world {
            AnyWorldMut::Float(world) => world.apply_field(field),
            AnyWorldMut::Integer(world) => {
                self.stir_turn = (self.stir_turn + 1) % STIR_TURNS;
                let due = world.discs().skip(self.stir_turn).step_by(STIR_TURNS);
                let due: Vec<_, { MOST_BALLS.div_ceil(STIR_TURNS) }> =
                    due.map(|(id, _)| id).collect();
                for id in due {
                    let ball = world.ball(id)?;
                    let change = field(ball.position()) * (DT * STIR_TURNS as f32);
                    world.apply_impulse(id, change * ball.mass())?;
                }
            }
        }
        Ok(())
    }
}

/// Balls that are a whole number of pixels wide look as if they touch when they do.
fn radius(layout: &Layout, count: usize) -> f32 {
    let area = COVER * layout.size.x * layout.size.y / count as f32;
    let radius = libm::sqrtf(area / PI).min(LARGEST_RADIUS.max(layout.pixels(3.0).min(12.0)));
    match whole(2.0 * radius * layout.scale) {
        ..2 => radius,
        width => layout.pixels(width as f32 / 2.0),
    }
}

impl Demo for Tumble {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("tip", "stir", "")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        let (centre, mut world) = (stage.layout.centre(), stage.world.for_crowd());
        world.set_gravity(self.tilter.gravity(controls, centre, TURN_RATE) * GRAVITY)?;
        if controls.a.held() {
            self.stir(&mut world, centre)?;
        }
        world.step();
        Ok(())
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        let world = stage.world.current();
        canvas.crowd(world, None);
        let (centre, reach) = (stage.layout.centre(), stage.layout.pixels(5.0).max(12.0));
        let half = (world.gravity() / GRAVITY).limit(1.0) * reach;
        canvas.dot(centre, reach + stage.layout.pixels(2.0), BACKGROUND);
        canvas.arrow(centre - half, centre + half, WHITE);
        if !canvas.layout.tiny {
            canvas.readout(WHITE, format_args!("{} balls", world.ball_count()));
        }
    }
}
