//! A world's bodies and joints as records of a save, and back.

use serde::{Deserialize, Serialize};

use super::joints::Row;
use super::meetings::{Kind, OpenMeeting};
use super::pair::Pair;
use super::store::{JointMember, Member, Store, Stored, Upkeep};
use crate::broad::rank::Ranked;
use crate::check::Capacity;
use crate::format::{Fault, Pass, Reader, Writer, ensure, record};
use crate::geometry::Bounds;
use crate::math::Vec2;
use crate::model::{
    Axis, BodyId, BodyPart, BodySlot, Handle, JointSlot, Motion, PartnerKind, Reel, Slots, Status,
    Thing, Winding,
};

/// What the solver remembers of a body.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct BodyMemory {
    is_asleep: bool,
    way: Motion,
    foreseen: Motion,
    island: u16,
    calm: u8,
    marks: u8,
}

/// What it remembers of a joint.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct JointMemory {
    loads: [f32; Row::PER_JOINT],
    pull: Vec2,
    earlier_pull: f32,
    ball_velocity: Vec2,
    winding: Winding,
    reel: Reel,
}

impl Stored<'_> {
    fn live(&self) -> impl Iterator<Item = (usize, &Member)> + Clone {
        (self.members.iter().enumerate()).filter(|(_, member)| member.is_live())
    }

    /// Writes the bodies, the joints and the open meetings.
    pub(crate) fn save(&self, writer: &mut Writer<'_>) {
        writer.write_count(self.live().count());
        for (slot, member) in self.live() {
            member.body.save(slot, self.parts, writer);
        }
        let joints = self.joints.iter().enumerate();
        writer
            .write_all(joints.filter_map(|(slot, joint)| Some(joint.as_ref()?.joint.record(slot))));
        writer.write_all(self.meetings.iter().map(|meeting| record::Meeting {
            body: meeting.key.body,
            other: meeting.other().record(),
            kind: match meeting.key.kind {
                Kind::Sensor => record::MeetingKind::InSensor,
                Kind::BodyAsks => record::MeetingKind::BodyAsks,
                Kind::BallAsks => record::MeetingKind::BallAsks,
            },
        }));
    }

    pub(crate) fn save_memory(&self, writer: &mut Writer<'_>) {
        writer.write(&(self.upkeep.axis == Axis::Y, self.upkeep.shelf_life));
        for (_, member) in self.live() {
            writer.write(&BodyMemory {
                is_asleep: member.body.status == Status::Asleep,
                way: member.way,
                foreseen: member.foreseen,
                island: member.island,
                calm: member.calm,
                marks: member.marks,
            });
        }
        self.rank.iter().for_each(|ranked| writer.write(ranked));
        for member in self.joints.iter().flatten() {
            writer.write(&JointMemory {
                loads: member.loads,
                pull: member.pull,
                earlier_pull: member.earlier_pull,
                ball_velocity: member.ball_velocity,
                winding: member.joint.winding,
                reel: member.joint.reel,
            });
        }
        writer.write_all(self.pairs.iter());
    }
}

/// What a pass has seen of the slot of a body.
const VACANT: u16 = 0;
const LIVE: u16 = 1;
const RANKED: u16 = 2;

/// Reads bodies and joints in one pass over a save.
pub(crate) struct BodyLoader<'a> {
    /// `None` in the pass that checks, and in a world with no room for bodies.
    store: Option<Store<'a>>,
    /// One for each slot, in the room that the phases of a step take turns with.
    marks: &'a mut [u16],
    joint_capacity: usize,
    /// How many bodies and joints have been read.
    counts: [usize; 2],
    /// How many pairs and meetings there was no room for.
    pub dropped: u32,
}

impl<'a> BodyLoader<'a> {
    pub fn new(mut store: Option<Store<'a>>, pass: Pass) -> Self {
        let marks = store
            .as_mut()
            .map(|store| core::mem::take(&mut store.indices));
        let marks = marks.unwrap_or_default();
        marks.fill(VACANT);
        Self {
            joint_capacity: store.as_ref().map_or(0, |store| store.joints.capacity()),
            store: store.filter(|_| pass == Pass::Fill),
            marks,
            counts: [0; 2],
            dropped: 0,
        }
    }

    /// The body in a slot. Its serial number is right only in the pass that fills.
    pub fn id(&self, slot: usize) -> Result<BodyId, Fault> {
        ensure(self.marks.get(slot).is_some_and(|&mark| mark != VACANT))?;
        let member = self.store.as_ref().map(|store| &store.members[slot]);
        Ok(member.map_or(BodyId(Handle::new(slot, 0)), |member| member.body.id(slot)))
    }

