//! Passes over the pairs and the joints: the one solver behind loads, blows and overlaps.
//!
//! They leave a `change` on each body, and an `impulse` on each line and row. A pass visits only what
//! bears on a body that the last one stirred, so a small or a settled scene gets many for little.

use super::Solver;
use super::pair::{Key, Pair};
use super::store::Member;
use crate::constraint::Guests;
use crate::math::max;
use crate::model::Motion;
use crate::wall::Traction;

/// Passes end after this many, or once they have visited each pair twice and this many besides.
const MOST_PASSES: u8 = 24;
const SPARE_VISITS: usize = 96;

/// What the changes are to bring about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// In velocity: that nothing closes by more than its gap in a sub-step.
    Hold,
    /// In velocity: that what touches and closes bounces.
    Bounce(Bounce),
    /// In velocity: that what touches closes no faster than before.
    Bear,
    /// The same, and that the motors which are behind come up to their speeds.
    CatchUp,
    /// In place: that overlaps shrink, and joints fit.
    Part,
}

/// When and how the pairs of a blow bounce.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bounce {
    /// In seconds after the moment whose velocities the bodies have.
    pub lateness: f32,
    /// That of the heavier of the two that have met, as the other sees it.
    pub momentum: f32,
    /// A pair that closes only because a round wall bends, and the restitution that this asks of it.
    pub in_a_bend: Option<(Key, f32)>,
}

impl Bounce {
    pub fn restitution(&self, pair: &Pair) -> f32 {
        match self.in_a_bend {
            // It holds however many blows the pair has had, or the body would sink deeper with each.
            Some((key, restitution)) if key == pair.key => restitution,
            _ => pair.bounce(),
        }
    }
}

/// One run of passes.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub goal: Goal,
    /// From 1.
    pub number: u8,
    /// A change that moves no point of a body by more than this does not stir it.
    pub tolerance: f32,
}

impl Pass {
    /// One that stirs nothing.
    pub fn quiet(goal: Goal) -> Self {
        Self {
            goal,
            number: 0,
            tolerance: f32::MAX,
        }
    }
}

impl Member {
    /// Adds to its change, and has the next pass look at it if that matters.
    #[inline]
    pub(super) fn nudge(&mut self, change: Motion, pass: &Pass) {
        self.change += change;
        self.stir(change.top_speed(self.body.reach), pass);
    }

    /// Has the next pass look at it, if a change of this size matters.
    #[inline]
    pub(super) fn stir(&mut self, change: f32, pass: &Pass) {
        if change > pass.tolerance {
            self.stirred_for = pass.number + 1;
        }
    }
}

/// Has the first pass look at the bodies in these slots.
pub(super) fn stir(members: &mut [Member], slots: [usize; 2]) {
    for slot in slots {
        if let Some(member) = members.get_mut(slot) {
            member.stirred_for = 1;
        }
    }
}

impl Solver<'_> {
    /// Readies the passes for a goal that starts from nothing, with no body stirred.
    #[inline(never)]
    pub(super) fn clear_changes(&mut self) {
        for member in self.store.members.iter_mut() {
            (member.change, member.stirred_for) = (Motion::ZERO, 0);
            member.inverse_inertia = member.body.inverse_inertia;
        }
        self.store
            .pairs
            .iter_mut()
            .for_each(|pair| pair.solved = None);
        self.store
            .blocks
            .iter_mut()
            .for_each(|block| block.is_aimed = false);
    }

    /// Makes passes until no body is stirred, or they have cost enough. Balls take part only in `Hold`.
    #[inline(never)]
    pub(super) fn make_passes(
        &mut self,
        goal: Goal,
        tolerance: f32,
        mut balls: Option<&mut Guests<'_, '_, '_>>,
    ) {
        let (mut visits, most) = (0, self.store.pairs.len() + SPARE_VISITS);
        // A large scene spends its few passes on what is most amiss.
        let tolerance = tolerance * max(self.store.pairs.len() as f32 / 32.0, 1.0);
        if !self.store.blocks.is_empty() {
            (self.store).list_contacts(balls.as_ref().map(|balls| &*balls.substep));
        }
        for number in 1..=MOST_PASSES {
            let pass = Pass {
                goal,
                number,
                tolerance,
            };
            visits += self.pass_over_pairs(&pass);
            if let Some(balls) = &mut balls {
                visits += self.pass_over_balls(balls, &pass);
            }
            visits += self.pass_over_joints(balls.as_mut().map(|balls| &mut *balls.substep), &pass);
            self.spend(self.store.pairs.len() / 16);
            if visits > most
                || self
                    .store
                    .members
                    .iter()
                    .all(|member| member.stirred_for <= number)
            {
                break;
            }
        }
        if self.walls_move && goal != Goal::Part {
            self.pass_over_still_walls(goal);
        }
        if goal != Goal::Hold {
            self.spend(visits);
            self.drop_overflowed_changes();
        }
    }

    /// What a moving wall crushes has no solution. The walls that stand still have the last word.
    #[inline(never)]
    fn pass_over_still_walls(&mut self, goal: Goal) {
        let (members, stage) = (self.store.members.as_mut_slice(), &self.stage);
        let (substep_rate, pass) = (1.0 / self.tempo.substep_dt, Pass::quiet(goal));
        for pair in self.store.pairs.iter_mut() {
            if let Some(solved @ ([true, _] | [_, true])) = pair.solved
                && pair.is_on_a_still_wall(&stage.obstacles)
            {
                let wanted = pair.wanted(goal, substep_rate, members, stage.settings.gravity);
                pair.solve(solved, wanted, f32::MAX, members, &pass);
            }
        }
    }

    /// A huge body of almost no inertia can take the passes past the largest `f32`.
    fn drop_overflowed_changes(&mut self) {
        for Member { change, .. } in self.store.members.iter_mut() {
            if !change.top_speed(1.0).is_finite() {
                *change = Motion::ZERO;
            }
        }
    }

    #[inline(never)]
    fn pass_over_pairs(&mut self, pass: &Pass) -> usize {
        let traction = match pass.goal {
            Goal::Hold => self.traction,
            Goal::Bounce(Bounce { momentum, .. }) => Traction {
                effort: self.traction.effort + momentum,
            },
            // These ask nothing of a surface's speed.
            Goal::Bear | Goal::CatchUp | Goal::Part => Traction::UNBOUNDED,
        };
        let (obstacles, seconds) = (&self.stage.obstacles, self.seconds());
        let (members, gravity) = (
            self.store.members.as_mut_slice(),
            self.stage.settings.gravity,
        );
        let (substep_rate, mut visits) = (1.0 / self.tempo.substep_dt, 0);
        for pair in self.store.pairs.iter_mut() {
            let is_stirred = |slot: usize| {
                members
                    .get(slot)
                    .is_some_and(|member| member.stirred_for >= pass.number)
            };
            if pair.solved == Some([false; 2]) || !pair.slots().into_iter().any(is_stirred) {
                continue;
            }
            let solved = pair
                .solved
                .unwrap_or_else(|| pair.start_from_nothing(pass.goal));
            if solved != [false; 2] {
                let most_grip = (obstacles.of(pair.key.partner)).map_or(f32::MAX, |wall| {
                    pair.most_grip(wall, seconds, members, traction)
                });
                pair.solve(
                    solved,
                    pair.wanted(pass.goal, substep_rate, members, gravity),
                    most_grip,
                    members,
                    pass,
                );
                visits += 1;
            }
        }
        visits
    }
}
