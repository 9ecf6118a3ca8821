//! The balls that rest on bodies or are tied to them.
//!
//! To a ball, a body is a wall, and their contact is one of the ball's own. It is solved here, where
//! the body feels it too. The ball's sub-steps repeat whatever it is given.

use super::Solver;
use super::passes::Pass;
use super::store::{JointMember, Member, Store};
use crate::constraint::{Footing, Guests, Host, Hosts, Substep};
use crate::contact::{Contact, Contacts};
use crate::geometry::{Pose, direction_and_length, slop};
use crate::math::{Vec2, clamp, max, min};
use crate::model::{BallSlot, JointKind, Motion, Settings, flag};
use crate::tuning::{GIVE, RELIEF};

impl Member {
    /// From its centre to where a ball's contact with it is, as the stride began.
    pub(super) fn arm_to(&self, ball: &BallSlot, normal: Vec2, settings: &Settings) -> Vec2 {
        settings.short_way(ball.position - self.body.position + self.way.velocity)
            - normal * ball.radius
    }

    pub(super) fn friction_with(&self, ball: &BallSlot) -> f32 {
        0.5 * (ball.friction() + self.body.nature.friction)
    }

    /// What an impulse at the end of `arm` does to it. A sleeper bears it as a wall does.
    fn answer(&self, impulse: Vec2, arm: Vec2) -> Motion {
        if !self.body.is_awake() {
            return Motion::ZERO;
        }
        Motion {
            velocity: impulse * self.body.inverse_mass,
            spin: arm.cross(impulse) * self.inverse_inertia,
        }
    }

    /// The speed that an impulse of 1 along `direction` gives the end of `arm` that way. As a sum of
    /// squares it stays positive, where rounding could turn a long arm's velocity round.
    fn inverse_mass_at(&self, direction: Vec2, arm: Vec2) -> f32 {
        let answer = self.answer(direction, arm);
        answer.velocity.dot(direction) + answer.spin * arm.cross(direction)
    }

    /// Starts its share of a move by which a ball gains `way` on the end of `arm`, and returns the ball's.
    /// Either may have something behind it, so each makes half, unless the ball is light and free.
    fn part_from(&mut self, ball: &BallSlot, way: Vec2, arm: Vec2, is_backed: bool) -> Vec2 {
        let (normal, depth) = direction_and_length(way);
        let own = self.inverse_mass_at(normal, arm);
        let other = if is_backed {
            own
        } else {
            max(ball.inverse_mass, own)
        };
        if own > 0.0 {
            self.change += self.answer(normal, arm) * (-depth / (own + other));
            self.stirred_for = 1;
        }
        way * (other / max(own + other, f32::MIN_POSITIVE))
    }
}

/// The bodies within one pass.
struct InPass<'r> {
    members: &'r mut [Member],
    settings: &'r Settings,
    pass: &'r Pass,
}

impl Hosts for InPass<'_> {
    fn under(&self, ball: &BallSlot, contact: &Contact) -> Host {
        let member = &self.members[contact.partner.body_slot()];
        let arm = member.arm_to(ball, contact.normal, self.settings);
        let is_awake = f32::from(member.body.is_awake());
        Host {
            body: contact.partner,
            speed: (member.body.motion + member.change)
                .at(arm)
                .dot(contact.normal),
            arm: arm.cross(contact.normal),
            inverse_mass: is_awake * member.body.inverse_mass,
            inverse_inertia: is_awake * member.inverse_inertia,
        }
    }

    fn push(&mut self, ball: &BallSlot, contact: &Contact, impulse: Vec2) {
        let member = &mut self.members[contact.partner.body_slot()];
        let arm = member.arm_to(ball, contact.normal, self.settings);
        member.nudge(member.answer(impulse, arm), self.pass);
    }
}

