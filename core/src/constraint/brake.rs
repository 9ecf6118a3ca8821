//! What a ball's own settings do in a sub-step: rolling resistance, its speed limit and a locked angle.

use super::lead::{Lead, fall};
use crate::math::{Vec2, clamp, max};
use crate::model::{BallSlot, Balls, flag};
use crate::wall::Walls;

/// Brakes the motion that each ball would have in this sub-step, before its contacts see that.
#[inline(never)]
pub(super) fn run(balls: &mut Balls<'_>, leads: &mut [Lead], walls: &Walls<'_>) {
    let is_table = walls.settings.gravity == Vec2::ZERO;
    for (slot, (profile, lead)) in balls.profiles.iter().zip(leads).enumerate() {
        if !(balls.slots[slot].is(flag::CUSTOM) && balls.slots[slot].is(flag::HELD)) {
            continue;
        }
        let free = lead.last_velocity() + fall(balls, slot, lead.keep(), walls);
        let ball = &mut balls.slots[slot];
        let braking = profile.rolling_resistance() * walls.tempo.substep_dt;
        let (on_centre, on_rim) = match (is_table, ball.is(flag::LOADED)) {
            (true, _) => (braking, braking),
            // Friction slows it to match, and a rolling disc slows by a third of what its rim would.
            (false, true) => (0.0, 3.0 * braking),
            (false, false) => (0.0, 0.0),
        };
        let mut change = -ball.velocity.limit(on_centre);
        if let Some(limit) = profile.speed_limit() {
            // It bears any weight, but a wall that moves can push the ball faster.
            let most = max(free.length() - limit, 0.0) + walls.traction.effort * ball.inverse_mass;
            let velocity = ball.velocity + change;
            change += (velocity.limit(limit) - velocity).limit(most);
        }
        let on_rim = if ball.is(flag::LOCKED) {
            f32::MAX
        } else {
            on_rim
        };
        lead.shove(ball, change, -clamp(ball.rim_speed, -on_rim, on_rim));
    }
}

/// What drag, a table and a speed limit would leave of a velocity of the ball in `slot`, in a stride.
#[inline]
pub(super) fn foresee(balls: &Balls<'_>, slot: usize, velocity: Vec2, walls: &Walls<'_>) -> Vec2 {
    let ((drag, braking), dt) = (balls.slowing(slot, walls.settings), walls.tempo.dt);
    let velocity = velocity / (1.0 + drag * dt);
    let velocity = velocity - velocity.limit(braking * dt);
    (balls.profiles[slot].speed_limit()).map_or(velocity, |limit| velocity.limit(limit))
}

/// Takes the spin that the last pass has left off each ball whose angle is locked.
#[inline(never)]
pub(super) fn lock(balls: &mut [BallSlot]) {
    for ball in balls.iter_mut().filter(|ball| ball.is(flag::LOCKED)) {
        ball.rim_speed = 0.0;
    }
}
