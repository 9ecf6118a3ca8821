//! The bodies, as the balls' impacts see them.

use super::collision::{Collision, Impact};
use super::{Sweep, work};
use crate::geometry::Bounds;
use crate::math::Vec2;
use crate::model::{BallSlot, Balls, flag};

/// What the bodies add to an impact's D and G.
pub(crate) struct Answer {
    pub drive: f32,
    pub give: f32,
}

/// It is a trait object, so that a world without bodies links none of their code.
pub(crate) trait Targets {
    fn any_is_awake(&self) -> bool;

    /// Works out how they answer the opposite of each collision's `impulse`.
    fn answer(
        &self,
        impact: &Impact,
        balls: &[BallSlot],
        impulse: fn(&Collision) -> Vec2,
    ) -> Answer;

    /// As much of that, times `size`, as their joints bear. If it is less, one of those gives way.
    fn bear(&self, impact: &Impact, balls: &[BallSlot], size: f32) -> f32;

    /// Has them take that, times `size`. Returns a box around those whose ways it has bent.
    fn take(&self, impact: &mut Impact, balls: &Balls<'_>, size: f32) -> Option<Bounds>;

    /// How far a body's surface comes along a collision's normal in a stride, on its present way.
    fn advance(&self, collision: &Collision, ball: &BallSlot, time: f32) -> f32;
}

impl<'r> Sweep<'r, '_> {
    /// The bodies, if one takes part in an impact.
    #[inline(always)]
    pub(super) fn targets_of(&self, impact: &Impact) -> Option<&'r dyn Targets> {
        self.targets.filter(|_| {
            impact
                .collisions
                .iter()
                .any(|collision| collision.partner.is_body())
        })
    }

    /// Cuts an impact short where a joint gives way before it has this size.
    #[inline(always)]
    pub(super) fn bearable(&self, impact: &mut Impact, size: f32) -> f32 {
        let Some(targets) = self.targets_of(impact) else {
            return size;
        };
        let borne = targets.bear(impact, self.balls.slots, size);
        impact.is_cut_short |= borne < size;
        borne
    }

    /// Has each ball in `area` that has any of these flags look for a body that now comes its way.
    #[inline(never)]
    pub(super) fn warn(&mut self, area: Bounds, flags: u16, time: f32) {
        self.work.spend(work::LOOK * self.balls.slots.len() as u32);
        for slot in 0..self.balls.slots.len() {
            let ball = &self.balls.slots[slot];
            let is_near = || {
                self.walls.settings.edges.wraps_at_all()
                    || area.overlaps(&self.course(slot, time).bounds(0.0))
            };
            if ball.is(flags) && is_near() {
                if ball.is(flag::AWAKE) {
                    self.bend(slot, time, Vec2::ZERO, Vec2::ZERO);
                } else {
                    self.legs[slot].start = time;
                }
                self.forecast_walls(slot);
            }
        }
    }
}
