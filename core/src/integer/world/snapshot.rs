//! Copying a world, and summing it up in a number.

use super::IntegerWorldView;
use crate::check::{Capacity, Error};
use crate::model::{ObstacleSlot, replace};
use crate::world::Hash;

/// # Snapshots
impl IntegerWorldView {
    /// Makes this world a copy of `source`, in place. Both then go on bit for bit alike, and the
    /// handles of one work in the other. Their capacities may differ.
    ///
    /// # Errors
    /// [`Error::Full`] if what `source` holds does not fit, each thing at its own index.
    pub fn copy_from(&mut self, source: &IntegerWorldView) -> Result<(), Error> {
        let (from, to) = (source.storage.parts(), self.storage.parts_mut());
        let (kept, blows) = (source.state.kept, source.state.backlog.unread(from.blows));
        let units: usize = (from.obstacles.iter().flatten().map(ObstacleSlot::units)).sum();
        if from.balls.len() > to.balls.capacity() || kept > to.contacts.len() {
            return Err(Error::Full(Capacity::Balls));
        }
        if units.max(from.obstacles.len()) > to.obstacles.capacity() {
            return Err(Error::Full(Capacity::Obstacles));
        }
        if blows.len() > to.blows.capacity() {
            return Err(Error::Full(Capacity::Events));
        }

        replace(to.balls, from.balls);
        replace(to.profiles, from.profiles);
        replace(to.obstacles, from.obstacles);
        copy(to.points.iter_mut(), from.points.iter());
        copy(to.pieces.iter_mut(), from.pieces.iter());
        copy(
            to.contacts.iter_mut().rev(),
            from.contacts.iter().rev().take(kept),
        );
        to.blows.clear();
        to.blows.extend(blows);
        (self.settings, self.state) = (source.settings, source.state);
        (self.serial, self.ball_count) = (source.serial, source.ball_count);
        self.state.backlog = source.state.backlog.rewound();
        Ok(())
    }

    /// A hash of where every ball is and how it moves.
    ///
    /// The same calls give the same hash on every chip, in debug and release, and at any capacity
    /// that does not [overflow](Self::overflow). Another version of this crate may give another.
    pub fn state_hash(&self) -> u64 {
        let mut hash = Hash::NEW;
        hash.add(self.state.sleep.is_asleep.into());
        for (id, ball, profile) in self.ball_slots() {
            let (position, velocity) = (ball.position, ball.velocity);
            hash.add(id.index() as u32);
            hash.add(ball.mass);
            for word in [position.x, position.y, velocity.x, velocity.y] {
                hash.add(word as u32);
            }
            for word in [profile.angle, ball.rim_speed, ball.radius] {
                hash.add(word as u32);
            }
        }
        hash.0
    }
}

fn copy<'a, T: Copy + 'a>(to: impl Iterator<Item = &'a mut T>, from: impl Iterator<Item = &'a T>) {
    to.zip(from).for_each(|(to, from)| *to = *from);
}
