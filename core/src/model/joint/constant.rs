//! Describing a joint in a `const`.

use super::{Joint, JointKind, Tuning};
use crate::math::Vec2;
use crate::model::{BodyId, Thing};

/// # In a `const`
///
/// A `const fn` cannot convert its arguments, so each method that does has a twin here.
/// Its ends are then [numbered](crate::BodyId::numbered), and a [`Scene`](crate::scene::Scene) adds it.
impl Joint {
    /// [`hinge`](Self::hinge), for a `const`.
    #[inline]
    pub const fn const_hinge(body: BodyId, to: Option<BodyId>, anchor: Vec2) -> Self {
        Self {
            kind: JointKind::Hinge,
            body,
            to: match to {
                Some(other) => Thing::Body(other),
                None => Thing::Point(anchor),
            },
            anchor,
            far_anchor: Some(anchor),
            axis: Vec2::new(1.0, 0.0),
            tuning: Tuning::NONE,
            angle: 0.0,
            force: Vec2::ZERO,
            torque: 0.0,
        }
    }

    /// [`slider`](Self::slider), for a `const`.
    #[inline]
    pub const fn const_slider(body: BodyId, to: Option<BodyId>, anchor: Vec2, axis: Vec2) -> Self {
        Self {
            kind: JointKind::Slider,
            axis,
            ..Self::const_hinge(body, to, anchor)
        }
    }

    /// [`weld`](Self::weld), for a `const`.
    #[inline]
    pub const fn const_weld(body: BodyId, to: Option<BodyId>, anchor: Vec2) -> Self {
        Self {
            kind: JointKind::Weld,
            ..Self::const_hinge(body, to, anchor)
        }
    }

    /// [`wheel`](Self::wheel), for a `const`.
    #[inline]
    pub const fn const_wheel(body: BodyId, to: Option<BodyId>, anchor: Vec2, axis: Vec2) -> Self {
        Self {
            kind: JointKind::Wheel,
            ..Self::const_slider(body, to, anchor, axis)
        }
        .with_spring(5.0, 0.7)
    }

    /// [`rod`](Self::rod), for a `const`.
    #[inline]
    pub const fn const_rod(body: BodyId, anchor: Vec2, to: Thing, length: f32) -> Self {
        let joint = Self {
            kind: JointKind::Rod,
            to,
            far_anchor: None,
            ..Self::const_hinge(body, None, anchor)
        };
        joint.with_length(length).with_collisions(true)
    }

    /// [`rope`](Self::rope), for a `const`.
    #[inline]
    pub const fn const_rope(body: BodyId, anchor: Vec2, to: Thing, length: f32) -> Self {
        Self {
            kind: JointKind::Rope,
            ..Self::const_rod(body, anchor, to, length)
        }
    }

    /// [`spring`](Self::spring), for a `const`.
    #[inline]
    pub const fn const_spring(
        body: BodyId,
        anchor: Vec2,
        to: Thing,
        length: f32,
        frequency: f32,
        damping_ratio: f32,
    ) -> Self {
        Self {
            kind: JointKind::Spring,
            ..Self::const_rod(body, anchor, to, length)
        }
        .with_spring(frequency, damping_ratio)
    }

    /// [`with_far_anchor`](Self::with_far_anchor), for a `const`.
    #[inline]
    #[must_use]
    pub const fn const_with_far_anchor(mut self, point: Vec2) -> Self {
        self.far_anchor = Some(point);
        self
    }
}
