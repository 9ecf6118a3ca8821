//! An obstacle as a world stores it, and where it is at any moment of a step.

use core::ops::Range;

use super::{ObstacleState, ShapeKind};
use crate::check::{Error, MAX_COORDINATE};
use crate::geometry::{Arc, Bounds, Convex, Disc, Hull, Nearest, Piece, Pose, SKIN};
use crate::math::{Vec2, held_within, max, min, sqrt, wrap_angle};
use crate::model::{Handle, ObstacleId};

/// How many points one unit of a world's obstacle capacity holds.
pub(crate) const POINTS_PER_UNIT: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct ObstacleSlot {
    pub(crate) state: ObstacleState,
    pub(crate) serial: u32,
    /// The cosine and the sine of its angle.
    heading: Vec2,
    /// Where its points are in the world's pool. They are measured from the pivot, at angle 0.
    pub(crate) first_point: u16,
    pub(crate) point_count: u16,
    /// Whether it stops after the next step.
    pub(crate) arriving: bool,
    /// Whether its boxes in the tree may be out of date.
    pub(crate) unsettled: bool,
}

impl ObstacleSlot {
    pub(crate) fn new(state: ObstacleState, serial: u32, points: Range<usize>) -> Self {
        Self {
            state,
            serial,
            heading: Vec2::from_angle(state.angle, 1.0),
            first_point: points.start as u16,
            point_count: points.len() as u16,
            arriving: false,
            unsettled: true,
        }
    }

    pub(crate) fn id(&self, slot: usize) -> ObstacleId {
        ObstacleId(Handle::new(slot, self.serial))
    }

    pub(crate) fn points(&self) -> Range<usize> {
        usize::from(self.first_point)..usize::from(self.first_point + self.point_count)
    }

    /// How much of the world's obstacle capacity it takes.
    pub(crate) fn units(&self) -> usize {
        self.points().len().div_ceil(POINTS_PER_UNIT)
    }

    #[inline]
    pub(crate) fn is_moving(&self) -> bool {
        self.state.velocity != Vec2::ZERO || self.state.spin != 0.0
    }

