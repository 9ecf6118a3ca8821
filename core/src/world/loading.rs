//! One pass over the things in a save.

use core::mem::take;

use bytemuck::{Pod, Zeroable};

use super::WorldView;
use super::grab::Grab;
use super::ledger::Ledger;
use crate::broad::Summary;
use crate::check::{Capacity, Quantity};
use crate::contact::{Contacts, Islands};
use crate::format::{Fault, Load, MEMORY_VERSION, Pass, Reader, ensure, record};
use crate::model::{
    BallId, BallSlot, Event, EventQueue, Handle, LinkSlot, Settings, Slots, Thing, flag,
    load_obstacles,
};
use crate::rigid::BodyLoader;
use crate::step::{BodyStorage, PartsMut, State};

/// 1 for true, and 0 for false. All but the first are of the linkage that is named after the slot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mark {
    pub has_ball: u8,
    pub some_are_awake: u8,
    pub some_are_asleep: u8,
    pub some_are_roused: u8,
}

pub(super) struct Loader<'a> {
    pub pass: Pass,
    /// Only the pass that fills writes to these.
    pub parts: PartsMut<'a>,
    /// What has been read of each ball's slot, in the room that the phases of a step take turns with.
    pub marks: &'a mut [Mark],
    pub linkages: Islands<'a>,
    pub state: State,
    /// How many obstacles and links have been read.
    pub counts: [usize; 2],
}

impl Load for &mut WorldView {
    fn empty(&mut self) {
        self.reset();
    }

    fn read(&mut self, reader: &mut Reader<'_>, pass: Pass) -> Result<(), Fault> {
        let world: record::World = reader.read()?;
        let mut parts = self.storage.parts_mut();
        let mut bodies = BodyLoader::new(parts.bodies.take().map(BodyStorage::store), pass);
        let mut loader = Loader::new(&world, parts, pass)?;
        loader.balls(reader)?;
        loader.obstacles(reader)?;
        loader.links(reader)?;
        bodies.bodies(reader)?;
        bodies.joints(reader, &|end| loader.end(end))?;
        bodies.meetings(reader)?;
        loader.events(reader)?;
        let grab = loader.grab(reader, &bodies)?;
        if reader.read::<u32>()? == MEMORY_VERSION {
            loader.memory(reader, &bodies)?;
            bodies.memory(reader)?;
            reader.read_end()?;
        }
        loader.note_dropped(bodies.dropped);
        if pass == Pass::Fill {
            self.state = loader.state;
            self.ledger = Ledger {
                serial: world.serial,
                first_free: 0,
                grab,
            };
        }
        Ok(())
    }
}

impl<'a> Loader<'a> {
    fn new(world: &record::World, mut parts: PartsMut<'a>, pass: Pass) -> Result<Self, Fault> {
        let mut state = State {
            settings: Settings::restore(world, record::Kind::Float, Quantity::check)?,
            balls_have_changed: true,
            links_have_changed: true,
            ..State::NEW
        };
        state.backlog.lost = world.lost_events;
        let marks = &mut take(&mut parts.scratch)[..parts.balls.capacity()];
        marks.fill(0);
        Ok(Self {
            pass,
            marks: bytemuck::cast_slice_mut(marks),
            linkages: Islands::new(take(&mut parts.indices)),
            parts,
            state,
            counts: [0; 2],
        })
    }

    pub fn contacts(&mut self) -> Contacts<'_> {
        Contacts {
            pool: self.parts.contacts,
            heads: self.parts.heads,
            usage: &mut self.state.usage,
        }
    }

    pub fn has_ball(&self, slot: usize) -> bool {
        self.marks.get(slot).is_some_and(|mark| mark.has_ball != 0)
    }

    /// Counts contacts that there was no room for. What slept on them must wake.
    pub fn note_dropped(&mut self, count: u32) {
        self.state.overflow = self.state.overflow.saturating_add(count);
        self.state.census.all_are_roused |= count > 0;
    }

    /// The ball in a slot. Its serial number is right only in the pass that fills.
    fn ball(&self, slot: u16) -> Result<BallId, Fault> {
        let slot = usize::from(slot);
        ensure(self.has_ball(slot))?;
        let profile = self.parts.profiles.get(slot);
        Ok(profile.map_or(BallId(Handle::new(slot, 0)), |profile| profile.id(slot)))
    }

    /// What an end stands for, unless that is a body.
    fn end(&self, end: record::End) -> Result<Thing, Fault> {
        match end {
            record::End::Point(point) => Ok(Thing::Point(point)),
            record::End::Ball(slot) => self.ball(slot).map(Thing::Ball),
            record::End::Body(_) => Err(Fault::Impossible),
        }
    }

    fn balls(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let mut slots = Slots::new(Capacity::Balls, self.parts.balls.capacity());
        for _ in 0..reader.read_count()? {
            let record: record::Ball = reader.read()?;
            let (first_new, slot) = (slots.used, slots.take(record.handle)?);
            let (ball, profile) = BallSlot::restore(record)?;
            self.marks[slot].has_ball = 1;
            self.state.census.awake += 1;
            self.state.touch_tellers += u16::from(ball.is(flag::TELLS_TOUCHES));
            self.state.has_forces |= ball.is(flag::FORCED);
            if self.pass == Pass::Fill {
                let _ = self.parts.balls.resize(slot, BallSlot::VACANT);
                let _ = self.parts.balls.push(ball);
                let _ = self.parts.profiles.resize(slot + 1, profile);
                (first_new..=slot).for_each(|slot| self.contacts().open(slot));
            }
        }
        Ok(())
    }

    fn obstacles(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let (slots, points) = (&mut *self.parts.obstacles, &mut *self.parts.points);
        self.counts[0] = load_obstacles((reader, self.pass), slots, points, |_, _| Ok(()))?;
        self.state.summary = Summary::of(slots);
        Ok(())
    }

    fn links(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let mut slots = Slots::new(Capacity::Links, self.parts.links.capacity());
        self.counts[1] = reader.read_count()?;
        for _ in 0..self.counts[1] {
            let record: record::Link = reader.read()?;
            let slot = slots.take(record.handle)?;
            let link = LinkSlot::restore(&record, self.ball(record.ball)?, self.end(record.to)?)?;
            if let record::End::Ball(other) = record.to {
                self.linkages.join(record.ball.into(), other.into());
            }
            if self.pass == Pass::Fill {
                let _ = self.parts.links.resize(slot, None);
                let _ = self.parts.links.push(Some(link));
            }
        }
        Ok(())
    }

    fn events(&mut self, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let mut events = EventQueue {
            ring: self.parts.events,
            backlog: &mut self.state.backlog,
        };
        for _ in 0..reader.read_count()? {
            let event = Event::restore(&reader.read()?)?;
            if self.pass == Pass::Fill {
                events.push(event);
            }
        }
        Ok(())
    }

    fn grab(
        &self,
        reader: &mut Reader<'_>,
        bodies: &BodyLoader<'_>,
    ) -> Result<Option<Grab>, Fault> {
        let Some(record) = reader.read::<Option<record::Grab>>()? else {
            return Ok(None);
        };
        let held = match record.held {
            record::End::Body(slot) => bodies.id(slot.into())?.into(),
            other => self.end(other)?,
        };
        Grab::restore(held, &record).map(Some)
    }
}
