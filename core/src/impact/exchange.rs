//! The laws of one impact.
//!
//! With closing speed u, slip s, restitution e, friction μ and reduced mass m, one collision gives
//! J = (1 + e)·m·u along its normal, and then −m·s/3 along the rims, but at most μ·J.
//!
//! Where collisions share balls or links, those formulas give only the shape P of the impulses. Its
//! size follows from the work that it does: k·P changes the energy by −k·D + k²·G/2, where D is P
//! times the closing speeds and G is Σ impulse² / mass over every ball that it moves. So
//! k = (1 + e)·D/G, and whatever P is, no energy is gained.

use super::collision::{Collision, Impact};
use super::{Sweep, work};
use crate::constraint::Push;
use crate::math::{Vec2, clamp, max, min};
use crate::model::{BallSlot, flag};

/// Passes over the collisions of one impact. Each at least halves the error of a wedge of 60°.
const PASSES: usize = 12;

/// k = (1 + e)·D/G, or 0 for what does not close.
#[inline(always)]
fn size_of_push(drive: f32, give: f32, restitution: f32) -> f32 {
    if !(drive > 0.0 && give > 0.0 && restitution >= 0.0) {
        0.0
    } else if restitution == 1.0 && 2.0 * drive > give {
        // This is all but 2, where floats are finer below than above. With no loss to hide it, rounding
        // there would heat a gas by 0.1% a day. Around 3 they are evenly spaced.
        (3.0 + 2.0 * (drive - give) / give) - 1.0
    } else {
        drive / give * (1.0 + restitution)
    }
}

impl Sweep<'_, '_> {
    #[inline]
    pub(super) fn velocity_at(&self, slot: usize, time: f32) -> Vec2 {
        self.balls
            .velocity_at(slot, time, self.walls.settings, &self.walls.tempo)
    }

    /// Gives the balls of an impact their impulses.
    #[inline(always)]
    pub(super) fn exchange(&mut self, impact: &mut Impact) {
        if self.bounce(impact) {
            self.rub(impact);
        }
    }

    /// Tells whether there is any friction.
    #[inline(always)]
    fn bounce(&mut self, impact: &mut Impact) -> bool {
        let (mut total, mut drive, mut rebound) = (0.0, 0.0, 0.0);
        for _ in 0..if impact.collisions.len() > 1 {
            PASSES
        } else {
            1
        } {
            (total, drive, rebound) = (0.0, 0.0, 0.0);
            for collision in &mut impact.collisions {
                let change = |member: u8| match impact.pushes.get(usize::from(member)) {
                    Some(push) => push.impulse * self.balls.slots[push.slot].inverse_mass,
                    None => Vec2::ZERO,
                };
                let parting = (change(collision.members[0]) - change(collision.members[1]))
                    .dot(collision.normal);
                let more = max(
                    (collision.closing_speed - parting) / collision.inverse_mass,
                    -collision.impulse,
                );
                collision.impulse += more;
                collision.push(&mut impact.pushes, collision.normal * more);
                total += collision.impulse;
                drive += collision.impulse * collision.closing_speed;
                rebound += collision.impulse * collision.restitution;
            }
        }
        let (drive, give) = self.drive_and_give(impact, drive, 0.0, |collision| {
            collision.normal * collision.impulse
        });
        let size = self.bearable(impact, size_of_push(drive, give, rebound / total));
        let mut has_friction = false;
        for collision in &mut impact.collisions {
            collision.impulse *= size;
            has_friction |= collision.friction * collision.impulse > 0.0;
        }
        self.give(impact, size);
        has_friction
    }

    #[inline(never)]
    fn rub(&mut self, impact: &mut Impact) {
        let (mut twists, mut drive) = ([0.0; Push::MOST], 0.0);
        for place in 0..impact.collisions.len() {
            let slip = self.slip(impact, &impact.collisions[place]);
            let (rims, collision) = (
                self.rims_response(impact, &impact.collisions[place]),
                &mut impact.collisions[place],
            );
            let most = collision.friction * collision.impulse;
            let grip = clamp(-slip / (collision.inverse_mass + rims), -most, most);
            collision.grip = grip;
            collision.push(&mut impact.pushes, collision.normal.perpendicular() * grip);
            for member in collision.members {
                if let Some(twist) = twists.get_mut(usize::from(member)) {
                    *twist += grip;
                }
            }
            drive -= grip * slip;
        }
        let rim_change = |sweep: &Self, push: &Push, twist: f32| {
            -twist * sweep.balls.slots[push.slot].rim_response()
        };
        let spun = impact
            .pushes
            .iter()
            .zip(twists)
            .map(|(push, twist)| -twist * rim_change(self, push, twist));
        let (drive, give) = self.drive_and_give(impact, drive, spun.sum(), |collision| {
            collision.normal.perpendicular() * collision.grip
        });
        let size = self.bearable(impact, min(size_of_push(drive, give, 0.0), 1.0));
        for (push, twist) in impact.pushes.iter().zip(twists) {
            let change = size * rim_change(self, push, twist);
            let ball = &mut self.balls.slots[push.slot];
            ball.rim_speed += change;
            // The stride's end turns it as if it had spun this fast throughout.
            ball.roll(-change * impact.time * self.walls.tempo.dt);
        }
        self.give(impact, size);
    }

