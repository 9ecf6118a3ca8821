//! Inputs chosen to make a step as dear as they can. Each is a pile unless it says otherwise.
//!
//! Their steps are slow to emulate, so each ends once its cost has peaked or levelled off.

use super::tidy::{self, GRAVITY};
use super::{Ball, Paddle, Scene};

/// The pile, after `change` has had each ball and its index.
fn pile_with(count: usize, steps: usize, change: impl Fn(usize, &mut Ball)) -> Scene {
    let mut scene = tidy::pile(count);
    scene.gravity = vec![GRAVITY; steps];
    for (index, ball) in scene.balls.iter_mut().enumerate() {
        change(index, ball);
    }
    scene
}

/// Every ball starts on one point.
pub fn point(count: usize) -> Scene {
    pile_with(count, 90, |_, ball| ball.position = [160.0, 120.0])
}

/// The box is a third as wide and high. 1,000 balls have over three times its area.
pub fn overfull(count: usize) -> Scene {
    let shrink = |pair: [f32; 2]| pair.map(|length| length / 3.0);
    let mut scene = pile_with(count, 15, |_, ball| ball.position = shrink(ball.position));
    scene.size = shrink(scene.size);
    scene
}

/// One of the balls is larger than the world.
pub fn giant(count: usize) -> Scene {
    let mut scene = pile_with(count, 50, |_, _| ());
    scene.balls[0].position = [160.0, 120.0];
    resize(&mut scene.balls[0], 300.0);
    scene
}

/// A paddle as wide as the world comes down on the balls until they have almost no room.
pub fn crushed(count: usize) -> Scene {
    let mut scene = pile_with(count, 150, |_, _| ());
    scene.paddles.push(Paddle {
        centre: [160.0, -10.0],
        size: [340.0, 20.0],
        velocity: [0.0, 94.0],
    });
    scene
}

/// Two balls of radius 100 fall on balls of radius 1, in a taller world.
pub fn radii(count: usize) -> Scene {
    let mut scene = pile_with(count, 90, |index, ball| {
        if index < 2 {
            ball.position = [110.0 + 100.0 * index as f32, 110.0 + 180.0 * index as f32];
            resize(ball, 100.0);
        } else {
            ball.position[1] += 400.0;
            resize(ball, 1.0);
        }
    });
    scene.size[1] += 400.0;
    scene
}

/// The upper half of the balls are 10,000 times as heavy as the lower half.
pub fn masses(count: usize) -> Scene {
    pile_with(count, 60, |index, ball| {
        ball.mass = if index < count / 2 { 10_000.0 } else { 1.0 };
    })
}

/// The gas, at 100,000 px/s.
pub fn speed(count: usize) -> Scene {
    let mut scene = tidy::gas(count);
    scene.gravity.truncate(15);
    for ball in &mut scene.balls {
        ball.velocity = ball.velocity.map(|part| part / 60.0 * 100_000.0);
    }
    scene
}

/// Keeps the ball's density.
fn resize(ball: &mut Ball, radius: f32) {
    ball.mass *= (radius / ball.radius).powi(2);
    ball.radius = radius;
}
