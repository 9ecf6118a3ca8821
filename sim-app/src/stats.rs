//! The figures that `--stats` prints.

use std::io::{self, Write};

use carom::{AnyWorld, Ball, Body};

use crate::panel::Panel;
use crate::show::Show;

/// What is summed over a run.
#[derive(Default)]
pub struct Stats {
    steps: u64,
    overflow: u64,
    wire_bytes: u64,
    wire_bytes_worst: u64,
    slots_worst: usize,
    has_had_bodies: bool,
}

impl Stats {
    /// Counts a step, and the frame that showed it.
    pub fn add_step(&mut self, show: &dyn Show, panel: &Panel) {
        let wire_bytes = panel.wire_bytes();
        self.steps += 1;
        self.overflow += u64::from(show.world().map_or(0, AnyWorld::overflow));
        self.has_had_bodies |= !show.bodies().is_empty();
        self.wire_bytes += wire_bytes;
        self.wire_bytes_worst = self.wire_bytes_worst.max(wire_bytes);
        self.slots_worst = self.slots_worst.max(panel.slots());
    }

    pub fn write(&self, show: &dyn Show, mut output: impl Write) -> io::Result<()> {
        let seconds = self.steps as f64 / f64::from(show.step_rate());
        writeln!(output, "steps: {}", self.steps)?;
        writeln!(output, "seconds: {seconds:.3}")?;
        if let Some(world) = show.world() {
            self.write_world(show, world, &mut output)?;
        }
        let mean = self.wire_bytes as f64 / self.steps.max(1) as f64;
        writeln!(output, "wire_bytes_mean: {mean:.0}")?;
        writeln!(output, "wire_bytes_worst: {}", self.wire_bytes_worst)?;
        writeln!(output, "slots_worst: {}", self.slots_worst)?;
        if let Some(hash) = show.hash() {
            writeln!(output, "hash: {hash:016x}")?;
        }
        Ok(())
    }

    fn write_world(
        &self,
        show: &dyn Show,
        world: AnyWorld,
        mut output: impl Write,
    ) -> io::Result<()> {
        let balls = show.balls();
        let awake = balls.iter().filter(|(_, ball)| !ball.is_asleep()).count();
        let energy = balls
            .iter()
            .fold(0.0, |sum, (_, ball)| sum + kinetic_energy(ball));
        writeln!(output, "balls: {}", balls.len())?;
        writeln!(output, "awake: {awake}")?;
        writeln!(output, "obstacles: {}", world.obstacle_count())?;
        writeln!(
            output,
            "links: {}",
            world.float().map_or(0, |world| world.link_count())
        )?;
        let bodies = show.bodies();
        let energy = (bodies.iter()).fold(energy, |sum, (_, body)| sum + body_energy(body));
        if let Some(world) = world
            .float()
            .filter(|_| self.has_had_bodies || !bodies.is_empty())
        {
            writeln!(output, "bodies: {}", bodies.len())?;
            writeln!(output, "bodies_awake: {}", world.awake_body_count())?;
            writeln!(output, "joints: {}", world.joint_count())?;
            if let Some(events) = show.events() {
                writeln!(output, "joints_broken: {}", events.breaks)?;
            }
        }
        writeln!(output, "kinetic_energy: {energy:.3}")?;
        if let Some(events) = show.events() {
            writeln!(output, "hits: {}", events.hits)?;
            writeln!(output, "sensor_enters: {}", events.enters)?;
            writeln!(output, "sensor_leaves: {}", events.leaves)?;
            writeln!(output, "events_lost: {}", events.lost)?;
        }
        writeln!(output, "overflow: {}", self.overflow)
    }
}

/// m·v²/2 + I·ω²/2, where a solid disc has I = m·r²/2.
fn kinetic_energy(ball: &Ball) -> f64 {
    let rim_speed = f64::from(ball.spin() * ball.radius());
    let speed_squared = f64::from(ball.velocity().length_squared());
    f64::from(ball.mass()) * (speed_squared / 2.0 + rim_speed * rim_speed / 4.0)
}

/// m·v²/2 + I·ω²/2.
fn body_energy(body: &Body) -> f64 {
    let moving = f64::from(body.mass()) * f64::from(body.velocity().length_squared());
    (moving + f64::from(body.inertia()) * f64::from(body.spin()).powi(2)) / 2.0
}
