//! The queue that holds events until they are read.

use heapless::vec::VecView;

use super::Event;

/// Which of a world's events wait to be read, and how many it had no room for.
#[derive(Clone, Copy)]
pub(crate) struct Backlog {
    oldest: usize,
    waiting: usize,
    pub lost: u32,
}

impl Backlog {
    pub const EMPTY: Self = Self {
        oldest: 0,
        waiting: 0,
        lost: 0,
    };

    /// The events in `ring` that wait, oldest first.
    pub fn unread<E: Copy>(self, ring: &[E]) -> impl ExactSizeIterator<Item = E> + Clone {
        (0..self.waiting).map(move |age| ring[(self.oldest + age) % ring.len()])
    }

    /// This backlog, for a ring that starts with the oldest event.
    pub fn rewound(self) -> Self {
        Self { oldest: 0, ..self }
    }
}

/// First in, first out. When it is full, the newest events are lost.
pub(crate) struct EventQueue<'a, E = Event> {
    /// It grows to its capacity, and is then written round and round.
    pub ring: &'a mut VecView<E>,
    pub backlog: &'a mut Backlog,
}

impl<E: Copy> EventQueue<'_, E> {
    /// Whether one more fits. If not, it counts as lost, and need not be worked out.
    #[inline]
    pub fn admits(&mut self) -> bool {
        let is_full = self.backlog.waiting == self.ring.capacity();
        if is_full {
            self.backlog.lost = self.backlog.lost.saturating_add(1);
        }
        !is_full
    }

    pub fn push(&mut self, event: E) {
        if self.admits() {
            let place = (self.backlog.oldest + self.backlog.waiting) % self.ring.capacity();
            match self.ring.get_mut(place) {
                Some(old) => *old = event,
                None => _ = self.ring.push(event),
            }
            self.backlog.waiting += 1;
        }
    }

    /// How many events wait.
    pub fn len(&self) -> usize {
        self.backlog.waiting
    }

    /// The waiting event that has this many before it.
    pub fn get_mut(&mut self, place: usize) -> Option<&mut E> {
        let index = (self.backlog.oldest + place).checked_rem(self.ring.capacity())?;
        self.ring
            .get_mut(index)
            .filter(|_| place < self.backlog.waiting)
    }

    pub fn pop(&mut self) -> Option<E> {
        let event = self.backlog.unread(self.ring).next()?;
        self.backlog.oldest = (self.backlog.oldest + 1) % self.ring.capacity();
        self.backlog.waiting -= 1;
        Some(event)
    }

    pub fn take_lost(&mut self) -> u32 {
        core::mem::take(&mut self.backlog.lost)
    }
}
