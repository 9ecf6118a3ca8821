//! What is left of a stride once its work is spent.
//!
//! Balls pass through each other. Each bounces off its next wall, and waits at the one after that.
//! But a wall that moves would overrun a ball that waits, so such a ball has a few more impacts, unless it
//! is being crushed.

use super::{Impact, Sweep};
use crate::broad::Neighbours;
use crate::math::Vec2;
use crate::model::Partner;
use crate::wall::Wall;

impl Sweep<'_, '_> {
    #[cold]
    pub(super) fn look_at_walls_alone(&mut self, slot: usize) {
        self.count_overflow();
        self.forecast_walls(slot);
    }

    #[cold]
    pub(super) fn play_last(
        &mut self,
        slot: usize,
        impact: &mut Impact,
        neighbours: &mut Neighbours<'_>,
    ) {
        if !self.legs[slot].next().is_wall() {
            return self.look_again(slot, neighbours);
        }
        // They catch up in the next stride.
        self.links = None;
        let is_carried = self.next_wall_moves(slot);
        self.play(slot, impact, neighbours);
        self.legs[slot].tire();
        if !(is_carried || self.next_wall_moves(slot))
            && let Some(time) = self.queue.take(slot)
        {
            self.halt(slot, time);
        }
    }

    /// Whether a wall that moves presses a ball on one that does not. No number of impacts would free it.
    #[cold]
    pub(super) fn is_crushed(&self, slot: usize, wall: &Wall, time: f32) -> bool {
        self.moves(slot, wall.partner)
            && (self.walls.behind(&self.course(slot, time), wall.normal))
                .is_some_and(|back| !self.moves(slot, back))
    }

    fn next_wall_moves(&self, slot: usize) -> bool {
        self.moves(slot, self.legs[slot].next())
    }

    fn moves(&self, slot: usize, wall: Partner) -> bool {
        let (ball, leg) = (&self.balls.slots[slot], &self.legs[slot]);
        (self.walls.surface(wall, ball, Vec2::ZERO, leg.start)).is_moving
    }

    /// Has a ball wait where it is at `time`. It gains no speed by a fall that it does not make.
    fn halt(&mut self, slot: usize, time: f32) {
        let (velocity, path) = (self.velocity_at(slot, time), self.balls.slots[slot].path);
        self.bend(slot, time, -path, Vec2::ZERO);
        let ball = &mut self.balls.slots[slot];
        if velocity.length_squared() < ball.velocity.length_squared() {
            ball.velocity = velocity;
        }
        if self.walls.solids.is_some() {
            self.forecast_walls(slot);
        }
    }
}
