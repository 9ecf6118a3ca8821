//! Plays out the step's impacts in the order in which they happen.

use super::Step;
use super::bounce::{Blow, Collision};
use super::contact::{Partner, WallKind};
use super::forecast::outweighs;
use super::grid::Grid;
use super::wall::Wall;
use crate::body::{Body, flag};
use crate::math::max;
use crate::obstacle::convex::direction_and_length;
use crate::{Event, Hit, Thing, Vec2};

/// A ball that hits a ball after this many impacts waits there for the next step.
const MOST_BALL_HITS: u8 = 8;
/// A ball with this many impacts in a step is being crushed, and moving obstacles let it be.
pub(crate) const CRUSHING_HITS: u8 = 24;
/// A ball waits for the next step after this many impacts of any kind.
const MOST_HITS: u8 = 32;
/// How many other balls the impacts of a step may look at, for each ball and in all besides.
const FUEL_PER_BALL: u32 = 256;
const SPARE_FUEL: u32 = 4096;

/// A ball's leg before an impact changes it.
#[derive(Clone, Copy)]
struct OldLeg {
    start: Vec2,
    start_time: f32,
}

struct Impacts<'s, 'a, 'g> {
    step: &'s mut Step<'a>,
    grid: &'s mut Grid<'g>,
    /// Once this runs out, each ball waits at its next impact.
    fuel: u32,
}

#[inline(never)]
pub(super) fn run(step: &mut Step<'_>, grid: &mut Grid<'_>) {
    schedule_the_rest(step, grid);
    let fuel = FUEL_PER_BALL * step.bodies.len() as u32 + SPARE_FUEL;
    let mut impacts = Impacts { step, grid, fuel };
    while let Some(slot) = impacts.step.queue.first() {
        let (step, partner) = (&*impacts.step, Partner(impacts.step.bodies[slot].partner));
        if partner.is_wall() {
            if let Some((time, wall)) = step.wall_impact(slot) {
                impacts.hit_wall(slot, &wall, time);
            }
        } else if let Some(time) = step.ball_impact(slot, partner.slot())
            // The partner may have been turned aside since.
            && step.queue.is_due(slot, time)
        {
            impacts.hit_ball(slot, partner.slot(), time);
            impacts.forecast(partner.slot());
        }
        impacts.forecast(slot);
    }
}

/// Queues the impacts with walls, and those of balls that the solver has turned aside.
#[inline(never)]
fn schedule_the_rest(step: &mut Step<'_>, grid: &mut Grid<'_>) {
    for slot in 0..step.bodies.len() {
        let body = &mut step.bodies[slot];
        if !body.is(flag::HELD | flag::NEAR_WALL) {
            continue;
        }
        if body.is(flag::HELD) {
            let square = grid.square(body);
            if grid.has_strayed(slot, square) {
                if step.terrain.is_some() || !grid.is_inside(square) {
                    body.flags |= flag::NEAR_WALL;
                }
                grid.remove(slot);
                step.forecast_balls(grid, slot, square);
                grid.insert(slot, square);
            }
        }
        step.forecast_walls(slot);
    }
}

impl Step<'_> {
    #[inline]
    fn forecast_walls(&mut self, slot: usize) {
        let body = &self.bodies[slot];
        if body.is(flag::NEAR_WALL)
            && body.hits < MOST_HITS
            && let Some((time, _)) = self.wall_impact(slot)
        {
            self.schedule(slot, Partner::ANY_WALL, time);
        }
    }

    #[inline]
    fn drag_of(&self, slot: usize) -> f32 {
        let own = if self.bodies[slot].is(flag::CUSTOM) {
            self.profiles[slot].drag()
        } else {
            0.0
        };
        self.settings.drag + own
    }

    #[inline]
    fn end_leg(&mut self, slot: usize) -> OldLeg {
        let body = &mut self.bodies[slot];
        if body.hits == 0 {
            body.previous = body.position;
        }
        OldLeg {
            start: body.position_at(body.leg_start),
            start_time: body.leg_start,
        }
    }

    /// Starts a ball's next leg at `time`; a spent ball's goes nowhere.
    #[inline]
    fn begin_leg(&mut self, slot: usize, old: OldLeg, time: f32, is_spent: bool) {
        let body = &mut self.bodies[slot];
        body.leg_start = time;
        if is_spent {
            body.velocity = body.velocity_at(time, self.tempo.rate);
            (body.position, body.path) = (body.position_at(time), Vec2::ZERO);
            body.flags = body.flags & !flag::DRIVEN | flag::SPENT | flag::STEADY;
        }
        if self.has_sensors {
            let end = body.position_at(time);
            self.report_leg(slot, [old.start, end], [old.start_time, time]);
        }
    }

    #[inline]
    fn report_hit(&mut self, slot: usize, other: Thing, collision: &Collision, blow: Option<Blow>) {
        if let Some(Blow {
            closing_speed,
            impulse,
        }) = blow
            && closing_speed > self.settings.hit_threshold()
        {
            let (body, profile, normal) =
                (&self.bodies[slot], &self.profiles[slot], collision.normal);
            self.events.push(|| {
                let point = body.position_at(collision.time) - normal * body.radius;
                Event::Hit(Hit {
                    ball: profile.id(slot),
                    other,
                    point,
                    normal,
                    closing_speed,
                    impulse,
                })
            });
        }
    }
}

