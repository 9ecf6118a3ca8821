//! Inputs chosen to make a step with bodies as dear as they can. Each has the drum's polygons.

use super::random::Random;
use super::{Hinge, Scene, bodies, narrow};
use std::f64::consts::TAU;

const SEED: u64 = 2;

/// The drum's bodies, under a gravity that holds still.
fn falling(count: usize, steps: usize) -> Scene {
    let mut scene = bodies::drum(count);
    scene.gravity = vec![scene.gravity[0]; steps];
    scene
}

/// Every body starts on one point.
pub fn heap(count: usize) -> Scene {
    let mut scene = falling(count, 60);
    for body in &mut scene.bodies {
        body.position = [160.0, 120.0];
    }
    scene
}

/// Bodies that lose nothing in an impact fly at 3,000 px/s, in a box that 100 of them nearly fill.
pub fn crammed(count: usize) -> Scene {
    const PITCH: f64 = 15.0;
    let mut random = Random::new(SEED);
    let mut scene = falling(count, 30);
    (scene.restitution, scene.friction) = (1.0, 0.0);
    scene.size = narrow([10.0 * PITCH; 2]);
    for (index, body) in scene.bodies.iter_mut().enumerate() {
        let (sin, cos) = random.between(0.0, TAU).sin_cos();
        body.position = narrow([index % 10, index / 10].map(|place| PITCH * (place as f64 + 0.5)));
        body.velocity = narrow([3000.0 * cos, 3000.0 * sin]);
    }
    scene
}

/// Each body has two hinges, to others drawn by chance or to far points of the world. No
/// arrangement closes them all.
pub fn tangle(count: usize) -> Scene {
    let mut random = Random::new(SEED);
    let mut scene = falling(count, 60);
    let hinge = |index: usize| {
        let body = index / 2;
        let other = (body + random.between(1.0, count as f64) as usize) % count;
        let to = (!index.is_multiple_of(10)).then_some(other);
        let anchors = [body, other].map(|end| {
            let centre = scene.bodies[end].position;
            centre.map(|part| part + random.between(-5.0, 5.0) as f32)
        });
        Hinge { body, to, anchors }
    };
    scene.hinges = (0..2 * count).map(hinge).collect();
    scene
}
