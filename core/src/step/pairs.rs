//! Looks at everything near each ball: lists the resting contacts, and queues the impacts.

use core::ops::ControlFlow;

use super::Step;
use super::bounce::Blow;
use super::contact::{Contact, Partner, Rebuild};
use super::forecast::{Crush, time_of_impact};
use super::grid::Grid;
use super::resting::{Approach, MARGIN, slop};
use super::wall::{ALIKE, Wall};
use crate::body::{Body, flag};
use crate::math::{max, min, sqrt};
use crate::obstacle::convex::direction_and_length;
use crate::{Side, Vec2};

#[inline(never)]
pub(super) fn run(step: &mut Step<'_>, grid: &mut Grid<'_>, mut list: Rebuild) {
    if step.wakefulness.asleep > 0 {
        file_sleepers(step.bodies, grid);
    }
    for slot in 0..step.bodies.len() {
        let body = &step.bodies[slot];
        list.open(body.contacts_end);
        if body.is(flag::AWAKE) {
            // Each ball looks before it is filed, so each pair is seen once.
            let square = grid.square(body.position, body.path, body.radius);
            let is_inside = grid.is_inside(square);
            grid.enter(slot, square, |others| {
                step.meet_balls(slot, others, &mut list)
            });
            if step.terrain.is_some() {
                step.meet_obstacles(slot, &mut list);
            }
            if !is_inside {
                step.meet_edges(slot, &mut list);
            }
        } else {
            list.keep(step.contacts);
        }
        step.bodies[slot].contacts_end = list.end();
    }
}

/// Sleepers look for nothing, so they are filed before the others look for them.
#[inline(never)]
fn file_sleepers(bodies: &[Body], grid: &mut Grid<'_>) {
    for (slot, body) in bodies
        .iter()
        .enumerate()
        .filter(|(_, body)| body.is(flag::ASLEEP))
    {
        grid.insert(slot, grid.square(body.position, Vec2::ZERO, body.radius));
    }
}

