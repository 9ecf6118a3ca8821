//! Adding, reading and removing obstacles. Each is kept as it was given, and as pieces for the step.

use super::{IntegerWorldView, check};
use crate::check::{Capacity, Error, Quantity};
use crate::integer::piece::Piece;
use crate::integer::rules::Material;
use crate::math::Vec2;
use crate::model::{
    Obstacle, ObstacleId, ObstacleSlot, ObstacleState, POINTS_PER_UNIT, Partner, free_slot,
    set_slot,
};

/// # Obstacles
impl IntegerWorldView {
    /// Adds an obstacle that stands still: a segment, a chain, a circle, a capsule, a hollow circle
    /// or an arc. Balls that it overlaps are moved clear in the next steps.
    ///
    /// A ball that is near any wall looks at the box of every segment, so keep them to a few dozen.
    ///
    /// # Errors
    /// [`Error::Full`]; [`Error::Unsupported`]; [`Error::OutOfIntegerRange`] for one of its numbers,
    /// or [`Error::OutOfRange`] for one that no world takes; or what is wrong with its shape.
    pub fn add_obstacle(&mut self, obstacle: Obstacle<'_>) -> Result<ObstacleId, Error> {
        let serial = self.serial.wrapping_add(1);
        let parts = self.storage.parts_mut();
        let all = parts.obstacles.iter().flatten();
        let units: usize = all.clone().map(ObstacleSlot::units).sum();
        let first: usize = all.map(|stored| stored.points().len()).sum();
        let room = POINTS_PER_UNIT * (parts.obstacles.capacity() - units);
        let (state, count) = obstacle.build(&mut parts.points[first..first + room])?;
        check::obstacle(&state)?;
        let stored = ObstacleSlot::new(state, serial, first..first + count);
        for &point in &parts.points[stored.points()] {
            check::vector(Quantity::Position, stored.pose().to_world(point))?;
        }
        let slot = free_slot(parts.obstacles).ok_or(Error::Full(Capacity::Obstacles))?;

        set_slot(parts.obstacles, slot, Some(stored));
        self.add_pieces(slot, &stored);
        self.serial = serial;
        self.note_change();
        Ok(stored.id(slot))
    }

    /// Removes an obstacle, and gives back its state. The balls wake.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<ObstacleState, Error> {
        let removed = *self.obstacle_slot(id)?;
        let (parts, freed) = (self.storage.parts_mut(), removed.points());
        set_slot(parts.obstacles, id.index(), None);
        parts.points.copy_within(freed.end.., freed.start);
        for stored in parts.obstacles.iter_mut().flatten() {
            if stored.points().start >= freed.end {
                stored.first_point -= freed.len() as u16;
            }
        }
        let is_other = |piece: &&Piece| usize::from(piece.obstacle) != id.index();
        let (first, count) = (
            parts.pieces.iter().take_while(is_other).count(),
            removed.pieces().len(),
        );
        parts
            .pieces
            .copy_within(first + count..self.state.pieces, first);
        self.state.pieces -= count;
        // The later pieces have new numbers, so what they bore is forgotten.
        for contact in parts.contacts.iter_mut().rev().take(self.state.kept) {
            if contact.partner.0 >= Partner::obstacle(first as u16).0 {
                (contact.load, contact.grip) = (0, 0);
            }
        }
        self.note_change();
        Ok(removed.state)
    }

    /// A copy of an obstacle, but for its points.
    pub fn obstacle(&self, id: ObstacleId) -> Result<ObstacleState, Error> {
        self.obstacle_slot(id).map(|stored| stored.state)
    }

    /// Every obstacle, in the order of [`ObstacleId::index`].
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, ObstacleState)> + Clone {
        self.obstacle_slots().map(|(id, stored)| (id, stored.state))
    }

    /// Where an obstacle's points are, in pixels. Its [`ShapeKind`](crate::ShapeKind) tells what
    /// they stand for.
    pub fn obstacle_points(
        &self,
        id: ObstacleId,
    ) -> Result<impl ExactSizeIterator<Item = Vec2> + Clone, Error> {
        let stored = self.obstacle_slot(id)?;
        let (pose, points) = (stored.pose(), &self.storage.parts().points[stored.points()]);
        Ok(points.iter().map(move |&point| pose.to_world(point)))
    }

    /// How many obstacles there are.
    pub fn obstacle_count(&self) -> usize {
        self.obstacles().count()
    }

    /// How many obstacles of up to four points there is room for.
    pub fn obstacle_capacity(&self) -> usize {
        self.storage.parts().obstacles.capacity()
    }

    /// Lists an obstacle's pieces after the others. It has no more of them than points, so they fit.
    pub(super) fn add_pieces(&mut self, slot: usize, stored: &ObstacleSlot) {
        let (parts, state) = (self.storage.parts_mut(), &stored.state);
        let material = Material::new(state.restitution(), state.friction());
        stored.for_pieces(parts.points, stored.pieces(), |piece| {
            let frame = (stored.pose(), state.thickness());
            parts.pieces[self.state.pieces] = Piece::new(piece, frame, material, slot as u16);
            self.state.pieces += 1;
        });
    }

    /// The serial number of the last thing that was added.
    pub(crate) fn last_serial(&self) -> u32 {
        self.serial
    }

    /// The slots of its obstacles, and the pool of their points.
    pub(crate) fn solids(&self) -> (&[Option<ObstacleSlot>], &[Vec2]) {
        let parts = self.storage.parts();
        (parts.obstacles, parts.points)
    }

    pub(super) fn obstacle_slots(
        &self,
    ) -> impl Iterator<Item = (ObstacleId, &ObstacleSlot)> + Clone {
        let slots = self.storage.parts().obstacles.iter().enumerate();
        slots.filter_map(|(slot, stored)| stored.as_ref().map(|stored| (stored.id(slot), stored)))
    }

    fn obstacle_slot(&self, id: ObstacleId) -> Result<&ObstacleSlot, Error> {
        let stored = self.storage.parts().obstacles.get(id.index());
        (stored.and_then(Option::as_ref))
            .filter(|stored| stored.id(id.index()) == id)
            .ok_or(Error::StaleHandle)
    }
}
