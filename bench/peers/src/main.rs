//! Plays the benchmark's scenes on Rapier.

#![no_std]
#![no_main]

mod heap;

use heap::HEAP;
use probe::Probe;
use probe::scene::{self, Engine, Motion, Setup};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

/// Rapier's tolerances are tuned for bodies of about a metre.
const PIXELS_PER_METRE: f32 = 20.0;
/// Half the thickness of a wall, in metres.
const WALL: f32 = 1.0;

struct Rapier(PhysicsWorld);

fn metres(pixels: [f32; 2]) -> Vector {
    Vector::from(pixels) / PIXELS_PER_METRE
}

fn with_material(collider: ColliderBuilder, setup: &Setup) -> ColliderBuilder {
    collider
        .restitution(setup.restitution)
        .friction(setup.friction)
}

impl Engine for Rapier {
    fn set_up(&mut self, setup: &Setup) {
        self.0.gravity = Vector::ZERO;
        if setup.has_chain {
            return;
        }
        let half = metres(setup.size) / 2.0;
        for outward in [Vector::X, Vector::NEG_X, Vector::Y, Vector::NEG_Y] {
            let extent = half * outward.perp().abs() + WALL;
            let wall = ColliderBuilder::cuboid(extent.x, extent.y)
                .translation(half + outward * (half + WALL));
            self.0.insert_collider(with_material(wall, setup), None);
        }
    }

    // A polyline costs more: its box covers every ball, so each is a pair with it.
    fn add_chain(&mut self, points: &[[f32; 2]], setup: &Setup) {
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let side = ColliderBuilder::segment(metres(from), metres(to));
            self.0.insert_collider(with_material(side, setup), None);
        }
    }

    fn add_ball(&mut self, ball: &scene::Ball, setup: &Setup) {
        let body = RigidBodyBuilder::dynamic()
            .translation(metres(ball.position))
            .linvel(metres(ball.velocity))
            .can_sleep(setup.sleeps);
        let shape = ColliderBuilder::ball(ball.radius / PIXELS_PER_METRE).mass(ball.mass);
        self.0.insert(body, with_material(shape, setup));
    }

    fn set_gravity(&mut self, gravity: [f32; 2]) {
        self.0.gravity = metres(gravity);
    }

    fn step(&mut self) {
        self.0.step();
    }

    fn motions(&self) -> impl Iterator<Item = Motion> {
        self.0.bodies.iter().map(|(_, body)| {
            let position = body.translation() * PIXELS_PER_METRE;
            let velocity = body.linvel() * PIXELS_PER_METRE;
            [
                position.x,
                position.y,
                velocity.x,
                velocity.y,
                body.angvel(),
            ]
        })
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: nothing has run yet.
    unsafe { HEAP.take_free_ram() };
    let mut probe = Probe::start();
    scene::play(&mut Rapier(PhysicsWorld::new()), &mut probe);
    probe.finish_with_heap(HEAP.peak_bytes())
}
