//! Plays out the step's impacts in the order in which they happen.

use super::Step;
use super::bounce::{Collision, keep_apart};
use super::contact::{Partner, WallKind};
use super::forecast::outweighs;
use super::grid::{Grid, Square};
use super::wall::{Surface, Wall};
use crate::Vec2;
use crate::body::{Body, flag};
use crate::math::{max, min};
use crate::obstacle::convex::direction_and_length;
use crate::quantity::MAX_SPEED;

/// A ball that hits a ball after this many impacts waits there for the next step.
const MOST_BALL_HITS: u8 = 8;
/// A ball with this many impacts in a step is being crushed, and moving obstacles let it be.
pub(crate) const CRUSHING_HITS: u8 = 24;
/// A ball waits for the next step after this many impacts of any kind.
const MOST_HITS: u8 = 32;
/// How many other balls the impacts of a step may look at, for each ball and in all besides.
const FUEL_PER_BALL: u32 = 256;
const SPARE_FUEL: u32 = 4096;

/// Where and when a ball's leg began, before an impact changes its line.
#[derive(Clone, Copy)]
struct OldLeg {
    start: Vec2,
    start_time: f32,
}

#[inline(never)]
pub(super) fn run(step: &mut Step<'_>, grid: &mut Grid<'_>) {
    schedule_the_rest(step, grid);
    // Once this runs out, each ball waits at its next impact.
    let mut fuel = FUEL_PER_BALL * step.bodies.len() as u32 + SPARE_FUEL;
    while let Some(slot) = step.queue.first() {
        let partner = Partner(step.bodies[slot].partner);
        if partner.is_wall() {
            if let Some((time, wall)) = step.wall_impact(slot) {
                step.hit_wall(slot, &wall, time, fuel == 0);
            }
        } else if let Some(time) = step.ball_impact(slot, partner.slot())
            // The partner may have been turned aside since.
            && step.queue.is_due(slot, time)
        {
            step.hit_ball(slot, partner.slot(), time, fuel == 0);
            step.forecast(grid, partner.slot(), &mut fuel);
        }
        step.forecast(grid, slot, &mut fuel);
    }
}

/// Queues the impacts with walls, and those of balls that the solver has turned aside.
#[inline(never)]
fn schedule_the_rest(step: &mut Step<'_>, grid: &mut Grid<'_>) {
    let is_due = |body: &Body| body.is(flag::HELD | flag::NEAR_WALL);
    let mut slot = 0;
    while let Some(skipped) = step.bodies[slot..].iter().position(is_due) {
        slot += skipped;
        let body = &step.bodies[slot];
        let mut may_hit_a_wall = body.is(flag::NEAR_WALL);
        if body.is(flag::HELD) {
            let square = grid.square(body.position, body.path, body.radius);
            if grid.has_strayed(slot, square) {
                step.refile(grid, slot, square);
                may_hit_a_wall |= step.terrain.is_some() || !grid.rests_inside(square);
            }
        }
        if may_hit_a_wall {
            step.forecast_walls(slot);
        }
        slot += 1;
    }
}

