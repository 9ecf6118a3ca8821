//! Looks at everything near each ball: lists the resting contacts, and queues the impacts.

use core::ops::ControlFlow;

use super::Step;
use super::contact::{Contact, Partner, Rebuild};
use super::forecast::{self, Crush};
use super::grid::Grid;
use super::resting::{Approach, MARGIN, slop};
use super::wall::{ALIKE, Wall};
use crate::body::flag;
use crate::math::{max, min, sqrt};
use crate::{Event, Hit, Side, Thing, Vec2};

#[inline(never)]
pub(super) fn run(step: &mut Step<'_>, grid: &mut Grid<'_>, mut list: Rebuild) {
    // Sleepers look for nothing, so they are filed before the others look for them.
    if step.wakefulness.asleep > 0 {
        for (slot, body) in step
            .bodies
            .iter()
            .enumerate()
            .filter(|(_, body)| body.is(flag::ASLEEP))
        {
            grid.insert(slot, grid.square(body));
        }
    }
    for slot in 0..step.bodies.len() {
        let body = &step.bodies[slot];
        list.open(body.contacts_end);
        if body.is(flag::AWAKE) {
            // Each ball looks before it is filed, so each pair is seen once.
            let (square, mut crush) = (grid.square(body), Crush::default());
            if grid
                .search(square, |other| {
                    step.meet_ball(slot, other, &mut list, &mut crush)
                })
                .is_break()
            {
                step.count_overflow();
            }
            grid.insert(slot, square);
            if step.terrain.is_some() {
                step.meet_obstacles(slot, &mut list);
            }
            if !grid.is_inside(square) {
                step.meet_edges(slot, &mut list);
            }
        } else {
            list.keep(step.contacts);
        }
        step.bodies[slot].contacts_end = list.end();
    }
}

