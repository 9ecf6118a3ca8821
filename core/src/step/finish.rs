//! Moves each ball to the end of its path, and sees that it is somewhere that it may be.

use crate::check::MAX_COORDINATE;
use crate::math::{Vec2, clamp, wrap};
use crate::model::{Axis, BallSlot, Balls, Settings, Side, flag};
use crate::report::Reporter;
use crate::wall::Walls;

/// Tells whether any ball is `HELD`.
#[inline(never)]
pub(super) fn arrive(balls: &mut [BallSlot], dt: f32) -> bool {
    let mut flags = 0;
    for ball in balls {
        if !ball.is(flag::AWAKE) {
            continue;
        }
        debug_assert!(ball.path.is_finite());
        ball.position += core::mem::take(&mut ball.path);
        if ball.rim_speed != 0.0 {
            ball.roll(ball.rim_speed * dt);
        }
        flags |= ball.flags;
    }
    flags & flag::HELD != 0
}

/// Ends a stride: brings each ball inside the edges, and within its speed limit.
#[inline(never)]
pub(super) fn confine(balls: Balls<'_>, walls: &Walls<'_>, reporter: &mut Reporter<'_>) {
    let settings = *walls.settings;
    for slot in 0..balls.slots.len() {
        let ball = &mut balls.slots[slot];
        if !ball.is(flag::AWAKE) {
            continue;
        }
        ball.flags &= !flag::PASSING;
        ball.restrain();
        if ball.is(flag::CUSTOM)
            && let Some(limit) = balls.profiles[slot].speed_limit()
        {
            ball.velocity = ball.velocity.limit(limit);
        }
        if !settings.holds(ball.position, ball.radius) {
            let centres = [
                ball.position,
                brought_in(ball.position, ball.radius, walls.settings),
            ];
            ball.position = centres[1];
            if centres[0] != centres[1] {
                reporter.moved(&balls, slot, centres, [1.0; 2], &walls.tempo);
            }
        }
    }
}

/// The nearest centre at which a ball is inside the edges.
#[inline(never)]
fn brought_in(centre: Vec2, radius: f32, settings: &Settings) -> Vec2 {
    let along = |value: f32, length: f32, axis: Axis, sides: [Side; 2]| {
        let [low_bounces, high_bounces] = sides.map(|side| settings.edges.bounces(side));
        let low = if low_bounces { radius } else { -MAX_COORDINATE };
        let high = if high_bounces {
            length - radius
        } else {
            MAX_COORDINATE
        };
        if settings.edges.wraps(axis) && !(0.0..length).contains(&value) {
            wrap(value, length)
        } else if low > high {
            // A ball that is wider than the world lies in its middle.
            0.5 * length
        } else {
            clamp(value, low, high)
        }
    };
    Vec2::new(
        along(
            centre.x,
            settings.size.x,
            Axis::X,
            [Side::Left, Side::Right],
        ),
        along(
            centre.y,
            settings.size.y,
            Axis::Y,
            [Side::Top, Side::Bottom],
        ),
    )
}

/// Clears the forces, and has a ball that wrapped be drawn coming in from outside.
#[inline(never)]
pub(super) fn end_step(balls: &mut [BallSlot], settings: &Settings, has_forces: bool) {
    if !has_forces && !settings.edges.wraps_at_all() {
        return;
    }
    for ball in balls {
        ball.forced = Vec2::ZERO;
        ball.flags &= !(flag::FORCED | flag::GRABBED);
        let moved = ball.position - ball.previous;
        if settings.edges.wraps_at_all() && moved.extent() > 0.0 {
            // Its velocity tells how often it lapped the world.
            ball.previous -= settings.wrap_of(moved - ball.velocity / settings.step_rate());
        }
    }
}
