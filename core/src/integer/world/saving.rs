//! Saving a world as bytes, and loading it.

use super::IntegerWorldView;
use crate::check::Error;
use crate::format::{self, LoadError, MEMORY_VERSION, Page, Save, Writer, record};
use crate::integer::fixed::{IVec2, UNIT_BITS};
use crate::integer::step::save_memory;
use crate::model::save_obstacles;

/// # Saving
impl IntegerWorldView {
    /// As [`WorldView::save`](crate::WorldView::save).
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize, Error> {
        format::save(&self, bytes)
    }

    /// As [`WorldView::save_pages`](crate::WorldView::save_pages).
    pub fn save_pages<E>(
        &self,
        write: impl FnMut(usize, &Page) -> Result<(), E>,
    ) -> Result<usize, E> {
        format::save_pages(&self, write)
    }

    /// As [`WorldView::saved_size`](crate::WorldView::saved_size).
    pub fn saved_size(&self) -> usize {
        format::saved_size(&self)
    }

    /// As [`WorldView::load`](crate::WorldView::load), from the save of an integer world.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        format::load(&mut &mut *self, bytes)
    }

    /// As [`WorldView::load_pages`](crate::WorldView::load_pages).
    pub fn load_pages<E>(
        &mut self,
        read: impl FnMut(usize, &mut Page) -> Result<(), E>,
    ) -> Result<(), LoadError<E>> {
        format::load_pages(&mut &mut *self, read)
    }
}

impl Save for &IntegerWorldView {
    fn write(&self, writer: &mut Writer<'_>) {
        let (parts, backlog) = (self.storage.parts(), self.state.backlog);
        let pair = |IVec2 { x, y }| [x, y];
        writer.write(&(self.settings).record(record::Kind::Integer, self.serial, backlog.lost));
        let balls = self.ball_slots().zip(self.balls());
        writer.write_all(
            balls.map(|((id, ball, profile), (_, read))| record::IntegerBall {
                handle: id.0.into(),
                position: pair(ball.position),
                previous_position: pair(profile.previous),
                velocity: pair(ball.velocity),
                angle: profile.angle,
                rim_speed: ball.rim_speed,
                radius: ball.radius,
                mass: ball.mass,
                restitution: read.restitution,
                friction: read.friction,
                drag: read.drag,
                tag: read.tag,
            }),
        );
        save_obstacles(writer, parts.obstacles, parts.points);
        writer.write_all(backlog.unread(parts.blows).map(|blow| record::IntegerHit {
            ball: blow.ball.0.into(),
            other: blow.other.record(),
            point: pair(blow.point),
            normal: blow.normal.to_float(UNIT_BITS),
            closing_speed: blow.closing_speed,
            gained_speed: blow.gained_speed,
            mass: blow.mass,
        }));
        writer.write(&MEMORY_VERSION);
        let balls = self.ball_slots().map(|(_, ball, profile)| (ball, profile));
        save_memory(writer, &self.state, balls, parts.contacts);
    }
}

#[cfg(test)]
mod tests {
    use postcard::experimental::max_size::MaxSize;

    use crate::format::{record, size};
    use crate::integer::step::{BallMemory, ContactMemory, Memory};

    #[test]
    fn the_stated_sizes_are_those_of_the_longest_records() {
        const { assert!(<(record::World, [u32; 5], Memory)>::POSTCARD_MAX_SIZE <= size::WORLD) };
        assert_eq!(
            [size::INTEGER_BALL, size::INTEGER_CONTACT, size::INTEGER_HIT],
            [
                <(record::IntegerBall, BallMemory)>::POSTCARD_MAX_SIZE,
                ContactMemory::POSTCARD_MAX_SIZE,
                record::IntegerHit::POSTCARD_MAX_SIZE,
            ]
        );
    }
}
