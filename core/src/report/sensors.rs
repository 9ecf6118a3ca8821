//! Reports balls that enter and leave sensors.
//!
//! Nothing is stored about who is inside. Instead, every change to a ball or a sensor is put to
//! the same test before and after, so each enter has its leave and no capacity can run out.

use super::{Presence, Reporter};
use crate::broad::Obstacles;
use crate::geometry::{Bounds, Disc};
use crate::math::Vec2;
use crate::model::{BallId, Balls, Crossing, Event, EventQueue, ObstacleSlot, Tempo};

/// A straight stretch of a ball's path within a step.
pub(crate) struct Leg {
    ball: BallId,
    mask: u8,
    radius: f32,
    centres: [Vec2; 2],
    /// From the step's start. If they are equal, the ball jumped.
    seconds: [f32; 2],
}

impl Reporter<'_> {
    /// Whether there is any sensor to tell.
    #[inline]
    pub fn has_sensors(&self) -> bool {
        self.has_sensors
    }

    /// Tells the sensors that a ball went from one centre to another, between two times from 0
    /// to 1. If the times are equal it jumped, and crossed nothing on the way.
    #[inline]
    pub fn moved(
        &mut self,
        balls: &Balls<'_>,
        slot: usize,
        centres: [Vec2; 2],
        times: [f32; 2],
        tempo: &Tempo,
    ) {
        if self.has_sensors
            && let Some(obstacles) = self.obstacles
        {
            let leg = Leg {
                ball: balls.profiles[slot].id(slot),
                mask: balls.profiles[slot].mask,
                radius: balls.slots[slot].radius,
                centres,
                seconds: times.map(|time| tempo.seconds(time)),
            };
            obstacles.report_leg(&leg, &mut self.events);
        }
    }
}

/// Whether an obstacle is a sensor with this ball inside.
pub(super) fn senses(obstacle: &ObstacleSlot, pool: &[Vec2], ball: &Presence) -> bool {
    obstacle.state.sensor
        && obstacle.state.layers & ball.mask != 0
        && obstacle.overlaps(pool, obstacle.pose(), ball.disc)
}

/// Reports a change from one to the other of whether a ball is inside a sensor.
pub(super) fn report_crossing(events: &mut EventQueue<'_>, crossing: Crossing, inside: [bool; 2]) {
    match inside {
        [false, true] => events.push(Event::Enter(crossing)),
        [true, false] => events.push(Event::Leave(crossing)),
        _ => {}
    }
}

pub(super) fn report_leg(all: &Obstacles<'_>, leg: &Leg, events: &mut EventQueue<'_>) {
    let &Leg {
        radius,
        centres,
        seconds,
        ..
    } = leg;
    // A little larger, so that the box never disagrees with the exact test.
    let area = Bounds::swept(centres[0], centres[1], radius + 1.0);
    all.search(area, leg.mask, |node, sensor| {
        if !sensor.state.sensor {
            return;
        }
        let poses = seconds.map(|seconds| sensor.pose_after(seconds));
        let [was_inside, is_inside] = [0, 1].map(|end| {
            let centre = centres[end];
            sensor.overlaps(all.points, poses[end], Disc { centre, radius })
        });
        let mut passed_through = false;
        if !was_inside && !is_inside && seconds[0] != seconds[1] {
            let [from, to] = [0, 1].map(|end| poses[end].to_local(centres[end]));
            // Not so far as to count a ball that only touches it.
            let reach = 0.999 * radius + sensor.state.thickness();
            sensor.for_pieces(all.points, sensor.pieces(), |piece| {
                passed_through |= piece.sweep(from, to - from, reach).is_some()
            });
        }
        let crossing = Crossing {
            subject: leg.ball,
            sensor: sensor.id(node.slot.into()),
        };
        report_crossing(events, crossing, [was_inside, is_inside || passed_through]);
        report_crossing(events, crossing, [passed_through, false]);
    });
}
