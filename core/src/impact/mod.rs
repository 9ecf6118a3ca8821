//! Plays out a stride's impacts in the order in which they happen. Times run from 0 to 1 over it.
//!
//! A ball is swept along the chord of its path. An impact adds to its velocity, and its flight is
//! linear in that, so the rest of the stride stays exact.

mod collision;
mod exchange;
mod forecast;
mod gather;
mod handover;
mod last;
mod leg;
mod queue;
mod round;
mod targets;
mod traveller;
mod work;

pub(crate) use collision::{Collision, Impact};
pub(crate) use targets::{Answer, Targets};

use core::ops::ControlFlow;

use crate::broad::{Neighbours, Track};
use crate::constraint::{Bends, Links};
use crate::contact::Contacts;
use crate::geometry::Bounds;
use crate::math::{Vec2, max};
use crate::model::{Balls, Census, Partner, flag};
use crate::report::Reporter;
use crate::tuning::MARGIN;
use crate::wall::Walls;
use leg::{Leg, Loss};
use queue::Queue;
use work::Work;

/// What the sweep works on.
pub(crate) struct Field<'r, 'a> {
    pub balls: Balls<'r>,
    pub contacts: Contacts<'r>,
    pub links: Option<&'r mut (dyn Links + 'a)>,
    pub targets: Option<&'r dyn Targets>,
    pub bends: Option<&'r Bends>,
    pub walls: &'r Walls<'a>,
    pub census: &'r mut Census,
    pub reporter: &'r mut Reporter<'a>,
    pub overflow: &'r mut u32,
    /// The balls' share of one that the program has set.
    pub work_limit: Option<u32>,
}

struct Sweep<'r, 'a> {
    balls: Balls<'r>,
    contacts: Contacts<'r>,
    links: Option<&'r mut (dyn Links + 'a)>,
    targets: Option<&'r dyn Targets>,
    bends: Option<&'r Bends>,
    walls: &'r Walls<'a>,
    census: &'r mut Census,
    reporter: &'r mut Reporter<'a>,
    overflow: &'r mut u32,
    legs: &'r mut [Leg],
    queue: Queue<'r>,
    has_gravity: bool,
    /// A box around the bodies whose ways the present impact has bent.
    bent: Option<Bounds>,
    /// Once this is spent, each ball bounces off one more wall, and waits at the next.
    work: Work,
}

/// Bends each ball's path at its impacts, and lists contacts for the pairs that come to rest.
/// `buckets` needs one item for each ball, and `scratch` five.
#[inline(never)]
pub(crate) fn sweep(field: Field<'_, '_>, buckets: &mut [u16], scratch: &mut [u32]) {
    let count = field.balls.slots.len();
    let (entries, rest) = scratch.split_at_mut(2 * count);
    rest.fill(0);
    let (legs, queue) = rest.split_at_mut(2 * count);
    let (entries, has_piles) = (
        bytemuck::cast_slice_mut(entries),
        !field.contacts.is_empty(),
    );
    let neighbours = &mut Neighbours::new(
        entries,
        buckets,
        field.balls.slots,
        field.walls.settings,
        has_piles,
    );
    let mut sweep = Sweep {
        balls: field.balls,
        contacts: field.contacts,
        links: field.links,
        targets: field.targets,
        bends: field.bends,
        walls: field.walls,
        has_gravity: field.walls.settings.gravity != Vec2::ZERO,
        bent: None,
        work: Work::new(field.work_limit, field.census.awake + field.census.asleep),
        census: field.census,
        reporter: field.reporter,
        overflow: field.overflow,
        legs: bytemuck::cast_slice_mut(legs),
        queue: Queue::new(bytemuck::cast_slice_mut(queue)),
    };
    sweep.file_all(neighbours);
    if sweep.census.asleep > 0 && sweep.targets.is_some_and(Targets::any_is_awake) {
        sweep.warn(Bounds::ALL, flag::ASLEEP, 0.0);
    }
    let impact = &mut Impact::default();
    while let Some(slot) = sweep.queue.first() {
        if sweep.work.is_spent() {
            sweep.play_last(slot, impact, neighbours);
        } else {
            sweep.play(slot, impact, neighbours);
        }
    }
    if sweep.reporter.has_sensors() {
        sweep.report_last_legs();
    }
}

impl Sweep<'_, '_> {
    /// Each ball looks before it is filed, so each pair is seen once. Sleepers look for nothing.
    #[inline(never)]
    fn file_all(&mut self, neighbours: &mut Neighbours<'_>) {
        if self.census.asleep > 0 {
            for slot in 0..self.balls.slots.len() {
                if self.balls.slots[slot].is(flag::ASLEEP) {
                    neighbours.insert(slot, self.track(slot, 0.0));
                }
            }
        }
        for slot in 0..self.balls.slots.len() {
            if !self.balls.slots[slot].is(flag::AWAKE) {
                continue;
            } else if self.work.is_spent() {
                self.look_at_walls_alone(slot);
            } else {
                self.look_ahead(slot, Leg::FIRST, neighbours);
            }
        }
    }

