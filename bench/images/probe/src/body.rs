//! The bodies and hinges of a scene, in the order of `bench/src/scene/body.rs`.

use crate::host;
use crate::scene::{Engine, Setup};

/// The most corners that a polygon may have.
pub const MAX_CORNERS: usize = 8;

/// About its centre of mass, at an angle of 0.
pub enum Shape<'a> {
    /// Its width and height.
    Rect([f32; 2]),
    /// Its corners, clockwise on screen.
    Polygon(&'a [[f32; 2]]),
}

/// A body as it starts. Its mass is its area.
pub struct Body<'a> {
    /// Its shape.
    pub shape: Shape<'a>,
    /// Its centre of mass.
    pub position: [f32; 2],
    /// How far it is turned clockwise.
    pub angle: f32,
    /// Its velocity.
    pub velocity: [f32; 2],
}

/// A hinge, whose two bodies do not collide with each other.
pub struct Hinge {
    /// The index of a body, in the order added.
    pub body: usize,
    /// That of another, or `None` for the world.
    pub to: Option<usize>,
    /// The points of `body` and of `to` that it holds together, as they lie now.
    pub anchors: [[f32; 2]; 2],
}

/// A body as it is now: x, y and angle.
pub type Pose = [f32; 3];

// Never inlined, so that its buffer is not on the stack of a scene with no bodies.
#[inline(never)]
pub(crate) fn build_body(engine: &mut impl Engine, setup: &Setup) {
    let [position, velocity, [angle, count]] = host::receive::<[f32; 2], 3>();
    let mut buffer = [[0.0; 2]; MAX_CORNERS];
    let shape = match buffer.get_mut(..count as usize) {
        None => crate::fail("a polygon has too many corners"),
        Some([]) => Shape::Rect(host::receive()),
        Some(corners) => {
            corners.fill_with(host::receive);
            Shape::Polygon(corners)
        }
    };
    let body = Body {
        shape,
        position,
        angle,
        velocity,
    };
    engine.add_body(&body, setup);
}

pub(crate) fn build_hinge(engine: &mut impl Engine) {
    let [body, to] = host::receive::<f32, 2>();
    engine.add_hinge(&Hinge {
        body: body as usize,
        to: (to >= 0.0).then_some(to as usize),
        anchors: host::receive(),
    });
}