impl Step<'_> {
    /// Schedules the next impact on a ball's present leg.
    #[inline(never)]
    fn forecast(&mut self, grid: &mut Grid<'_>, slot: usize, fuel: &mut u32) {
        self.queue.cancel(slot);
        let body = &self.bodies[slot];
        let square = grid.square(
            body.position_at(body.leg_start),
            body.path * (1.0 - body.leg_start),
            body.radius,
        );
        // The step's end puts back a ball that only sags into an edge.
        let may_hit_a_wall = self.terrain.is_some()
            || !(if body.is(flag::HELD) {
                grid.rests_inside(square)
            } else {
                grid.is_inside(square)
            });
        if *fuel > 0 {
            *fuel = fuel.saturating_sub(1 + self.refile(grid, slot, square));
        } else {
            self.count_overflow();
        }
        if may_hit_a_wall {
            self.forecast_walls(slot);
        }
    }

    /// Files a ball under a new square, and looks there. Returns how many balls it looked at.
    #[inline(never)]
    fn refile(&mut self, grid: &mut Grid<'_>, slot: usize, square: Square) -> u32 {
        let mut looked_at = 0;
        grid.remove(slot);
        grid.enter(slot, square, |others| {
            looked_at += others.len() as u32;
            self.forecast_among(slot, others)
        });

        looked_at
    }

    #[inline(never)]
    fn forecast_walls(&mut self, slot: usize) {
        if self.bodies[slot].hits < MOST_HITS
            && let Some((time, _)) = self.wall_impact(slot)
        {
            self.schedule(slot, Partner::ANY_WALL, time);
        }
    }

    #[inline(never)]
    fn hit_ball(&mut self, slot: usize, other: usize, time: f32, is_out_of_fuel: bool) {
        self.wakefulness.wake(self.bodies, other);
        let impactors = [self.impactor(slot, time), self.impactor(other, time)];
        let restitution = self.profiles[slot].restitution_with(&self.profiles[other]);
        let Ok([a, b]) = self.bodies.get_disjoint_mut([slot, other]) else {
            return;
        };
        let old = [a.end_leg(time), b.end_leg(time)];
        let normal = direction_and_length(a.position_at(time) - b.position_at(time)).0;
        let collision = Collision {
            normal,
            relative_velocity: impactors[0].velocity - impactors[1].velocity,
            rim_speeds: a.spin * a.radius + b.spin * b.radius,
            inverse_mass: a.inverse_mass + b.inverse_mass,
            restitution,
            friction: a.friction_with(b),
        };
        let exchange = collision.resolve();
        if let Some(exchange) = exchange {
            a.kick(exchange.impulse * a.inverse_mass, &impactors[0], time);
            b.kick(exchange.impulse * -b.inverse_mass, &impactors[1], time);
            if exchange.tangent_impulse != 0.0 {
                a.rub(exchange.tangent_impulse, time * self.tempo.dt);
                b.rub(exchange.tangent_impulse, time * self.tempo.dt);
            }
        }

        // A giant among small balls is not charged for each of them.
        let giants = [outweighs(a, b), outweighs(b, a)];
        a.hits = if giants[0] {
            a.hits.max(1)
        } else {
            a.hits.saturating_add(1)
        };
        b.hits = if giants[1] {
            b.hits.max(1)
        } else {
            b.hits.saturating_add(1)
        };
        if a.hits.max(b.hits) >= MOST_BALL_HITS
            || (a.flags | b.flags) & flag::SPENT != 0
            || is_out_of_fuel
        {
            spend([a, b], giants, is_out_of_fuel, normal, self.tempo.rate);
        } else if (b.path - a.path).dot(normal) > 0.0 {
            keep_apart(a, b, normal, time);
        }

        if self.has_sensors {
            self.report_old_leg(slot, old[0]);
            self.report_old_leg(other, old[1]);
        }
        if let Some(exchange) =
            exchange.filter(|exchange| exchange.blow.closing_speed > self.hit_threshold)
        {
            self.report_hit(slot, Partner::ball(other), normal, 0.0, exchange.blow);
        }
    }

    #[inline(never)]
    fn hit_wall(&mut self, slot: usize, wall: &Wall, time: f32, is_out_of_fuel: bool) {
        let (impactor, surfaces, dt) = (self.impactor(slot, time), self.surfaces(), self.tempo.dt);
        let body = &mut self.bodies[slot];
        let old = body.end_leg(time);
        body.hits += 1;
        if let WallKind::Edge(side) = wall.partner.wall_kind()
            && self.settings.edges.wraps(side.axis())
        {
            return self.wrap(slot, wall.normal, old);
        }

        let surface = surfaces.at(
            wall.partner,
            body.position_at(time),
            body.radius,
            wall.normal,
            time * dt,
        );
        let closing_speed = (surface.velocity - impactor.velocity).dot(wall.normal);
        // A ball that is wedged would bounce for ever with no time passing, and a bumper without end.
        let is_wedged = body.hits >= CRUSHING_HITS && time == old.start_time;
        // The pointer would wind up a rattle of the ball that it holds against a wall.
        let most_restitution = if is_wedged || self.grabbed == Some(self.profiles[slot].id(slot)) {
            0.0
        } else {
            max(MAX_SPEED / max(closing_speed, 1.0), 1.0)
        };
        let collision = Collision {
            normal: wall.normal,
            relative_velocity: impactor.velocity - surface.velocity,
            rim_speeds: body.spin * body.radius,
            inverse_mass: body.inverse_mass,
            restitution: min(
                surface
                    .restitution
                    .unwrap_or_else(|| self.profiles[slot].restitution()),
                most_restitution,
            ),
            friction: surface.friction.unwrap_or_else(|| body.friction()),
        };
        let exchange = collision.resolve();
        if let Some(exchange) = exchange {
            let mut change = exchange.impulse * body.inverse_mass;
            if surface.is_moving && (body.hits > 2 || body.is(flag::DRIVEN)) {
                // Squeezed, it would gain the obstacle's speed again with each of many bounces.
                let own = impactor.velocity.dot(wall.normal);
                let most = max(
                    own.abs(),
                    (1.0 + collision.restitution) * (own + closing_speed),
                );
                change -= wall.normal * max(own + change.dot(wall.normal) - most, 0.0);
            }
            body.kick(change, &impactor, time);
            body.rub(exchange.tangent_impulse, time * dt);
        }

        // Walls bend even a spent ball's path, and one that moves takes it along.
        let is_spent = body.is(flag::SPENT) || is_out_of_fuel;
        body.flags = body.flags & !flag::SPENT | if surface.is_moving { flag::DRIVEN } else { 0 };
        keep_apart(
            body,
            &mut stand_in(&surface, &collision, dt),
            wall.normal,
            time,
        );
        if body.hits >= MOST_HITS || (is_spent && !body.is(flag::DRIVEN)) {
            body.halt(self.tempo.rate);
        } else if is_spent {
            body.flags |= flag::SPENT;
        }

        if self.has_sensors {
            self.report_old_leg(slot, old);
        }
        if let Some(exchange) =
            exchange.filter(|exchange| exchange.blow.closing_speed > self.hit_threshold)
        {
            self.report_hit(slot, wall.partner, wall.normal, 0.0, exchange.blow);
        }
    }

    /// Carries a ball across the world, from the side with this normal.
    #[inline(never)]
    fn wrap(&mut self, slot: usize, normal: Vec2, old: OldLeg) {
        if self.bodies[slot].hits >= MOST_HITS {
            self.bodies[slot].halt(self.tempo.rate);
        }
        self.report_old_leg(slot, old);
        let (size, body) = (self.settings.size, &mut self.bodies[slot]);
        let (jump, shift) = (
            body.end_leg(body.leg_start),
            Vec2::new(normal.x * size.x, normal.y * size.y),
        );
        body.position += shift;
        body.previous += shift;
        self.report_old_leg(slot, jump);
    }

    #[inline(never)]
    fn report_old_leg(&mut self, slot: usize, old: OldLeg) {
        if self.has_sensors {
            let body = &self.bodies[slot];
            self.report_leg(
                slot,
                [old.start, body.position_at(body.leg_start)],
                [old.start_time, body.leg_start],
            );
        }
    }
}

