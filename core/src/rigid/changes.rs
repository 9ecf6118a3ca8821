//! What follows for the bodies when a call changes something between steps.

use super::pair::Pair;
use super::scene::Scene;
use super::store::{JointMember, Member, Store, Stored, Upkeep};
use crate::broad::Obstacles;
use crate::check::Capacity;
use crate::geometry::Bounds;
use crate::model::{EventQueue, Partner, Settings, Status, Winding, replace};

/// A ball, a body or a wall that has been added, moved, replaced or removed.
pub struct News {
    pub(crate) partner: Partner,
    /// Boxes around it, before and after.
    pub(crate) areas: [Bounds; 2],
    pub(crate) is_gone: bool,
}

impl News {
    /// Whether it lies elsewhere, and was not only nudged.
    pub(crate) fn has_jumped(&self) -> bool {
        !self.areas[0].overlaps(&self.areas[1])
    }
}

impl Store<'_> {
    /// Wakes the bodies about it, and drops its pairs. If it is gone, so are its joints and meetings.
    pub(crate) fn note_change(&mut self, news: &News, events: &mut EventQueue<'_>) {
        let &News { partner, areas, .. } = news;
        for slot in 0..self.members.len() {
            let body = &self.members[slot].body;
            let area = Bounds::point(body.position).grown(body.reach + 1.0);
            if areas.iter().any(|other| area.overlaps(other)) {
                self.wake(slot);
            }
        }
        self.forget_pairs(|other| other == partner);
        if news.is_gone {
            let has_it = |member: &Option<JointMember>| {
                member
                    .as_ref()
                    .is_some_and(|member| member.joint.partners().contains(&partner))
            };
            while let Some(slot) = self.joints.iter().position(has_it) {
                self.replace_joint(slot, None);
            }
            self.end_meetings_with(partner, &mut |event| events.push(event));
        } else if news.has_jumped() {
            for JointMember { joint, .. } in self.joints.iter_mut().flatten() {
                if joint.partners().contains(&partner) {
                    joint.winding = Winding::UNSEEN;
                }
            }
        }
    }

    /// Drops the pairs of each body or wall that `matches`, and wakes their bodies.
    pub(crate) fn forget_pairs(&mut self, matches: impl Fn(Partner) -> bool) {
        let is_stale =
            |pair: &Pair| matches(pair.key.partner) || matches(Partner::body(pair.key.body.into()));
        for place in 0..self.pairs.len() {
            if is_stale(&self.pairs[place]) {
                self.wake(self.pairs[place].slots()[0]);
            }
        }
        self.pairs.retain(|pair| !is_stale(pair));
    }

    /// Gives the pairs of the body in `slot` its new friction and restitution. They keep their loads.
    pub(crate) fn mix_materials(
        &mut self,
        slot: usize,
        obstacles: Obstacles<'_>,
        settings: &Settings,
    ) {
        let scene = Scene::between_steps(self.members, self.parts, obstacles, settings);
        for pair in (self.pairs.iter_mut()).filter(|pair| pair.slots().contains(&slot)) {
            let fresh = scene.pair(pair.key);
            (pair.friction, pair.restitution) = (fresh.friction, fresh.restitution);
        }
    }

    /// Frees the slot and the parts of a body that nothing refers to any more.
    pub(crate) fn vacate(&mut self, slot: usize) {
        let freed = self.members[slot].body.parts();
        self.members[slot].body.status = Status::Vacant;
        self.parts.drain(freed.clone());
        for Member { body, .. } in self
            .members
            .iter_mut()
            .filter(|member| member.body.parts().start >= freed.end)
        {
            body.first_part -= freed.len() as u16;
        }
        let in_use = self
            .members
            .iter()
            .rposition(Member::is_live)
            .map_or(0, |last| last + 1);
        self.members.truncate(in_use);
        self.rank.retain(|ranked| usize::from(ranked.slot) != slot);
    }

    /// Which capacity is too small for all that another world has, if any is.
    pub(crate) fn shortage(&self, from: &Stored<'_>) -> Option<Capacity> {
        let shortages = [
            (
                Capacity::Bodies,
                from.members.len().max(from.parts.len()) > self.members.capacity(),
            ),
            (Capacity::Joints, from.joints.len() > self.joints.capacity()),
            (
                Capacity::BodyContacts,
                from.pairs.len() > self.pairs.capacity()
                    || from.meetings.len() > self.meetings.capacity(),
            ),
        ];
        shortages
            .into_iter()
            .find_map(|(capacity, is_short)| is_short.then_some(capacity))
    }

    /// Becomes a copy of what is known to fit.
    pub(crate) fn copy_from(&mut self, from: &Stored<'_>) {
        replace(self.members, from.members);
        replace(self.parts, from.parts);
        replace(self.rank, from.rank);
        replace(self.pairs, from.pairs);
        replace(self.joints, from.joints);
        replace(self.meetings, from.meetings);
        *self.upkeep = Upkeep {
            joints_have_changed: true,
            ..from.upkeep
        };
    }
}
