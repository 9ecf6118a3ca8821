//! Draws the numbers, the direction and the shapes of a case from a seed.

use std::f32::consts::{FRAC_PI_2, PI};

use carom::random::Random;
use carom::{Ball, Obstacle, ObstacleId, Vec2};

use crate::scene::{Scene, elastic};

/// The step rates at which every law is tried.
pub const RATES: [f32; 3] = [30.0, 60.0, 120.0];

/// More ways to draw a number.
pub trait Draw {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T;
    /// As likely in one decade as in another.
    fn scale(&mut self, low: f32, high: f32) -> f32;
    /// Within `reach` of the origin on each axis.
    fn point(&mut self, reach: f32) -> Vec2;
    fn sign(&mut self) -> f32 {
        self.pick(&[-1.0, 1.0])
    }
    /// A step rate at which piles and links are at their best.
    fn step_rate(&mut self) -> f32 {
        self.pick(&[30.0, 50.0, 60.0, 60.0, 100.0, 144.0, 240.0])
    }
}

impl Draw for Random {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    fn scale(&mut self, low: f32, high: f32) -> f32 {
        self.uniform(low.ln(), high.ln()).exp().clamp(low, high)
    }

    fn point(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.uniform(-reach, reach), self.uniform(-reach, reach))
    }
}

/// A scene that is described upright about the origin, and played shifted and turned.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub origin: Vec2,
    pub angle: f32,
}

impl Frame {
    pub fn any(random: &mut Random) -> Self {
        let slanted = random.uniform(-PI, PI);
        Self {
            origin: random.point(300.0),
            angle: random.pick(&[0.0, FRAC_PI_2, slanted, slanted]),
        }
    }

    pub fn point(self, local: impl Into<Vec2>) -> Vec2 {
        self.origin + self.vector(local)
    }

    pub fn vector(self, local: impl Into<Vec2>) -> Vec2 {
        local.into().rotate(self.angle)
    }

    /// Where a ball is, as the scene is described.
    pub fn position(self, ball: Ball) -> Vec2 {
        (ball.position() - self.origin).rotate(-self.angle)
    }

    pub fn velocity(self, ball: Ball) -> Vec2 {
        ball.velocity().rotate(-self.angle)
    }

    /// An open world at any step rate, in which things fall along this frame's y.
    pub fn scene(self, random: &mut Random, gravity: f32) -> Scene {
        Scene::open()
            .with_rate(random.step_rate())
            .with_gravity(self.vector([0.0, gravity]))
    }

    /// An elastic ball of any mass.
    pub fn ball(
        self,
        random: &mut Random,
        position: [f32; 2],
        radius: f32,
        velocity: [f32; 2],
    ) -> Ball {
        elastic(self.point(position), radius)
            .with_velocity(self.vector(velocity))
            .with_mass(random.scale(0.01, 1000.0))
    }

    /// Builds any shape that has a flat top at y = 0, from x = −`reach` to `reach`, and turns about
    /// the middle of that.
    pub fn floor(
        self,
        scene: &mut Scene,
        random: &mut Random,
        reach: f32,
        finish: impl Fn(Obstacle) -> Obstacle,
    ) -> ObstacleId {
        let depth = random.scale(1.0, 30.0);
        let at = |x: f32, y: f32| self.origin + Vec2::new(x, y);
        let mut corners = [at(0.0, depth), at(-reach, 0.0), at(reach, 0.0)];
        let mut line = [-1.0, -0.3, 0.0, 0.1, 0.2, 0.6, 1.0].map(|x| at(x * reach, 0.0));
        if random.chance(0.5) {
            corners.reverse();
            line.reverse();
        }
        let shape = random.pick(&[
            Obstacle::segment(line[0], line[6]),
            Obstacle::chain(&line),
            Obstacle::capsule(at(-reach, depth), at(reach, depth), depth),
            Obstacle::rect(at(0.0, depth), [2.0 * reach, 2.0 * depth]),
            Obstacle::polygon(&corners),
        ]);
        println!("{shape:?}");
        scene.build(finish(shape.with_pivot(self.origin).with_angle(self.angle)))
    }
}

/// The corners of a regular polygon about the origin.
pub fn ring(corners: usize, radius: f32) -> Vec<Vec2> {
    (0..corners)
        .map(|corner| Vec2::from_angle(2.0 * PI * corner as f32 / corners as f32, radius))
        .collect()
}

/// Up to 64 balls of any size and material that do not touch, within a square of 320 px.
pub fn crowd(random: &mut Random, speed: f32) -> Vec<Ball> {
    let (smallest, restitution) = (
        random.pick(&[2.0, 8.0, 17.0]),
        random.pick(&[0.0, 0.5, 0.9, 1.0]),
    );
    let friction = random.pick(&[0.0, 0.3, 1.0]);
    let ball = |place: u32| {
        let position = Vec2::new((place % 8) as f32 + 0.5, (place / 8) as f32 + 0.5) * 40.0;
        let ball = Ball::new(position + random.point(1.0), random.scale(smallest, 18.0));
        ball.with_velocity(random.point(speed))
            .with_restitution(restitution)
            .with_friction(friction)
    };
    (0..64).map(ball).collect()
}
