//! A joint, as a plain value.

mod constant;
mod read;
mod saved;
mod slot;

pub(crate) use slot::{JointSlot, Lie};

use crate::math::Vec2;
use crate::model::{BodyId, Thing};

/// What a joint leaves its body free to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum JointKind {
    /// To turn about the anchor.
    Hinge,
    /// To slide along the axis.
    Slider,
    /// Nothing.
    Weld,
    /// To turn about the anchor, and to slide along the axis on a spring.
    Wheel,
    /// Anything that keeps its length.
    Rod,
    /// Anything that does not exceed its length.
    Rope,
    /// Anything, while it is drawn toward its length.
    Spring,
}

/// What holds a body to another, or to the world. A rod, a rope or a spring can hold it to a ball too.
///
/// Anchors and axes are in the world's coordinates, in pixels, as the bodies lie when the joint is
/// added. Limits, motors and springs are of the first body relative to the other, and count from
/// then.
///
/// | Kind | Limits | Motor | Spring |
/// | --- | --- | --- | --- |
/// | Hinge | Its angle | Its angle | Its angle |
/// | Slider | Its travel | Its travel | Its travel |
/// | Wheel | Its travel | Its angle | Its travel |
/// | Weld | | | Its angle |
///
/// ```
/// use carom::{Body, Joint};
///
/// let mut world = <carom::World![bodies: 1, joints: 1]>::new();
/// let flipper = world.add_body(Body::capsule([40.0, 200.0], [80.0, 200.0], 4.0))?;
/// let hinge = world.add_joint(Joint::hinge(flipper, None, [40.0, 200.0]).with_limits(-0.8, 0.0))?;
/// world.set_motor(hinge, -20.0, 1e8)?;
/// for _ in 0..10 {
///     world.step();
/// }
/// assert!((world.joint(hinge)?.angle() + 0.8).abs() < 0.01);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Joint {
    pub(crate) kind: JointKind,
    pub(crate) body: BodyId,
    /// A point stands for the world.
    pub(crate) to: Thing,
    pub(crate) anchor: Vec2,
    /// Unless it is given, it is the centre of what is at that end.
    pub(crate) far_anchor: Option<Vec2>,
    pub(crate) axis: Vec2,
    pub(crate) tuning: Tuning,
    pub(crate) angle: f32,
    pub(crate) force: Vec2,
    pub(crate) torque: f32,
}

/// What can be changed of a joint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Tuning {
    pub length: f32,
    pub limits: Option<[f32; 2]>,
    pub motor_speed: f32,
    pub motor_strength: f32,
    pub frequency: f32,
    pub damping_ratio: f32,
    pub breaking_force: Option<f32>,
    pub breaking_torque: Option<f32>,
    pub collides: bool,
}

impl Tuning {
    pub const NONE: Self = Self {
        length: 0.0,
        limits: None,
        motor_speed: 0.0,
        motor_strength: 0.0,
        frequency: 0.0,
        damping_ratio: 0.0,
        breaking_force: None,
        breaking_torque: None,
        collides: false,
    };
}

/// # New joints
///
/// `to` is another body, or `None` for the world.
impl Joint {
    /// Pins a body to `to` at `anchor`, about which it turns.
    pub fn hinge(body: BodyId, to: impl Into<Option<BodyId>>, anchor: impl Into<Vec2>) -> Self {
        Self::const_hinge(body, to.into(), anchor.into())
    }

    /// Lets a body slide along `axis`, which turns with `to`, and not turn.
    pub fn slider(
        body: BodyId,
        to: impl Into<Option<BodyId>>,
        anchor: impl Into<Vec2>,
        axis: impl Into<Vec2>,
    ) -> Self {
        Self::const_slider(body, to.into(), anchor.into(), axis.into())
    }

    /// Fixes a body to `to`. With a [spring](Self::with_spring), it bends at `anchor`.
    pub fn weld(body: BodyId, to: impl Into<Option<BodyId>>, anchor: impl Into<Vec2>) -> Self {
        Self::const_weld(body, to.into(), anchor.into())
    }