impl Body {
    #[inline(always)]
    fn end_leg(&mut self, time: f32) -> OldLeg {
        if self.hits == 0 {
            self.previous = self.position;
        }
        OldLeg {
            start: self.position_at(self.leg_start),
            start_time: core::mem::replace(&mut self.leg_start, time),
        }
    }

    /// Has it wait for the next step where its leg begins, with the velocity that it has there.
    #[inline(never)]
    fn halt(&mut self, rate: f32) {
        self.velocity = self.velocity_before(1.0 - self.leg_start, Vec2::ZERO, rate);
        (self.position, self.path) = (self.position_at(self.leg_start), Vec2::ZERO);
        self.flags = self.flags & !flag::DRIVEN | flag::SPENT | flag::STEADY;
    }
}

/// Halts whichever of two balls has used up its impacts. The other stays out of it, unless a giant.
#[cold]
fn spend([a, b]: [&mut Body; 2], giants: [bool; 2], is_out_of_fuel: bool, normal: Vec2, rate: f32) {
    for (body, is_giant) in [(&mut *a, giants[0]), (&mut *b, giants[1])] {
        if body.is(flag::SPENT) || is_out_of_fuel || (body.hits >= MOST_BALL_HITS && !is_giant) {
            body.halt(rate);
        }
    }
    if giants == [false; 2] {
        keep_apart(a, b, normal, a.leg_start);
    }
}

/// A body of endless mass that moves as a wall does.
fn stand_in(surface: &Surface, collision: &Collision, dt: f32) -> Body {
    let mut body = Body::VACANT;
    (body.velocity, body.path) = (surface.velocity, surface.velocity * dt);
    if surface.spin != 0.0 {
        // A turning wall curves into a ball's path. A head start keeps the ball from chattering.
        let curving = surface.spin.abs()
            * (surface.velocity.length() + 2.0 * collision.relative_velocity.length());
        body.path += collision.normal * (curving * dt * dt / 8.0);
    }
    body
}
