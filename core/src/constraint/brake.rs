//! What a ball's own settings do in a sub-step: rolling resistance, its speed limit and a locked angle.

use super::lead::Lead;
use crate::math::{Vec2, clamp};
use crate::model::{BallSlot, Balls, flag};
use crate::wall::Walls;

/// Brakes the motion that each ball would have in this sub-step, before its contacts see that.
#[inline(never)]
pub(super) fn run(balls: &mut Balls<'_>, leads: &mut [Lead], walls: &Walls<'_>) {
    let is_table = walls.settings.gravity == Vec2::ZERO;
    for ((ball, profile), lead) in balls.slots.iter_mut().zip(balls.profiles).zip(leads) {
        if !(ball.is(flag::CUSTOM) && ball.is(flag::HELD)) {
            continue;
        }
        let braking = profile.rolling_resistance() * walls.tempo.substep_dt;
        let (on_centre, on_rim) = match (is_table, ball.is(flag::LOADED)) {
            (true, _) => (braking, braking),
            // Friction slows it to match, and a rolling disc slows by a third of what its rim would.
            (false, true) => (0.0, 3.0 * braking),
            (false, false) => (0.0, 0.0),
        };
        let mut change = -ball.velocity.limit(on_centre);
        if let Some(limit) = profile.speed_limit() {
            change = (ball.velocity + change).limit(limit) - ball.velocity;
        }
        let on_rim = if ball.is(flag::LOCKED) {
            f32::MAX
        } else {
            on_rim
        };
        lead.shove(ball, change, -clamp(ball.rim_speed, -on_rim, on_rim));
    }
}

/// What drag and a table would leave of a velocity of the ball in `slot`, in a stride.
#[inline]
pub(super) fn foresee(balls: &Balls<'_>, slot: usize, velocity: Vec2, walls: &Walls<'_>) -> Vec2 {
    let ((drag, braking), dt) = (balls.slowing(slot, walls.settings), walls.tempo.dt);
    let velocity = velocity / (1.0 + drag * dt);
    velocity - velocity.limit(braking * dt)
}

/// Takes the spin that the last pass has left off each ball whose angle is locked.
#[inline(never)]
pub(super) fn lock(balls: &mut [BallSlot]) {
    for ball in balls.iter_mut().filter(|ball| ball.is(flag::LOCKED)) {
        ball.rim_speed = 0.0;
    }
}
