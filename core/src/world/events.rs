//! Reading what has happened.

use super::WorldView;
use crate::model::{Event, EventQueue};

/// # Events
impl WorldView {
    /// Takes the oldest event that has not been read. Events wait until they are read, through any
    /// number of steps; while the queue is full, new ones are lost.
    ///
    /// ```
    /// use carom::{Ball, Edges, Event, Side, World};
    ///
    /// let mut world = World::<1>::new();
    /// world.set_bounds([100.0, 100.0], Edges::Bounce)?;
    /// world.add_ball(Ball::new([94.0, 50.0], 5.0).with_velocity([120.0, 0.0]))?;
    /// world.step();
    /// let Some(Event::Hit(hit)) = world.next_event() else { panic!() };
    /// assert_eq!(hit.other(), Side::Right);
    /// assert_eq!(hit.closing_speed(), 120.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn next_event(&mut self) -> Option<Event> {
        self.events().pop()
    }

    /// How many events were lost to a full queue since this was last called.
    pub fn take_lost_events(&mut self) -> u32 {
        self.events().take_lost()
    }

    fn events(&mut self) -> EventQueue<'_> {
        EventQueue {
            ring: self.storage.parts_mut().events,
            backlog: &mut self.state.backlog,
        }
    }
}
