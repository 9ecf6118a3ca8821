//! Bodies and their joints: all that a step does with them. `docs/solver.md` tells how.

mod blow;
mod changes;
mod curve;
mod guests;
mod hold;
mod impulses;
mod joints;
mod meetings;
mod one_way;
mod pair;
mod passes;
mod relief;
mod saved;
mod scene;
mod seam;
mod search;
mod sleep;
mod store;
mod targets;
mod travel;
mod walls;

pub use changes::News;
pub(crate) use joints::{Block, ENTRIES_PER_JOINT, Row};
pub(crate) use meetings::OpenMeeting;
pub(crate) use pair::{Pair, tolerance};
pub(crate) use saved::BodyLoader;
#[cfg(test)]
pub(crate) use saved::{BodyMemory, JointMemory};
pub(crate) use scene::Scene;
pub(crate) use store::{JointMember, Member, Upkeep};
pub use store::{Store, Stored};

use core::cell::RefCell;

use heapless::VecView;

use crate::broad::Obstacles;
use crate::constraint::{Footing, Guests, Turn};
use crate::contact::{Contact, Contacts};
use crate::geometry::Bounds;
use crate::impact::Targets;
use crate::island::GravityWatch;
use crate::model::{BallSlot, Balls, BodyPart, Census, Motion, Settings, Tempo};
use crate::report::Reporter;
use crate::wall::Traction;
use store::awake;

/// How many pairs the blows of a stride may visit by default, for each pair and in all besides.
const VISITS_PER_PAIR: usize = 32;
const SPARE_VISITS: usize = 8192;
/// In about instructions of a Cortex-M4F, with its share of the searches and the measuring.
const WORK_OF_A_VISIT: u32 = 1_500;

/// What a step asks of the bodies, through a trait object so that a world without any links none of
/// their code.
pub(crate) trait Bodies: Targets {
    /// Begins a stride: brings the pairs up to date.
    fn begin(&self, tempo: &Tempo, work_limit: Option<u32>);

    /// Wakes each sleeper that bears on a ball or a body that is awake. Tells whether there was one.
    fn share_waking(
        &self,
        balls: &mut [BallSlot],
        contacts: &Contacts<'_>,
        census: &mut Census,
    ) -> bool;

    /// Marks the balls that take part in the bodies' sub-steps as `HELD`.
    fn mark(&self, balls: &mut [BallSlot], contacts: &Contacts<'_>);

    /// About the sum of the forces on those that are awake: gravity, the program's, and the joints'.
    fn total_force(&self) -> f32;

    /// Takes its turn in the balls' sub-steps.
    fn take_turn(&self, turn: Turn, balls: &mut Guests<'_, '_, '_>, reporter: &mut Reporter<'_>);

    /// Lets a body stand on a ball, if this contact is with one.
    fn settle_on(&self, ball: &BallSlot, contact: &Contact, footing: Footing);

    /// Ends a stride.
    fn end(&self, reporter: &mut Reporter<'_>);

    /// Puts what is still to sleep.
    fn lull(
        &self,
        balls: &mut [BallSlot],
        contacts: &Contacts<'_>,
        census: &mut Census,
        gravity: &GravityWatch,
    );

    /// Ends a step: reports what touches, and clears the forces. Returns how often room ran out.
    fn finish(&self, balls: &Balls<'_>, reporter: &mut Reporter<'_>) -> u32;
}

/// What stands still for the solver.
#[derive(Clone, Copy)]
struct Stage<'a> {
    obstacles: Obstacles<'a>,
    settings: &'a Settings,
}

/// The bodies of one step. The balls' phases see them as walls while their blows change them, so
/// they lie in a cell. No call that borrows it leads to another.
pub(crate) struct Engine<'a> {
    stage: Stage<'a>,
    solver: RefCell<Solver<'a>>,
}

struct Solver<'a> {
    store: Store<'a>,
    stage: Stage<'a>,
    tempo: Tempo,
    /// How far into the stride the bodies have come, in seconds.
    time: f32,
    /// How many of its sub-steps are over.
    substep: u32,
    /// Once this runs out, nothing bounces.
    visits_left: usize,
    overflow: u32,
    /// Whether a ball's blow has bent the way of a body, which may have put its joints out.
    is_bent: bool,
    /// Whether any obstacle moves in this step.
    walls_move: bool,
    traction: Traction,
}

impl<'a> Engine<'a> {
    /// Wakes what a change to the whole world, or the `motion` of obstacles, disturbs.
    pub fn new(
        store: Store<'a>,
        obstacles: Obstacles<'a>,
        settings: &'a Settings,
        all_are_roused: bool,
        motion: Option<Bounds>,
    ) -> Self {
        let (stage, tempo) = (
            Stage {
                obstacles,
                settings,
            },
            Tempo::new(settings.step_rate()),
        );
        let mut solver = Solver {
            store,
            stage,
            tempo,
            time: 0.0,
            substep: 0,
            visits_left: 0,
            overflow: 0,
            is_bent: false,
            walls_move: motion.is_some(),
            traction: Traction::UNBOUNDED,
        };
        if all_are_roused {
            solver.store.wake_where(|_| true);
        }
        if let Some(motion) = motion {
            solver.wake_in_the_way(motion);
        }
        for Member { body, .. } in awake(solver.store.members) {
            (body.previous, body.last_turn) = (body.position, 0.0);
        }
        Self {
            stage,
            solver: RefCell::new(solver),
        }
    }
}

