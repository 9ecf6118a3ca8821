//! Moves each ball to the end of its path, and sees that it is somewhere that it may be.

use super::Step;
use crate::body::flag;
use crate::math::{clamp, max, min, wrap};
use crate::quantity::MAX_COORDINATE;
use crate::{Axis, Side, Vec2};

/// A ball with more impacts than this in a step is hemmed in, even if it bears no load.
const CROWDING_HITS: u8 = 5;

#[inline(never)]
pub(super) fn run(step: &mut Step<'_>) {
    let dt = step.tempo.dt;
    let needs_care = if step.has_sensors {
        flag::AWAKE
    } else {
        flag::NEAR_WALL | flag::CUSTOM
    };
    for slot in 0..step.bodies.len() {
        let body = &mut step.bodies[slot];
        let flags = body.flags;
        body.flags &= !flag::HISTORY;
        if flags & flag::AWAKE == 0 {
            continue;
        }
        if body.hits == 0 {
            body.previous = body.position;
        } else {
            let most = if flags & flag::LOADED != 0 {
                1
            } else {
                CROWDING_HITS
            };
            body.flags |= if body.hits > most {
                flag::JOSTLED | flag::CROWDED
            } else {
                flag::JOSTLED
            };
            body.restrain();
        }
        body.turn(body.spin * dt);
        if flags & needs_care == 0 {
            body.position += body.path;
        } else {
            step.finish_with_care(slot);
        }
    }
}

impl Step<'_> {
    #[inline(never)]
    fn finish_with_care(&mut self, slot: usize) {
        let (edges, size, body) = (
            self.settings.edges,
            self.settings.size,
            &mut self.bodies[slot],
        );
        body.restrain();
        if body.is(flag::CUSTOM)
            && let Some(limit) = self.profiles[slot].speed_limit()
        {
            body.velocity = body.velocity.limit(limit);
        }
        let (start, start_time, end) = (
            body.position_at(body.leg_start),
            body.leg_start,
            body.position + body.path,
        );
        let confine = |value: f32, length: f32, [low, high]: [Side; 2]| {
            // A ball that is wider than the world lies in its middle.
            let is_walled_in = edges.bounces(low) && edges.bounces(high);
            let radius = if is_walled_in {
                min(body.radius, 0.5 * length)
            } else {
                body.radius
            };
            let value = if edges.bounces(low) {
                max(value, radius)
            } else {
                value
            };
            let value = if edges.bounces(high) {
                min(value, length - radius)
            } else {
                value
            };
            clamp(value, -MAX_COORDINATE, MAX_COORDINATE)
        };
        let end = Vec2::new(
            confine(end.x, size.x, [Side::Left, Side::Right]),
            confine(end.y, size.y, [Side::Top, Side::Bottom]),
        );
        let bring_in = |value: f32, length: f32, axis: Axis| {
            if edges.wraps(axis) && !(0.0..length).contains(&value) {
                wrap(value, length)
            } else {
                value
            }
        };
        let wrapped = Vec2::new(
            bring_in(end.x, size.x, Axis::X),
            bring_in(end.y, size.y, Axis::Y),
        );
        body.position = wrapped;
        body.previous += wrapped - end;

        if self.has_sensors {
            self.report_leg(slot, [start, end], [start_time, 1.0]);
            if wrapped != end {
                self.report_leg(slot, [end, wrapped], [1.0, 1.0]);
            }
        }
    }
}
