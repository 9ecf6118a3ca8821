//! The plain values as records of a save, and back.

use super::{
    BallId, BodyId, Edges, Handle, Link, LinkKind, LinkSlot, ObstacleId, Partner, Reel, Settings,
    Side, Thing, Winding,
};
use crate::check::{Capacity, Error, Quantity};
use crate::format::{Fault, ensure, record};
use crate::math::Vec2;

impl From<Handle> for record::Handle {
    fn from(Handle { slot, serial }: Handle) -> Self {
        Self { slot, serial }
    }
}

impl From<record::Handle> for Handle {
    fn from(record::Handle { slot, serial }: record::Handle) -> Self {
        Self { slot, serial }
    }
}

/// Checks the slots of one kind of thing as they are read: each is past the last, and has room.
pub(crate) struct Slots {
    /// One past the highest so far.
    pub used: usize,
    capacity: usize,
    kind: Capacity,
}

impl Slots {
    pub fn new(kind: Capacity, capacity: usize) -> Self {
        Self {
            used: 0,
            capacity,
            kind,
        }
    }

    pub fn take(&mut self, handle: record::Handle) -> Result<usize, Fault> {
        let slot = usize::from(handle.slot);
        ensure(slot >= self.used)?;
        self.used = slot + 1;
        self.fits(self.used).map(|()| slot)
    }

    /// Checks that there is room for `count` of them.
    pub fn fits(&self, count: usize) -> Result<(), Fault> {
        (count <= self.capacity)
            .then_some(())
            .ok_or(Fault::TooLarge(self.kind))
    }
}

impl Settings {
    pub fn record(&self, kind: record::Kind, serial: u32, lost_events: u32) -> record::World {
        let edge = |side: Side| match (self.edges.bounces(side), self.edges.wraps(side.axis())) {
            (true, _) => record::Edge::Bounce,
            (_, true) => record::Edge::Wrap,
            _ => record::Edge::Open,
        };
        record::World {
            kind,
            size: self.size,
            edges: Side::ALL.map(edge),
            gravity: self.gravity,
            drag: self.drag,
            edge_restitution: self.edge_restitution,
            edge_friction: self.edge_friction,
            may_sleep: !self.is_sleepless,
            step_rate: self.step_rate(),
            hit_threshold: self.hit_threshold(),
            work_limit: self.work_limit,
            serial,
            lost_events,
        }
    }

    /// For a world of this kind, whose numbers have the ranges that `check` knows.
    pub fn restore(
        record: &record::World,
        kind: record::Kind,
        check: fn(Quantity, f32) -> Result<f32, Error>,
    ) -> Result<Self, Fault> {
        if record.kind != kind {
            return Err(Fault::OtherKind);
        }
        let sides = Side::ALL.into_iter().zip(record.edges);
        let edges = sides.fold(Edges::Open, |edges, (side, edge)| match edge {
            record::Edge::Open => edges,
            record::Edge::Bounce => edges.with_bounce(side),
            record::Edge::Wrap => edges.with_wrap(side.axis()),
        });
        let optional = |quantity, value: Option<f32>| value.map(|value| check(quantity, value));
        let vector = |quantity, Vec2 { x, y }| check(quantity, x).and(check(quantity, y));
        if (record.size, edges) != (Vec2::ZERO, Edges::Open) {
            vector(Quantity::Size, record.size)?;
        }
        vector(Quantity::Gravity, record.gravity)?;
        let settings = Self {
            size: record.size,
            edges,
            gravity: record.gravity,
            drag: check(Quantity::Drag, record.drag)?,
            edge_restitution: optional(Quantity::WallRestitution, record.edge_restitution)
                .transpose()?,
            edge_friction: optional(Quantity::Friction, record.edge_friction).transpose()?,
            is_sleepless: !record.may_sleep,
            step_rate: Some(check(Quantity::StepRate, record.step_rate)?),
            hit_threshold: Some(check(Quantity::HitThreshold, record.hit_threshold)?),
            work_limit: record.work_limit,
        };
        // One side cannot wrap without the other.
        ensure(settings.record(kind, 0, 0).edges == record.edges).map(|()| settings)
    }
}

impl Thing {
    /// As an event tells of it, which never is as a point.
    pub(crate) fn record(self) -> record::Thing {
        match self {
            Self::Ball(id) => record::Thing::Ball(id.0.into()),
            Self::Body(id) => record::Thing::Body(id.0.into()),
            Self::Obstacle(id) => record::Thing::Obstacle(id.0.into()),
            Self::Edge(side) => record::Thing::Edge(side as u8),
            Self::Point(_) => record::Thing::Edge(u8::MAX),
        }
    }

    pub(crate) fn restore(record: record::Thing) -> Result<Self, Fault> {
        let below = |handle: record::Handle, most: usize| {
            ensure(usize::from(handle.slot) < most).map(|()| handle.into())
        };
        Ok(match record {
            record::Thing::Ball(handle) => BallId(below(handle, Partner::MOST_BALLS)?).into(),
            record::Thing::Body(handle) => BodyId(below(handle, Partner::MOST_BODIES)?).into(),
            record::Thing::Obstacle(handle) => {
                ObstacleId(below(handle, Partner::MOST_OBSTACLES)?).into()
            }
            record::Thing::Edge(side) => {
                (*Side::ALL.get(usize::from(side)).ok_or(Fault::Impossible)?).into()
            }
        })
    }

    /// As the end of a link or a joint, which is a ball, a body or a point.
    pub(crate) fn end(self) -> record::End {
        match self {
            Self::Ball(id) => record::End::Ball(id.0.slot),
            Self::Body(id) => record::End::Body(id.0.slot),
            Self::Point(point) => record::End::Point(point),
            Self::Obstacle(_) | Self::Edge(_) => record::End::Point(Vec2::ZERO),
        }
    }
}

impl LinkSlot {
    pub fn record(&self, slot: usize) -> record::Link {
        let link = &self.link;
        record::Link {
            handle: Handle::new(slot, self.serial).into(),
            kind: match link.kind {
                LinkKind::Rod => record::LinkKind::Rod,
                LinkKind::Rope => record::LinkKind::Rope,
                LinkKind::Spring => record::LinkKind::Spring {
                    frequency: link.frequency,
                    damping_ratio: link.damping_ratio,
                },
            },
            ball: link.ball.0.slot,
            to: link.to.end(),
            length: link.length,
        }
    }

    /// With the things that its ends stand for.
    pub fn restore(record: &record::Link, ball: BallId, to: Thing) -> Result<Self, Fault> {
        let link = match record.kind {
            record::LinkKind::Rod => Link::rod(ball, to, record.length),
            record::LinkKind::Rope => Link::rope(ball, to, record.length),
            record::LinkKind::Spring {
                frequency,
                damping_ratio,
            } => Link::spring(ball, to, record.length, frequency, damping_ratio),
        };
        link.check()?;
        Ok(Self {
            link,
            serial: record.handle.serial,
            is_pulling: false,
            winding: Winding::UNSEEN,
            reel: Reel::STILL,
        })
    }
}
