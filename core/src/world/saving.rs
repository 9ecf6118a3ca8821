//! Saving a world as bytes, and loading it.

use super::WorldView;
use crate::check::Error;
use crate::format::{self, LoadError, MEMORY_VERSION, Page, Save, Writer, record};
use crate::model::{Event, save_obstacles};

/// # Saving
///
/// A save holds all of a world, with its waiting events. Every later carom opens it. The same
/// version goes on from it bit for bit, on any chip, unless either world overflows.
impl WorldView {
    /// Writes the world at the start of `bytes`, and tells how many it took.
    ///
    /// ```
    /// use carom::{Ball, World};
    ///
    /// let mut world = World::<8>::new();
    /// let ball = world.add_ball(Ball::new([5.0, 0.0], 4.0))?;
    /// let mut bytes = [0; World::<8>::MOST_SAVED_SIZE];
    /// let size = world.save(&mut bytes)?;
    ///
    /// let mut larger = World::<100>::new();
    /// larger.load(&bytes[..size])?;
    /// assert_eq!(larger.ball(ball)?.position().x, 5.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Full`] if there are fewer than [`saved_size`](Self::saved_size).
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize, Error> {
        format::save(&self, bytes)
    }

    /// Hands `write` each page of a save in turn, with its offset in bytes, and tells the size of
    /// all. It needs no RAM but two pages on the stack.
    ///
    /// # Errors
    /// The first one that `write` gives, which is not called again.
    pub fn save_pages<E>(
        &self,
        write: impl FnMut(usize, &Page) -> Result<(), E>,
    ) -> Result<usize, E> {
        format::save_pages(&self, write)
    }

    /// How many bytes a save would take now: a whole number of pages, and at most
    /// [`MOST_SAVED_SIZE`](crate::World::MOST_SAVED_SIZE).
    pub fn saved_size(&self) -> usize {
        format::saved_size(&self)
    }

    /// Becomes the world whose save is at the start of `bytes`, in place. The handles of that world
    /// work in this one. Forget those that this one gave before.
    ///
    /// It needs room for each thing at its own index. Events that do not fit count as lost, and
    /// contacts as [`overflow`](Self::overflow).
    ///
    /// # Errors
    /// A [`LoadError`], and the world stays as it was.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        format::load(&mut &mut *self, bytes)
    }

    /// As [`load`](Self::load), from `read`, which fills a page from an offset in bytes. It is asked
    /// for each page in turn, and then for each again: once to check the save, and once to fill the
    /// world. It needs no RAM but two pages on the stack.
    ///
    /// # Errors
    /// As [`load`](Self::load). But if a page is right the first time and not the second, the world
    /// is left [`reset`](Self::reset).
    pub fn load_pages<E>(
        &mut self,
        read: impl FnMut(usize, &mut Page) -> Result<(), E>,
    ) -> Result<(), LoadError<E>> {
        format::load_pages(&mut &mut *self, read)
    }
}

impl Save for &WorldView {
    fn write(&self, writer: &mut Writer<'_>) {
        let (parts, state) = (self.storage.parts(), &self.state);
        let (serial, lost) = (self.ledger.serial, state.backlog.lost);
        writer.write(&state.settings.record(record::Kind::Float, serial, lost));
        let balls = self.ball_slots();
        writer.write_all(balls.map(|(id, ball, profile)| ball.record(profile, id.index())));
        save_obstacles(writer, parts.obstacles, parts.points);
        let links = parts.links.iter().enumerate();
        writer.write_all(links.filter_map(|(slot, link)| Some(link.as_ref()?.record(slot))));
        self.stored().save(writer);
        writer.write_all(state.backlog.unread(parts.events).map(Event::record));
        writer.write(&self.grab_record());
        writer.write(&MEMORY_VERSION);
        self.save_memory(writer);
    }
}

#[cfg(test)]
mod tests {
    use postcard::experimental::max_size::MaxSize;

    use super::super::memory::Memory;
    use crate::broad::rank::Ranked;
    use crate::contact::Contact;
    use crate::format::{PAGE_SIZE, record, size};
    use crate::math::Vec2;
    use crate::model::{BallMemory, Obstacle, POINTS_PER_UNIT, Reel, Winding};
    use crate::rigid::{BodyMemory, JointMemory, Pair};

    /// The most bytes in these records, each of which must fit a page.
    fn most<Records: MaxSize>() -> usize {
        assert!(Records::POSTCARD_MAX_SIZE <= PAGE_SIZE);
        Records::POSTCARD_MAX_SIZE
    }

    #[test]
    fn the_stated_sizes_are_those_of_the_longest_records() {
        type Count = u32;
        type Outline<const POINTS: usize> = (record::Outline, [Vec2; POINTS]);
        let world = most::<(record::World, Option<record::Grab>, [Count; 10], bool, u8)>();
        let sizes = [
            (size::WORLD, world + most::<Memory>()),
            (size::BALL, most::<(record::Ball, BallMemory, Count)>()),
            (size::CONTACT, most::<Contact>()),
            (
                size::OBSTACLE,
                most::<(record::Obstacle, Outline<POINTS_PER_UNIT>, bool, [u16; 2])>(),
            ),
            (size::LINK, most::<(record::Link, bool, Winding, Reel)>()),
            (size::EVENT, most::<record::Event>()),
            (
                size::BODY,
                most::<(
                    record::Body,
                    Outline<{ Obstacle::MAX_CORNERS }>,
                    BodyMemory,
                    Ranked,
                )>(),
            ),
            (size::JOINT, most::<(record::Joint, JointMemory)>()),
            (size::PAIR, most::<Pair>()),
            (size::MEETING, most::<record::Meeting>()),
        ];
        assert_eq!(sizes.map(|(stated, _)| stated), sizes.map(|(_, most)| most));
    }
}
