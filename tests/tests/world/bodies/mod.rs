//! Bodies and joints.

mod bad_input;
mod balance;
pub mod calls;
mod curves;
pub mod events;
mod impacts;
mod joints;
mod laws;
mod one_way;
pub mod plan;
mod queries;
mod stacks;
mod strain;
mod strength;
mod ties;
mod wrapping;

use carom::{Body, BodyId, Joint, JointId, Shape, Vec2};

use crate::scene::Scene;

/// A box of mass 1.
pub fn block(centre: impl Into<Vec2>, size: impl Into<Vec2>) -> Body<Shape<'static>> {
    Body::rect(centre, size).with_mass(1.0)
}

/// A box of mass 1 that loses nothing: no friction, and a restitution of 1.
pub fn springy(centre: impl Into<Vec2>, size: impl Into<Vec2>) -> Body<Shape<'static>> {
    block(centre, size).with_restitution(1.0).with_friction(0.0)
}

/// The corners of a regular polygon.
pub fn regular(centre: Vec2, radius: f32, corners: usize) -> Vec<Vec2> {
    let corner = |index| {
        centre
            + Vec2::from_angle(
                std::f32::consts::TAU * index as f32 / corners as f32,
                radius,
            )
    };
    (0..corners).map(corner).collect()
}

/// Between walls, under a gravity of 500 that makes the floor a slope which rises `slope` in 1.
pub fn tilted(slope: f32) -> Scene {
    Scene::walled().with_gravity(Vec2::new(slope, 1.0).normalise() * 500.0)
}

impl Scene {
    #[track_caller]
    pub fn put(&mut self, body: Body<Shape>) -> BodyId {
        self.add_body(body).unwrap()
    }

    #[track_caller]
    pub fn fit(&mut self, joint: Joint) -> JointId {
        self.add_joint(joint).unwrap()
    }

    #[track_caller]
    pub fn read(&self, id: BodyId) -> Body {
        self.body(id).unwrap()
    }

    /// A body now, and after each step of the next `seconds`.
    pub fn follow(&mut self, id: BodyId, seconds: f32) -> Vec<Body> {
        self.record(seconds, |scene| scene.read(id))
    }

    /// Adds a body, and gives it as it is `seconds` later.
    pub fn throw(&mut self, body: Body<Shape>, seconds: f32) -> Body {
        let id = self.put(body);
        self.run_for(seconds);
        self.read(id)
    }

    pub fn sleepless(mut self) -> Self {
        self.set_sleep(false);
        self
    }

    /// Of its balls and bodies.
    pub fn momentum(&self) -> Vec2 {
        let balls = self.balls().map(|(_, ball)| ball.velocity() * ball.mass());
        let bodies = self.bodies().map(|(_, body)| body.velocity() * body.mass());
        balls.chain(bodies).fold(Vec2::ZERO, |sum, each| sum + each)
    }

    /// The widest gap between the anchors of a joint, in pixels.
    pub fn widest_joint(&self) -> f32 {
        crate::check::greatest(self.joints().map(|(_, joint)| {
            (joint.anchors()[0].distance(joint.anchors()[1]) - joint.length()).abs()
        }))
    }
}

fn in_the_air() -> Scene {
    Scene::open().with_gravity([0.0, 500.0])
}
