//! Sends each free ball along the path that it would take if it met nothing.

use crate::math::{Decay, Vec2, max, min};
use crate::model::{BallSlot, Balls, Profile, flag};
use crate::wall::Walls;

/// What one stride of steady acceleration and drag does to any ball.
struct Flight {
    keep: f32,
    coast: f32,
    gain: Vec2,
    fall: Vec2,
}

impl Flight {
    #[inline(never)]
    fn new(acceleration: Vec2, drag: f32, dt: f32) -> Self {
        let Decay { keep, carry, push } = Decay::new(drag * dt);
        Self {
            keep,
            coast: dt * carry,
            gain: acceleration * (dt * carry),
            fall: acceleration * (dt * dt * push),
        }
    }

    #[inline]
    fn apply(&self, ball: &mut BallSlot) {
        ball.path = ball.velocity * self.coast + self.fall;
        ball.velocity = ball.velocity * self.keep + self.gain;
        ball.rim_speed *= self.keep;
    }
}

/// Tells whether any ball is `HELD`, and so is left to the sub-steps.
#[inline(never)]
pub(super) fn run(balls: Balls<'_>, walls: &Walls<'_>) -> bool {
    let flight = Flight::new(walls.settings.gravity, walls.settings.drag, walls.tempo.dt);
    let (is_first, mut any_is_held) = (walls.tempo.stride == 0, false);
    for slot in 0..balls.slots.len() {
        let ball = &mut balls.slots[slot];
        if is_first && ball.is(flag::AWAKE) {
            ball.previous = ball.position;
        }
        if ball.is(flag::HELD) {
            any_is_held = true;
        } else if ball.is(flag::AWAKE) {
            ball.unburden();
            if ball.is(flag::CUSTOM | flag::FORCED) {
                launch_by_its_own_settings(ball, &balls.profiles[slot], walls);
            } else {
                flight.apply(ball);
            }
        }
    }
    any_is_held
}

#[inline(never)]
fn launch_by_its_own_settings(ball: &mut BallSlot, profile: &Profile, walls: &Walls<'_>) {
    let (gravity, dt) = (walls.settings.gravity, walls.tempo.dt);
    let acceleration = gravity * profile.gravity_scale() + ball.forced;
    Flight::new(acceleration, walls.settings.drag + profile.drag(), dt).apply(ball);
    let braking = profile.rolling_resistance() * dt;
    if gravity == Vec2::ZERO && braking > 0.0 {
        roll_on_a_table(ball, braking, dt);
    }
    if let Some(limit) = profile.speed_limit()
        && ball.velocity.length_squared() > limit * limit
    {
        (ball.velocity, ball.path) = (ball.velocity.limit(limit), ball.path.limit(limit * dt));
    }
}

/// Takes up to `braking` px/s off its speed, and off its rim's.
fn roll_on_a_table(ball: &mut BallSlot, braking: f32, dt: f32) {
    let share = braking / max(ball.velocity.length(), 1e-9);
    if share < 1.0 {
        ball.path -= ball.velocity * (0.5 * share * dt);
    } else {
        // It stops within the stride, having covered half of what it would until then.
        let start_velocity = ball.path * (2.0 / dt) - ball.velocity;
        ball.path = start_velocity * (0.5 * dt * min(start_velocity.length() / braking, 1.0));
    }
    ball.velocity *= max(1.0 - share, 0.0);
    ball.rim_speed -= min(ball.rim_speed.abs(), braking).copysign(ball.rim_speed);
}
