//! A ball and the edges and obstacles near it.

use crate::Side;
use crate::body::flag;
use crate::math::max;
use crate::step::Step;
use crate::step::contact::Rebuild;
use crate::step::resting::{Approach, MARGIN, slop};
use crate::step::wall::{ALIKE, Wall, Walls};

/// A moving obstacle stops pressing on a ball that it is this share of the radius into.
const CRUSHED: f32 = 0.5;

impl Step<'_> {
    #[inline(never)]
    pub(super) fn meet_edges(&mut self, slot: usize, list: &mut Rebuild) {
        let (body, size) = (&self.bodies[slot], self.settings.size);
        let (start, end, radius) = (body.position, body.position + body.path, body.radius);
        let near = radius * (1.0 + MARGIN);
        for side in Side::ALL
            .into_iter()
            .filter(|side| side.distance(end, size) <= near)
        {
            // The end of the step undoes any overlap with an edge.
            let wall = Wall::edge(side, max(side.distance(start, size) - radius, 0.0));
            if !(self.settings.edges.bounces(side) && self.meet_wall(slot, &wall, list)) {
                self.bodies[slot].flags |= flag::NEAR_WALL;
            }
        }
    }

    #[inline(never)]
    pub(super) fn meet_obstacles(&mut self, slot: usize, list: &mut Rebuild) {
        let (body, mask, mut walls) = (
            &mut self.bodies[slot],
            self.profiles[slot].mask,
            Walls::new(),
        );
        if self
            .terrain
            .is_some_and(|terrain| terrain.find_walls(body, mask, self.tempo.dt, &mut walls))
        {
            body.flags |= flag::NEAR_WALL;
            for wall in &walls {
                self.meet_wall(slot, wall, list);
            }
        }
    }

    /// Tells whether the ball rests on the wall.
    #[inline(never)]
    fn meet_wall(&mut self, slot: usize, wall: &Wall, list: &mut Rebuild) -> bool {
        let (body, normal) = (&self.bodies[slot], wall.normal);
        let surface = self
            .surfaces()
            .at(wall.partner, body.position, body.radius, normal, 0.0);
        let surface_speed = surface.velocity.dot(normal);
        // Matched by direction, so that the load carries across a seam.
        let impulses = list.take(self.contacts, |contact| {
            contact.partner.is_wall() && contact.normal().dot(normal) > ALIKE
        });
        let approach = Approach {
            partner: wall.partner,
            flags: body.flags,
            normal,
            gap: wall.gap,
            end_gap: wall.gap + body.path.dot(normal) - surface_speed * self.tempo.dt,
            radius: body.radius,
            inverse_mass: body.inverse_mass,
            closing_speed: surface_speed - body.previous.dot(normal),
            impulses,
            load: impulses[0] * body.inverse_mass * self.tempo.substep_count,
        };
        let comes_to_rest = || {
            let restitution = surface
                .restitution
                .unwrap_or_else(|| self.profiles[slot].restitution());
            approach.rests(
                max((body.previous - body.velocity).dot(normal), 0.0),
                restitution,
                &self.tempo,
            )
        };
        let crushes = surface.is_moving && wall.gap < -CRUSHED * body.radius;
        let rests = !crushes && (approach.still_rests() || comes_to_rest());
        if !rests && wall.gap >= -slop(body.radius) {
            return false;
        }
        if surface.is_moving {
            self.bodies[slot].flags |= flag::DRIVEN;
        }
        self.hold(slot, &approach, rests, list) && rests
    }
}
