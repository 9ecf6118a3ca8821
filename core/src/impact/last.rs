//! What is left of a stride once its work is spent.
//!
//! Balls pass through each other. Each bounces off its next wall, and waits at the one after that.
//! But a wall that moves would overrun a ball that waits, so such a ball has a few more impacts.

use super::{Impact, Sweep};
use crate::broad::Neighbours;
use crate::math::Vec2;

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

    fn next_wall_moves(&self, slot: usize) -> bool {
        let (ball, leg) = (&self.balls.slots[slot], &self.legs[slot]);
        (self.walls.surface(leg.next(), ball, Vec2::ZERO, leg.start)).is_moving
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
