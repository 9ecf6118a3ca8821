//! A stored joint as a record of a save, and back.

use super::{Joint, JointKind, JointSlot, Tuning};
use crate::check::check_far_point;
use crate::format::{Fault, ensure, ensure_finite, record};
use crate::math::Vec2;
use crate::model::{BodyId, Reel, Thing, Winding};

impl JointSlot {
    pub fn record(&self, slot: usize) -> record::Joint {
        let tuning = &self.tuning;
        record::Joint {
            handle: self.id(slot).0.into(),
            kind: match self.kind {
                JointKind::Hinge => record::JointKind::Hinge,
                JointKind::Slider => record::JointKind::Slider,
                JointKind::Weld => record::JointKind::Weld,
                JointKind::Wheel => record::JointKind::Wheel,
                JointKind::Rod => record::JointKind::Rod,
                JointKind::Rope => record::JointKind::Rope,
                JointKind::Spring => record::JointKind::Spring,
            },
            body: self.body.0.slot,
            to: self.to.end(),
            anchors: self.anchors,
            axis: self.axis,
            first_angle: self.first_angle,
            angle: self.angle,
            length: tuning.length,
            limits: tuning.limits,
            motor_speed: tuning.motor_speed,
            motor_strength: tuning.motor_strength,
            frequency: tuning.frequency,
            damping_ratio: tuning.damping_ratio,
            breaking_force: tuning.breaking_force,
            breaking_torque: tuning.breaking_torque,
            collides: tuning.collides,
            force: self.force,
            torque: self.torque,
        }
    }

    /// With the things that its ends stand for.
    pub fn restore(record: &record::Joint, body: BodyId, to: Thing) -> Result<Self, Fault> {
        let (kind, may_tie_a_ball) = match record.kind {
            record::JointKind::Hinge => (JointKind::Hinge, false),
            record::JointKind::Slider => (JointKind::Slider, false),
            record::JointKind::Weld => (JointKind::Weld, false),
            record::JointKind::Wheel => (JointKind::Wheel, false),
            record::JointKind::Rod => (JointKind::Rod, true),
            record::JointKind::Rope => (JointKind::Rope, true),
            record::JointKind::Spring => (JointKind::Spring, true),
        };
        let tuning = Tuning {
            length: record.length,
            limits: record.limits,
            motor_speed: record.motor_speed,
            motor_strength: record.motor_strength,
            frequency: record.frequency,
            damping_ratio: record.damping_ratio,
            breaking_force: record.breaking_force,
            breaking_torque: record.breaking_torque,
            collides: record.collides,
        };
        let joint = Joint {
            kind,
            to,
            tuning,
            ..Joint::hinge(body, None, Vec2::ZERO)
        };
        joint.check()?;
        let (force, [near, far]) = (record.force, record.anchors.map(check_far_point));
        ensure(may_tie_a_ball || !matches!(to, Thing::Ball(_)))?;
        ensure((record.axis.length() - 1.0).abs() < 1e-3)?;
        ensure_finite(&[
            record.first_angle,
            record.angle,
            force.x,
            force.y,
            record.torque,
        ])?;
        Ok(Self {
            kind,
            body,
            to,
            anchors: [near?, far?],
            axis: record.axis,
            first_angle: record.first_angle,
            angle: record.angle,
            winding: Winding::UNSEEN,
            reel: Reel::STILL,
            tuning,
            force,
            torque: record.torque,
            serial: record.handle.serial,
        })
    }
}
