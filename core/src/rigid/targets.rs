//! How bodies take the blows of balls.
//!
//! The balls' impacts are played after the bodies have moved. A blow changes a body's velocity, and
//! bends the rest of its way as far as there is room for that.

use super::passes::Goal;
use super::store::Member;
use super::{Engine, Solver};
use crate::geometry::{Bounds, slop};
use crate::impact::{Answer, Collision, Impact, Targets};
use crate::math::{Vec2, max};
use crate::model::{BallSlot, Balls, Motion, Settings};
use crate::tuning::LINK_TOLERANCE;

impl Member {
    /// From its centre to the place on a ball with this normal, at `time` from 0 to 1.
    pub(super) fn arm_at(
        &self,
        ball: &BallSlot,
        normal: Vec2,
        time: f32,
        settings: &Settings,
    ) -> Vec2 {
        let centre = self.body.position - self.way.velocity * (1.0 - time);
        settings.short_way(ball.position_at(time) - centre) - normal * ball.radius
    }
}

impl Solver<'_> {
    /// A collision's body, and its arm.
    fn struck(
        &self,
        impact: &Impact,
        collision: &Collision,
        balls: &[BallSlot],
    ) -> Option<(usize, Vec2)> {
        let slot = collision.partner.body_slot();
        let ball = &balls[impact.ball_of(collision)];
        Some((
            slot,
            self.store.members.get(slot)?.arm_at(
                ball,
                collision.normal,
                impact.time,
                self.stage.settings,
            ),
        ))
    }

    fn answer(
        &mut self,
        impact: &Impact,
        balls: &[BallSlot],
        impulse: fn(&Collision) -> Vec2,
    ) -> Answer {
        // Sleepers have taken no sub-step.
        self.time = self.tempo.dt;
        self.clear_changes();
        let mut fastest = 0.0;
        for collision in &impact.collisions {
            if let Some((slot, arm)) = self.struck(impact, collision, balls) {
                self.store.wake(slot);
                let member = &mut self.store.members[slot];
                member.change += member.body.response(-impulse(collision), arm);
                member.stirred_for = u8::from(self.visits_left > 0);
                fastest = max(member.change.top_speed(member.body.reach), fastest);
            }
        }
        self.make_passes(Goal::Bear, LINK_TOLERANCE * fastest, None);
        Answer {
            give: self.give(),
            drive: self.drive(0.0),
        }
    }

    fn take(&mut self, impact: &mut Impact, balls: &Balls<'_>, size: f32) -> Option<Bounds> {
        self.give_changes(size);
        for place in 0..impact.collisions.len() {
            let collision = &impact.collisions[place];
            if let Some((slot, arm)) = self.struck(impact, collision, balls.slots) {
                self.meet_ball(slot, impact.ball_of(collision), balls, false);
                impact.collisions[place].surface_velocity +=
                    self.store.members[slot].change.at(arm);
            }
        }
        let (dt, time) = (self.tempo.dt, impact.time);
        let seconds = (1.0 - time) * dt;
        let has_moved = |member: &Member| member.change != Motion::ZERO;
        let shows = |Member { body, change, .. }: &Member| {
            change.top_speed(body.arm) * seconds > slop(body.grain())
        };
        let is_seen = self.store.members.iter().any(shows);
        if is_seen {
            self.search_for_strays(seconds);
        }
        let share = if is_seen {
            self.room_for_changes(seconds) / seconds
        } else {
            1.0
        };
        self.shift_by_changes(share * seconds);
        for member in self.store.members.iter_mut() {
            // Its way stays where it was at that moment.
            member.way += member.change * (share * time * dt);
        }
        self.survey_pairs();
        if !is_seen {
            return None;
        }
        self.is_bent = !self.store.blocks.is_empty();
        self.store
            .cover_ways(|member| has_moved(member) || member.is(Member::SEARCHING));
        let moved = self
            .store
            .rank
            .iter()
            .filter(|ranked| has_moved(&self.store.members[usize::from(ranked.slot)]));
        moved.map(|ranked| ranked.bounds).reduce(Bounds::union)
    }
}

impl Targets for Engine<'_> {
    fn any_is_awake(&self) -> bool {
        self.solver.borrow().store.any_is_awake()
    }

    fn answer(
        &self,
        impact: &Impact,
        balls: &[BallSlot],
        impulse: fn(&Collision) -> Vec2,
    ) -> Answer {
        self.solver.borrow_mut().answer(impact, balls, impulse)
    }

    fn bear(&self, impact: &Impact, balls: &[BallSlot], size: f32) -> f32 {
        let mut solver = self.solver.borrow_mut();
        let is_heavier = |collision: &Collision| {
            (solver.store.members.get(collision.partner.body_slot())).is_some_and(|member| {
                balls[impact.ball_of(collision)].inverse_mass < member.body.inverse_mass
            })
        };
        let follows = impact.collisions.iter().any(is_heavier);
        let seconds = (1.0 - impact.time) * solver.tempo.dt;
        solver.bear_late(size, seconds, follows)
    }

    fn take(&self, impact: &mut Impact, balls: &Balls<'_>, size: f32) -> Option<Bounds> {
        self.solver.borrow_mut().take(impact, balls, size)
    }

    fn advance(&self, collision: &Collision, ball: &BallSlot, time: f32) -> f32 {
        let solver = self.solver.borrow();
        solver
            .store
            .members
            .get(collision.partner.body_slot())
            .map_or(0.0, |member| {
                member
                    .way
                    .at(member.arm_at(ball, collision.normal, time, solver.stage.settings))
                    .dot(collision.normal)
            })
    }
}