    /// What an impulse of 1 along them takes off the speeds of a collision's rims.
    fn rims_response(&self, impact: &Impact, collision: &Collision) -> f32 {
        let other = self.balls.slots.get(collision.partner.slot());
        self.balls.slots[impact.ball_of(collision)].rim_response()
            + other.map_or(0.0, BallSlot::rim_response)
    }

    /// How fast the rims of a collision slide on each other.
    fn slip(&self, impact: &Impact, collision: &Collision) -> f32 {
        let slot = impact.ball_of(collision);
        let (velocity, rim_speed) = match self.balls.slots.get(collision.partner.slot()) {
            Some(other) => (
                self.velocity_at(collision.partner.slot(), impact.time),
                other.rim_speed,
            ),
            None => (collision.surface_velocity, 0.0),
        };
        collision
            .normal
            .cross(self.velocity_at(slot, impact.time) - velocity)
            - self.balls.slots[slot].rim_speed
            - rim_speed
    }

    /// D and G for an impact's pushes, with the answers of the links and the bodies. `drive` is the balls' D,
    /// `spun` the part of G that goes into spin, and `impulse` what a collision gives its ball.
    #[inline(always)]
    fn drive_and_give(
        &mut self,
        impact: &mut Impact,
        mut drive: f32,
        spun: f32,
        impulse: fn(&Collision) -> Vec2,
    ) -> (f32, f32) {
        let (mut give, mut flags) = (spun, 0);
        for push in &impact.pushes {
            let ball = &self.balls.slots[push.slot];
            give += (push.impulse * ball.inverse_mass).dot(push.impulse);
            flags |= ball.flags;
        }
        if let Some(targets) = self.targets_of(impact) {
            let answer = targets.answer(impact, self.balls.slots, impulse);
            (drive, give) = (drive + answer.drive, give + answer.give);
        }
        // Between a moving wall and another there is no solution, and the impulses all but cancel.
        drive = min(drive, 2.0 * give);
        if let Some(links) = self.links.as_mut().filter(|_| flags & flag::LINKED != 0) {
            let reaction = links.react(&self.balls, &impact.pushes, impact.time, self.walls);
            (drive, give) = (drive - reaction.work, give - reaction.resistance);
            impact.reaction = Some(reaction);
        }
        (drive, give)
    }

    /// Gives out an impact's pushes, and the answers of the links and the bodies, each times `size`.
    #[inline(always)]
    fn give(&mut self, impact: &mut Impact, size: f32) {
        if let Some(area) = self
            .targets_of(impact)
            .and_then(|targets| targets.take(impact, &self.balls, size))
        {
            self.bent = Some(self.bent.map_or(area, |bent| bent.union(area)));
        }
        for push in &mut impact.pushes {
            self.kick(
                push.slot,
                core::mem::take(&mut push.impulse) * size,
                impact.time,
            );
        }
        if impact.reaction.is_some() {
            self.give_through_links(impact, size);
        }
    }

    #[inline(never)]
    fn give_through_links(&mut self, impact: &Impact, size: f32) {
        let time_left = (1.0 - impact.time) * self.walls.tempo.dt;
        for row in impact.rows() {
            self.work.spend(work::LINK);
            let asked = self.links.as_mut().map(|links| {
                links.note_blow(row, size * time_left);
                links.row(row).asked()
            });
            for (slot, impulse) in asked.into_iter().flatten() {
                self.kick(slot, impulse * size, impact.time);
                self.legs[slot].count(0.0, 0.0);
            }
        }
    }

    /// Gives a ball an impulse at `time`.
    #[inline(never)]
    pub(super) fn kick(&mut self, slot: usize, impulse: Vec2, time: f32) {
        let (ball, dt) = (&mut self.balls.slots[slot], self.walls.tempo.dt);
        if ball.is(flag::ASLEEP) {
            ball.flags |= flag::HELD;
        }
        self.census.disturb(ball);
        let change = impulse * ball.inverse_mass;
        let [last, mean] =
            (self.balls).outcome(slot, change, dt * (1.0 - time), self.walls.settings);
        self.balls.slots[slot].velocity += last;
        self.bend(slot, time, mean * dt, Vec2::ZERO);
    }
}