    /// Plays the impact that a ball waits for, if that still holds, and looks ahead again.
    #[inline(never)]
    fn play(&mut self, slot: usize, impact: &mut Impact, neighbours: &mut Neighbours<'_>) {
        impact.clear();
        if self.gather(slot, impact, neighbours) {
            self.work
                .spend(work::COLLISION * impact.collisions.len() as u32);
            self.exchange(impact);
            self.conclude(impact);
            if let Some(area) = self.bent.take() {
                self.warn(area, flag::LIVE, impact.time);
            }
            for push in &impact.pushes {
                self.look_again(push.slot, neighbours);
            }
            if impact.reaction.is_some() {
                self.look_again_through_links(impact, neighbours);
            }
        } else {
            self.look_again(slot, neighbours);
        }
    }

    #[inline(never)]
    fn look_again_through_links(&mut self, impact: &Impact, neighbours: &mut Neighbours<'_>) {
        for row in impact.rows() {
            let mates = (self.links.as_ref()).map(|links| links.row(row).balls());
            for mate in mates.into_iter().flatten() {
                self.look_again(mate, neighbours);
            }
        }
    }

    /// Schedules the next impact on a ball's present leg, in place of any that it had.
    #[inline(never)]
    fn look_again(&mut self, slot: usize, neighbours: &mut Neighbours<'_>) {
        self.queue.cancel(slot);
        if self.work.is_spent() {
            self.look_at_walls_alone(slot);
        } else {
            neighbours.remove(slot);
            self.look_ahead(slot, self.legs[slot], neighbours);
        }
    }

    /// Files a ball under what is left of its path, and schedules what it will hit there.
    #[inline(always)]
    fn look_ahead(&mut self, slot: usize, leg: Leg, neighbours: &mut Neighbours<'_>) {
        let (viewer, mut cost, mut inside) = (self.viewer(slot, leg), work::SEARCH, 0);
        let mut search = neighbours.enter(
            slot,
            self.track(slot, leg.start),
            #[inline(always)]
            |other| {
                cost += work::LOOK;
                if self.may_meet(&viewer, other, &mut cost) {
                    cost += work::FORECAST;
                    self.forecast(slot, other, Vec2::ZERO, &mut inside)?;
                }
                ControlFlow::Continue(())
            },
        );
        if neighbours.wraps() && search.is_continue() {
            search = self.look_across(slot, neighbours, &mut inside);
        }
        if search.is_break() {
            self.count_overflow();
        }
        if !neighbours.last_is_clear_of_edges() || self.may_meet_obstacles(slot) {
            self.forecast_walls(slot);
        }
        self.work.spend(cost);
    }

    #[inline(never)]
    fn look_across(
        &mut self,
        slot: usize,
        neighbours: &mut Neighbours<'_>,
        inside: &mut u8,
    ) -> ControlFlow<()> {
        neighbours.look_across(
            slot,
            self.track(slot, self.legs[slot].start),
            &mut |other, shift| {
                self.work.spend(work::LOOK + work::FORECAST);
                self.forecast(slot, other, shift, inside)
            },
        )
    }

    #[inline(always)]
    fn forecast(
        &mut self,
        slot: usize,
        other: usize,
        shift: Vec2,
        inside: &mut u8,
    ) -> ControlFlow<()> {
        if let Some(time) = self.foresee(slot, other, shift, inside)? {
            self.schedule(slot, Partner::ball(other), time);
        }
        ControlFlow::Continue(())
    }

    /// A ball's path from `start` on. A ball that has contacts also looks for those that it may need next.
    #[inline(always)]
    fn track(&self, slot: usize, start: f32) -> Track {
        let ball = &self.balls.slots[slot];
        let reach = if ball.is(flag::HELD) {
            1.0 + 0.25 * MARGIN
        } else {
            1.0
        };
        Track {
            start: ball.position_at(start),
            path: ball.path * (1.0 - start),
            radius: ball.radius * reach,
        }
    }

    /// Starts a ball's next leg at `time`: its path changes by `turn`, and it jumps by `jump`.
    #[inline]
    fn bend(&mut self, slot: usize, time: f32, turn: Vec2, jump: Vec2) {
        let (ball, leg) = (&mut self.balls.slots[slot], &mut self.legs[slot]);
        let (start, time) = (leg.start, max(time, leg.start));
        let from = ball.position_at(start);
        // No wall would stop a ball that is wedged, so nothing may move it.
        let turn = if leg.has_lost(Loss::Motion) {
            -ball.path
        } else {
            turn
        };
        ball.path += turn;
        ball.position += jump - turn * time;
        leg.start = time;
        if self.reporter.has_sensors() {
            let centres = [from, ball.position_at(time)];
            self.reporter
                .moved(&self.balls, slot, centres, [start, time], &self.walls.tempo);
        }
    }

    #[inline(never)]
    fn report_last_legs(&mut self) {
        for (slot, (ball, leg)) in self.balls.slots.iter().zip(&*self.legs).enumerate() {
            if ball.is(flag::AWAKE) {
                let centres = [ball.position_at(leg.start), ball.position + ball.path];
                self.reporter.moved(
                    &self.balls,
                    slot,
                    centres,
                    [leg.start, 1.0],
                    &self.walls.tempo,
                );
            }
        }
    }

    fn count_overflow(&mut self) {
        *self.overflow = self.overflow.saturating_add(1);
    }
}
