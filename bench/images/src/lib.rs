//! Plays the benchmark's scenes on carom, with its default settings.
//!
//! Capacities are part of a world's type, so each size of world is a program of its own in `bin/`.

#![no_std]

pub mod bodies;
pub mod drawing;
pub mod integer;
pub mod panel;

use carom::{Ball, Edges, Obstacle, Vec2, World};
use probe::Probe;
use probe::scene::{self, Engine, MAX_CHAIN_POINTS, Motion, Setup};

/// Makes a program that calls a function of this crate with a new `static` of each type.
#[macro_export]
macro_rules! main {
    ($function:path, $($type:ty),+) => {
        #[probe::entry]
        fn main() -> ! {
            use $crate::*;
            $function($(in_static!($type)),+)
        }
    };
}

/// A new value that was never on the stack.
#[macro_export]
macro_rules! in_static {
    ($type:ty) => {{
        use static_cell::ConstStaticCell;
        static CELL: ConstStaticCell<$type> = ConstStaticCell::new(<$type>::new());
        CELL.take()
    }};
}

/// Plays the scene that the benchmark sends, and ends the program.
pub fn play<const BALLS: usize, const OBSTACLES: usize>(world: &mut World<BALLS, OBSTACLES>) -> ! {
    let mut probe = Probe::start();
    scene::play(&mut Carom(world), &mut probe);
    probe.finish()
}

fn as_vectors<'a>(points: &[[f32; 2]], buffer: &'a mut [Vec2]) -> &'a [Vec2] {
    for (slot, &point) in buffer.iter_mut().zip(points) {
        *slot = point.into();
    }
    &buffer[..points.len()]
}

/// Ends the program if a call was refused.
pub fn accept<T, E>(result: Result<T, E>) -> T {
    result.unwrap_or_else(|_| probe::fail("a call was refused"))
}

fn edges_of(setup: &Setup) -> Edges {
    if setup.has_chain || setup.rim > 0.0 {
        Edges::Open
    } else if setup.wraps {
        Edges::Wrap
    } else {
        Edges::Bounce
    }
}

fn ball_of(ball: &scene::Ball, setup: &Setup) -> Ball {
    Ball::new(ball.position, ball.radius)
        .with_velocity(ball.velocity)
        .with_mass(ball.mass)
        .with_restitution(setup.restitution)
        .with_friction(setup.friction)
}

fn motion_of(ball: Ball) -> Motion {
    let (position, velocity) = (ball.position(), ball.velocity());
    [position.x, position.y, velocity.x, velocity.y, ball.spin()]
}

struct Carom<'a, const BALLS: usize, const OBSTACLES: usize>(&'a mut World<BALLS, OBSTACLES>);

impl<const BALLS: usize, const OBSTACLES: usize> Carom<'_, BALLS, OBSTACLES> {
    fn add_obstacle(&mut self, obstacle: Obstacle<'_>) {
        // Known when compiling, so a program with only balls links no obstacle code.
        if OBSTACLES == 0 {
            probe::fail("its world has no room for obstacles");
        }
        accept(self.0.add_obstacle(obstacle));
    }
}

impl<const BALLS: usize, const OBSTACLES: usize> Engine for Carom<'_, BALLS, OBSTACLES> {
    fn set_up(&mut self, setup: &Setup) {
        accept(self.0.set_bounds(setup.size, edges_of(setup)));
        self.0.set_sleep(setup.sleeps);
    }

    fn add_chain(&mut self, points: &[[f32; 2]], _: &Setup) {
        let mut buffer = [Vec2::ZERO; MAX_CHAIN_POINTS];
        self.add_obstacle(Obstacle::closed_chain(as_vectors(points, &mut buffer)));
    }

    fn add_rim(&mut self, setup: &Setup) {
        self.add_obstacle(Obstacle::hollow_circle(
            Vec2::from(setup.size) * 0.5,
            setup.rim,
        ));
    }

    fn add_ball(&mut self, ball: &scene::Ball, setup: &Setup) {
        accept(self.0.add_ball(ball_of(ball, setup)));
    }

    fn add_peg(&mut self, centre: [f32; 2], radius: f32) {
        self.add_obstacle(Obstacle::circle(centre, radius));
    }

    fn add_paddle(&mut self, centre: [f32; 2], size: [f32; 2], velocity: [f32; 2]) {
        self.add_obstacle(Obstacle::rect(centre, size).with_velocity(velocity));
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

    fn count(&self, probe: &mut Probe) {
        probe.count("awake", self.0.awake_count() as u32);
        probe.count("overflow", self.0.overflow());
    }
}
