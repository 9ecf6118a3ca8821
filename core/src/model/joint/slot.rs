//! A joint as a world stores it.

use super::{Joint, JointKind, Tuning};
use crate::geometry::Pose;
use crate::math::{Vec2, max, wrap_angle};
use crate::model::{BodyId, Handle, JointId, Partner, Reel, Settings, Side, Thing, Winding};

#[derive(Clone, Copy)]
pub(crate) struct JointSlot {
    pub kind: JointKind,
    pub body: BodyId,
    pub to: Thing,
    /// Each in the frame of its end.
    pub anchors: [Vec2; 2],
    /// In the frame of its far end, and of unit length.
    pub(super) axis: Vec2,
    /// Its body's angle less the other's, when it was made.
    pub(super) first_angle: f32,
    /// How far it has turned since.
    pub angle: f32,
    pub winding: Winding,
    pub reel: Reel,
    pub tuning: Tuning,
    /// What it gave its body in the latest stride, as a mean.
    pub force: Vec2,
    pub torque: f32,
    pub(super) serial: u32,
}

/// How a joint lies.
#[derive(Clone, Copy)]
pub(crate) struct Lie {
    /// From the centre of each end to its anchor.
    pub arms: [Vec2; 2],
    /// From the far anchor to the body's.
    pub span: Vec2,
    pub axis: Vec2,
}

impl JointSlot {
    /// Of a checked joint, whose ends have these poses and angles.
    pub fn new(
        joint: &Joint,
        serial: u32,
        poses: [Pose; 2],
        angles: [f32; 2],
        settings: &Settings,
    ) -> Self {
        let on =
            |pose: Pose, point: Vec2| pose.turn_back(settings.short_way(point - pose.position));
        let (to, far_anchor) = match (joint.to, joint.far_anchor) {
            (Thing::Point(point), far) => (Thing::Point(far.unwrap_or(point)), Vec2::ZERO),
            (Thing::Body(_), Some(point)) => (joint.to, on(poses[1], point)),
            _ => (joint.to, Vec2::ZERO),
        };
        Self {
            kind: joint.kind,
            body: joint.body,
            to,
            anchors: [on(poses[0], joint.anchor), far_anchor],
            axis: poses[1].turn_back(joint.axis),
            first_angle: angles[0] - angles[1],
            angle: 0.0,
            winding: Winding::UNSEEN,
            reel: Reel::STILL,
            tuning: joint.tuning,
            force: Vec2::ZERO,
            torque: 0.0,
            serial,
        }
    }

    pub fn id(&self, slot: usize) -> JointId {
        JointId(Handle::new(slot, self.serial))
    }

    /// Its two ends. An edge stands for the world.
    pub fn partners(&self) -> [Partner; 2] {
        let far = match self.to {
            Thing::Body(body) => Partner::body(body.index()),
            Thing::Ball(ball) => Partner::ball(ball.index()),
            _ => Partner::edge(Side::Left),
        };
        [Partner::body(self.body.index()), far]
    }

    /// Whether it joins the bodies in these slots, and they are not to collide.
    pub fn keeps_from_colliding(&self, slots: [usize; 2]) -> bool {
        let [a, b] = self.partners().map(Partner::body_slot);
        !self.tuning.collides && (slots == [a, b] || slots == [b, a])
    }

    /// How far apart its settings let its anchors be.
    #[inline]
    fn reach(&self) -> f32 {
        match (self.kind, self.tuning.limits) {
            (JointKind::Slider | JointKind::Wheel, Some([low, high])) => max(-low, high),
            _ => self.tuning.length,
        }
    }

    /// With its ends in these poses. The world's is at the point that stands for it.
    #[inline]
    pub fn lie(&self, poses: [Pose; 2], settings: &Settings) -> Lie {
        let arms = [0, 1].map(|end| poses[end].turn(self.anchors[end]));
        let offset = poses[0].position - poses[1].position + arms[0] - arms[1];
        Lie {
            arms,
            span: self.winding.span(offset, self.reach(), settings),
            axis: poses[1].turn(self.axis),
        }
    }

    /// Its angle with its ends at these angles, if it has turned by under half a turn since `guess`.
    #[inline]
    pub fn angle_at(&self, angles: [f32; 2], guess: f32) -> f32 {
        guess + wrap_angle(angles[0] - angles[1] - self.first_angle - guess)
    }

    pub fn read(&self, poses: [Pose; 2], angles: [f32; 2], settings: &Settings) -> Joint {
        let Lie { arms, span, axis } = self.lie(poses, settings);
        let anchor = poses[0].position + arms[0];
        Joint {
            kind: self.kind,
            body: self.body,
            to: self.to,
            anchor,
            far_anchor: Some(anchor - span),
            axis,
            tuning: self.tuning,
            angle: self.angle_at(angles, self.angle),
            force: self.force,
            torque: self.torque,
        }
    }
}
