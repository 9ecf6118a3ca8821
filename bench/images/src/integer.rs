//! Plays the benchmark's scenes on carom's integer world.

use carom::{IntegerWorld, IntegerWorldView};
use probe::Probe;
use probe::scene::{self, Engine, Motion, Setup};

use crate::{accept, ball_of, edges_of, motion_of};

/// Plays the scene that the benchmark sends, and ends the program.
pub fn play<const BALLS: usize>(world: &mut IntegerWorld<BALLS>) -> ! {
    let mut probe = Probe::start();
    scene::play(&mut Integer(world), &mut probe);
    probe.finish()
}

struct Integer<'a>(&'a mut IntegerWorldView);

impl Engine for Integer<'_> {
    fn set_up(&mut self, setup: &Setup) {
        accept(self.0.set_bounds(setup.size, edges_of(setup)));
        self.0.set_sleep(setup.sleeps);
    }

    fn add_chain(&mut self, _: &[[f32; 2]], _: &Setup) {
        probe::fail("its world has no room for obstacles");
    }

    fn add_ball(&mut self, ball: &scene::Ball, setup: &Setup) {
        accept(self.0.add_ball(ball_of(ball, setup)));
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