impl Impacts<'_, '_, '_> {
    /// Files a ball under its present leg, and schedules its next impact.
    #[inline(never)]
    fn forecast(&mut self, slot: usize) {
        let Self { step, grid, .. } = self;
        step.queue.cancel(slot);
        let body = &mut step.bodies[slot];
        let square = grid.square_ahead(body);
        if step.terrain.is_some() || !grid.is_inside(square) {
            body.flags |= flag::NEAR_WALL;
        }
        if self.fuel > 0 {
            grid.remove(slot);
            self.fuel = self
                .fuel
                .saturating_sub(1 + step.forecast_balls(grid, slot, square));
            grid.insert(slot, square);
        } else {
            step.count_overflow();
        }
        step.forecast_walls(slot);
    }

    #[inline(never)]
    fn hit_ball(&mut self, slot: usize, other: usize, time: f32) {
        let step = &mut *self.step;
        step.wakefulness.wake(step.bodies, other);
        let old = [step.end_leg(slot), step.end_leg(other)];
        let drags = [step.drag_of(slot), step.drag_of(other)];
        let Ok([a, b]) = step.bodies.get_disjoint_mut([slot, other]) else {
            return;
        };
        let collision = Collision {
            time,
            normal: direction_and_length(a.position_at(time) - b.position_at(time)).0,
            restitution: step.profiles[slot].restitution_with(&step.profiles[other]),
            friction: a.friction_with(b),
            drags,
            tempo: step.tempo,
        };
        let blow = collision.bounce(a, b);

        // A giant among small balls is not charged for each of them, nor stopped by a spent one.
        let [a_is_giant, b_is_giant] = [outweighs(a, b), outweighs(b, a)];
        let gives_way = (a_is_giant && b.is(flag::SPENT)) || (b_is_giant && a.is(flag::SPENT));
        if !gives_way {
            for body in [&mut *a, &mut *b]
                .into_iter()
                .filter(|body| body.is(flag::SPENT))
            {
                body.bend(-body.path, time);
            }
            collision.keep_apart(a, b);
        }
        for (slot, old, is_giant) in [(slot, old[0], a_is_giant), (other, old[1], b_is_giant)] {
            let body = &mut step.bodies[slot];
            body.hits = if is_giant {
                body.hits.max(1)
            } else {
                body.hits.saturating_add(1)
            };
            let is_spent = body.is(flag::SPENT)
                || self.fuel == 0
                || (!is_giant && body.hits >= MOST_BALL_HITS);
            step.begin_leg(slot, old, time, is_spent);
        }
        step.report_hit(
            slot,
            Thing::Ball(step.profiles[other].id(other)),
            &collision,
            blow,
        );
    }

    #[inline(never)]
    fn hit_wall(&mut self, slot: usize, wall: &Wall, time: f32) {
        let step = &mut *self.step;
        let old = step.end_leg(slot);
        step.bodies[slot].hits += 1;
        if let WallKind::Edge(side) = wall.partner.wall_kind()
            && step.settings.edges.wraps(side.axis())
        {
            step.begin_leg(slot, old, time, step.bodies[slot].hits >= MOST_HITS);
            let (size, body) = (step.settings.size, &mut step.bodies[slot]);
            let (left_at, shift) = (
                body.position_at(time),
                Vec2::new(wall.normal.x * size.x, wall.normal.y * size.y),
            );
            body.position += shift;
            body.previous += shift;
            step.begin_leg(
                slot,
                OldLeg {
                    start: left_at,
                    start_time: time,
                },
                time,
                false,
            );
            return;
        }

        let (tempo, drag, surfaces) = (step.tempo, step.drag_of(slot), step.surfaces());
        let body = &mut step.bodies[slot];
        let surface = surfaces.at(
            wall.partner,
            body.position_at(time),
            body.radius,
            wall.normal,
            time * tempo.dt,
        );
        let collision = Collision {
            time,
            normal: wall.normal,
            restitution: surface
                .restitution
                .unwrap_or_else(|| step.profiles[slot].restitution()),
            friction: surface.friction.unwrap_or_else(|| body.friction()),
            drags: [drag, 0.0],
            tempo,
        };
        let mut stand_in = Body::VACANT;
        (stand_in.velocity, stand_in.path) = (surface.velocity, surface.velocity * tempo.dt);
        (stand_in.radius, stand_in.flags) = (1.0, flag::STEADY);

        let (was_spent, before) = (body.is(flag::SPENT), body.velocity_at(time, tempo.rate));
        let blow = collision.bounce(body, &mut stand_in);
        if surface.is_moving {
            if body.hits > 2 || body.is(flag::DRIVEN) {
                // Squeezed, it would gain the obstacle's speed again with each of many bounces.
                let after = body.velocity_at(time, tempo.rate);
                let most = max(
                    before.length(),
                    (1.0 + collision.restitution) * surface.velocity.length(),
                );
                collision.kick(body, after.limit(most) - after, drag);
            }
            // A turning wall curves into a ball's path. A head start keeps it from chattering.
            let curving = surface.spin.abs()
                * (surface.velocity.length() + 2.0 * (before - surface.velocity).length());
            stand_in.path += wall.normal * (curving * tempo.dt * tempo.dt / 8.0);
            body.flags |= flag::DRIVEN;
        }
        // Walls bend the path even of a spent ball.
        body.flags &= !flag::SPENT;
        collision.keep_apart(body, &mut stand_in);
        let is_driven = body.is(flag::DRIVEN);
        if was_spent || self.fuel == 0 {
            body.flags |= flag::SPENT;
        }
        let waits = body.hits >= MOST_HITS || (body.is(flag::SPENT) && !is_driven);
        step.begin_leg(slot, old, time, waits);
        step.report_hit(slot, surface.thing, &collision, blow);
    }
}
