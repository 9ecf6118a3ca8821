//! What a joint tells, and what it may be.

use super::{Joint, JointKind};
use crate::check::{Error, Quantity, check_direction};
use crate::math::Vec2;
use crate::model::Thing;

/// # Reading
///
/// One that is read from a world tells how it is now.
impl Joint {
    /// What kind it is.
    pub const fn kind(&self) -> JointKind {
        self.kind
    }

    /// Its body, and what that is held to. A point stands for the world.
    pub const fn ends(&self) -> [Thing; 2] {
        [Thing::Body(self.body), self.to]
    }

    /// Where it holds its body, and where the other end, in pixels. Across an edge that wraps, the
    /// second is on the side of the first.
    pub fn anchors(&self) -> [Vec2; 2] {
        [self.anchor, self.far_anchor.unwrap_or(self.anchor)]
    }

    /// Where it holds the other end, in pixels. `None` stands for the centre of that end.
    pub const fn far_anchor(&self) -> Option<Vec2> {
        self.far_anchor
    }

    /// The axis of a slider or a wheel.
    pub const fn axis(&self) -> Vec2 {
        self.axis
    }

    /// How far its body has turned clockwise relative to the other, in radians. It counts whole turns.
    pub const fn angle(&self) -> f32 {
        self.angle
    }

    /// How far a slider or a wheel has slid along its axis, in pixels.
    pub fn travel(&self) -> f32 {
        let [near, far] = self.anchors();
        (near - far).dot(self.axis)
    }

    /// The mean force that it gave its body in the last step, in mass · px/s², blows included.
    /// At under 50 steps a second, that is in the last stride.
    pub const fn force(&self) -> Vec2 {
        self.force
    }

    /// The mean torque about its anchor, likewise, in mass · px²/s².
    pub const fn torque(&self) -> f32 {
        self.torque
    }

    /// The length of a rod, a rope or a spring, in pixels; 0 for other joints.
    pub const fn length(&self) -> f32 {
        self.tuning.length
    }

    /// Its lower and upper limit, in radians or pixels.
    pub const fn limits(&self) -> Option<[f32; 2]> {
        self.tuning.limits
    }

    /// Its motor's speed, in rad/s or px/s.
    pub const fn motor_speed(&self) -> f32 {
        self.tuning.motor_speed
    }

    /// Its motor's most torque or force; 0 if it has none.
    pub const fn motor_strength(&self) -> f32 {
        self.tuning.motor_strength
    }

    /// Its spring's frequency, in hertz; 0 if it has none.
    pub const fn frequency(&self) -> f32 {
        self.tuning.frequency
    }

    /// Its spring's damping ratio.
    pub const fn damping_ratio(&self) -> f32 {
        self.tuning.damping_ratio
    }

    /// The force over which it breaks, in mass · px/s².
    pub const fn breaking_force(&self) -> Option<f32> {
        self.tuning.breaking_force
    }

    /// The torque over which it breaks, in mass · px²/s².
    pub const fn breaking_torque(&self) -> Option<f32> {
        self.tuning.breaking_torque
    }

    /// Whether its two bodies collide with each other.
    pub const fn has_collisions(&self) -> bool {
        self.tuning.collides
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        match self.to {
            Thing::Body(other) if other == self.body => return Err(Error::SelfJoint),
            Thing::Body(_) | Thing::Ball(_) => {}
            Thing::Point(point) => _ = Quantity::Position.check_vector(point)?,
            _ => return Err(Error::BadJointEnd),
        }
        for anchor in self.anchors() {
            Quantity::Position.check_vector(anchor)?;
        }
        check_direction(self.axis)?;
        self.check_tuning(self.kind)
    }

    /// Whether its settings are sound for a joint of this kind.
    pub(crate) fn check_tuning(&self, kind: JointKind) -> Result<(), Error> {
        use JointKind::*;
        let (tuning, [low, high]) = (&self.tuning, self.tuning.limits.unwrap_or_default());
        Quantity::check_all(&[
            (Quantity::Length, tuning.length),
            (Quantity::Limit, low),
            (Quantity::Limit, high),
            (Quantity::MotorSpeed, tuning.motor_speed),
            (Quantity::Strength, tuning.motor_strength),
            (Quantity::Frequency, tuning.frequency),
            (Quantity::DampingRatio, tuning.damping_ratio),
            (
                Quantity::Strength,
                tuning.breaking_force.unwrap_or_default(),
            ),
            (
                Quantity::Strength,
                tuning.breaking_torque.unwrap_or_default(),
            ),
        ])?;
        let is_driven = tuning.limits.is_some() || tuning.motor_strength > 0.0;
        if (is_driven && !matches!(kind, Hinge | Slider | Wheel))
            || (tuning.frequency > 0.0 && matches!(kind, Rod | Rope))
            || (tuning.length > 0.0 && !matches!(kind, Rod | Rope | Spring))
        {
            Err(Error::NoSuchSetting)
        } else if low > high {
            Err(Error::LimitsOutOfOrder)
        } else {
            Ok(())
        }
    }
}
