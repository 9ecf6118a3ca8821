//! Reports balls that enter and leave sensors.
//!
//! Nothing is stored about who is inside. Instead, every change to a ball or a sensor is put to
//! the same test before and after, so each enter has its leave and no capacity can run out.

use super::fixture::{Fixture, Pose};
use super::scenery::Scenery;
use crate::body::Disc;
use crate::bounds::Bounds;
use crate::event::{Crossing, EventQueue};
use crate::{BallId, Event, Vec2};

/// A straight stretch of a ball's path within a step.
pub(crate) struct Leg {
    pub ball: BallId,
    pub mask: u8,
    pub radius: f32,
    pub centres: [Vec2; 2],
    /// From the step's start. If they are equal, the ball jumped.
    pub seconds: [f32; 2],
}

/// A ball as sensors see it, and its mask; or `None` while it is not in the world.
pub type Presence = Option<(Disc, u8)>;

impl Fixture {
    /// Whether a disc overlaps it when it has this pose.
    pub(crate) fn overlaps(&self, pool: &[Vec2], pose: Pose, disc: Disc) -> bool {
        self.nearest(pool, self.pieces(), pose, disc.centre)
            .distance
            < disc.radius
    }

    /// Whether it is a sensor with this ball inside.
    pub(crate) fn senses(&self, pool: &[Vec2], ball: Presence) -> bool {
        ball.is_some_and(|(disc, mask)| {
            self.state.sensor
                && self.state.layers & mask != 0
                && self.overlaps(pool, self.pose(), disc)
        })
    }
}

impl Scenery<'_> {
    /// Reports what a ball enters and leaves by being added, changed or removed between steps.
    pub fn report_change(
        self,
        ball: BallId,
        before: Presence,
        after: Presence,
        events: &mut EventQueue<'_>,
    ) {
        for (sensor, fixture) in self.iter() {
            events.report_change(
                Crossing { ball, sensor },
                fixture.senses(self.points, before),
                fixture.senses(self.points, after),
            );
        }
    }

    pub(super) fn report_leg(self, leg: &Leg, events: &mut EventQueue<'_>) {
        let &Leg {
            ball,
            mask,
            radius,
            centres,
            seconds,
        } = leg;
        // A little larger, so that the box never disagrees with the exact test.
        let area = Bounds::swept(centres[0], centres[1], radius + 1.0);
        self.search(area, mask, |node, fixture| {
            if !fixture.state.sensor {
                return;
            }
            let poses = seconds.map(|seconds| fixture.pose_after(seconds));
            let [was_inside, is_inside] = [0, 1].map(|end| {
                fixture.overlaps(
                    self.points,
                    poses[end],
                    Disc {
                        centre: centres[end],
                        radius,
                    },
                )
            });
            let mut passed_through = false;
            if !was_inside && !is_inside && seconds[0] != seconds[1] {
                let [from, to] = [0, 1].map(|end| poses[end].to_local(centres[end]));
                // Not so far as to count a ball that only touches it.
                let reach = 0.999 * radius + fixture.state.radius;
                fixture.for_pieces(self.points, fixture.pieces(), |piece| {
                    passed_through |= piece.sweep(from, to - from, reach).is_some()
                });
            }
            let crossing = Crossing {
                ball,
                sensor: fixture.id(node.slot.into()),
            };
            events.report_change(crossing, was_inside, is_inside || passed_through);
            events.report_change(crossing, passed_through, false);
        });
    }
}

impl EventQueue<'_> {
    pub fn report_change(&mut self, crossing: Crossing, was_inside: bool, is_inside: bool) {
        if was_inside != is_inside {
            self.push(if is_inside {
                Event::Enter(crossing)
            } else {
                Event::Leave(crossing)
            });
        }
    }
}
