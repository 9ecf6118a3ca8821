//! Makes the pieces of a chain act as one surface where they meet.

use super::{ObstacleSlot, ShapeKind};
use crate::geometry::{Disc, Nearest, Pose, direction_and_length, touching_distance};
use crate::math::Vec2;
use crate::tuning::GIVE;

/// Two pieces of a chain whose normals agree this well touch a ball in one place.
const ONE_PLACE: f32 = 0.9999;

impl ObstacleSlot {
    /// Each place at which it touches a ball with this mask, and would stop it, when it has this pose.
    pub(crate) fn touches<'a>(
        &'a self,
        pool: &'a [Vec2],
        pose: Pose,
        ball: Disc,
        mask: u8,
    ) -> impl Iterator<Item = Nearest> + use<'a> {
        let is_solid = !self.state.sensor && self.state.layers & mask != 0;
        let pieces = if is_solid { self.pieces() } else { 0..0 };
        pieces.filter_map(move |piece| {
            let here = self.nearest(pool, piece..piece + 1, pose, ball.centre);
            let gap = here.distance - ball.radius;
            let is_passing = self.state.is_one_way && gap <= -2.0 * GIVE * ball.radius;
            (gap <= touching_distance(ball.radius)
                && !is_passing
                && self.blocks(pose, here.normal)
                && self.is_nearer_than_neighbours(pool, piece, &here, pose, ball.centre))
            .then_some(here)
        })
    }

    /// Whether `here`, the place on a piece that is nearest to `point`, is a place of its own, and
    /// not just the way to a nearer one on the next piece. A joint counts for its first piece.
    pub(crate) fn is_nearer_than_neighbours(
        &self,
        pool: &[Vec2],
        piece: usize,
        here: &Nearest,
        pose: Pose,
        point: Vec2,
    ) -> bool {
        let (count, is_closed) = (
            self.pieces().len(),
            self.state.shape == ShapeKind::ClosedChain,
        );
        let nearest = |piece: usize| self.nearest(pool, piece..piece + 1, pose, point);
        let before = (is_closed || piece > 0).then(|| nearest((piece + count - 1) % count));
        let after = (is_closed || piece + 1 < count).then(|| nearest((piece + 1) % count));
        let is_apart =
            |other: Nearest| !here.at_corner && here.normal.dot(other.normal) < ONE_PLACE;
        before.is_none_or(|before| is_apart(before) || here.distance < before.distance)
            && after.is_none_or(|after| is_apart(after) || here.distance <= after.distance)
    }

    /// For a point in its own frame that is nearest to an end of this piece of a chain: the piece's
    /// normal, if the next piece covers that end. A ball that has sunk in must not trip on a joint.
    pub(crate) fn face_behind_joint(
        &self,
        pool: &[Vec2],
        piece: usize,
        point: Vec2,
    ) -> Option<Vec2> {
        let (points, count) = (&pool[self.points()], self.pieces().len());
        let is_closed = self.state.shape == ShapeKind::ClosedChain;
        let at = |index: usize| points[index % points.len()];
        let (start, end) = (at(piece), at(piece + 1));
        let (joint, beyond) = if (point - start).dot(end - start) < (point - end).dot(start - end) {
            (is_closed || piece > 0).then(|| (start, at(piece + points.len() - 1)))?
        } else {
            (is_closed || piece + 1 < count).then(|| (end, at(piece + 2)))?
        };
        let normal = direction_and_length(end - start).0.perpendicular();
        ((point - joint).dot(beyond - joint) > 0.0)
            .then(|| normal * 1f32.copysign((point - joint).dot(normal)))
    }
}
