//! Plays out the step's impacts in the order in which they happen.

mod balls;
mod walls;

use super::Step;
use super::contact::Partner;
use super::grid::{Grid, Square};
use crate::Vec2;
use crate::body::{Body, flag};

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
        let square = grid.square_ahead(body);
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
