//! Plays the scenes that have bodies.

use crate::{accept, ball_of, edges_of, motion_of};
use carom::{Body, BodyId, Joint, Vec2, WorldView};
use core::ops::DerefMut;
use probe::Probe;
use probe::body::{self, Hinge, MAX_CORNERS, Pose, Shape};
use probe::scene::{self, Engine, Motion, Setup};

/// Plays the scene that the benchmark sends, and ends the program.
pub fn play(world: &mut impl DerefMut<Target = WorldView>) -> ! {
    let mut probe = Probe::start();
    probe.count("world bytes", size_of_val(world) as u32);
    scene::play(&mut WithBodies(world), &mut probe);
    probe.finish()
}

struct WithBodies<'a>(&'a mut WorldView);

impl WithBodies<'_> {
    fn id(&self, index: usize) -> BodyId {
        accept(self.0.bodies().nth(index).ok_or(())).0
    }
}

impl Engine for WithBodies<'_> {
    fn set_up(&mut self, setup: &Setup) {
        accept(self.0.set_bounds(setup.size, edges_of(setup)));
        self.0.set_sleep(setup.sleeps);
    }

    fn add_chain(&mut self, _: &[[f32; 2]], _: &Setup) {
        probe::fail("it has no chains");
    }

    fn add_ball(&mut self, ball: &scene::Ball, setup: &Setup) {
        accept(self.0.add_ball(ball_of(ball, setup)));
    }

    fn add_body(&mut self, body: &body::Body<'_>, setup: &Setup) {
        let mut buffer = [Vec2::ZERO; MAX_CORNERS];
        let shaped = match body.shape {
            Shape::Rect(size) => Body::rect(Vec2::ZERO, size),
            Shape::Polygon(corners) => Body::polygon(crate::as_vectors(corners, &mut buffer)),
        };
        let body = shaped
            .with_position(body.position)
            .with_angle(body.angle)
            .with_velocity(body.velocity)
            .with_restitution(setup.restitution)
            .with_friction(setup.friction);
        accept(self.0.add_body(body));
    }

    fn add_hinge(&mut self, hinge: &Hinge) {
        let (body, to) = (self.id(hinge.body), hinge.to.map(|to| self.id(to)));
        let [anchor, far_anchor] = hinge.anchors;
        accept((self.0).add_joint(Joint::hinge(body, to, anchor).with_far_anchor(far_anchor)));
    }

    fn set_gravity(&mut self, gravity: [f32; 2]) {
        accept(self.0.set_gravity(gravity));
    }

    fn step(&mut self) {
        self.0.step();
    }

    fn motions(&self) -> impl Iterator<Item = Motion> {
        self.0.balls().map(|(_, ball)| motion_of(ball))
    }

    fn poses(&self) -> impl Iterator<Item = Pose> {
        (self.0.bodies()).map(|(_, body)| [body.position().x, body.position().y, body.angle()])
    }

    fn count(&self, probe: &mut Probe) {
        probe.count("overflow", self.0.overflow());
    }
}
