//! Plays a scene on any engine. The benchmark sends the scene as a series of `f32`, in the order
//! of `Scene::encode` in `bench/src/scene/mod.rs`. Units are pixels, seconds and radians.

use crate::Probe;
use crate::body::{self, Body, Hinge, Pose};
use crate::host::{self, Tag};
use bytemuck::Pod;

/// The most points that a chain may have.
pub const MAX_CHAIN_POINTS: usize = 48;

/// The world, before anything is in it.
pub struct Setup {
    /// Width and height.
    pub size: [f32; 2],
    /// Whether the edges wrap. Otherwise they bounce, unless there is a chain or a rim.
    pub wraps: bool,
    /// Whether a chain will hold the balls in place of the edges.
    pub has_chain: bool,
    /// The radius of a hollow circle in the middle that holds them instead; or 0.
    pub rim: f32,
    /// Whether balls may sleep.
    pub sleeps: bool,
    /// The restitution of every contact.
    pub restitution: f32,
    /// The friction of every contact.
    pub friction: f32,
}

/// A ball as it starts.
pub struct Ball {
    /// Its centre.
    pub position: [f32; 2],
    /// Its velocity.
    pub velocity: [f32; 2],
    /// Its radius.
    pub radius: f32,
    /// Its mass.
    pub mass: f32,
}

/// A ball as it is now: x, y, the velocity's x and y, and spin.
pub type Motion = [f32; 5];

/// A physics engine that takes 60 steps a second.
pub trait Engine {
    /// Called once, first.
    fn set_up(&mut self, setup: &Setup);
    /// Adds a closed, convex chain round the balls. Its points go clockwise on screen.
    fn add_chain(&mut self, points: &[[f32; 2]], setup: &Setup);
    /// Adds the setup's rim.
    fn add_rim(&mut self, _setup: &Setup) {
        crate::fail("it has no hollow circle");
    }
    /// Adds a ball with the setup's restitution and friction.
    fn add_ball(&mut self, ball: &Ball, setup: &Setup);
    /// Adds a round obstacle that stands still.
    fn add_peg(&mut self, _centre: [f32; 2], _radius: f32) {
        crate::fail("it has no pegs");
    }
    /// Adds a rectangle that keeps its velocity.
    fn add_paddle(&mut self, _centre: [f32; 2], _size: [f32; 2], _velocity: [f32; 2]) {
        crate::fail("it has no paddles");
    }
    /// Adds a body with the setup's restitution and friction.
    fn add_body(&mut self, _body: &Body<'_>, _setup: &Setup) {
        crate::fail("it has no bodies");
    }
    /// Adds a hinge, once every body is there.
    fn add_hinge(&mut self, _hinge: &Hinge) {
        crate::fail("it has no hinges");
    }
    /// Called when gravity changes, and counted with the step that follows.
    fn set_gravity(&mut self, gravity: [f32; 2]);
    /// Takes one step.
    fn step(&mut self);
    /// Every ball, in the order added.
    fn motions(&self) -> impl Iterator<Item = Motion>;
    /// Every body, in the order added.
    fn poses(&self) -> impl Iterator<Item = Pose> {
        core::iter::empty()
    }
    /// Reports the engine's own figures for the last step.
    fn count(&self, _probe: &mut Probe) {}
}

/// Receives a scene, and measures each of its steps.
pub fn play(engine: &mut impl Engine, probe: &mut Probe) {
    for step in receive(engine) {
        if step.is_counted {
            probe.measure(|| step.take(engine));
            engine.count(probe);
            send_motions(engine);
        } else {
            step.take(engine);
        }
    }
}

/// Receives a scene, and measures what `look` does after each of its steps.
pub fn watch<E: Engine>(engine: &mut E, probe: &mut Probe, mut look: impl FnMut(&E)) {
    let steps = receive(engine);
    look(engine);
    for step in steps {
        step.take(engine);
        if step.is_counted {
            probe.measure(|| look(engine));
            send_motions(engine);
        } else {
            look(engine);
        }
    }
}

struct Step {
    new_gravity: Option<[f32; 2]>,
    is_counted: bool,
}

impl Step {
    fn take(&self, engine: &mut impl Engine) {
        if let Some(gravity) = self.new_gravity {
            engine.set_gravity(gravity);
        }
        engine.step();
    }
}

/// Builds the scene in `engine`, and returns the steps to take.
fn receive<E: Engine>(engine: &mut E) -> impl Iterator<Item = Step> + use<E> {
    build(engine);
    send_motions(engine);
    let [settling_steps, steps] = receive_counts();
    let mut gravity = [0.0; 2];
    (0..settling_steps + steps).map(move |index| {
        let last = core::mem::replace(&mut gravity, host::receive());
        Step {
            new_gravity: (gravity != last).then_some(gravity),
            is_counted: index >= settling_steps,
        }
    })
}

#[inline(never)]
fn build(engine: &mut impl Engine) {
    let [width, height, wraps, sleeps, restitution, friction, rim] = host::receive();
    let [chain_points, balls, pegs, paddles, bodies, hinges] = receive_counts();
    let setup = Setup {
        size: [width, height],
        wraps: wraps != 0.0,
        has_chain: chain_points > 0,
        rim,
        sleeps: sleeps != 0.0,
        restitution,
        friction,
    };
    engine.set_up(&setup);
    if setup.has_chain {
        build_chain(engine, chain_points as usize, &setup);
    }
    if rim > 0.0 {
        engine.add_rim(&setup);
    }
    for _ in 0..balls {
        let [position, velocity, [radius, mass]] = host::receive();
        let ball = Ball {
            position,
            velocity,
            radius,
            mass,
        };
        engine.add_ball(&ball, &setup);
    }
    for _ in 0..pegs {
        let [x, y, radius] = host::receive();
        engine.add_peg([x, y], radius);
    }
    for _ in 0..paddles {
        let [centre, size, velocity] = host::receive();
        engine.add_paddle(centre, size, velocity);
    }
    (0..bodies).for_each(|_| body::build_body(engine, &setup));
    (0..hinges).for_each(|_| body::build_hinge(engine));
}

// Never inlined, so that its buffer is not on the stack of a scene with no chain.
#[inline(never)]
fn build_chain(engine: &mut impl Engine, count: usize, setup: &Setup) {
    let mut buffer = [[0.0; 2]; MAX_CHAIN_POINTS];
    let Some(points) = buffer.get_mut(..count) else {
        crate::fail("its chain has too many points");
    };
    points.fill_with(host::receive);
    engine.add_chain(points, setup);
}

fn receive_counts<const N: usize>() -> [u32; N] {
    host::receive::<f32, N>().map(|count| count as u32)
}

// Never inlined, so that its buffer is not on the stack during a step.
#[inline(never)]
fn send_motions(engine: &impl Engine) {
    send_all(Tag::Balls, engine.motions());
    send_all(Tag::Bodies, engine.poses());
}

fn send_all<T: Pod>(tag: Tag, mut items: impl Iterator<Item = T>) {
    let mut batch = [T::zeroed(); 16];
    loop {
        let filled = (batch.iter_mut().zip(&mut items))
            .map(|(slot, item)| *slot = item)
            .count();
        if filled == 0 {
            return;
        }
        host::send(tag, &[bytemuck::cast_slice(&batch[..filled])]);
    }
}
