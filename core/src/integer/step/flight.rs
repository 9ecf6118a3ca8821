//! Moves balls on: at a stride's start, between its sub-steps, and at its end.
//!
//! Each sub-step adds to a velocity and then moves by it, which is too far by half of what was
//! added. A ball that flies or rolls gets that back at the stride's end, and so follows its exact
//! parabola.

use super::relief;
use super::walls::Walls;
use crate::check::Quantity;
use crate::integer::ball::{BallSlot, Profile, Support};
use crate::integer::fixed::{IVec2, PIXEL, round, within};
use crate::integer::rules::{Rules, SUBSTEPS};
use crate::integer::tuning::SETTLING_SHIFT;

/// How far from the origin a ball can get on an axis.
const FURTHEST: i32 = *Quantity::Position.integer_range().end() as i32 * PIXEL;

#[inline(never)]
pub fn launch(balls: &mut [BallSlot], gravity: IVec2) {
    for ball in balls.iter_mut().filter(|ball| ball.is_live()) {
        (ball.prior_velocity, ball.prior_rim_speed) = (ball.velocity, ball.rim_speed);
        (ball.velocity, ball.support) = (ball.velocity + gravity, Support::None);
    }
}

/// Holds what the last stride's loads have made of each velocity.
#[inline(never)]
pub fn restrain(balls: &mut [BallSlot]) {
    balls.iter_mut().for_each(BallSlot::restrain);
}

/// Ends a sub-step, and starts the next with the same gravity and loads. What they did to each
/// ball is known, which saves going over the contacts to apply them again.
#[inline(never)]
pub fn advance(balls: &mut [BallSlot]) {
    for ball in balls {
        let (velocity, rim_speed) = (ball.velocity, ball.rim_speed);
        ball.position += velocity;
        ball.velocity += velocity - core::mem::replace(&mut ball.prior_velocity, velocity);
        ball.rim_speed += rim_speed - core::mem::replace(&mut ball.prior_rim_speed, rim_speed);
        ball.restrain();
    }
}

/// Ends the last sub-step. The balls' loads are then to be counted afresh.
#[inline(never)]
pub fn arrive(balls: &mut [BallSlot]) {
    for ball in balls {
        ball.position += ball.velocity;
        (ball.loads, ball.touched, ball.touches) = (0, ball.touches, 0);
    }
}

#[inline(never)]
pub fn finish(balls: &mut [BallSlot], profiles: &mut [Profile], walls: &Walls<'_>) {
    let rules = walls.rules;
    for (ball, profile) in balls.iter_mut().zip(profiles) {
        if !ball.is_live() {
            continue;
        }
        let speed = ball.velocity.extent();
        if !ball.is_wedged() && ball.support != Support::Ball {
            // A gain of much over gravity's is a landing, which did not last the whole stride.
            let gain = ball.velocity - ball.prior_velocity;
            if 2 * gain.extent() < rules.resting_speed {
                ball.relief -= (gain * SUBSTEPS) >> 1;
            }
        } else if speed < rules.resting_speed {
            ball.velocity -= ball.velocity.round(SETTLING_SHIFT);
        }
        if speed + ball.rim_speed.abs() > rules.top_speed {
            ball.hold_to(rules.top_speed);
        }
        let turn = ball.rim_speed.wrapping_mul(profile.turn_rate.into());
        profile.angle = profile.angle.wrapping_add(turn);
        relief::apply(ball, walls);
        let IVec2 { x, y } = ball.position;
        if x as u32 >= rules.size.x as u32 || y as u32 >= rules.size.y as u32 {
            bring_back(ball, profile, rules);
        }
    }
}

/// Wraps a ball that is outside the world's size, or stops it at the end of the range.
#[inline(never)]
pub fn bring_back(ball: &mut BallSlot, profile: &mut Profile, rules: &Rules) {
    let along = |place: i32, speed: &mut i32, period: i32| {
        if period > 0 {
            return place.rem_euclid(period);
        }
        if place.abs() > FURTHEST {
            *speed = 0;
        }
        within(place, FURTHEST)
    };
    let position = IVec2::new(
        along(ball.position.x, &mut ball.velocity.x, rules.period.x),
        along(ball.position.y, &mut ball.velocity.y, rules.period.y),
    );
    if position != ball.position {
        profile.previous += position - ball.position;
        (ball.position, ball.clearance) = (position, -ball.radius);
    }
}

/// Takes the drag of half a stride. With one half before it and one after, a stride's distance is
/// right to the second order.
#[inline(never)]
pub fn drag(balls: &mut [BallSlot], profiles: &[Profile]) {
    for (ball, profile) in balls.iter_mut().zip(profiles) {
        let loss = i32::from(profile.loss);
        let slowed = |speed: i32| {
            // At least 1, or the slowest would never stop.
            let lost = round(
                (speed.abs() >> 4) * loss + (((speed.abs() & 15) * loss) >> 4),
                12,
            );
            speed - speed.signum() * lost.max(loss.signum())
        };
        ball.velocity = ball.velocity.map(slowed);
        ball.rim_speed = slowed(ball.rim_speed);
    }
}