impl Store<'_> {
    /// Calls `visit` with the slots of each ball and body that rest on or are tied to each other.
    pub(super) fn for_guests(
        &mut self,
        count: usize,
        contacts: &Contacts<'_>,
        mut visit: impl FnMut(usize, &mut Self, usize),
    ) {
        for ball in (0..count).filter(|&ball| contacts.has_any(ball)) {
            for contact in contacts.of(ball) {
                if self
                    .members
                    .get(contact.partner.body_slot())
                    .is_some_and(Member::is_live)
                {
                    visit(ball, self, contact.partner.body_slot());
                }
            }
        }
        for place in 0..self.joints.len() {
            if let Some([body, ball]) = self.joints[place]
                .as_ref()
                .map(|member| member.joint.partners())
                .filter(|ends| !ends[1].is_wall())
            {
                visit(ball.slot(), self, body.body_slot());
            }
        }
    }

    /// The joints whose balls take part in this stride, with each ball's slot.
    fn ties(&self) -> impl Iterator<Item = (usize, &JointMember)> {
        let ties = self
            .joints
            .iter()
            .flatten()
            .filter(|member| member.has_guest);
        ties.map(|member| (member.joint.partners()[1].slot(), member))
    }

    /// The slot of each ball that is tied, once.
    fn tied_balls(&self) -> impl Iterator<Item = usize> {
        let slots = || self.ties().map(|(slot, _)| slot);
        slots()
            .enumerate()
            .filter(move |&(place, slot)| !slots().take(place).any(|earlier| earlier == slot))
            .map(|(_, slot)| slot)
    }

    fn note_tied_balls(&mut self, velocity: impl Fn(usize) -> Vec2) {
        for member in self.joints.iter_mut().flatten() {
            if member.has_guest {
                member.ball_velocity = velocity(member.joint.partners()[1].slot());
            }
        }
    }

    /// Marks the balls that take part in the bodies' sub-steps.
    pub(super) fn mark_guests(&mut self, balls: &mut [BallSlot], contacts: &Contacts<'_>) {
        self.for_guests(balls.len(), contacts, |ball, _, _| {
            if balls[ball].is(flag::AWAKE) {
                balls[ball].flags |= flag::HELD | flag::ON_BODY;
            }
        });
        for member in self.joints.iter_mut().flatten() {
            let ball = balls.get_mut(member.joint.partners()[1].slot());
            let guest = ball.filter(|ball| ball.is(flag::AWAKE));
            member.has_guest = guest.is_some();
            guest.into_iter().for_each(|ball| ball.flags |= flag::BORNE);
        }
    }
}

