//! Plays the benchmark's scenes on Rapier.

#![no_std]
#![no_main]

mod heap;

use heap::HEAP;
use probe::Probe;
use probe::body::{Body, Hinge, Pose, Shape};
use probe::scene::{self, Engine, Motion, Setup};
use rapier2d::prelude::{
    ColliderBuilder, PhysicsWorld, RevoluteJointBuilder, RigidBody, RigidBodyBuilder,
    RigidBodyHandle, Vector,
};

/// Rapier's tolerances are tuned for bodies of about a metre.
const PIXELS_PER_METRE: f32 = 20.0;
/// Half the thickness of a wall, in metres.
const WALL: f32 = 1.0;

struct Rapier {
    /// It holds the balls, then the bodies, then a fixed body for each hinge to the world.
    world: PhysicsWorld,
    ball_count: usize,
}

impl Rapier {
    /// The settings come as `src/peer_settings.rs` sends them.
    fn tune(&mut self, settings: [f32; 7]) {
        let [
            pixels_per_metre,
            sub_steps,
            stabilization_passes,
            is_continuous,
            contact_hertz,
            contact_damping_ratio,
            warm_starts_hinges,
        ] = settings;
        let parameters = &mut self.world.integration_parameters;
        parameters.length_unit = pixels_per_metre / PIXELS_PER_METRE;
        parameters.num_solver_iterations = sub_steps as usize;
        parameters.num_internal_stabilization_iterations = stabilization_passes as usize;
        parameters.max_ccd_substeps = is_continuous as usize;
        parameters.contact_softness.natural_frequency = contact_hertz;
        parameters.static_contact_softness.natural_frequency = 2.0 * contact_hertz;
        parameters.contact_softness.damping_ratio = contact_damping_ratio;
        parameters.static_contact_softness.damping_ratio = contact_damping_ratio;
        parameters.warmstart_joints = warm_starts_hinges != 0.0;
    }

    fn bodies(&self) -> impl Iterator<Item = (RigidBodyHandle, &RigidBody)> {
        (self.world.bodies.iter().skip(self.ball_count)).filter(|(_, body)| body.is_dynamic())
    }

    /// A body, or a new fixed one for the world, and where `anchor` is on it.
    fn end(&mut self, index: Option<usize>, anchor: [f32; 2]) -> (RigidBodyHandle, Vector) {
        let Some(index) = index else {
            return (
                self.world.insert_body(RigidBodyBuilder::fixed()),
                metres(anchor),
            );
        };
        let Some((handle, body)) = self.bodies().nth(index) else {
            probe::fail("a hinge has no body");
        };
        (
            handle,
            body.position().inverse_transform_point(metres(anchor)),
        )
    }
}

fn moving(position: [f32; 2], velocity: [f32; 2], setup: &Setup) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic()
        .translation(metres(position))
        .linvel(metres(velocity))
        .can_sleep(setup.sleeps)
}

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
        self.world.gravity = Vector::ZERO;
        if setup.has_chain {
            return;
        }
        let half = metres(setup.size) / 2.0;
        for outward in [Vector::X, Vector::NEG_X, Vector::Y, Vector::NEG_Y] {
            let extent = half * outward.perp().abs() + WALL;
            let wall = ColliderBuilder::cuboid(extent.x, extent.y)
                .translation(half + outward * (half + WALL));
            self.world.insert_collider(with_material(wall, setup), None);
        }
    }

    // A polyline costs more: its box covers every ball, so each is a pair with it.
    fn add_chain(&mut self, points: &[[f32; 2]], setup: &Setup) {
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let side = ColliderBuilder::segment(metres(from), metres(to));
            self.world.insert_collider(with_material(side, setup), None);
        }
    }

    fn add_ball(&mut self, ball: &scene::Ball, setup: &Setup) {
        let body = moving(ball.position, ball.velocity, setup);
        let shape = ColliderBuilder::ball(ball.radius / PIXELS_PER_METRE).mass(ball.mass);
        self.world.insert(body, with_material(shape, setup));
        self.ball_count += 1;
    }

    fn add_body(&mut self, start: &Body<'_>, setup: &Setup) {
        let shape = match start.shape {
            Shape::Rect(size) => {
                let half = metres(size) / 2.0;
                ColliderBuilder::cuboid(half.x, half.y)
            }
            Shape::Polygon(corners) => {
                ColliderBuilder::convex_polyline(corners.iter().copied().map(metres).collect())
                    .unwrap_or_else(|| probe::fail("a polygon was refused"))
            }
        };
        let shape = shape.density(PIXELS_PER_METRE * PIXELS_PER_METRE);
        let body = moving(start.position, start.velocity, setup).rotation(start.angle);
        self.world.insert(body, with_material(shape, setup));
    }

    fn add_hinge(&mut self, hinge: &Hinge) {
        let (body, anchor) = self.end(Some(hinge.body), hinge.anchors[0]);
        let (to, far_anchor) = self.end(hinge.to, hinge.anchors[1]);
        let joint = RevoluteJointBuilder::new()
            .local_anchor1(far_anchor)
            .local_anchor2(anchor)
            .contacts_enabled(false);
        self.world.insert_impulse_joint(to, body, joint);
    }

    fn set_gravity(&mut self, gravity: [f32; 2]) {
        self.world.gravity = metres(gravity);
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn motions(&self) -> impl Iterator<Item = Motion> {
        self.world
            .bodies
            .iter()
            .take(self.ball_count)
            .map(|(_, body)| {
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

    fn poses(&self) -> impl Iterator<Item = Pose> {
        self.bodies().map(|(_, body)| {
            let position = body.translation() * PIXELS_PER_METRE;
            [position.x, position.y, body.rotation().angle()]
        })
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: nothing has run yet.
    unsafe { HEAP.take_free_ram() };
    let mut probe = Probe::start();
    let mut rapier = Rapier {
        world: PhysicsWorld::new(),
        ball_count: 0,
    };
    rapier.tune(probe.settings());
    scene::play(&mut rapier, &mut probe);
    probe.finish_with_heap(HEAP.peak_bytes())
}
