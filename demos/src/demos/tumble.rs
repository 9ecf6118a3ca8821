//! As many balls as the world holds, in a box whose gravity turns.

use core::f32::consts::{FRAC_PI_2, PI, TAU};

use carom::motion::{advance, wrap_angle};
use carom::{Ball, Edges, Vec2};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, FRAME_RATE, Outcome};
use crate::hint::Hint;
use crate::layout::Layout;
use crate::number::whole;
use crate::palette::{BACKGROUND, WHITE};
use crate::stage::Stage;

const MOST_BALLS: usize = 1000;
/// The share of the stage that the balls cover, unless they are too few.
const COVER: f32 = 0.37;
const LARGEST_RADIUS: f32 = 8.0;
/// [`Canvas::crowd`] has this many colours, which start as stripes.
const STRIPES: usize = 6;
const GRAVITY: f32 = 360.0;
/// In radians a second, anticlockwise.
const TURN_RATE: f32 = TAU / 8.0;
/// Gravity stays where the player left it for this long.
const PAUSE_FRAMES: u32 = 3 * FRAME_RATE;
const STIR: f32 = 600.0;

pub struct Tumble {
    /// The direction of gravity.
    angle: f32,
    paused_for: u32,
}

impl Tumble {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        let (size, count) = (
            stage.layout.size,
            stage.world.ball_capacity().min(MOST_BALLS),
        );
        stage.world.set_bounds(size, Edges::Bounce)?;
        stage.world.set_gravity([0.0, GRAVITY])?;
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
            stage.world.add_ball(ball)?;
        }
        Ok(Self {
            angle: FRAC_PI_2,
            paused_for: 0,
        })
    }

    /// In g: the player's choice, or else the device's tilt, or else a steady turn.
    fn gravity(&mut self, controls: &Controls, centre: Vec2) -> Vec2 {
        let chosen = if controls.click.held() {
            controls.cursor - centre
        } else {
            controls.stick()
        };
        if chosen != Vec2::ZERO {
            (self.angle, self.paused_for) = (chosen.angle(), PAUSE_FRAMES);
        } else if self.paused_for > 0 {
            self.paused_for -= 1;
        } else if let Some(tilt) = controls.tilt {
            return tilt;
        } else {
            self.angle = wrap_angle(advance(self.angle, -TURN_RATE, DT));
        }
        Vec2::from_angle(self.angle, 1.0)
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
        let centre = stage.layout.centre();
        stage
            .world
            .set_gravity(self.gravity(controls, centre) * GRAVITY)?;
        if controls.a.held() {
            stage
                .world
                .apply_field(|point| (point - centre).normalise().perpendicular() * STIR);
        }
        stage.world.step();
        Ok(())
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        canvas.crowd(stage.world);
        let (centre, reach) = (stage.layout.centre(), stage.layout.pixels(5.0).max(12.0));
        let half = (stage.world.gravity() / GRAVITY).limit(1.0) * reach;
        canvas.dot(centre, reach + stage.layout.pixels(2.0), BACKGROUND);
        canvas.arrow(centre - half, centre + half, WHITE);
        if !canvas.layout.tiny {
            canvas.readout(WHITE, format_args!("{} balls", stage.world.ball_count()));
        }
    }
}
