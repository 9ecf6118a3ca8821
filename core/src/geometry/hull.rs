//! A convex shape that may be rounded.

use super::Pose;
use crate::math::{Vec2, min};

/// All that is within `radius` of a point, a segment, or a polygon that is clockwise on screen.
#[derive(Clone, Copy)]
pub(crate) struct Hull<'a> {
    pub points: &'a [Vec2],
    pub radius: f32,
}

impl Hull<'_> {
    pub const MOST_POINTS: usize = 8;

    /// For [`placed`](Self::placed).
    #[inline]
    pub fn room() -> heapless::Vec<Vec2, { Hull::MOST_POINTS }> {
        heapless::Vec::new()
    }

    /// As it lies if its own frame has this pose.
    #[inline(never)]
    pub fn placed(self, pose: Pose, room: &mut heapless::VecView<Vec2>) -> Hull<'_> {
        for &point in self.points {
            let _ = room.push(pose.to_world(point));
        }
        Hull {
            points: room,
            radius: self.radius,
        }
    }

    /// Some point inside it.
    #[inline]
    pub fn middle(&self) -> Vec2 {
        (self.points[0] + self.points[self.points.len() / 2]) * 0.5
    }

    /// The least of its points along `direction`.
    #[inline]
    pub fn lowest(&self, direction: Vec2) -> f32 {
        (self.points.iter()).fold(f32::MAX, |lowest, point| min(point.dot(direction), lowest))
    }

    /// The edge that a plane with this normal meets first, in order along the normal's perpendicular.
    #[inline(never)]
    pub fn edge_facing(&self, normal: Vec2) -> [Vec2; 2] {
        let (points, mut lowest, mut least) = (self.points, 0, f32::MAX);
        for (index, point) in points.iter().enumerate() {
            if point.dot(normal) < least {
                (lowest, least) = (index, point.dot(normal));
            }
        }
        let (corner, last) = (points[lowest], points.len() - 1);
        let before = points[lowest.checked_sub(1).unwrap_or(last)] - corner;
        let after = points[if lowest < last { lowest + 1 } else { 0 }] - corner;
        // The square of a slope, times the squares of both lengths.
        let slope =
            |edge: Vec2, other: Vec2| edge.dot(normal) * edge.dot(normal) * other.length_squared();
        let edge = if slope(before, after) < slope(after, before) {
            before
        } else {
            after
        };
        if normal.cross(edge) < 0.0 {
            [corner + edge, corner]
        } else {
            [corner, corner + edge]
        }
    }
}