    pub fn bodies(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let (mut slots, mut used) = (Slots::new(Capacity::Bodies, self.marks.len()), 0);
        self.counts[0] = reader.read_count()?;
        for _ in 0..self.counts[0] {
            let record: record::Body = reader.read()?;
            let (slot, first) = (slots.take(record.handle)?, used);
            let mut vacancy = BodySlot::restore(&record, first, &[])?;
            (vacancy.status, self.marks[slot]) = (Status::Vacant, LIVE);
            used += usize::from(record.parts);
            slots.fits(used)?;
            for _ in first..used {
                let part = BodyPart::load(reader)?;
                self.store
                    .iter_mut()
                    .for_each(|store| _ = store.parts.push(part));
            }
            if let Some(store) = &mut self.store {
                let body = BodySlot::restore(&record, first, &store.parts[first..])?;
                let _ = store.members.resize(slot, Member::new(vacancy));
                let _ = store.members.push(Member::new(body));
                let _ = store.rank.push(Ranked::new(slot, Bounds::EMPTY));
            }
        }
        Ok(())
    }

    /// `end` finds what a record's end stands for, unless that is a body.
    pub fn joints(
        &mut self,
        reader: &mut Reader<'_>,
        end: &dyn Fn(record::End) -> Result<Thing, Fault>,
    ) -> Result<(), Fault> {
        let mut slots = Slots::new(Capacity::Joints, self.joint_capacity);
        self.counts[1] = reader.read_count()?;
        for _ in 0..self.counts[1] {
            let record: record::Joint = reader.read()?;
            let (slot, body) = (slots.take(record.handle)?, self.id(record.body.into())?);
            let to = match record.to {
                record::End::Body(other) => self.id(other.into())?.into(),
                other => end(other)?,
            };
            let joint = JointSlot::restore(&record, body, to)?;
            if let Some(store) = &mut self.store {
                let _ = store.joints.resize(slot, None);
                let _ = store.joints.push(Some(JointMember::new(joint)));
            }
        }
        Ok(())
    }

    pub fn meetings(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        for _ in 0..reader.read_count()? {
            let record: record::Meeting = reader.read()?;
            self.id(record.body.into())?;
            let other = Thing::restore(record.other)?;
            let kind = match (record.kind, other) {
                (record::MeetingKind::InSensor, Thing::Obstacle(_)) => Kind::Sensor,
                (record::MeetingKind::BodyAsks, _) => Kind::BodyAsks,
                (record::MeetingKind::BallAsks, Thing::Ball(_)) => Kind::BallAsks,
                _ => return Err(Fault::Impossible),
            };
            let meeting = OpenMeeting::begun(record.body, other, kind).ok_or(Fault::Impossible)?;
            if let Some(Store { meetings, .. }) = &mut self.store
                && let Err(place) = meetings.binary_search_by_key(&meeting.key, |open| open.key)
            {
                self.dropped += u32::from(meetings.insert(place, meeting).is_err());
            }
        }
        Ok(())
    }

    pub fn memory(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let (is_along_y, shelf_life): (bool, u8) = reader.read()?;
        if let Some(store) = &mut self.store {
            *store.upkeep = Upkeep {
                axis: if is_along_y { Axis::Y } else { Axis::X },
                shelf_life,
                joints_have_changed: true,
            };
        }
        self.memory_of_bodies(reader)?;
        self.rank(reader)?;
        self.memory_of_joints(reader)?;
        self.pairs(reader)
    }

    fn memory_of_bodies(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let members = self
            .store
            .iter_mut()
            .flat_map(|store| store.members.iter_mut());
        let mut members = members.filter(|member| member.is_live());
        for _ in 0..self.counts[0] {
            let memory: BodyMemory = reader.read()?;
            if let Some(member) = members.next() {
                (member.way, member.foreseen) = (memory.way, memory.foreseen);
                (member.island, member.calm) = (memory.island, memory.calm);
                member.marks = memory.marks;
                if memory.is_asleep {
                    member.body.status = Status::Asleep;
                }
            }
        }
        Ok(())
    }

    fn rank(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        for place in 0..self.counts[0] {
            let ranked: Ranked = reader.read()?;
            let mark = self.marks.get_mut(usize::from(ranked.slot));
            ensure(mark.map(|mark| core::mem::replace(mark, RANKED)) == Some(LIVE))?;
            if let Some(store) = &mut self.store {
                store.rank[place] = ranked;
            }
        }
        Ok(())
    }

    fn memory_of_joints(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let mut members =
            (self.store.iter_mut()).flat_map(|store| store.joints.iter_mut().flatten());
        for _ in 0..self.counts[1] {
            let memory: JointMemory = reader.read()?;
            if let Some(member) = members.next() {
                (member.loads, member.ball_velocity) = (memory.loads, memory.ball_velocity);
                (member.pull, member.earlier_pull) = (memory.pull, memory.earlier_pull);
                (member.joint.winding, member.joint.reel) = (memory.winding, memory.reel);
            }
        }
        Ok(())
    }

    fn pairs(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        for _ in 0..reader.read_count()? {
            let pair: Pair = reader.read()?;
            let owner = self.id(pair.key.body.into())?;
            match pair.key.partner.kind() {
                PartnerKind::Body(slot) => ensure(self.id(slot)?.index() > owner.index())?,
                PartnerKind::Ball(_) => return Err(Fault::Impossible),
                PartnerKind::Edge(_) | PartnerKind::Obstacle(_) => {}
            }
            if let Some(store) = &mut self.store {
                self.dropped += u32::from(store.pairs.push(pair).is_err());
            }
        }
        Ok(())
    }
}
