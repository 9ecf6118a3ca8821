//! One step of a world, phase by phase. `docs/solver.md` tells how they fit together.

mod bounce;
pub(crate) mod contact;
mod finish;
mod forecast;
pub(crate) mod grid;
pub(crate) mod impacts;
mod launch;
pub(crate) mod links;
mod pairs;
mod queue;
mod report;
pub(crate) mod resting;
pub(crate) mod sleep;
mod solver;
pub(crate) mod wall;

use crate::Vec2;
use crate::body::{Body, Profile};
use crate::event::EventQueue;
use crate::obstacle::scenery::SceneryMut;
use crate::world::settings::Settings;
use crate::world::storage::{PartsMut, State};
use contact::Contact;
use grid::Grid;
use links::Tethers;
use queue::Queue;
use sleep::Wakefulness;
use wall::Terrain;

/// The solver takes at least this many sub-steps a second.
const SUBSTEP_RATE: f32 = 240.0;

/// What the phases of a step share.
pub(crate) struct Step<'a> {
    settings: &'a Settings,
    tempo: Tempo,
    bodies: &'a mut [Body],
    profiles: &'a [Profile],
    contacts: &'a mut [Contact],
    queue: Queue<'a>,
    events: EventQueue<'a>,
    wakefulness: &'a mut Wakefulness,
    overflow: &'a mut u32,
    /// Behind a trait object, so that a world without obstacles links none of their code.
    terrain: Option<&'a dyn Terrain>,
    has_sensors: bool,
    /// Whether this step checks which balls are still, and which are still crowded.
    is_check: bool,
    /// Whether a ball was removed or replaced since the last step.
    some_have_changed: bool,
    hit_threshold: f32,
}

/// How long a step and its sub-steps are.
#[derive(Clone, Copy)]
pub(crate) struct Tempo {
    /// Steps a second.
    rate: f32,
    /// Seconds in a step.
    dt: f32,
    substeps: u32,
    substep_count: f32,
    /// Seconds in a sub-step.
    substep_dt: f32,
    /// The velocity that gravity adds in a step.
    fall: Vec2,
    fall_speed: f32,
}

impl Tempo {
    fn new(rate: f32, gravity: Vec2) -> Self {
        let (dt, substeps) = (1.0 / rate, ((SUBSTEP_RATE / rate + 0.99) as u32).max(1));
        Self {
            rate,
            dt,
            substeps,
            substep_count: substeps as f32,
            substep_dt: dt / substeps as f32,
            fall: gravity * dt,
            fall_speed: gravity.length() * dt,
        }
    }
}

/// Moves the world on by one step. The two flags leave out the code that a world cannot use.
pub(crate) fn run<const OBSTACLES: bool, const LINKS: bool>(
    state: &mut State,
    parts: PartsMut<'_>,
) {
    let PartsMut {
        bodies,
        profiles,
        contacts,
        entries,
        buckets,
        queue,
        fixtures,
        points,
        nodes,
        ties,
        events,
    } = parts;
    let tempo = Tempo::new(state.settings.step_rate(), state.settings.gravity);
    let mut scenery = SceneryMut {
        fixtures,
        points,
        nodes,
        summary: &mut state.summary,
    };
    state.overflow = 0;

    if OBSTACLES && let Some(motion) = scenery.prepare(tempo.dt) {
        scenery
            .view()
            .wake_in_the_way(motion, bodies, profiles, &mut state.wakefulness, tempo.dt);
    }
    state.wakefulness.wake_islands(bodies);

    if state.wakefulness.awake > 0 {
        let terrain = scenery.view();
        let step = &mut Step {
            is_check: state.wakefulness.tick(tempo.rate),
            settings: &state.settings,
            tempo,
            queue: Queue::new(queue, bodies.len()),
            bodies,
            profiles,
            contacts,
            events: EventQueue {
                ring: events,
                backlog: &mut state.backlog,
            },
            wakefulness: &mut state.wakefulness,
            overflow: &mut state.overflow,
            terrain: if OBSTACLES && !terrain.nodes.is_empty() {
                Some(&terrain)
            } else {
                None
            },
            has_sensors: scenery.summary.sensors > 0,
            some_have_changed: core::mem::take(&mut state.some_have_changed),
            hit_threshold: state.settings.hit_threshold(),
        };
        let memory = contact::recall(step);
        launch::run(step);
        let grid = &mut Grid::new(
            entries,
            buckets,
            step.bodies,
            step.settings.size,
            !memory.is_empty(step.contacts),
        );
        pairs::run(step, grid, memory);
        let mut tethers = links::Ties(ties);
        let mut tethers =
            (LINKS && !tethers.0.is_empty()).then_some::<&mut dyn Tethers>(&mut tethers);
        solver::run(step, tethers.as_deref_mut());
        impacts::run(step, grid);
        finish::run(step);
        sleep::run(step, tethers.as_deref());
    }
    if OBSTACLES {
        scenery.advance(tempo.dt);
    }
}

impl Step<'_> {
    /// The contacts that this slot owns: those with walls and with lower slots.
    #[inline]
    fn contacts_of(&self, slot: usize) -> &[Contact] {
        let start = slot
            .checked_sub(1)
            .map_or(0, |before| self.bodies[before].contacts_end);
        &self.contacts[start.into()..self.bodies[slot].contacts_end.into()]
    }

    fn count_overflow(&mut self) {
        *self.overflow = self.overflow.saturating_add(1);
    }
}
