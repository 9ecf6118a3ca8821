//! Works out which wall a ball hits next, and when.

use crate::body::Body;
use crate::math::{max, min};
use crate::obstacle::convex::closes;
use crate::step::Step;
use crate::step::contact::{Contact, Partner};
use crate::step::resting::{rebounds, slop};
use crate::step::wall::{ALIKE, Wall, are_coplanar};
use crate::{Side, Vec2};

/// A ball that rests on a wall may sink by this share of its radius before that is an impact.
const GIVE: f32 = 1.0 / 4.0;
/// A free ball skims a corner that it meets at a shallower sine than this, as it does at a seam.
const SKIM: f32 = 0.03;

impl Step<'_> {
    /// The first wall on a ball's leg, or the first edge across which it wraps.
    #[inline(never)]
    pub(crate) fn wall_impact(&self, slot: usize) -> Option<(f32, Wall)> {
        let body = &self.bodies[slot];
        let mut first = self.terrain.and_then(|terrain| terrain.sweep(self, slot));

        let across = if body.path.x < 0.0 {
            Side::Left
        } else {
            Side::Right
        };
        let along = if body.path.y < 0.0 {
            Side::Top
        } else {
            Side::Bottom
        };
        for side in [across, along] {
            if side.distance(body.position + body.path, self.settings.size) < body.radius
                && let Some(time) = self.edge_impact(slot, side)
                && first.is_none_or(|(first, _)| time < first)
            {
                first = Some((time, Wall::edge(side, 0.0)));
            }
        }
        first
    }

    #[inline(never)]
    fn edge_impact(&self, slot: usize, side: Side) -> Option<f32> {
        let (body, edges) = (&self.bodies[slot], self.settings.edges);
        let distance = side.distance(body.position_at(body.leg_start), self.settings.size);
        let reach = if edges.bounces(side) {
            body.radius - self.edge_give(slot, side)
        } else if edges.wraps(side.axis()) && distance >= 0.0 {
            0.0
        } else {
            return None;
        };
        let (gap, closing) = (distance - reach, -side.inward(body.path));
        let arrives = closes(body.path, side.normal()) && gap < closing * (1.0 - body.leg_start);
        arrives.then(|| min(body.leg_start + max(gap, 0.0) / closing, 1.0))
    }

    /// How far a ball may sink into an edge before that is an impact.
    #[inline(always)]
    fn edge_give(&self, slot: usize, side: Side) -> f32 {
        let (body, partner) = (&self.bodies[slot], Partner::edge(side));
        let rests = self
            .contacts_of(slot)
            .iter()
            .any(|contact| contact.partner == partner && contact.holds());
        let closing_speed = -side.inward(body.velocity);
        if rests
            && !self.bounces_off(
                slot,
                closing_speed,
                side.normal(),
                self.settings.edge_restitution,
            )
        {
            GIVE * body.radius
        } else {
            0.0
        }
    }

    /// How far a ball may sink into an obstacle before that is an impact.
    pub(crate) fn give(&self, slot: usize, wall: &Wall, is_moving: bool) -> f32 {
        let body = &self.bodies[slot];
        let is_borne_by = |normal: Vec2| is_moving || are_coplanar(normal, wall.normal);
        let bears = |contact: &&Contact| {
            let normal = contact.normal();
            contact.partner.is_wall()
                && contact.holds()
                && normal.dot(wall.normal) > ALIKE
                && (wall.at_corner || is_borne_by(normal))
        };
        let Some(contact) = self.contacts_of(slot).iter().find(bears) else {
            let sinking = body.path.dot(wall.normal);
            let skims = wall.at_corner
                && !is_moving
                && sinking * sinking < SKIM * SKIM * body.path.length_squared();
            return if skims {
                SKIM * SKIM * body.radius
            } else {
                0.0
            };
        };
        let normal = contact.normal();
        let surface = self.surfaces().at(
            contact.partner,
            body.position_at(body.leg_start),
            body.radius,
            normal,
            0.0,
        );
        if self.bounces_off(
            slot,
            (surface.velocity - body.velocity).dot(normal),
            normal,
            surface.restitution,
        ) {
            0.0
        } else if is_borne_by(normal) {
            GIVE * body.radius
        } else {
            // The corner of a seam only has to clear what the ball has sunk into its floor.
            2.0 * slop(body.radius)
        }
    }

    /// Whether a ball was struck hard enough to bounce off the wall that it rested on.
    #[inline(always)]
    fn bounces_off(
        &self,
        slot: usize,
        closing_speed: f32,
        normal: Vec2,
        restitution: Option<f32>,
    ) -> bool {
        let (body, restitution) = (
            &self.bodies[slot],
            restitution.unwrap_or_else(|| self.profiles[slot].restitution()),
        );
        body.hits > 0
            && rebounds(
                closing_speed,
                normal,
                restitution,
                body.radius,
                body.flags,
                &self.tempo,
            )
    }

    /// A ball, its mask, and the seconds in the step.
    pub(crate) fn traveller(&self, slot: usize) -> (&Body, u8, f32) {
        (&self.bodies[slot], self.profiles[slot].mask, self.tempo.dt)
    }
}
