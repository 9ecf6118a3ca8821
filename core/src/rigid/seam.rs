//! Tells a seam from a corner, for something round that lands beside the end of a face.

use super::pair::Key;
use super::scene::Scene;
use super::store::Member;
use crate::geometry::{Bounds, Manifold, Tolerance};
use crate::model::Partner;

impl Scene<'_> {
    /// Whether something carries a face on, to where a key's body has this `touch` with its plane.
    #[inline(never)]
    pub(super) fn is_seam(&self, key: Key, touch: &Manifold, tolerance: Tolerance) -> bool {
        let (own, all, mut is_covered) = (self.body(key), self.obstacles, false);
        // The face may be that of either. What lands on it does not carry it on.
        let lander = if touch.radii[0] < touch.radii[1] {
            Partner::body(key.body.into())
        } else {
            key.partner
        };
        let point = own.position + touch.points[0];
        let reach = tolerance.graze + 0.5 * touch.gap().abs();
        all.search(
            Bounds::point(point).grown(reach),
            own.nature.mask,
            |node, wall| {
                let place = || {
                    wall.nearest(
                        all.points,
                        node.pieces(),
                        wall.pose_after(self.seconds),
                        point,
                    )
                };
                is_covered |=
                    !wall.state.sensor && all.partner(node) != lander && place().distance <= reach;
            },
        );
        let covers = |(slot, member): (usize, &Member)| {
            let (body, point) = (
                &member.body,
                self.settings.seen_from(member.body.position, point),
            );
            Partner::body(slot) != lander
                && member.is_live()
                && Bounds::point(body.position).reaches(point, body.reach + reach)
                && body.nearest(self.parts, point).distance <= reach
        };
        is_covered || self.members.iter().enumerate().any(covers)
    }
}
