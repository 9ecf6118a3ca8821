//! Adding, reading, changing and removing joints.

use super::WorldView;
use crate::check::{Capacity, Error, check_direction};
use crate::geometry::Pose;
use crate::model::{BodyId, FindSlot, Joint, JointId, JointKind, JointSlot, Thing, free_slot};
use crate::rigid::JointMember;

/// # Joints
impl WorldView {
    /// Adds a joint. If it does not fit where its ends are, the next steps move them to fit without
    /// speeding them up.
    ///
    /// # Errors
    /// [`Error::Full`], [`Error::SelfJoint`], [`Error::BadJointEnd`], [`Error::LimitsOutOfOrder`],
    /// [`Error::NoSuchSetting`], [`Error::NoDirection`] for its axis, [`Error::StaleHandle`] for one
    /// of its ends, or [`Error::OutOfRange`] for one of its numbers.
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId, Error> {
        self.put_joint(joint, free_slot)
    }

    /// Adds a joint in the free slot that is found.
    #[inline(always)]
    pub(super) fn put_joint(
        &mut self,
        mut joint: Joint,
        find_slot: impl FindSlot<JointMember>,
    ) -> Result<JointId, Error> {
        joint.check()?;
        joint.axis = check_direction(joint.axis)?;
        let (poses, angles) = self.ends(joint.body, joint.to)?;
        let slot = find_slot(self.store()?.joints).ok_or(Error::Full(Capacity::Joints))?;
        let stored = JointSlot::new(
            &joint,
            self.ledger.next_serial(),
            poses,
            angles,
            &self.state.settings,
        );
        self.store()?.replace_joint(slot, Some(stored));
        Ok(stored.id(slot))
    }

    /// Removes a joint, and gives it back. Its ends wake.
    pub fn remove_joint(&mut self, id: JointId) -> Result<Joint, Error> {
        let joint = self.joint(id)?;
        self.wake_tied_balls(|other| other.id(id.index()) == id);
        self.store()?.replace_joint(id.index(), None);
        Ok(joint)
    }

    /// A copy of a joint as it is now: where it lies, and what it bears.
    pub fn joint(&self, id: JointId) -> Result<Joint, Error> {
        let stored = self.joint_slot(id)?;
        let (poses, angles) = self.ends(stored.body, stored.to)?;
        Ok(stored.read(poses, angles, &self.state.settings))
    }

    /// Every joint, in the order of [`JointId::index`].
    pub fn joints(&self) -> impl Iterator<Item = (JointId, Joint)> + Clone {
        let ids = (self.stored().joints.iter().enumerate())
            .filter_map(|(slot, member)| Some(member.as_ref()?.joint.id(slot)));
        ids.filter_map(|id| Some((id, self.joint(id).ok()?)))
    }

    /// Gives a joint the length, limits, motor, spring, strength and collisions of `settings`. Its
    /// kind, its ends and its anchors stay. If that is a change, its ends wake.
    ///
    /// A change of a rod's or a rope's length moves its ends, and gives them no speed. But a rope that
    /// is changed in every step is a winch, and does.
    ///
    /// ```
    /// # use carom::{Body, Joint};
    /// # let mut world = <carom::World![bodies: 1, joints: 1]>::new();
    /// # let load = world.add_body(Body::rect([0.0, 60.0], [20.0, 20.0]))?;
    /// let winch = world.add_joint(Joint::rope(load, [0.0, 50.0], [0.0, 0.0], 50.0))?;
    /// let shorter = world.joint(winch)?.with_length(49.5);
    /// world.set_joint(winch, shorter)?;
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn set_joint(&mut self, id: JointId, settings: Joint) -> Result<(), Error> {
        let mut stored = *self.joint_slot(id)?;
        settings.check_tuning(stored.kind)?;
        if stored.kind == JointKind::Rope {
            let (anchors, lengths) = (
                self.joint(id)?.anchors(),
                [stored.tuning.length, settings.tuning.length],
            );
            stored.reel.turn(lengths, anchors[0].distance(anchors[1]));
            self.haul(stored.reel, [stored.body.into(), stored.to], anchors)?;
        }
        if core::mem::replace(&mut stored.tuning, settings.tuning) != settings.tuning {
            self.store()?.replace_joint(id.index(), Some(stored));
        }
        Ok(())
    }

    /// Sets a joint's [motor](Joint::with_motor). It may be set in every step, straight from a stick.
    pub fn set_motor(&mut self, id: JointId, speed: f32, strength: f32) -> Result<(), Error> {
        self.set_joint(id, self.joint(id)?.with_motor(speed, strength))
    }

    /// How many joints there are.
    pub fn joint_count(&self) -> usize {
        self.stored().joints.iter().flatten().count()
    }

    /// How many joints there is room for.
    pub fn joint_capacity(&self) -> usize {
        self.stored().capacities[1]
    }

    /// Wakes the ball of each joint that `matches`, which is about to go.
    pub(super) fn wake_tied_balls(&mut self, matches: impl Fn(&JointSlot) -> bool) {
        for slot in 0..self.stored().joints.len() {
            if let Some(member) = self.stored().joints[slot].filter(|member| matches(&member.joint))
                && let Thing::Ball(ball) = member.joint.to
            {
                let _ = self.disturb(ball);
            }
        }
    }

    fn joint_slot(&self, id: JointId) -> Result<&JointSlot, Error> {
        let member = self
            .stored()
            .joints
            .get(id.index())
            .and_then(Option::as_ref);
        (member
            .map(|member| &member.joint)
            .filter(|joint| joint.id(id.index()) == id))
        .ok_or(Error::StaleHandle)
    }

    /// The poses and the angles of a joint's ends.
    fn ends(&self, body: BodyId, to: Thing) -> Result<([Pose; 2], [f32; 2]), Error> {
        let body = self.body_slot(body)?;
        let (pose, angle) = match to {
            Thing::Body(other) => self
                .body_slot(other)
                .map(|other| (other.pose(), other.angle()))?,
            Thing::Ball(ball) => (Pose::at(self.ball_slot(ball)?.0.position), 0.0),
            Thing::Point(point) => (Pose::at(point), 0.0),
            _ => return Err(Error::BadJointEnd),
        };
        Ok(([body.pose(), pose], [body.angle(), angle]))
    }
}
