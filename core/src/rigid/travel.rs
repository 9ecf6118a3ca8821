//! Moves the bodies from one sub-step to the next, and stops them all for each blow on the way.
//!
//! Two that are far apart are moved no further than they can be without touching, and measured
//! again. So nothing is too fast or too thin to be hit.

use super::Solver;
use super::pair::{Pair, Reach};
use super::store::{Member, awake};
use crate::broad::Obstacles;
use crate::geometry::slop;
use crate::math::{Vec2, clamp, max, min, sqrt};
use crate::model::{Fixed, Motion, Tempo};
use crate::report::Reporter;

/// In a stride, a pair has this many blows that bounce, and as many more that do not.
const MOST_BOUNCES: u8 = 8;
/// Two that are near are measured again once they have turned by this many radians.
const MOST_TURN: f32 = 0.25;

/// A blow stops every body. So the more bodies and pairs there are, up to this many, the harder are
/// the landings that are left to the sub-steps.
const CROWD: f32 = 128.0;

/// Tells a blow from a rest.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    obstacles: Obstacles<'a>,
    gravity: Vec2,
    tempo: Tempo,
    /// The share of the speed that `is_fast` above which a landing with no bounce is a blow too.
    hard: f32,
    /// Whether there is work left to spend on blows.
    has_work: bool,
}

impl Judge<'_> {
    /// Whether a pair closes so gently that it can have no blow. It is quick to tell.
    #[inline(always)]
    pub fn is_calm(&self, pair: &Pair) -> bool {
        let fastest = max(pair.points[0].closing_speed, pair.points[1].closing_speed);
        fastest * self.tempo.substep_dt <= self.hard * pair.near()
            && (pair.restitution == Fixed::ZERO || fastest <= 0.0)
    }

    /// Whether a point closes too fast to be left to the sub-steps, or bounces high enough to be seen.
    #[inline(never)]
    pub fn is_blow(&self, pair: &Pair, point: usize, members: &[Member]) -> bool {
        let (line, tempo) = (&pair.points[point], &self.tempo);
        if !(self.has_work && line.closing_speed > 0.0) {
            return false;
        } else if pair.is_spent() {
            // The walls that stand still have the last word.
            return self.is_fast(pair, point) && pair.is_on_a_still_wall(&self.obstacles);
        }
        let is_hard = line.closing_speed * tempo.substep_dt > self.hard * pair.near();
        let is_borne = || line.closing_speed < pair.borne_speed(line, members, tempo);
        self.is_fast(pair, point)
            || ((is_hard || self.bounces(pair, point, members)) && !is_borne())
    }

    #[inline]
    fn is_fast(&self, pair: &Pair, point: usize) -> bool {
        pair.points[point].closing_speed * self.tempo.substep_dt > pair.near()
    }

    /// Whether its bounce outlasts a stride, against what presses the two together.
    fn bounces(&self, pair: &Pair, point: usize, members: &[Member]) -> bool {
        let (line, tempo) = (&pair.points[point], &self.tempo);
        let pulls = pair.slots().map(|slot| {
            members.get(slot).map(|member| {
                (
                    member.is(Member::BORNE),
                    member.body.acceleration(self.gravity),
                )
            })
        });
        let borne = pulls.iter().flatten().filter(|(is_borne, _)| *is_borne);
        // In a pile, nothing finer than a sub-step's gain is told apart.
        let pressing = borne.fold(
            pair.fall(1.0, members, self.gravity).dot(pair.normal),
            |most, (_, pull)| {
                max(
                    max(
                        pull.dot(pair.normal).abs(),
                        pull.length() / tempo.substeps as f32,
                    ),
                    most,
                )
            },
        );
        pair.bounce() * line.closing_speed > max(pressing * tempo.dt, slop(pair.grain()))
    }

    /// When within `seconds` a pair has to be looked at.
    #[inline(always)]
    fn arrival(&self, pair: &Pair, seconds: f32, members: &[Member]) -> Option<f32> {
        if pair.reach == Reach::Far {
            let (gap, closing_speed) = (max(pair.gaps[0], 0.0), pair.points[0].closing_speed);
            (gap < closing_speed * seconds).then(|| gap / closing_speed)
        } else if self.is_calm(pair) && pair.pace * seconds <= pair.near() {
            None
        } else {
            self.arrival_from_near(pair, seconds, members)
        }
    }

    #[inline(never)]
    fn arrival_from_near(&self, pair: &Pair, seconds: f32, members: &[Member]) -> Option<f32> {
        let mut first = None;
        for (point, exists) in pair.has_points().into_iter().enumerate() {
            let (gap, closing_speed) =
                (max(pair.gaps[point], 0.0), pair.points[point].closing_speed);
            if exists
                && gap < closing_speed * first.unwrap_or(seconds)
                && (self.is_blow(pair, point, members)
                    || (!self.has_work && self.is_fast(pair, point)))
            {
                first = Some(gap / closing_speed);
            }
        }
        if pair.pace * seconds > pair.near() {
            let spins = pair.slots().map(|slot| match members.get(slot) {
                Some(Member { body, .. }) if body.arm > 0.0 => body.motion.spin.abs(),
                _ => 0.0,
            });
            let mut time = MOST_TURN / (spins[0] + spins[1]);
            if let Some(radius) = pair.round_wall(&self.obstacles) {
                // By then the wall may have bent into its way by as much as counts as near.
                let bend = max(radius - pair.grip.arms[0].abs(), pair.near());
                time = min(sqrt(2.0 * bend * pair.near()) / pair.pace, time);
            }
            if time < first.unwrap_or(seconds) {
                first = Some(time);
            }
        }
        first
    }
}