impl Solver<'_> {
    /// Visits each contact of a ball with a body.
    #[inline(always)]
    fn for_contacts(
        &mut self,
        all: &mut Substep<'_, '_>,
        mut visit: impl FnMut(&mut BallSlot, &mut Contact, &mut Member, Vec2),
    ) {
        for (slot, ball) in all
            .balls
            .iter_mut()
            .enumerate()
            .filter(|(_, ball)| ball.is(flag::ON_BODY))
        {
            all.contacts.for_each(slot, |contact| {
                if let Some(member) = self.store.members.get_mut(contact.partner.body_slot()) {
                    let arm = member.arm_to(ball, contact.normal, self.stage.settings);
                    visit(ball, contact, member, arm);
                }
            });
        }
    }

    /// Starts the tied balls with their last pull, and half a sub-step ahead, as the bodies are.
    pub(super) fn lead_tied_balls(&mut self, all: &mut Substep<'_, '_>) {
        let dt = self.tempo.substep_dt;
        for (slot, member) in self.store.ties() {
            let ball = &mut all.balls[slot];
            ball.velocity += member.pull * (dt * ball.inverse_mass);
        }
        for slot in self.store.tied_balls() {
            all.balls[slot].path += all.leads[slot].last_velocity() * (0.5 * dt);
        }
        self.store
            .note_tied_balls(|slot| all.leads[slot].last_velocity());
    }

    /// Gives the bodies their side of the loads that the balls have repeated. The ties start afresh.
    pub(super) fn repeat_balls_loads(&mut self, all: &mut Substep<'_, '_>) {
        self.for_contacts(all, |_, contact, member, arm| {
            member.change += member.answer(-contact.impulse(), arm)
        });
        for (slot, member) in self.store.ties() {
            let ball = &mut all.balls[slot];
            ball.velocity -= member.pull * (self.tempo.substep_dt * ball.inverse_mass);
        }
    }

    /// Stops each contact from closing and from slipping. Returns how many there are.
    pub(super) fn pass_over_balls(
        &mut self,
        guests: &mut Guests<'_, '_, '_>,
        pass: &Pass,
    ) -> usize {
        let hosts = &mut InPass {
            members: self.store.members,
            settings: self.stage.settings,
            pass,
        };
        let mut visits = if pass.number > 1 {
            guests.hold(hosts)
        } else {
            0
        };
        self.for_contacts(guests.substep, |ball, contact, member, arm| {
            let (normal, tangent) = (contact.normal, contact.normal.perpendicular());
            let parting = |ball: &BallSlot, member: &Member| {
                ball.velocity - (member.body.motion + member.change).at(arm)
            };
            let push = |ball: &mut BallSlot, member: &mut Member, impulse: Vec2| {
                ball.velocity += impulse * ball.inverse_mass;
                member.nudge(member.answer(-impulse, arm), pass);
                member.stir(impulse.extent() * ball.inverse_mass, pass);
            };
            let inverse_mass =
                |direction: Vec2| ball.inverse_mass + member.inverse_mass_at(direction, arm);
            let (along_normal, along_rim) = (
                inverse_mass(normal),
                inverse_mass(tangent) + ball.rim_response(),
            );

            let load = max(
                contact.load
                    - (contact.allowance() + parting(ball, member).dot(normal)) / along_normal,
                0.0,
            );
            push(
                ball,
                member,
                normal * (load - core::mem::replace(&mut contact.load, load)),
            );

            let most = member.friction_with(ball) * load;
            let slip = parting(ball, member).dot(tangent) - ball.rim_speed;
            let grip = clamp(contact.grip - slip / along_rim, -most, most);
            let rubbed = grip - core::mem::replace(&mut contact.grip, grip);
            push(ball, member, tangent * rubbed);
            ball.rim_speed -= rubbed * ball.rim_response();
            visits += 1;
        });
        visits
    }

    /// Notes what bears load.
    pub(super) fn keep_balls_loads(&mut self, all: &mut Substep<'_, '_>) {
        let rate = 1.0 / self.tempo.substep_dt;
        self.for_contacts(all, |ball, contact, member, _| {
            if contact.is_loaded() {
                ball.bear(contact.load * rate);
                member.set(Member::BORNE, true);
            }
        });
        for (slot, _) in self.store.ties() {
            all.balls[slot].flags |= flag::BORNE;
        }
        self.store.note_tied_balls(|slot| all.balls[slot].velocity);
    }

    /// Damps a body's sinking into a ball that is supported, or its rising, as the support sweep does
    /// for a ball. Each contact does as much of that as it bears of the weight.
    pub(super) fn settle_on(&mut self, ball: &BallSlot, contact: &Contact, footing: Footing) {
        let (settings, normal) = (self.stage.settings, -contact.normal);
        let Some(member) = self.store.members.get_mut(contact.partner.body_slot()) else {
            return;
        };
        let (down, pull) = direction_and_length(member.body.acceleration(settings.gravity));
        if pull > 0.0 && member.body.is_awake() {
            let arm = member.arm_at(ball, contact.normal, 1.0, settings);
            let (response, inverse_mass) = (
                member.answer(normal, arm),
                member.inverse_mass_at(normal, arm),
            );
            let body = &mut member.body;
            let borne = min(
                contact.load * body.inverse_mass / (pull * self.tempo.substep_dt),
                1.0,
            );
            let lift = footing.lift(
                normal,
                -down,
                [body.motion.at(arm), ball.velocity],
                &self.tempo,
            );
            body.motion += response * (borne * lift / inverse_mass);
            body.restrain();
        }
    }

    /// Starts the bodies' moves out of the balls, and into their ties. The balls' paths have ended.
    pub(super) fn part_from_balls(&mut self, all: &mut Substep<'_, '_>) {
        let (settings, store) = (self.stage.settings, &mut self.store);
        for slot in store.tied_balls() {
            let ball = &mut all.balls[slot];
            ball.path -= ball.velocity * (0.5 * self.tempo.substep_dt);
        }
        for (slot, ball) in all
            .balls
            .iter_mut()
            .enumerate()
            .filter(|(_, ball)| ball.is(flag::ON_BODY))
        {
            let is_backed = ball.is(flag::LINKED)
                || all
                    .contacts
                    .of(slot)
                    .filter(|contact| contact.is_loaded())
                    .count()
                    > 1;
            for contact in all.contacts.of(slot) {
                let Some(member) = store.members.get_mut(contact.partner.body_slot()) else {
                    continue;
                };
                let offset = settings.short_way(ball.position_at(1.0) - member.body.position);
                let nearest = member
                    .body
                    .nearest(store.parts, member.body.position + offset);
                let depth = ball.radius - nearest.distance - slop(ball.radius);
                if depth > 0.0 {
                    let (way, arm) = (
                        nearest.normal * (RELIEF * depth),
                        offset - nearest.normal * nearest.distance,
                    );
                    let way = member.part_from(ball, way, arm, is_backed);
                    ball.path += way.limit(GIVE * ball.radius);
                }
            }
        }
        for JointMember { joint, .. } in store.joints.iter().flatten().filter(|member| {
            member.has_guest && !member.is_broken && member.joint.kind != JointKind::Spring
        }) {
            let [member, far_end] = joint.partners();
            let member = &mut store.members[member.body_slot()];
            let ball = &mut all.balls[far_end.slot()];
            let lie = joint.lie(
                [member.body.pose(), Pose::at(ball.position_at(1.0))],
                settings,
            );
            let (direction, length) = direction_and_length(lie.span);
            let excess = length - joint.tuning.length;
            if excess > 0.0 || joint.kind == JointKind::Rod {
                let way = direction * clamp(excess, -ball.radius, ball.radius);
                let way =
                    member.part_from(ball, way, lie.arms[0], ball.is(flag::LINKED | flag::LOADED));
                ball.path += way;
            }
        }
    }
}
