//! An event as a record of a save, and back.

use super::{Crossing, Event, Hit, Meeting};
use crate::format::{Fault, ensure_finite, record};
use crate::model::{JointId, Thing};

impl Event {
    pub(crate) fn record(self) -> record::Event {
        match self {
            Self::Hit(hit) => hit.record(),
            Self::BodyHit(hit) => hit.record(),
            Self::Enter(crossing) => record::Event::Enter(crossing.things()),
            Self::BodyEnter(crossing) => record::Event::Enter(crossing.things()),
            Self::Leave(crossing) => record::Event::Leave(crossing.things()),
            Self::BodyLeave(crossing) => record::Event::Leave(crossing.things()),
            Self::TouchBegin(meeting) => record::Event::TouchBegin(meeting.things()),
            Self::BodyTouchBegin(meeting) => record::Event::TouchBegin(meeting.things()),
            Self::TouchEnd(meeting) => record::Event::TouchEnd(meeting.things()),
            Self::BodyTouchEnd(meeting) => record::Event::TouchEnd(meeting.things()),
            Self::JointBreak(id) => record::Event::JointBreak(id.0.into()),
        }
    }

    pub(crate) fn restore(record: &record::Event) -> Result<Self, Fault> {
        use record::Event::*;
        let [subject, other] = match *record {
            JointBreak(handle) => return Ok(Self::JointBreak(JointId(handle.into()))),
            Hit { things, .. } | Enter(things) | Leave(things) => things,
            TouchBegin(things) | TouchEnd(things) => things,
        };
        let other = Thing::restore(other)?;
        Ok(match (record, Thing::restore(subject)?, other) {
            (Hit { .. }, Thing::Ball(id), _) => Self::Hit(hit(record, id, other)?),
            (Hit { .. }, Thing::Body(id), _) => Self::BodyHit(hit(record, id, other)?),
            (Enter(_), Thing::Ball(subject), Thing::Obstacle(sensor)) => {
                Self::Enter(Crossing { subject, sensor })
            }
            (Enter(_), Thing::Body(subject), Thing::Obstacle(sensor)) => {
                Self::BodyEnter(Crossing { subject, sensor })
            }
            (Leave(_), Thing::Ball(subject), Thing::Obstacle(sensor)) => {
                Self::Leave(Crossing { subject, sensor })
            }
            (Leave(_), Thing::Body(subject), Thing::Obstacle(sensor)) => {
                Self::BodyLeave(Crossing { subject, sensor })
            }
            (TouchBegin(_), Thing::Ball(subject), _) => {
                Self::TouchBegin(Meeting { subject, other })
            }
            (TouchBegin(_), Thing::Body(subject), _) => {
                Self::BodyTouchBegin(Meeting { subject, other })
            }
            (TouchEnd(_), Thing::Ball(subject), _) => Self::TouchEnd(Meeting { subject, other }),
            (TouchEnd(_), Thing::Body(subject), _) => {
                Self::BodyTouchEnd(Meeting { subject, other })
            }
            _ => return Err(Fault::Impossible),
        })
    }
}

fn hit<Id>(record: &record::Event, subject: Id, other: Thing) -> Result<Hit<Id>, Fault> {
    let &record::Event::Hit {
        point,
        normal,
        closing_speed,
        impulse,
        ..
    } = record
    else {
        return Err(Fault::Impossible);
    };
    ensure_finite(&[point.x, point.y, normal.x, normal.y, closing_speed, impulse])?;
    Ok(Hit {
        subject,
        other,
        point,
        normal,
        closing_speed,
        impulse,
    })
}

impl<Id: Into<Thing>> Hit<Id> {
    fn record(self) -> record::Event {
        record::Event::Hit {
            things: [self.subject.into(), self.other].map(Thing::record),
            point: self.point,
            normal: self.normal,
            closing_speed: self.closing_speed,
            impulse: self.impulse,
        }
    }
}

impl<Id: Into<Thing>> Crossing<Id> {
    fn things(self) -> [record::Thing; 2] {
        [self.subject.into(), self.sensor.into()].map(Thing::record)
    }
}

impl<Id: Into<Thing>> Meeting<Id> {
    fn things(self) -> [record::Thing; 2] {
        [self.subject.into(), self.other].map(Thing::record)
    }
}