impl Pair {
    /// Whether it has had all the blows of a stride.
    fn is_spent(&self) -> bool {
        self.blows >= 2 * MOST_BOUNCES
    }

    pub(super) fn is_on_a_still_wall(&self, obstacles: &Obstacles<'_>) -> bool {
        let partner = self.key.partner;
        !(partner.is_body() || obstacles.of(partner).is_some_and(|wall| wall.is_moving()))
    }

    /// The radius of its partner, if that is a hollow circle or an arc.
    pub(super) fn round_wall(&self, obstacles: &Obstacles<'_>) -> Option<f32> {
        let wall = &obstacles.of(self.key.partner)?.state;
        wall.is_round().then_some(wall.radius)
    }

    /// The restitution of its next blow.
    #[inline]
    pub(super) fn bounce(&self) -> f32 {
        if self.blows < MOST_BOUNCES {
            self.restitution.get()
        } else {
            0.0
        }
    }
}

impl<'a> Solver<'a> {
    pub(super) fn judge(&self) -> Judge<'a> {
        Judge {
            obstacles: self.stage.obstacles,
            gravity: self.stage.settings.gravity,
            tempo: self.tempo,
            hard: clamp(
                (self.store.pairs.len() + self.store.members.len()) as f32 / CROWD,
                0.1,
                1.0,
            ),
            has_work: self.visits_left > 0,
        }
    }

    /// Goes on to half a sub-step after `middle`, or to the stride's end. The bodies have the
    /// velocities that their flights have at that moment.
    #[inline(never)]
    pub(super) fn travel(&mut self, middle: f32, reporter: &mut Reporter<'_>) {
        let end = min(middle + 0.5 * self.tempo.substep_dt, self.tempo.dt);
        while let Some((place, seconds)) = self.first_arrival(end - self.time) {
            self.drift(seconds);
            if self.visits_left == 0 {
                return self.wait_until(end);
            }
            self.spend(1 + (self.store.members.len() + self.store.pairs.len()) / 4);
            let judge = self.judge();
            let (scene, pairs) = self.scene_and_pairs();
            let pair = &mut pairs[place];
            if pair.wear > 0.0 {
                scene.measure(pair);
            }
            let (exists, touching) = (pair.has_points(), 0.5 * slop(pair.grain()));
            let is_due = |point: usize| {
                exists[point]
                    && pair.gaps[point] <= touching
                    && judge.is_blow(pair, point, scene.members)
            };
            match ((0..2).any(is_due), pair.is_spent(), pair.slots()[0]) {
                (false, ..) => {}
                (true, false, _) => self.bounce(place, self.time - middle, reporter),
                (true, true, slot) => self.stop(slot),
            }
        }
        self.drift(end - self.time);
    }

    /// Takes note of new velocities.
    #[inline(never)]
    pub(super) fn survey(&mut self) {
        self.search_for_strays(self.tempo.dt - self.time);
        self.survey_pairs();
    }

    #[inline(never)]
    pub(super) fn survey_pairs(&mut self) {
        let (scene, pairs) = self.scene_and_pairs();
        for pair in pairs
            .iter_mut()
            .filter(|pair| scene.members[pair.slots()[0]].body.is_awake())
        {
            scene.survey(pair);
        }
    }

    #[inline(never)]
    fn first_arrival(&self, seconds: f32) -> Option<(usize, f32)> {
        let (judge, mut first) = (self.judge(), None);
        for (place, pair) in self.store.pairs.iter().enumerate() {
            if let Some(time) = judge.arrival(
                pair,
                first.map_or(seconds, |(_, time)| time),
                self.store.members,
            ) {
                first = Some((place, time));
            }
        }
        first
    }

    /// Moves every body on evenly.
    #[inline(never)]
    fn drift(&mut self, seconds: f32) {
        if seconds <= 0.0 {
            return;
        }
        self.time += seconds;
        for member in awake(self.store.members) {
            member.shift(member.body.motion * seconds);
        }
        let (scene, pairs) = self.scene_and_pairs();
        for pair in pairs.iter_mut().filter(|pair| pair.pace > 0.0) {
            pair.advance(seconds);
            if pair.is_worn(scene.tempo.substep_dt) {
                scene.measure(pair);
            }
        }
    }

    /// Stops a body that is wedged against a wall.
    #[cold]
    fn stop(&mut self, slot: usize) {
        self.store.members[slot].body.motion = Motion::ZERO;
        self.overflow = self.overflow.saturating_add(1);
        self.survey();
    }

    /// With no work left to spend on a blow, the bodies wait for the next sub-step to stop it.
    #[cold]
    fn wait_until(&mut self, end: f32) {
        (self.time, self.overflow) = (end, self.overflow.saturating_add(1));
        let (scene, pairs) = self.scene_and_pairs();
        pairs.iter_mut().for_each(|pair| _ = scene.measure(pair));
    }
}
