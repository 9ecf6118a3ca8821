//! Five balls that bounce off the edges, and pass through one another.

use carom::overlap::Rect;
use carom::{Ball, Edges, Vec2};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{Demo, Outcome};
use crate::hint::Hint;
use crate::palette::Ink;
use crate::stage::Stage;

const BALLS: usize = 5;
const RADIUS: f32 = 15.0;
/// On each axis, either way.
const TOP_SPEED: f32 = 120.0;
const GRAVITY: f32 = 360.0;
const RESTITUTION: f32 = 0.9;

pub struct Bounce;

impl Bounce {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        stage.world.set_bounds(stage.layout.size, Edges::Bounce)?;
        stage.world.set_gravity([0.0, GRAVITY])?;
        let velocities = Rect::from_centre(Vec2::ZERO, [2.0 * TOP_SPEED; 2]);
        for _ in 0..BALLS {
            let ball = Ball::new(stage.layout.centre(), RADIUS)
                .with_velocity(stage.random.point_in(velocities))
                .with_restitution(RESTITUTION)
                .with_friction(0.0)
                // With no layer in its mask, a ball meets only the edges.
                .with_mask(0)
                .with_tag(stage.random_hue());
            stage.world.add_ball(ball)?;
        }
        Ok(Self)
    }
}

impl Demo for Bounce {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new("blow", "again", "")
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        if controls.grip.pressed() {
            stage.clear();
            *self = Self::start(stage)?;
        }
        if controls.stick() != Vec2::ZERO {
            stage
                .world
                .apply_field(|_| controls.stick() * (2.0 * GRAVITY));
        }
        stage.world.step();
        Ok(())
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        canvas.world(&stage.world, Ink::hue);
    }

    /// With no friction they would slide for ever, so it is enough that none bounces.
    fn is_at_rest(&self, stage: &Stage) -> bool {
        stage
            .world
            .balls()
            .all(|(id, _)| stage.world.is_grounded(id) == Ok(true))
    }
}