    /// Lets a body turn about `anchor`, and slide along `axis`, which turns with `to`. Its
    /// [spring](Self::with_spring) has 5 Hz and a damping ratio of 0.7 by default.
    pub fn wheel(
        body: BodyId,
        to: impl Into<Option<BodyId>>,
        anchor: impl Into<Vec2>,
        axis: impl Into<Vec2>,
    ) -> Self {
        Self::const_wheel(body, to.into(), anchor.into(), axis.into())
    }

    /// Keeps `anchor` on a body exactly `length` pixels from `to`: a point, a ball or a body.
    pub fn rod(body: BodyId, anchor: impl Into<Vec2>, to: impl Into<Thing>, length: f32) -> Self {
        Self::const_rod(body, anchor.into(), to.into(), length)
    }

    /// Keeps `anchor` on a body within `length` pixels of `to`: a point, a ball or a body.
    pub fn rope(body: BodyId, anchor: impl Into<Vec2>, to: impl Into<Thing>, length: f32) -> Self {
        Self::const_rope(body, anchor.into(), to.into(), length)
    }

    /// Draws `anchor` on a body toward `length` pixels from `to`: a point, a ball or a body. The
    /// last two are as for [`with_spring`](Self::with_spring).
    pub fn spring(
        body: BodyId,
        anchor: impl Into<Vec2>,
        to: impl Into<Thing>,
        length: f32,
        frequency: f32,
        damping_ratio: f32,
    ) -> Self {
        Self::const_spring(
            body,
            anchor.into(),
            to.into(),
            length,
            frequency,
            damping_ratio,
        )
    }

    /// Ending at `point` on the other body, or in the world. Default: a rod, a rope or a spring
    /// ends at the centre, as it always does on a ball; and any other joint at its anchor.
    #[must_use]
    pub fn with_far_anchor(self, point: impl Into<Vec2>) -> Self {
        self.const_with_far_anchor(point.into())
    }

    /// With another length, in pixels, for a rod, a rope or a spring.
    #[must_use]
    pub const fn with_length(mut self, length: f32) -> Self {
        self.tuning.length = length;
        self
    }

    /// Stopping at `low` and at `high`, in radians or pixels. They may lie past half a turn.
    /// Default: no limits.
    #[must_use]
    pub const fn with_limits(mut self, low: f32, high: f32) -> Self {
        self.tuning.limits = Some([low, high]);
        self
    }

    /// With no limits.
    #[must_use]
    pub const fn without_limits(mut self) -> Self {
        self.tuning.limits = None;
        self
    }

    /// Driven at `speed`, in rad/s or px/s, by at most `strength`: a torque in mass · px²/s², or a
    /// force in mass · px/s². With a speed of 0 it is a brake. Default: no strength, and so no motor.
    #[must_use]
    pub const fn with_motor(mut self, speed: f32, strength: f32) -> Self {
        (self.tuning.motor_speed, self.tuning.motor_strength) = (speed, strength);
        self
    }

    /// Drawn back to where it began by a spring, on which its two ends alone would swing `frequency`
    /// times a second. Over 30 Hz counts as 30, and 0 is no spring. With a `damping_ratio` of 0 it
    /// swings for ever, and with 1 it just does not overshoot.
    #[must_use]
    pub const fn with_spring(mut self, frequency: f32, damping_ratio: f32) -> Self {
        (self.tuning.frequency, self.tuning.damping_ratio) = (frequency, damping_ratio);
        self
    }

    /// Breaking once its [force](Self::force) is over this, in mass · px/s², with
    /// [`Event::JointBreak`](crate::Event::JointBreak). Default: it never breaks.
    #[must_use]
    pub const fn with_breaking_force(mut self, force: f32) -> Self {
        self.tuning.breaking_force = Some(force);
        self
    }

    /// Breaking likewise once its [torque](Self::torque) is over this, in mass · px²/s².
    #[must_use]
    pub const fn with_breaking_torque(mut self, torque: f32) -> Self {
        self.tuning.breaking_torque = Some(torque);
        self
    }

    /// Whether its two bodies collide with each other. Default: only on a rod, a rope or a spring.
    #[must_use]
    pub const fn with_collisions(mut self, collides: bool) -> Self {
        self.tuning.collides = collides;
        self
    }
}