impl Step<'_> {
    #[inline(never)]
    fn meet_ball(
        &mut self,
        slot: usize,
        other: usize,
        list: &mut Rebuild,
        crush: &mut Crush,
    ) -> ControlFlow<()> {
        let (a, b) = (&self.bodies[slot], &self.bodies[other]);
        let flags = a.flags | b.flags;
        if flags & flag::FILTERED != 0 && !self.profiles[slot].meets(&self.profiles[other]) {
            return ControlFlow::Continue(());
        }
        let (offset, path, reach) = (
            a.position - b.position,
            a.path - b.path,
            a.radius + b.radius,
        );
        let (distance_squared, approach) = (offset.length_squared(), offset.dot(path));
        // The square of their distance never falls below this in the step.
        let nearest_squared = distance_squared + min(approach + approach, 0.0);
        if nearest_squared > reach * reach * (1.0 + MARGIN) {
            return ControlFlow::Continue(());
        }

        let distance = sqrt(distance_squared);
        // Balls on one point fan out by the golden angle.
        let normal = if distance > 1e-6 {
            offset * (1.0 / distance)
        } else {
            Vec2::from_angle(2.4 * slot as f32, 1.0)
        };
        let (gap, radius, inverse_mass) = (
            distance - reach,
            min(a.radius, b.radius),
            a.inverse_mass + b.inverse_mass,
        );
        let old = list.take(self.contacts, |contact| {
            contact.partner == Partner::ball(other)
        });
        let approach = Approach {
            end_gap: gap + path.dot(normal),
            radius,
            closing_speed: (b.previous - a.previous).dot(normal),
            load: old.map_or(0.0, |[impulse, _]| {
                impulse * inverse_mass * self.tempo.substeps as f32
            }),
            is_crowded: flags & flag::CROWDED != 0,
        };
        let pressure = || {
            // Two balls that fall together do not press on each other.
            if flags & flag::HISTORY == 0 && gap > slop(radius) {
                return 0.0;
            }
            max((a.previous - a.velocity).dot(normal), 0.0)
                + max((b.velocity - b.previous).dot(normal), 0.0)
        };
        let rests = self.rests(&approach, pressure, || {
            self.profiles[slot].restitution_with(&self.profiles[other])
        });

        let mut is_held = false;
        if rests || gap < -slop(radius) {
            if b.is(flag::AWAKE) {
                let mass = if rests { 1.0 / inverse_mass } else { 0.0 };
                let contact = Contact::new(Partner::ball(other), normal, gap, mass);
                if self.hold(slot, contact, old, list) {
                    self.bodies[other].flags |= flag::HELD;
                    is_held = rests;
                }
                if is_held && old.is_none() {
                    self.report_landing(
                        slot,
                        &contact,
                        &approach,
                        Thing::Ball(self.profiles[other].id(other)),
                    );
                }
            } else {
                // Until its island wakes in the next step, impacts keep the two apart.
                self.wakefulness.rouse_island(self.bodies, other);
            }
        }
        if !is_held
            && let Some(time) =
                forecast::time_of_impact(&self.bodies[slot], &self.bodies[other], reach)
        {
            self.schedule(slot, Partner::ball(other), time);
        }
        crush.count(distance_squared, reach)
    }

    #[inline(never)]
    fn meet_edges(&mut self, slot: usize, list: &mut Rebuild) {
        self.bodies[slot].flags |= flag::NEAR_WALL;
        for side in Side::ALL {
            let body = &self.bodies[slot];
            let gap = side.distance(body.position, self.settings.size) - body.radius;
            if self.settings.edges.bounces(side)
                && gap + side.inward(body.path) <= MARGIN * body.radius
            {
                // The end of the step undoes any overlap with an edge.
                let wall = Wall {
                    partner: Partner::edge(side),
                    normal: side.normal(),
                    gap: max(gap, 0.0),
                    at_corner: false,
                };
                self.meet_wall(slot, &wall, list);
            }
        }
    }

    #[inline(never)]
    fn meet_obstacles(&mut self, slot: usize, list: &mut Rebuild) {
        let (body, mask) = (&mut self.bodies[slot], self.profiles[slot].mask);
        if let Some(walls) = self
            .terrain
            .and_then(|terrain| terrain.walls_near(body, mask, self.tempo.dt))
        {
            body.flags |= flag::NEAR_WALL;
            for wall in &walls {
                self.meet_wall(slot, wall, list);
            }
        }
    }

    #[inline(never)]
    fn meet_wall(&mut self, slot: usize, wall: &Wall, list: &mut Rebuild) {
        let (
            body,
            &Wall {
                partner,
                normal,
                gap,
                ..
            },
        ) = (&self.bodies[slot], wall);
        let surface = self
            .surfaces()
            .at(partner, body.position, body.radius, normal, 0.0);
        // Matched by direction, so that the load carries across a seam.
        let old = list.take(self.contacts, |contact| {
            contact.partner.is_wall() && contact.normal().dot(normal) > ALIKE
        });
        let approach = Approach {
            end_gap: gap + (body.path - surface.velocity * self.tempo.dt).dot(normal),
            radius: body.radius,
            closing_speed: (surface.velocity - body.previous).dot(normal),
            load: old.map_or(0.0, |[impulse, _]| {
                impulse * body.inverse_mass * self.tempo.substeps as f32
            }),
            is_crowded: body.is(flag::CROWDED),
        };
        let pressure = || max((body.previous - body.velocity).dot(normal), 0.0);
        let restitution = || {
            surface
                .restitution
                .unwrap_or_else(|| self.profiles[slot].restitution())
        };
        // A moving obstacle gives way to a ball that it crushes.
        let crushes = surface.is_moving && gap < -0.5 * body.radius;
        let rests = !crushes && self.rests(&approach, pressure, restitution);
        if rests || gap < -slop(body.radius) {
            let contact = Contact::new(
                partner,
                normal,
                gap,
                if rests { 1.0 / body.inverse_mass } else { 0.0 },
            );
            if self.hold(slot, contact, old, list) && rests && old.is_none() {
                self.report_landing(slot, &contact, &approach, surface.thing);
            }
            if surface.is_moving {
                self.bodies[slot].flags |= flag::DRIVEN;
            }
        }
    }

    /// Lists a contact with the impulses that it had, if there is room.
    #[inline(always)]
    fn hold(
        &mut self,
        slot: usize,
        mut contact: Contact,
        old: Option<[f32; 2]>,
        list: &mut Rebuild,
    ) -> bool {
        if let Some(impulses) = old.filter(|_| contact.holds()) {
            [contact.normal_impulse, contact.tangent_impulse] = impulses;
        }
        let is_listed = list.push(self.contacts, contact);
        if is_listed {
            self.bodies[slot].flags |= flag::HELD;
        } else {
            self.count_overflow();
        }
        is_listed
    }

    /// A ball that lands without a bounce has still hit something.
    #[inline(always)]
    fn report_landing(
        &mut self,
        slot: usize,
        contact: &Contact,
        approach: &Approach,
        other: Thing,
    ) {
        let closing_speed = approach.closing_speed;
        if closing_speed > self.settings.hit_threshold() && approach.end_gap < 0.0 {
            let (body, ball, normal) = (
                &self.bodies[slot],
                self.profiles[slot].id(slot),
                contact.normal(),
            );
            self.events.push(|| {
                let point = body.position - normal * (body.radius + contact.allowance);
                Event::Hit(Hit {
                    ball,
                    other,
                    point,
                    normal,
                    closing_speed,
                    impulse: closing_speed * contact.mass(),
                })
            });
        }
    }
}
