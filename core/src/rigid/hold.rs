//! One sub-step of gravity, forces and loads, which act at an instant in its middle.
//!
//! Between two such instants each body moves evenly. So a flight is an exact parabola, and what rests
//! has no velocity at all.

use super::Solver;
use super::passes::Goal;
use super::store::{Member, awake};
use crate::constraint::Guests;
use crate::math::Decay;
use crate::model::Motion;
use crate::report::Reporter;
use crate::tuning::BALANCE;

impl Solver<'_> {
    pub(super) fn hold(&mut self, balls: &mut Guests<'_, '_, '_>, reporter: &mut Reporter<'_>) {
        self.clear_changes();
        self.accelerate();
        self.steady_taut_bodies();
        self.repeat_pairs_loads();
        self.repeat_balls_loads(balls.substep);
        self.repeat_joints_loads(balls.substep);
        // Less than may be left over in what counts as in balance, through a pile ten deep.
        let tolerance =
            10.0 * BALANCE * self.stage.settings.gravity.extent() * self.tempo.substep_dt;
        self.make_steady_passes(Goal::Hold, tolerance, Some(balls));
        while self.visits_left > 0 && self.let_go(balls) {
            self.make_steady_passes(Goal::Hold, tolerance, Some(balls));
        }

        for member in awake(self.store.members) {
            member.body.motion += member.change;
            member.body.restrain();
            member.set(Member::BORNE, false);
        }
        self.report_blows(1.0, reporter);
        self.keep_pairs_loads();
        self.keep_balls_loads(balls.substep);
        self.keep_joints_loads();
    }

    #[inline(never)]
    fn accelerate(&mut self) {
        let (settings, dt) = (self.stage.settings, self.tempo.substep_dt);
        for member in awake(self.store.members) {
            let body = &member.body;
            let acceleration = Motion {
                velocity: body.acceleration(settings.gravity),
                ..body.forced
            };
            member.change = acceleration * dt;
            member.stirred_for = 1;
            let drags = [body.nature.drag, body.nature.angular_drag].map(|own| settings.drag + own);
            if drags != [0.0; 2] {
                let [sliding, turning] = drags.map(|drag| Decay::new(drag * dt));
                member.change.velocity = member.change.velocity * sliding.carry
                    - body.motion.velocity * (1.0 - sliding.keep);
                member.change.spin =
                    member.change.spin * turning.carry - body.motion.spin * (1.0 - turning.keep);
            }
        }
    }

    /// A point that is about to have a blow is left to that.
    #[inline(never)]
    fn repeat_pairs_loads(&mut self) {
        let judge = self.judge();
        let (seconds, members) = (self.seconds(), self.store.members.as_mut_slice());
        for pair in self.store.pairs.iter_mut() {
            if members[pair.slots()[0]].body.is_awake() {
                let curve = if pair.is_on_a_curve() {
                    (self.stage)
                        .scene(members, self.store.parts, seconds, &self.tempo)
                        .measure_curve(pair)
                } else {
                    None
                };
                let (mut solved, dt) = (pair.has_points(), self.tempo.substep_dt);
                if solved[0]
                    && !judge.is_calm(pair)
                    && !curve.is_some_and(|curve| curve.explains(pair, dt))
                {
                    solved =
                        [0, 1].map(|point| solved[point] && !judge.is_blow(pair, point, members));
                }
                if let Some(curve) = curve {
                    curve.lead(pair);
                }
                pair.repeat_loads(solved, dt, members);
            }
        }
    }

    #[inline(never)]
    fn keep_pairs_loads(&mut self) {
        let (members, rate) = (
            self.store.members.as_mut_slice(),
            1.0 / self.tempo.substep_dt,
        );
        for pair in self
            .store
            .pairs
            .iter_mut()
            .filter(|pair| pair.solved.is_some())
        {
            let [first, second] = &mut pair.points;
            for line in [first, second, &mut pair.grip] {
                line.load = line.impulse * rate;
            }
            if pair.is_loaded() {
                for slot in pair.slots() {
                    if let Some(member) = members.get_mut(slot) {
                        member.set(Member::BORNE, true);
                    }
                }
            }
        }
    }
}
