//! Puts islands of bodies to sleep, and wakes them.
//!
//! Bodies that have a pair or a joint sleep and wake as one, with the balls that bear on them.

use super::Solver;
use super::pair::Party;
use super::store::{Member, Store, awake};
use crate::contact::{Contacts, Islands};
use crate::geometry::Bounds;
use crate::island::{GravityWatch, READY};
use crate::math::min;
use crate::model::{BallSlot, Census, Motion, Partner, Status, flag};

impl Store<'_> {
    pub(crate) fn any_is_awake(&self) -> bool {
        self.members.iter().any(|member| member.body.is_awake())
    }

    /// Wakes a body and its island. They wait their full time to sleep again.
    pub(crate) fn wake(&mut self, slot: usize) {
        let Some(Member {
            body, island, calm, ..
        }) = self.members.get_mut(slot)
        else {
            return;
        };
        *calm = 0;
        if body.status == Status::Asleep {
            let island = *island;
            self.wake_where(|member| member.island == island);
        }
    }

    /// Wakes the sleepers that `matches`, and no others.
    pub(super) fn wake_where(&mut self, matches: impl Fn(&Member) -> bool) {
        for member in self
            .members
            .iter_mut()
            .filter(|member| member.body.status == Status::Asleep && matches(member))
        {
            (member.body.status, member.calm) = (Status::Awake, 0);
        }
    }

    /// Wakes each sleeper that has a pair with a body that is awake.
    pub(super) fn wake_neighbours(&mut self) {
        for place in 0..self.pairs.len() {
            let slots = self.pairs[place].slots();
            let statuses =
                slots.map(|slot| self.members.get(slot).map(|member| member.body.status));
            if statuses.contains(&Some(Status::Awake)) && statuses.contains(&Some(Status::Asleep)) {
                slots.into_iter().for_each(|slot| self.wake(slot));
            }
        }
    }

    /// Wakes each sleeper that bears on a ball or a body that is awake. Tells whether there was one.
    pub(super) fn share_waking(
        &mut self,
        balls: &mut [BallSlot],
        contacts: &Contacts<'_>,
        census: &mut Census,
    ) -> bool {
        let mut any = false;
        self.for_guests(balls.len(), contacts, |ball, store, slot| {
            if balls[ball].is(flag::AWAKE) != store.members[slot].body.is_awake() {
                census.disturb(&mut balls[ball]);
                store.wake(slot);
                any = true;
            }
        });
        any
    }
}

impl Solver<'_> {
    /// Wakes the bodies in the way of an obstacle that moves.
    pub(super) fn wake_in_the_way(&mut self, motion: Bounds) {
        for slot in 0..self.store.members.len() {
            let Member {
                body, calm: 1.., ..
            } = &self.store.members[slot]
            else {
                continue;
            };
            if body.status == Status::Vacant || !motion.reaches(body.position, body.reach + 1.0) {
                continue;
            }
            let (area, mut is_in_the_way) = (body.bounds(self.store.parts).grown(1.0), false);
            self.stage
                .obstacles
                .search(area, body.nature.mask, |_, obstacle| {
                    is_in_the_way |= obstacle.is_moving()
                });
            if is_in_the_way {
                self.store.wake(slot);
            }
        }
    }

    /// Comes before the balls' check, which adds one to the calm of each that is still.
    pub(super) fn lull(
        &mut self,
        balls: &mut [BallSlot],
        contacts: &Contacts<'_>,
        census: &mut Census,
        gravity: &GravityWatch,
    ) {
        self.count_calm(gravity);
        let store = &mut self.store;
        store.for_guests(balls.len(), contacts, |ball, store, slot| {
            let calm = &mut store.members[slot].calm;
            *calm = balls[ball].calm.saturating_add(1).min(*calm);
        });
        store.share_calm();
        store.for_guests(balls.len(), contacts, |ball, store, slot| {
            match store.members[slot].calm {
                _ if !store.members[slot].body.is_awake() => {}
                0 | 1 => census.disturb(&mut balls[ball]),
                calm => balls[ball].calm = balls[ball].calm.min(calm - 1),
            }
        });
        for pair in store
            .pairs
            .iter_mut()
            .filter(|pair| store.members[pair.slots()[0]].calm >= READY)
        {
            pair.survey(&Party::STILL, &Party::STILL);
        }
        for member in awake(store.members).filter(|member| member.calm >= READY) {
            let body = &mut member.body;
            (body.status, body.motion, body.previous, body.last_turn) =
                (Status::Asleep, Motion::ZERO, body.position, 0.0);
            (member.way, member.foreseen) = (Motion::ZERO, Motion::ZERO);
        }
    }

    fn count_calm(&mut self, gravity: &GravityWatch) {
        let settings = self.stage.settings;
        for member in awake(self.store.members) {
            let body = &member.body;
            let pull = body.acceleration(settings.gravity);
            let drag = settings.drag + min(body.nature.drag, body.nature.angular_drag);
            let limit = gravity.still_speed(pull, member.is(Member::BORNE), body.reach, drag);
            let moved = Motion {
                velocity: body.position - body.previous,
                spin: body.last_turn,
            } * settings.step_rate();
            let is_still = [body.motion, moved].iter().all(|motion| {
                motion.velocity.length() <= limit && motion.spin.abs() * body.reach <= limit
            });
            member.calm = if is_still {
                member.calm.saturating_add(1)
            } else {
                0
            };
        }
        for member in self.store.joints.iter().flatten() {
            if member.is_driven() {
                self.store.members[member.joint.body.index()].calm = 0;
            }
        }
        for place in 0..self.store.pairs.len() {
            let pair = &self.store.pairs[place];
            let wall = self.stage.obstacles.of(pair.key.partner);
            if pair.is_loaded() && wall.is_some_and(|wall| wall.state.surface_speed != 0.0) {
                self.store.members[pair.slots()[0]].calm = 0;
            }
        }
    }
}

impl Store<'_> {
    /// Names each island of bodies that are awake, and gives all of it the least calm of any.
    fn share_calm(&mut self) {
        let (members, mut islands) = (self.members.as_mut_slice(), Islands::new(self.indices));
        let joined = self
            .joints
            .iter()
            .flatten()
            .map(|member| member.joint.partners().map(Partner::body_slot));
        for [a, b] in self
            .pairs
            .iter()
            .map(|pair| pair.slots())
            .chain(joined)
            .filter(|&[_, b]| b < members.len())
        {
            islands.join(a, b);
        }
        for slot in 0..members.len() {
            let name = islands.name(slot);
            members[name].calm = members[name].calm.min(members[slot].calm);
        }
        for slot in 0..members.len() {
            if members[slot].body.is_awake() {
                let name = islands.name(slot);
                (members[slot].island, members[slot].calm) = (name as u16, members[name].calm);
            }
        }
    }
}
