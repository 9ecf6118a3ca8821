//! A scene as data. Every engine is sent the same bytes, so all play the same scene.

pub mod bodies;
mod body;
pub mod ordinary;
mod random;
pub mod tidy;
pub mod worst;
pub mod worst_bodies;

pub use body::{Body, Hinge, Shape};

use std::f64::consts::TAU;

/// Pixels, or pixels a second.
pub type Pair = [f32; 2];

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub position: Pair,
    pub velocity: Pair,
    pub radius: f32,
    pub mass: f32,
}

/// A round obstacle that stands still.
#[derive(Clone, Copy, Debug)]
pub struct Peg {
    pub centre: Pair,
    pub radius: f32,
}

/// A rectangle that keeps its velocity.
#[derive(Clone, Copy, Debug)]
pub struct Paddle {
    pub centre: Pair,
    pub size: Pair,
    pub velocity: Pair,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub size: Pair,
    /// Whether the edges wrap. Otherwise they bounce, unless there is a chain or a rim.
    pub wraps: bool,
    pub sleeps: bool,
    pub restitution: f32,
    pub friction: f32,
    /// The points of a closed, convex chain, clockwise on screen. If there are any, it holds the
    /// balls in place of the edges.
    pub chain: Vec<Pair>,
    /// The radius of a hollow circle in the middle that holds the balls instead; or 0.
    pub rim: f32,
    pub balls: Vec<Ball>,
    pub pegs: Vec<Peg>,
    pub paddles: Vec<Paddle>,
    pub bodies: Vec<Body>,
    pub hinges: Vec<Hinge>,
    /// The body at the top of a stack, which should stay where it is.
    pub top: Option<usize>,
    /// The gravity in each step. The scene is as long as this list.
    pub gravity: Vec<Pair>,
    /// How many of the first steps are not counted.
    pub settling_steps: usize,
}

impl Scene {
    pub fn counted_steps(&self) -> usize {
        self.gravity.len() - self.settling_steps
    }

    /// The same scene with each ball setting off `seed` radians further round.
    pub fn with_seed(mut self, seed: u32) -> Self {
        let (sin, cos) = f64::from(seed).sin_cos();
        for ball in &mut self.balls {
            let [x, y] = ball.velocity.map(f64::from);
            ball.velocity = narrow([x * cos - y * sin, x * sin + y * cos]);
        }
        self
    }

    /// Whether right physics would keep the kinetic energy as it starts.
    pub fn conserves_energy(&self) -> bool {
        let is_weightless = self.gravity.iter().all(|gravity| *gravity == [0.0; 2]);
        is_weightless && self.restitution == 1.0 && self.friction == 0.0
    }

    /// The bytes that `images/probe/src/scene.rs` and `peers/c/play.c` read.
    pub fn encode(&self) -> Vec<u8> {
        let mut numbers = self.size.to_vec();
        numbers.extend([self.wraps, self.sleeps].map(f32::from));
        numbers.extend([self.restitution, self.friction, self.rim]);
        numbers.push(self.chain.len() as f32);
        numbers.extend([self.balls.len(), self.pegs.len(), self.paddles.len()].map(|n| n as f32));
        numbers.extend([self.bodies.len(), self.hinges.len()].map(|n| n as f32));
        numbers.extend(self.chain.concat());
        for ball in &self.balls {
            numbers.extend([ball.position, ball.velocity, [ball.radius, ball.mass]].concat());
        }
        for peg in &self.pegs {
            numbers.extend([peg.centre[0], peg.centre[1], peg.radius]);
        }
        for paddle in &self.paddles {
            numbers.extend([paddle.centre, paddle.size, paddle.velocity].concat());
        }
        numbers.extend(self.bodies.iter().flat_map(Body::numbers));
        numbers.extend(self.hinges.iter().flat_map(Hinge::numbers));
        numbers.extend([self.settling_steps, self.counted_steps()].map(|n| n as f32));
        numbers.extend(self.gravity.concat());
        numbers.into_iter().flat_map(f32::to_le_bytes).collect()
    }
}

/// Scenes are worked out in `f64`, so that the host's sine does not show in their last bit.
fn narrow(pair: [f64; 2]) -> Pair {
    pair.map(|value| value as f32)
}

/// Gravity for each of `steps`. It starts downward, and turns once round in `period` steps.
fn turning_gravity(strength: f64, period: u32, steps: u32) -> Vec<Pair> {
    let gravity_at = |step: u32| {
        let (sin, cos) = (TAU * f64::from(step) / f64::from(period)).sin_cos();
        // Rounding clears what is left of π's error at each quarter turn.
        narrow([sin, cos].map(|part| (strength * part * 1e9).round() / 1e9))
    };
    (0..steps).map(gravity_at).collect()
}
