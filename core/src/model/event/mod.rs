//! What a world reports.

mod queue;
mod saved;

pub(crate) use queue::{Backlog, EventQueue};

use crate::math::Vec2;
use crate::model::{BallId, BodyId, JointId, ObstacleId, Thing};

/// Something that happened in a world. Read them with
/// [`next_event`](crate::WorldView::next_event).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event {
    /// A ball hit another ball, a body, an obstacle or an edge.
    Hit(Hit),
    /// A ball began to overlap a sensor.
    Enter(Crossing),
    /// A ball stopped overlapping a sensor, or one of the two was removed.
    Leave(Crossing),
    /// A ball that [asks for it](crate::Ball::with_touch_events) began to touch something.
    TouchBegin(Meeting),
    /// That touch ended, because the two parted or one was changed or removed. Sleep ends none.
    TouchEnd(Meeting),
    /// A body hit another body, an obstacle or an edge. With a ball, that is a [`Hit`](Self::Hit).
    BodyHit(Hit<BodyId>),
    /// A body began to overlap a sensor.
    BodyEnter(Crossing<BodyId>),
    /// A body stopped overlapping a sensor, or one of the two was removed.
    BodyLeave(Crossing<BodyId>),
    /// A body that [asks for it](crate::Body::with_touch_events) began to touch something. If that
    /// is a ball which asks too, it is a [`TouchBegin`](Self::TouchBegin) instead.
    BodyTouchBegin(Meeting<BodyId>),
    /// That touch ended.
    BodyTouchEnd(Meeting<BodyId>),
    /// A joint bore more than it [could](crate::Joint::with_breaking_force), and is gone.
    JointBreak(JointId),
}

/// A blow, whether or not it bounces. One between two balls or two bodies is reported once, with
/// either of them as the one that hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hit<Id = BallId> {
    pub(crate) subject: Id,
    pub(crate) other: Thing,
    pub(crate) point: Vec2,
    pub(crate) normal: Vec2,
    pub(crate) closing_speed: f32,
    pub(crate) impulse: f32,
}

impl Hit {
    /// The ball that hit something.
    pub const fn ball(&self) -> BallId {
        self.subject
    }
}

impl Hit<BodyId> {
    /// The body that hit something.
    pub const fn body(&self) -> BodyId {
        self.subject
    }
}

impl<Id> Hit<Id> {
    /// What it hit.
    pub const fn other(&self) -> Thing {
        self.other
    }

    /// Where they touched, in pixels.
    pub const fn point(&self) -> Vec2 {
        self.point
    }

    /// The unit vector along which it was pushed. It points at a ball's centre.
    pub const fn normal(&self) -> Vec2 {
        self.normal
    }

    /// How fast they were closing along the normal, in px/s. Good for the loudness of a sound.
    pub const fn closing_speed(&self) -> f32 {
        self.closing_speed
    }

    /// The momentum that it gained along the normal, in mass · px/s.
    pub const fn impulse(&self) -> f32 {
        self.impulse
    }
}

/// A ball or a body, and the sensor that it entered or left. Either may have been removed since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Crossing<Id = BallId> {
    pub(crate) subject: Id,
    pub(crate) sensor: ObstacleId,
}

impl Crossing {
    /// The ball.
    pub const fn ball(&self) -> BallId {
        self.subject
    }
}

impl Crossing<BodyId> {
    /// The body.
    pub const fn body(&self) -> BodyId {
        self.subject
    }
}

impl<Id> Crossing<Id> {
    /// The sensor.
    pub const fn sensor(&self) -> ObstacleId {
        self.sensor
    }
}

/// A ball or a body, and what it touches. Either may have been removed since.
///
/// A touch's begin and its end carry the same value. Between two that both ask for it, it is
/// reported once. A bounce is a touch that begins and ends in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Meeting<Id = BallId> {
    pub(crate) subject: Id,
    pub(crate) other: Thing,
}

impl Meeting {
    /// The ball that asked.
    pub const fn ball(&self) -> BallId {
        self.subject
    }
}

impl Meeting<BodyId> {
    /// The body that asked.
    pub const fn body(&self) -> BodyId {
        self.subject
    }
}

impl<Id> Meeting<Id> {
    /// The ball, body, obstacle or edge that it touches.
    pub const fn other(&self) -> Thing {
        self.other
    }
}
