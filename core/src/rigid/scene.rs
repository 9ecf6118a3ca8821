//! The bodies and the walls at one moment: where they touch, and how they move there.

use core::ops::Range;

use super::pair::{Key, Pair, Party, tolerance};
use super::store::Member;
use crate::broad::Obstacles;
use crate::geometry::{Arc, Convex, Hull, Manifold, Piece, Pose, Tolerance};
use crate::math::{Vec2, min};
use crate::model::{
    BodyPart, BodySlot, Motion, Obstacle, ObstacleSlot, Partner, PartnerKind, Settings, Tempo,
    Thing,
};

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub members: &'a [Member],
    pub parts: &'a [BodyPart],
    pub obstacles: Obstacles<'a>,
    pub settings: &'a Settings,
    /// From the step's start, which places the obstacles.
    pub seconds: f32,
    pub tempo: Tempo,
}

impl<'a> Scene<'a> {
    pub fn between_steps(
        members: &'a [Member],
        parts: &'a [BodyPart],
        obstacles: Obstacles<'a>,
        settings: &'a Settings,
    ) -> Self {
        Self {
            members,
            parts,
            obstacles,
            settings,
            seconds: 0.0,
            tempo: Tempo::new(settings.step_rate()),
        }
    }

    #[inline]
    pub(super) fn body(&self, key: Key) -> &'a BodySlot {
        &self.members[usize::from(key.body)].body
    }

    /// What events call a body or a wall.
    pub fn thing(&self, partner: Partner) -> Option<Thing> {
        match partner.kind() {
            PartnerKind::Body(slot) => Some(self.members.get(slot)?.body.id(slot).into()),
            PartnerKind::Obstacle(slot) => Some(self.obstacles.of(partner)?.id(slot).into()),
            PartnerKind::Edge(side) => Some(side.into()),
            PartnerKind::Ball(_) => None,
        }
    }

    /// Each part of a body with each piece of a partner; of a chain, only with these `segments`.
    pub fn keys(
        &self,
        slot: usize,
        partner: Partner,
        segments: Range<usize>,
    ) -> impl Iterator<Item = Key> + use<> {
        let pieces = match (
            self.members.get(partner.body_slot()),
            self.obstacles.of(partner),
        ) {
            (Some(other), _) => 0..other.body.parts().len(),
            (_, Some(obstacle)) if obstacle.state.is_round() => {
                0..Arc::ways_to_meet(Obstacle::MAX_CORNERS)
            }
            (_, Some(_)) => segments,
            (None, None) => 0..1,
        };
        let count = self.members[slot].body.parts().len() * pieces.len();
        (0..count).map(move |number| Key {
            body: slot as u16,
            part: (number / pieces.len()) as u8,
            partner,
            piece: (pieces.start + number % pieces.len()) as u16,
        })
    }

    /// A new pair, with the materials that the two use.
    pub(super) fn pair(&self, key: Key) -> Pair {
        let (body, own) = (self.body(key), self.body(key).nature);
        if let Some(Member { body: other, .. }) = self.members.get(key.partner.body_slot()) {
            let [friction, restitution] = [
                own.friction + other.nature.friction,
                own.restitution + other.nature.restitution,
            ];
            return Pair::new(
                key,
                0.5 * friction,
                0.5 * restitution,
                min(body.grain(), other.grain()),
            );
        }
        let (friction, restitution) = match self.obstacles.of(key.partner) {
            Some(obstacle) => (obstacle.state.friction(), obstacle.state.restitution()),
            None => (self.settings.edge_friction, self.settings.edge_restitution),
        };
        Pair::new(
            key,
            friction.unwrap_or(own.friction),
            restitution.unwrap_or(own.restitution),
            body.grain(),
        )
    }

    /// Notes how fast the two of a pair close and slip.
    #[inline(always)]
    pub(super) fn survey(&self, pair: &mut Pair) {
        let party = |body: &BodySlot| Party {
            motion: body.motion,
            arm: body.arm,
            ..Party::STILL
        };
        let own = party(self.body(pair.key));
        let other = match self.members.get(pair.key.partner.body_slot()) {
            Some(other) => party(&other.body),
            None => self.wall(pair.key).0,
        };
        pair.survey(&own, &other);
    }

    /// A key's wall, and the way to its pivot.
    #[inline(never)]
    fn wall(&self, key: Key) -> (Party, Vec2) {
        let (body, Some(ObstacleSlot { state, .. })) =
            (self.body(key), self.obstacles.of(key.partner))
        else {
            return (Party::STILL, Vec2::ZERO);
        };
        let offset = state.position + state.velocity * self.seconds - body.position;
        let party = Party {
            motion: Motion {
                velocity: state.velocity,
                spin: state.spin,
            },
            arm: offset.extent() + body.reach,
            surface_speed: state.surface_speed,
            is_round: state.is_round(),
        };
        (party, offset)
    }

    /// The motion of a key's partner, and the way to its centre.
    #[inline]
    pub(super) fn partner(&self, key: Key) -> (Motion, Vec2) {
        match self.members.get(key.partner.body_slot()) {
            Some(Member { body: other, .. }) => (
                other.motion,
                (self.settings).short_way(other.position - self.body(key).position),
            ),
            None => {
                let (party, offset) = self.wall(key);
                (party.motion, offset)
            }
        }
    }

    /// Measures a pair and surveys it, if there is such a pair.
    #[inline(never)]
    pub(super) fn measure(&self, pair: &mut Pair) -> Option<Manifold> {
        let (body, (motion, offset)) = (self.body(pair.key), self.partner(pair.key));
        let velocity = match self.members.get(pair.key.partner.body_slot()) {
            // The outline of the larger goes past the centre of the smaller.
            Some(Member { body: other, .. }) if other.reach < body.reach => {
                body.outline_velocity(offset) - motion.velocity
            }
            Some(Member { body: other, .. }) => {
                body.motion.velocity - other.outline_velocity(-offset)
            }
            None => body.motion.velocity - motion.at(-offset),
        };
        // The manifold has to hold until it is worn, or the next stride begins.
        let way = velocity
            * min(
                pair.most_wear() / velocity.extent() + self.tempo.substep_dt,
                self.tempo.dt,
            );
        let manifold = self.manifold(pair.key, way, tolerance(pair.grain()))?;
        pair.measure(&manifold, offset);
        self.survey(pair);
        Some(manifold)
    }

    /// With its points measured from the centre of the key's body, which is about to go by `way`.
    #[inline]
    pub fn manifold(&self, key: Key, way: Vec2, tolerance: Tolerance) -> Option<Manifold> {
        let mut manifold = self.solid_manifold(key, way, tolerance);
        if let Some(touch) = &manifold
            && touch.is_past_the_end
            && !self.is_seam(key, touch, tolerance)
        {
            // With no way to go, no face is the more open.
            manifold = self.solid_manifold(key, Vec2::ZERO, tolerance);
        }
        if let (Some(touch), Some(wall)) = (&mut manifold, self.obstacles.of(key.partner))
            && wall.state.is_one_way
            && self.passes(key, wall, touch, tolerance)
        {
            *touch = Manifold::passing(touch.normal, touch.gap(), tolerance);
        }
        manifold
    }

    /// The same, as if no obstacle were one-way, and each corner might be a seam.
    #[inline(never)]
    pub(super) fn solid_manifold(
        &self,
        key: Key,
        way: Vec2,
        tolerance: Tolerance,
    ) -> Option<Manifold> {
        let body = self.body(key);
        let (mut own_room, mut room) = (Hull::room(), Hull::room());
        let part =
            |body: &BodySlot, index: usize| Some(self.parts[body.parts()].get(index)?.hull());
        let own = part(body, key.part.into())?.placed(
            Pose {
                position: Vec2::ZERO,
                ..body.pose()
            },
            &mut own_room,
        );
        match key.partner.kind() {
            PartnerKind::Body(slot) => {
                let other = &self.members.get(slot)?.body;
                let position = self.settings.short_way(other.position - body.position);
                let other = part(other, key.piece.into())?.placed(
                    Pose {
                        position,
                        ..other.pose()
                    },
                    &mut room,
                );
                Some(Manifold::between([own, other], way, tolerance))
            }
            PartnerKind::Edge(side) => {
                let level = -side.distance(body.position, self.settings.size);
                Some(Manifold::on_plane(own, side.normal(), level, tolerance))
            }
            _ => self.on_obstacle(key, own, way, tolerance),
        }
    }

    #[inline(never)]
    fn on_obstacle(
        &self,
        key: Key,
        hull: Hull<'_>,
        way: Vec2,
        tolerance: Tolerance,
    ) -> Option<Manifold> {
        let (obstacle, piece) = (self.obstacles.of(key.partner)?, usize::from(key.piece));
        let mut pose = obstacle.pose_after(self.seconds);
        pose.position -= self.body(key).position;
        let (pieces, mut found) = (
            if obstacle.state.is_round() {
                0..1
            } else {
                piece..piece + 1
            },
            None,
        );
        if pieces.end > obstacle.pieces().end {
            return None;
        }
        obstacle.for_pieces(self.obstacles.points, pieces, |shape| {
            found = match shape {
                Piece::Arc(arc) => arc.placed(pose).manifold(hull, piece, tolerance),
                Piece::Convex(Convex(points)) => {
                    let (wall, room) = (
                        Hull {
                            points,
                            radius: obstacle.state.radius,
                        },
                        &mut Hull::room(),
                    );
                    Some(Manifold::between(
                        [hull, wall.placed(pose, room)],
                        way,
                        tolerance,
                    ))
                }
            };
        });
        found
    }
}
