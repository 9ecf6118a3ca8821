//! What a world reports, and the queue that holds it until it is read.

use heapless::vec::VecView;

use crate::{BallId, ObstacleId, Thing, Vec2};

/// Something that happened in a world. Read them with
/// [`next_event`](crate::WorldView::next_event).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event {
    /// A ball hit another ball, an obstacle or an edge.
    Hit(Hit),
    /// A ball began to overlap a sensor.
    Enter(Crossing),
    /// A ball stopped overlapping a sensor, or one of the two was removed.
    Leave(Crossing),
}

/// An impact. One between two balls is reported once, with either of them as [`ball`](Self::ball).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hit {
    pub(crate) ball: BallId,
    pub(crate) other: Thing,
    pub(crate) point: Vec2,
    pub(crate) normal: Vec2,
    pub(crate) closing_speed: f32,
    pub(crate) impulse: f32,
}

impl Hit {
    /// The ball that hit something.
    pub const fn ball(&self) -> BallId {
        self.ball
    }

    /// What it hit.
    pub const fn other(&self) -> Thing {
        self.other
    }

    /// Where they touched, in pixels.
    pub const fn point(&self) -> Vec2 {
        self.point
    }

    /// The unit vector from the point of contact toward the ball's centre.
    pub const fn normal(&self) -> Vec2 {
        self.normal
    }

    /// How fast they were closing along the normal, in px/s. Good for the loudness of a sound.
    pub const fn closing_speed(&self) -> f32 {
        self.closing_speed
    }

    /// The momentum that the ball gained along the normal, in mass · px/s.
    pub const fn impulse(&self) -> f32 {
        self.impulse
    }
}

/// A ball and the sensor that it entered or left. Either may have been removed since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Crossing {
    pub(crate) ball: BallId,
    pub(crate) sensor: ObstacleId,
}

impl Crossing {
    /// The ball.
    pub const fn ball(&self) -> BallId {
        self.ball
    }

    /// The sensor.
    pub const fn sensor(&self) -> ObstacleId {
        self.sensor
    }
}

/// Which of a world's events wait to be read, and how many it had no room for.
#[derive(Clone, Copy)]
pub(crate) struct Backlog {
    oldest: usize,
    waiting: usize,
    lost: u32,
}

impl Backlog {
    pub const EMPTY: Self = Self {
        oldest: 0,
        waiting: 0,
        lost: 0,
    };

    /// The events in `ring` that wait, oldest first.
    pub fn unread(self, ring: &[Event]) -> impl ExactSizeIterator<Item = Event> {
        (0..self.waiting).map(move |age| ring[(self.oldest + age) % ring.len()])
    }

    /// This backlog, for a ring that starts with the oldest event.
    pub fn rewound(self) -> Self {
        Self { oldest: 0, ..self }
    }
}

/// First in, first out. When it is full, the newest events are lost.
pub(crate) struct EventQueue<'a> {
    /// It grows to its capacity, and is then written round and round.
    pub ring: &'a mut VecView<Event>,
    pub backlog: &'a mut Backlog,
}

impl EventQueue<'_> {
    /// Whether one more fits. If not, it counts as lost, and need not be worked out.
    #[inline]
    pub fn admits(&mut self) -> bool {
        let is_full = self.backlog.waiting == self.ring.capacity();
        if is_full {
            self.backlog.lost = self.backlog.lost.saturating_add(1);
        }
        !is_full
    }

    pub fn push(&mut self, event: Event) {
        if self.admits() {
            let place = (self.backlog.oldest + self.backlog.waiting) % self.ring.capacity();
            match self.ring.get_mut(place) {
                Some(old) => *old = event,
                None => _ = self.ring.push(event),
            }
            self.backlog.waiting += 1;
        }
    }

    pub fn pop(&mut self) -> Option<Event> {
        let event = self.backlog.unread(self.ring).next()?;
        self.backlog.oldest = (self.backlog.oldest + 1) % self.ring.capacity();
        self.backlog.waiting -= 1;
        Some(event)
    }

    pub fn take_lost(&mut self) -> u32 {
        core::mem::take(&mut self.backlog.lost)
    }
}