impl Step<'_> {
    #[inline(never)]
    fn meet_balls(&mut self, slot: usize, others: &[u16], list: &mut Rebuild) -> ControlFlow<()> {
        let (a, mut crush) = (self.bodies[slot], Crush::default());
        for other in others.iter().map(|&other| usize::from(other)) {
            let b = &self.bodies[other];
            let (offset, path, reach) = (
                a.position - b.position,
                a.path - b.path,
                a.radius + b.radius,
            );
            let (distance_squared, approach) = (offset.length_squared(), offset.dot(path));
            // The square of their distance never falls below this in the step.
            let nearest_squared = distance_squared + (approach - approach.abs());
            let (reach_squared, flags) = (reach * reach, a.flags | b.flags);
            if nearest_squared > reach_squared * (1.0 + MARGIN)
                || (flags & flag::FILTERED != 0
                    && !self.profiles[slot].meets(&self.profiles[other]))
            {
                continue;
            }
            // With no weight or crowd to press them together, balls that are apart can only collide.
            if flags & (flag::LOADED | flag::CROWDED) == 0
                && a.flags & b.flags & flag::STEADY != 0
                && distance_squared > reach_squared
            {
                if nearest_squared < reach_squared {
                    self.schedule_impact(slot, other);
                }
                continue;
            }

            let distance = sqrt(distance_squared);
            let normal = if distance > 1e-6 {
                offset * (1.0 / distance)
            } else {
                way_out(slot)
            };
            let (gap, inverse_mass) = (distance - reach, a.inverse_mass + b.inverse_mass);
            let old = list.take(self.contacts, |contact| {
                contact.partner == Partner::ball(other)
            });
            let approach = Approach {
                normal,
                gap,
                end_gap: gap + path.dot(normal),
                radius: min(a.radius, b.radius),
                closing_speed: (b.previous - a.previous).dot(normal),
                load: old[0] * inverse_mass * self.tempo.substep_count,
                flags,
            };
            // Most pairs in a pile end here.
            if approach.still_rests() {
                let contact =
                    Contact::new(Partner::ball(other), normal, gap, 1.0 / inverse_mass, old);
                list.replace(self.contacts, contact);
                self.bodies[other].flags |= flag::HELD;
                self.bodies[slot].flags |= flag::HELD;
            } else {
                self.meet_ball(slot, other, &approach, old, list);
                if crush.count(distance_squared, reach_squared).is_break() {
                    self.count_overflow();
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn meet_ball(
        &mut self,
        slot: usize,
        other: usize,
        approach: &Approach,
        old: [f32; 2],
        list: &mut Rebuild,
    ) {
        let (
            a,
            b,
            &Approach {
                normal,
                gap,
                radius,
                ..
            },
        ) = (&self.bodies[slot], &self.bodies[other], approach);
        let pressure = || {
            // Two balls that fall together do not press on each other.
            if approach.flags & flag::HISTORY == 0 && gap > slop(radius) {
                return 0.0;
            }
            max((a.previous - a.velocity).dot(normal), 0.0)
                + max((b.velocity - b.previous).dot(normal), 0.0)
        };
        let rests = self.comes_to_rest(approach, pressure, || {
            self.profiles[slot].restitution_with(&self.profiles[other])
        });
        if rests || gap < -slop(radius) {
            if b.is(flag::ASLEEP) {
                // Until its island wakes in the next step, impacts keep the two apart.
                self.wakefulness.rouse_island(self.bodies, other);
            } else {
                let mass = rests.then(|| 1.0 / (a.inverse_mass + b.inverse_mass));
                if self.hold(slot, Partner::ball(other), approach, mass, old, list) {
                    self.bodies[other].flags |= flag::HELD;
                    if rests {
                        return;
                    }
                }
            }
        }
        if approach.end_gap < 0.0 {
            self.schedule_impact(slot, other);
        }
    }

    #[inline(never)]
    fn schedule_impact(&mut self, slot: usize, other: usize) {
        let (a, b) = (&self.bodies[slot], &self.bodies[other]);
        if let Some(time) = time_of_impact(a, b, a.radius + b.radius) {
            self.schedule(slot, Partner::ball(other), time);
        }
    }

    #[inline(never)]
    fn meet_edges(&mut self, slot: usize, list: &mut Rebuild) {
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

    /// Tells whether the ball rests on the wall.
    #[inline(never)]
    fn meet_wall(&mut self, slot: usize, wall: &Wall, list: &mut Rebuild) -> bool {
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
        let surface_speed = surface.velocity.dot(normal);
        // Matched by direction, so that the load carries across a seam.
        let old = list.take(self.contacts, |contact| {
            contact.partner.is_wall() && contact.normal().dot(normal) > ALIKE
        });
        let approach = Approach {
            normal,
            gap,
            end_gap: gap + body.path.dot(normal) - surface_speed * self.tempo.dt,
            radius: body.radius,
            closing_speed: surface_speed - body.previous.dot(normal),
            load: old[0] * body.inverse_mass * self.tempo.substep_count,
            flags: body.flags,
        };
        let pressure = || max((body.previous - body.velocity).dot(normal), 0.0);
        let restitution = || {
            surface
                .restitution
                .unwrap_or_else(|| self.profiles[slot].restitution())
        };
        // A moving obstacle gives way to a ball that it crushes.
        let crushes = surface.is_moving && gap < -0.5 * body.radius;
        let rests = !crushes
            && (approach.still_rests() || self.comes_to_rest(&approach, pressure, restitution));
        if !rests && gap >= -slop(body.radius) {
            return false;
        }
        let mass = rests.then(|| 1.0 / body.inverse_mass);
        if surface.is_moving {
            self.bodies[slot].flags |= flag::DRIVEN;
        }
        self.hold(slot, partner, &approach, mass, old, list) && rests
    }

    /// Lists a contact, if there is room. One with no `mass` only undoes overlap.
    #[inline(never)]
    fn hold(
        &mut self,
        slot: usize,
        partner: Partner,
        approach: &Approach,
        mass: Option<f32>,
        old: [f32; 2],
        list: &mut Rebuild,
    ) -> bool {
        let (mass, impulses) = mass.map_or((0.0, [0.0; 2]), |mass| (mass, old));
        if !list.push(
            self.contacts,
            Contact::new(partner, approach.normal, approach.gap, mass, impulses),
        ) {
            self.count_overflow();
            return false;
        }
        self.bodies[slot].flags |= flag::HELD;
        // A ball that lands without a bounce has still hit something.
        if approach.closing_speed > self.hit_threshold
            && approach.end_gap < 0.0
            && approach.load == 0.0
            && mass > 0.0
        {
            let blow = Blow {
                closing_speed: approach.closing_speed,
                impulse: approach.closing_speed * mass,
            };
            self.report_hit(slot, partner, approach.normal, approach.gap, blow);
        }
        true
    }
}

/// Balls on one point fan out, each its own way.
#[cold]
fn way_out(slot: usize) -> Vec2 {
    let scatter = (slot as u32).wrapping_mul(0x9e37_79b9);
    direction_and_length(Vec2::new(
        (scatter as i32) as f32,
        (scatter.wrapping_mul(5) as i32) as f32,
    ))
    .0
}
