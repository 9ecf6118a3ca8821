//! Each peer's settings for each scene of bodies. `docs/performance.md` says how they were chosen.
//!
//! They are sent ahead of the scene, so trying others needs no new build of the peer. The last row
//! of each table has the engine's defaults.

use crate::case::{CEngine, Case, Program};

const OFF: f32 = 0.0;
const ON: f32 = 1.0;

/// Its steps for one of the scene; iterations; a cell of its spatial hash in pixels, or 0 for its
/// tree; and the shares of an overlap and of a hinge's gap that 1/60 s takes away.
#[rustfmt::skip]
fn chipmunk(scene: &str) -> [f32; 5] {
    match scene {
        "pyramid" =>      [1.0,  3.0, 0.0, 0.1,  0.1],
        "drum" =>         [1.0,  4.0, 0.0, 0.4,  0.1],
        "drum-tight" =>   [2.0,  3.0, 0.0, 0.75, 0.1],
        "bridge" =>       [2.0,  2.0, 0.0, 0.4,  0.6],
        "bridge-tight" => [3.0,  4.0, 0.0, 0.4,  0.6],
        _ =>              [1.0, 10.0, 0.0, 0.1,  0.1],
    }
}

/// Pixels to the metre; sub-steps; continuous collision; and the damping ratios of contacts and of
/// hinges.
#[rustfmt::skip]
fn box2d(scene: &str) -> [f32; 5] {
    match scene {
        "pyramid" =>      [ 20.0, 3.0, OFF, 10.0, 2.0],
        "drum" =>         [ 50.0, 3.0, OFF,  2.0, 2.0],
        "drum-tight" =>   [100.0, 5.0, OFF,  2.0, 2.0],
        "bridge" =>       [ 20.0, 4.0, OFF,  3.0, 0.5],
        "bridge-tight" => [ 20.0, 5.0, ON,   3.0, 1.0],
        _ =>              [ 20.0, 4.0, ON,  10.0, 2.0],
    }
}

/// Pixels to the metre; sub-steps; stabilization passes; continuous collision; the hertz and the
/// damping ratio of contacts; and the warm start of hinges. It reads these for balls too.
#[rustfmt::skip]
fn rapier(scene: &str) -> [f32; 7] {
    match scene {
        "pyramid" =>      [ 20.0, 2.0, 1.0, OFF, 30.0, 10.0, OFF],
        "drum" =>         [ 50.0, 2.0, 1.0, OFF, 60.0,  2.0, OFF],
        "drum-tight" =>   [100.0, 2.0, 1.0, ON,  60.0,  2.0, OFF],
        "bridge" =>       [ 20.0, 4.0, 0.0, OFF, 30.0, 10.0, OFF],
        "bridge-tight" => [ 20.0, 9.0, 0.0, OFF, 30.0,  3.0, ON],
        _ =>              [ 20.0, 4.0, 1.0, ON,  30.0, 10.0, OFF],
    }
}

/// The name under which the peers play a scene again with dearer settings, where their fastest
/// leave an error of over a pixel.
pub fn tight_name(scene: &str) -> Option<&'static str> {
    match scene {
        "drum" => Some("drum-tight"),
        "bridge" => Some("bridge-tight"),
        _ => None,
    }
}

/// The bytes that the case's program reads before its scene.
pub fn encode(case: &Case) -> Vec<u8> {
    let numbers = match case.program {
        Program::CWithBodies(CEngine::Chipmunk) => chipmunk(case.scene).to_vec(),
        Program::CWithBodies(CEngine::Box2d) => box2d(case.scene).to_vec(),
        Program::Rapier => rapier(case.scene).to_vec(),
        _ => Vec::new(),
    };
    numbers.into_iter().flat_map(f32::to_le_bytes).collect()
}
