//! Tells whether a body is on its way through a one-way obstacle.
//!
//! A body that jumps into a floor passes it as a whole, however many parts it has, and however many pieces the floor has.

use super::Solver;
use super::pair::{Key, Reach};
use super::scene::Scene;
use super::store::Member;
use crate::geometry::{
    Bounds, Convex, Hull, Manifold, Piece, Tolerance, direction_and_length, slop,
};
use crate::math::{Vec2, max};
use crate::model::ObstacleSlot;
use crate::tuning::ALIKE;

impl Solver<'_> {
    /// Marks the bodies that have `RISEN`, as a stride begins.
    pub(super) fn mark_the_risen(&mut self) {
        let (seconds, store) = (self.seconds(), &mut self.store);
        let risen = &mut store.indices[..store.members.len()];
        risen.fill(0);
        for pair in (store.pairs.iter()).filter(|pair| pair.reach == Reach::Passing) {
            if let Some(wall) = self.stage.obstacles.of(pair.key.partner)
                && let Some(open) = wall.state.one_way()
            {
                let (slot, member) = (pair.slots()[0], &store.members[pair.slots()[0]]);
                let surface = wall.surface_velocity(member.body.position, Vec2::ZERO, seconds);
                let rise = (member.body.motion.velocity - surface)
                    .dot(wall.pose_after(seconds).turn(open));
                let is_rising = rise * self.tempo.dt > slop(pair.grain());
                risen[slot] |= u16::from(is_rising || member.is(Member::RISEN));
            }
        }
        for (member, risen) in store.members.iter_mut().zip(risen) {
            member.set(Member::RISEN, *risen != 0);
        }
    }
}

impl Scene<'_> {
    /// Whether a key's body goes through its `wall`, which would touch it so if it were solid.
    #[inline(never)]
    pub(super) fn passes(
        &self,
        key: Key,
        wall: &ObstacleSlot,
        touch: &Manifold,
        tolerance: Tolerance,
    ) -> bool {
        if !wall.blocks(wall.pose_after(self.seconds), touch.normal)
            || self.is_within(key, wall, touch, tolerance)
        {
            return true;
        }
        let up = self.top_of(key, wall).unwrap_or(touch.normal);
        let on_wall = touch.points[0] - touch.normal * (0.5 * touch.gaps[0]);
        let depth = on_wall.dot(up) - self.body(key).lowest(self.parts, up);
        // What comes from above lands, though a part that hangs down has run into the floor's end.
        let has_risen = self.members[usize::from(key.body)].is(Member::RISEN);
        let is_below = has_risen && depth > 2.0 * tolerance.near;
        touch.count > 0
            && (is_below || touch.normal.dot(up) < ALIKE)
            && self.is_in_the_floor(key, on_wall, up, tolerance)
    }

    /// Whether a part is deep in a piece, or is coming out of its top.
    fn is_within(
        &self,
        key: Key,
        wall: &ObstacleSlot,
        touch: &Manifold,
        tolerance: Tolerance,
    ) -> bool {
        let (body, slop) = (self.body(key), 0.5 * tolerance.graze);
        let leaves = |&point: &Vec2| {
            let surface = wall.surface_velocity(body.position + point, Vec2::ZERO, self.seconds);
            (body.motion.at(point) - surface).dot(touch.normal) * self.tempo.dt > slop
        };
        touch.gap() < -2.0 * tolerance.near
            || (touch.gap() < -slop
                && touch.count > 0
                && wall.blocks(wall.pose_after(self.seconds), touch.normal)
                && touch.points.iter().all(leaves))
    }

    /// The normal of the face of a key's piece that is most toward its open side, if it has faces.
    fn top_of(&self, key: Key, wall: &ObstacleSlot) -> Option<Vec2> {
        let (open, piece, mut top) = (wall.state.one_way()?, usize::from(key.piece), None);
        if !wall.state.is_round() {
            wall.for_pieces(self.obstacles.points, piece..piece + 1, |piece| {
                if let Piece::Convex(Convex(points @ [_, _, ..])) = piece {
                    let radius = wall.state.radius;
                    let [from, to] = Hull { points, radius }.edge_facing(-open);
                    top = Some(direction_and_length(to - from).0.perpendicular());
                }
            });
        }
        Some(wall.pose_after(self.seconds).turn(top?))
    }

    /// Whether any part of a key's body is within a one-way piece, or right under one, that is level
    /// with the end of `arm` from its centre.
    fn is_in_the_floor(&self, key: Key, arm: Vec2, up: Vec2, tolerance: Tolerance) -> bool {
        let (body, all, mut is_in) = (self.body(key), self.obstacles, false);
        // One part may be that far under the floor while the next is not yet deep in it.
        let wide = Tolerance {
            near: 2.0 * tolerance.near,
            ..tolerance
        };
        let area = Bounds::point(body.position).grown(body.reach + wide.near);
        all.search_at_any_time(area, body.nature.mask, &mut |node, tile| {
            if !tile.state.is_one_way || tile.state.sensor {
                return;
            }
            let is_level = |key: &Key| {
                let piece = if tile.state.is_round() {
                    0
                } else {
                    key.piece.into()
                };
                let pose = tile.pose_after(self.seconds);
                let place = tile.nearest(all.points, piece..piece + 1, pose, body.position + arm);
                (place.normal.dot(up) * max(place.distance, 0.0)).abs() <= tolerance.near
            };
            let holds = |key: Key| {
                let touch = self.solid_manifold(key, Vec2::ZERO, wide);
                touch.is_some_and(|touch| {
                    self.is_within(key, tile, &touch, tolerance)
                        || (touch.count > 0 && touch.normal.dot(up) < -ALIKE)
                })
            };
            let keys = self.keys(key.body.into(), all.partner(node), node.pieces());
            is_in = is_in || keys.filter(is_level).any(holds);
        });
        is_in
    }
}