impl<'a> Stage<'a> {
    fn scene<'s>(
        &self,
        members: &'s [Member],
        parts: &'s [BodyPart],
        seconds: f32,
        tempo: &Tempo,
    ) -> Scene<'s>
    where
        'a: 's,
    {
        Scene {
            members,
            parts,
            obstacles: self.obstacles,
            settings: self.settings,
            seconds,
            tempo: *tempo,
        }
    }
}

impl Solver<'_> {
    /// How far into the step the bodies have come.
    fn seconds(&self) -> f32 {
        self.tempo.seconds(0.0) + self.time
    }

    fn scene(&self) -> Scene<'_> {
        self.stage.scene(
            self.store.members,
            self.store.parts,
            self.seconds(),
            &self.tempo,
        )
    }

    fn scene_and_pairs(&mut self) -> (Scene<'_>, &mut VecView<Pair>) {
        let seconds = self.seconds();
        (
            self.stage
                .scene(self.store.members, self.store.parts, seconds, &self.tempo),
            self.store.pairs,
        )
    }

    fn spend(&mut self, visits: usize) {
        self.visits_left = self.visits_left.saturating_sub(visits);
    }

    fn begin(&mut self, tempo: &Tempo, work_limit: Option<u32>) {
        (self.tempo, self.time, self.substep) = (*tempo, 0.0, 0);
        if core::mem::take(&mut self.store.upkeep.joints_have_changed) {
            self.store.arrange_joints();
        }
        for member in self.store.members.iter_mut() {
            (member.way, member.inverse_inertia) = (Motion::ZERO, member.body.inverse_inertia);
        }
        self.store.choose_axis_if_due();
        self.renew_pairs();
        self.mark_the_risen();
        self.forget_joints_forces();
        let usual = VISITS_PER_PAIR * self.store.pairs.len() + SPARE_VISITS;
        self.visits_left = work_limit.map_or(usual, |limit| (limit / WORK_OF_A_VISIT) as usize);
    }

    fn take_turn(
        &mut self,
        turn: Turn,
        balls: &mut Guests<'_, '_, '_>,
        reporter: &mut Reporter<'_>,
    ) {
        match turn {
            Turn::Begin => {
                self.traction = balls.substep.walls.traction;
                self.lead_tied_balls(balls.substep);
                self.travel(0.0, reporter);
            }
            Turn::Substep => {
                self.substep += 1;
                self.hold(balls, reporter);
                self.survey();
                self.travel(self.substep as f32 * self.tempo.substep_dt, reporter);
            }
            Turn::End => {
                self.clear_changes();
                self.part_from_balls(balls.substep);
                self.relieve();
                if !balls.substep.balls.is_empty() {
                    self.store.cover_ways(|member| member.body.is_awake());
                }
            }
        }
    }
}

impl Bodies for Engine<'_> {
    fn begin(&self, tempo: &Tempo, work_limit: Option<u32>) {
        self.solver.borrow_mut().begin(tempo, work_limit);
    }

    fn share_waking(
        &self,
        balls: &mut [BallSlot],
        contacts: &Contacts<'_>,
        census: &mut Census,
    ) -> bool {
        self.solver
            .borrow_mut()
            .store
            .share_waking(balls, contacts, census)
    }

    fn mark(&self, balls: &mut [BallSlot], contacts: &Contacts<'_>) {
        self.solver.borrow_mut().store.mark_guests(balls, contacts);
    }

    fn total_force(&self) -> f32 {
        let (store, gravity) = (
            &mut self.solver.borrow_mut().store,
            self.stage.settings.gravity,
        );
        let pulls = (store.joints.iter().flatten()).map(|member| member.pull.extent());
        awake(store.members)
            .map(|Member { body, .. }| body.acceleration(gravity).extent() / body.inverse_mass)
            .chain(pulls)
            .sum()
    }

    fn take_turn(&self, turn: Turn, balls: &mut Guests<'_, '_, '_>, reporter: &mut Reporter<'_>) {
        self.solver.borrow_mut().take_turn(turn, balls, reporter);
    }

    fn settle_on(&self, ball: &BallSlot, contact: &Contact, footing: Footing) {
        self.solver.borrow_mut().settle_on(ball, contact, footing);
    }

    fn end(&self, reporter: &mut Reporter<'_>) {
        let mut solver = self.solver.borrow_mut();
        solver.catch_up_motors();
        if core::mem::take(&mut solver.is_bent) {
            solver.clear_changes();
            solver.relieve();
            solver.store.cover_ways(|member| member.body.is_awake());
        }
        awake(solver.store.members).for_each(|member| member.body.straighten());
        solver.confine();
        solver.remove_broken_joints(&mut |event| reporter.tell(event));
    }

    fn lull(
        &self,
        balls: &mut [BallSlot],
        contacts: &Contacts<'_>,
        census: &mut Census,
        gravity: &GravityWatch,
    ) {
        self.solver
            .borrow_mut()
            .lull(balls, contacts, census, gravity);
    }

    fn finish(&self, balls: &Balls<'_>, reporter: &mut Reporter<'_>) -> u32 {
        let mut solver = self.solver.borrow_mut();
        if self.stage.settings.edges.wraps_at_all() {
            solver.store.cover_ways(Member::is_live);
        }
        solver.report_meetings(balls, reporter.has_sensors(), &mut |event| {
            reporter.tell(event)
        });
        solver
            .store
            .members
            .iter_mut()
            .for_each(|member| member.body.forced = Motion::ZERO);
        for member in solver.store.joints.iter_mut().flatten() {
            member.joint.reel.end_step();
        }
        solver.overflow
    }
}