    /// Jumps to `position` and `angle`, if they are in range.
    pub(crate) fn place(&mut self, position: Vec2, angle: f32) -> Result<(), Error> {
        self.state = self.state.placed(position, angle)?;
        (self.heading, self.unsettled) = (Vec2::from_angle(self.state.angle, 1.0), true);
        Ok(())
    }

    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        Pose {
            position: self.state.position,
            heading: self.heading,
        }
    }

    /// Its pose `seconds` from now.
    pub(crate) fn pose_after(&self, seconds: f32) -> Pose {
        if !self.is_moving() || seconds == 0.0 {
            return self.pose();
        }
        let moved = self.state.position + self.state.velocity * seconds;
        Pose {
            position: held_within(moved, MAX_COORDINATE),
            heading: if self.state.spin == 0.0 {
                self.heading
            } else {
                Vec2::from_angle(self.angle_after(seconds), 1.0)
            },
        }
    }

    fn angle_after(&self, seconds: f32) -> f32 {
        wrap_angle(self.state.angle + self.state.spin * seconds)
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        let (position, angle) = (self.pose_after(seconds).position, self.angle_after(seconds));
        let state = &mut self.state;
        (state.previous_position, state.last_turn) = (state.position, state.spin * seconds);
        (state.position, state.angle, self.heading) =
            (position, angle, Vec2::from_angle(angle, 1.0));
        self.stop_if_arriving();
    }

    pub(crate) fn stop_if_arriving(&mut self) {
        if core::mem::take(&mut self.arriving) {
            (self.state.velocity, self.state.spin) = (Vec2::ZERO, 0.0);
        }
    }

    /// The velocity of its surface, `seconds` from now, at a point with this outward normal.
    pub(crate) fn surface_velocity(&self, point: Vec2, normal: Vec2, seconds: f32) -> Vec2 {
        let ObstacleState {
            position,
            velocity,
            spin,
            surface_speed,
            ..
        } = self.state;
        let arm = point - position - velocity * seconds;
        velocity + (arm * spin + normal * surface_speed).perpendicular()
    }

    /// Whether it stops a ball that lies along `normal` from it, when it has this pose.
    pub(crate) fn blocks(&self, pose: Pose, normal: Vec2) -> bool {
        self.state
            .one_way()
            .is_none_or(|direction| pose.turn(direction).dot(normal) > 1e-3)
    }

    /// The pieces that it is made of.
    pub(crate) fn pieces(&self) -> Range<usize> {
        0..match self.state.shape {
            ShapeKind::Chain => self.points().len() - 1,
            ShapeKind::ClosedChain => self.points().len(),
            _ => 1,
        }
    }

    /// Calls `visit` with these of its pieces, in its own frame.
    pub(crate) fn for_pieces(
        &self,
        pool: &[Vec2],
        pieces: Range<usize>,
        mut visit: impl FnMut(Piece<'_>),
    ) {
        let points = &pool[self.points()];
        for piece in pieces {
            let (segment, arc);
            visit(match self.state.shape {
                ShapeKind::Chain | ShapeKind::ClosedChain => {
                    segment = [points[piece], *points.get(piece + 1).unwrap_or(&points[0])];
                    Piece::Convex(Convex(&segment))
                }
                ShapeKind::HollowCircle | ShapeKind::Arc => {
                    arc = self.arc(pool);
                    Piece::Arc(&arc)
                }
                _ => Piece::Convex(Convex(points)),
            });
        }
    }

    /// The one piece of a round wall, in its own frame.
    pub(crate) fn arc(&self, pool: &[Vec2]) -> Arc {
        let points = &pool[self.points()];
        Arc {
            centre: points[0],
            radius: self.state.radius,
            ends: points[1..].first_chunk().copied(),
        }
    }

    /// At most how far a point in its own frame stays from one of its pieces, throughout a step.
    #[inline]
    pub(crate) fn clearance(&self, pool: &[Vec2], piece: usize, point: Vec2) -> f32 {
        let mut squared = 0.0;
        if !self.is_moving() {
            self.for_pieces(pool, piece..piece + 1, |piece| {
                squared = piece.clearance_squared(point)
            });
        }
        sqrt(squared) - self.state.thickness()
    }

    /// How `point` stands to the surface of these of its pieces, when it has this pose.
    pub(crate) fn nearest(
        &self,
        pool: &[Vec2],
        pieces: Range<usize>,
        pose: Pose,
        point: Vec2,
    ) -> Nearest {
        let local = pose.to_local(point);
        let mut best = Nearest {
            normal: Vec2::ZERO,
            distance: f32::MAX,
            at_corner: false,
        };
        self.for_pieces(pool, pieces, |piece| {
            let nearest = piece.nearest(local);
            if nearest.distance < best.distance {
                best = nearest;
            }
        });
        Nearest {
            normal: pose.turn(best.normal),
            distance: best.distance - self.state.thickness(),
            ..best
        }
    }

    /// Whether a disc overlaps it when it has this pose.
    pub(crate) fn overlaps(&self, pool: &[Vec2], pose: Pose, disc: Disc) -> bool {
        self.nearest(pool, self.pieces(), pose, disc.centre)
            .distance
            < disc.radius
    }

    /// Whether a shape, which is in its own frame, overlaps it.
    pub(crate) fn overlaps_hull(&self, pool: &[Vec2], hull: Hull<'_>) -> bool {
        let holds = |point: Vec2, radius: f32| {
            Convex(hull.points).nearest(point).distance <= radius + hull.radius
        };
        self.overlaps_outline(pool, hull, holds)
    }

    /// Whether any of it is in `area`.
    pub(crate) fn reaches(&self, pool: &[Vec2], area: Bounds) -> bool {
        let (Bounds { low, high }, pose) = (area, self.pose());
        let corners = [
            low,
            Vec2::new(high.x, low.y),
            high,
            Vec2::new(low.x, high.y),
        ];
        let outline = Hull {
            points: &corners.map(|corner| pose.to_local(corner)),
            radius: 0.0,
        };
        self.overlaps_outline(pool, outline, |point, radius| {
            area.reaches(pose.to_world(point), radius)
        })
    }

    /// Whether it meets a shape's outline, or that shape `holds` a disc of it.
    fn overlaps_outline(
        &self,
        pool: &[Vec2],
        hull: Hull<'_>,
        holds: impl Fn(Vec2, f32) -> bool,
    ) -> bool {
        let (thickness, mut overlaps) = (self.state.thickness(), false);
        let reach = thickness + hull.radius;
        self.for_pieces(pool, self.pieces(), |piece| {
            overlaps |= holds(piece.point(), thickness)
                || hull
                    .points
                    .iter()
                    .any(|&corner| piece.nearest(corner).distance <= reach)
                || Convex(hull.points)
                    .faces()
                    .any(|(start, run)| piece.sweep(start, run, reach + SKIN).is_some());
        });
        overlaps
    }

    /// A box around all that these of its pieces touch in the next `seconds`.
    pub(crate) fn bounds(&self, pool: &[Vec2], pieces: Range<usize>, seconds: f32) -> Bounds {
        let (start, end) = (self.pose(), self.pose_after(seconds));
        let (mut bounds, mut arm_squared) = (Bounds::EMPTY, 0.0);
        self.for_pieces(pool, pieces, |piece| {
            let points = match piece {
                Piece::Convex(Convex(points)) => points,
                Piece::Arc(arc) => core::slice::from_ref(&arc.centre),
            };
            for &point in points {
                bounds = bounds.union(Bounds::swept(
                    start.to_world(point),
                    end.to_world(point),
                    0.0,
                ));
                arm_squared = max(point.length_squared(), arm_squared);
            }
        });
        // An arc strays from its chord by at most arm·turn²/8, and never by more than its diameter.
        let turn = self.state.spin * seconds;
        bounds.grown(self.state.radius + sqrt(arm_squared) * min(turn * turn / 8.0, 2.0))
    }
}
