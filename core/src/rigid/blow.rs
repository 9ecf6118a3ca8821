//! A blow between bodies or on a wall, with all that it goes through: what those rest on, and their joints.
//!
//! The passes give the shape P of its impulses. As for balls, k·P changes the energy by
//! −k·D + k²·G/2, where D is P times the closing speeds and G is twice the energy of the changes
//! alone. So with k no more than (1 + e)·D/G, no energy is gained, however rough P is.

use super::Solver;
use super::pair::Pair;
use super::passes::{Bounce, Goal, stir};
use crate::math::{max, min};
use crate::model::{Event, Hit, Motion};
use crate::report::Reporter;
use crate::tuning::BALANCE;

impl Solver<'_> {
    /// Plays the blow of the pair at this place.
    #[inline(never)]
    pub(super) fn bounce(&mut self, place: usize, lateness: f32, reporter: &mut Reporter<'_>) {
        let in_a_bend = self.bounce_in_a_bend(place);
        let pair = &self.store.pairs[place];
        let (slots, closing_speed) = (
            pair.slots(),
            max(pair.points[0].closing_speed, pair.points[1].closing_speed),
        );
        let two = slots
            .iter()
            .filter_map(|&slot| self.store.members.get(slot));
        let inverse_mass = two.fold(f32::MAX, |least, each| min(each.body.inverse_mass, least));
        let bounce = Bounce {
            lateness,
            momentum: closing_speed / inverse_mass,
            in_a_bend: in_a_bend.map(|restitution| (pair.key, restitution)),
        };
        self.clear_changes();
        stir(self.store.members, slots);
        self.make_passes(Goal::Bounce(bounce), BALANCE * closing_speed, None);

        let whole = self.size_of(bounce);
        let size = self.bear(whole);
        self.report_blows(size, reporter);
        self.meet_in_blow();
        self.give_changes(size);
        // What a joint that gave way has left of it is the same blow.
        self.store.pairs[place].blows += u8::from(size == whole);
        self.survey();
    }

    /// The pairs that the passes have given an impulse.
    pub(super) fn pushing_pairs(&self) -> impl Iterator<Item = &Pair> {
        let pushes = |pair: &&Pair| {
            pair.solved.is_some() && pair.points[0].impulse + pair.points[1].impulse > 0.0
        };
        self.store.pairs.iter().filter(pushes)
    }

    /// D, over the pairs and the joints.
    pub(super) fn drive(&self, lateness: f32) -> f32 {
        let drives = self.pushing_pairs().map(|pair| {
            let fall = pair.fall(lateness, self.store.members, self.stage.settings.gravity);
            let [first, second] = pair
                .points
                .map(|line| line.impulse * (line.closing_speed + fall.dot(pair.normal)));
            first + second + pair.grip.impulse * (pair.grip.closing_speed + pair.normal.cross(fall))
        });
        drives.sum::<f32>() + self.joints_drive()
    }

    /// G.
    pub(super) fn give(&self) -> f32 {
        let moved = self
            .store
            .members
            .iter()
            .filter(|member| member.change != Motion::ZERO);
        let energies = moved.map(|member| {
            let Motion { velocity, spin } = member.change;
            (velocity.length_squared() + member.body.spread * spin * spin)
                / member.body.inverse_mass
        });
        energies.sum()
    }

    /// The factor on the impulses that best meets the goal, and gains no energy. Passes alone are
    /// slow to stop something heavy by something light.
    fn size_of(&self, bounce: Bounce) -> f32 {
        let (members, gravity) = (self.store.members.as_slice(), self.stage.settings.gravity);
        let (mut wanted, mut reached, mut restitution, mut is_driven) = (0.0, 0.0, 0.0, false);
        for pair in self.pushing_pairs() {
            let changes = pair.slots().map(|slot| {
                members
                    .get(slot)
                    .map_or(Motion::ZERO, |member| member.change)
            });
            for (line, opening) in pair
                .points
                .iter()
                .zip(pair.wanted(Goal::Bounce(bounce), 0.0, members, gravity).0)
            {
                wanted += line.impulse * opening;
                reached -= line.impulse * line.closing(pair.normal, changes);
            }
            restitution = max(bounce.restitution(pair), restitution);
            is_driven |= self
                .stage
                .obstacles
                .of(pair.key.partner)
                .is_some_and(|wall| wall.is_moving());
        }
        // Between a moving wall and another there is no solution, and the impulses all but cancel.
        let best = if is_driven {
            1.0
        } else {
            max(wanted / reached, 1.0)
        };
        max(
            min(
                (1.0 + restitution) * self.drive(bounce.lateness) / self.give(),
                best,
            ),
            0.0,
        )
    }

    /// Adds the changes, times `size`, to the velocities, and leaves each as what its body has gained.
    pub(super) fn give_changes(&mut self, size: f32) {
        for member in self
            .store
            .members
            .iter_mut()
            .filter(|member| member.change != Motion::ZERO)
        {
            let before = member.body.motion;
            member.body.motion += member.change * size;
            member.body.restrain();
            member.change = member.body.motion - before;
        }
        self.add_joints_impulses(size);
    }

    /// Reports each pair whose impulses, times `size`, have stopped a blow that is news.
    #[inline(never)]
    pub(super) fn report_blows(&mut self, size: f32, reporter: &mut Reporter<'_>) {
        for place in 0..self.store.pairs.len() {
            let pair = &mut self.store.pairs[place];
            if pair.solved.is_none() {
                continue;
            }
            if pair
                .points
                .iter()
                .any(|line| reporter.is_loud(line.closing_speed) && line.impulse > 0.0)
            {
                self.report_blow(place, size, reporter);
            } else {
                pair.is_told = false;
            }
        }
    }

    #[inline(never)]
    fn report_blow(&mut self, place: usize, size: f32, reporter: &mut Reporter<'_>) {
        let (pair, scene) = (&self.store.pairs[place], self.scene());
        let Some(line) = pair
            .resultant()
            .filter(|line| reporter.is_loud(line.closing_speed))
        else {
            return self.store.pairs[place].is_told = false;
        };
        let is_borne = line.closing_speed < pair.borne_speed(&line, scene.members, &self.tempo);
        let Some(other) = scene
            .thing(pair.key.partner)
            .filter(|_| !pair.is_told && !is_borne)
        else {
            return;
        };
        let (slot, body) = (pair.slots()[0], &scene.members[pair.slots()[0]].body);
        let inverse_mass = pair.inverse_mass(&line, scene.members);
        reporter.tell(Event::BodyHit(Hit {
            subject: body.id(slot),
            other,
            point: body.position + pair.arm_of(&line),
            normal: pair.normal,
            closing_speed: line.closing_speed,
            // A sub-step may take only the first part of a landing.
            impulse: max(line.impulse * size, line.closing_speed / inverse_mass),
        }));
        let two = (pair.key.body, pair.key.partner);
        for same in self
            .store
            .pairs
            .iter_mut()
            .filter(|same| (same.key.body, same.key.partner) == two)
        {
            same.is_told = true;
        }
    }
}
