//! One step of a world, phase by phase. `docs/solver.md` tells how they fit together.

mod finish;
mod launch;
mod parts;
mod state;

pub(crate) use parts::SCRATCH_PER_BALL;
pub use parts::{BodyStorage, PartsMut};
pub use state::State;

use crate::broad::{Neighbours, ObstaclesMut};
use crate::constraint::{self, Bends, Guests, Linkages, Links, Others, Support};
use crate::contact::{self, Contacts, Renewal};
use crate::impact::{self, Field, Targets};
use crate::island::{self, GravityWatch, Lull, SleepTimer};
use crate::math::Vec2;
use crate::model::{BallSlot, Balls, Census, EventQueue, Profile, Tempo};
use crate::report::{Echoes, Reporter};
use crate::rigid::{Bodies, Engine};
use crate::wall::{Traction, Walls};

/// What the strides of a step work on. Each phase is handed the parts that it needs.
struct Step<'r, 'a> {
    slots: &'r mut [BallSlot],
    profiles: &'r [Profile],
    contacts: Contacts<'r>,
    links: Option<&'r mut (dyn Links + 'a)>,
    bodies: Option<&'a dyn Bodies>,
    walls: Walls<'a>,
    bends: Option<&'r Bends>,
    reporter: Reporter<'a>,
    census: &'r mut Census,
    overflow: &'r mut u32,
    /// Room that each phase in turn has to itself: one item for each ball, and five.
    indices: &'r mut [u16],
    scratch: &'r mut [u32],
}

/// Moves the world on by one step. The flags leave out the code that a world cannot use.
pub(crate) fn run<const OBSTACLES: bool, const LINKS: bool, const BODIES: bool>(
    state: &mut State,
    parts: PartsMut<'_>,
) {
    let tempo = Tempo::new(state.settings.step_rate());
    let (slots, profiles) = (parts.balls.as_mut_slice(), parts.profiles.as_slice());
    let mut obstacles = ObstaclesMut {
        slots: parts.obstacles,
        points: parts.points,
        nodes: parts.nodes,
        summary: &mut state.summary,
    };
    state.overflow = 0;
    state.echoes.age(tempo.step_dt());
    state.census.all_are_roused |= state
        .gravity
        .has_changed(state.settings.gravity, tempo.step_dt())
        && !state.settings.is_sleepless;
    let motion = if OBSTACLES {
        obstacles.prepare(tempo.step_dt())
    } else {
        None
    };
    if let Some(motion) = motion {
        let balls = Balls { slots, profiles };
        island::wake_in_the_way(
            obstacles.view(),
            motion,
            balls,
            &mut state.census,
            tempo.step_dt(),
        );
    }

    let view = obstacles.view();
    // Each test of a flag stands in the open, so that no build can miss that it fails.
    let engine = match parts.bodies {
        Some(bodies) if BODIES => {
            let (store, all_are_roused) = (bodies.store(), state.census.all_are_roused);
            (!store.members.is_empty())
                .then(|| Engine::new(store, view, &state.settings, all_are_roused, motion))
        }
        _ => None,
    };
    let engine = engine.as_ref();

    if (BODIES && engine.is_some_and(Engine::any_is_awake))
        || (!slots.is_empty() && (state.census.awake > 0 || state.balls_have_changed))
        || (state.census.is_roused() && (engine.is_some() || !slots.is_empty()))
    {
        let mut linkages = Linkages {
            slots: parts.links,
            linkages: parts.linkages,
            rows: parts.rows,
            ends: parts.ends,
            entries: parts.entries,
        };
        if LINKS && core::mem::take(&mut state.links_have_changed) {
            linkages.arrange(slots, &mut parts.indices[..slots.len()]);
        }
        let has_solids = obstacles.summary.solids > 0;
        if state.balls_have_changed {
            state.echoes = Echoes::NONE;
        }
        let events = EventQueue {
            ring: parts.events,
            backlog: &mut state.backlog,
        };
        let has_sensors = OBSTACLES && obstacles.summary.sensors > 0;
        let mut step = Step {
            contacts: Contacts {
                pool: parts.contacts,
                heads: &mut parts.heads[..slots.len()],
                usage: &mut state.usage,
            },
            links: if LINKS && !linkages.linkages.is_empty() {
                Some(&mut linkages)
            } else {
                None
            },
            bodies: match engine {
                Some(engine) if BODIES => Some(engine),
                _ => None,
            },
            walls: Walls {
                settings: &state.settings,
                tempo,
                solids: match engine {
                    Some(engine) if BODIES => Some(engine),
                    _ if OBSTACLES && has_solids => Some(&view),
                    _ => None,
                },
                traction: Traction::UNBOUNDED,
            },
            bends: if OBSTACLES && obstacles.summary.rounds > 0 {
                Some(&Bends::ALL)
            } else {
                None
            },
            reporter: Reporter::new(
                events,
                &mut state.echoes,
                &state.settings,
                match engine {
                    Some(engine) if BODIES => Some(engine),
                    _ if OBSTACLES && (has_solids || has_sensors) => Some(&view),
                    _ => None,
                },
                has_sensors,
            ),
            census: &mut state.census,
            overflow: &mut state.overflow,
            indices: &mut parts.indices[..slots.len()],
            scratch: &mut parts.scratch[..SCRATCH_PER_BALL * slots.len()],
            slots,
            profiles,
        };
        if core::mem::take(&mut state.balls_have_changed) {
            contact::forget_changed(step.slots, &mut step.contacts, step.census);
        }
        let is_weightless = state.settings.gravity == Vec2::ZERO && !state.has_forces;
        step.run(
            state.touch_tellers > 0,
            is_weightless,
            &mut state.sleep_timer,
            &state.gravity,
        );
        finish::end_step(
            step.slots,
            &state.settings,
            core::mem::take(&mut state.has_forces),
        );
        if LINKS {
            (linkages.slots.iter_mut().flatten()).for_each(|link| link.reel.end_step());
        }
    }
    if OBSTACLES {
        obstacles.advance(tempo.step_dt());
    }
}

impl Step<'_, '_> {
    #[inline(never)]
    fn run(
        &mut self,
        tells_touches: bool,
        is_weightless: bool,
        sleep_timer: &mut SleepTimer,
        gravity: &GravityWatch,
    ) {
        let (mut is_check, work_limit) = (false, self.work_limit());
        for stride in 0..self.walls.tempo.strides {
            self.walls.tempo.stride = stride;
            if let Some(bodies) = self.bodies {
                bodies.begin(&self.walls.tempo, work_limit);
            }
            let has_woken = self.wake();
            // With nothing to press it on an edge, a ball can only bounce off one.
            if !(is_weightless
                && self.contacts.is_empty()
                && self.links.is_none()
                && self.walls.solids.is_none())
            {
                self.renew_contacts();
            }
            self.solve(has_woken || is_weightless);
            if !self.slots.is_empty() {
                self.sweep_impacts(work_limit);
                self.settle();
            }
            if let Some(bodies) = self.bodies {
                bodies.end(&mut self.reporter);
            }
            is_check |= sleep_timer.tick(&self.walls.tempo);
        }
        if tells_touches {
            self.report_touches();
        }
        if is_check && !self.walls.settings.is_sleepless {
            self.lull(gravity);
        }
        if let Some(bodies) = self.bodies {
            let balls = Balls {
                slots: self.slots,
                profiles: self.profiles,
            };
            *self.overflow = self
                .overflow
                .saturating_add(bodies.finish(&balls, &mut self.reporter));
        }
    }

    /// What the balls and the bodies may each spend in a stride, if the program has set a limit.
    fn work_limit(&self) -> Option<u32> {
        let kinds = 1 + u32::from(self.bodies.is_some() && !self.slots.is_empty());
        (self.walls.settings.work_limit).map(|limit| limit / (kinds * self.walls.tempo.strides))
    }

    /// Tells whether any ball has woken.
    fn wake(&mut self) -> bool {
        loop {
            if self.census.is_roused() {
                island::wake_islands(
                    self.slots,
                    &self.contacts,
                    self.links.as_deref(),
                    self.census,
                    self.indices,
                );
            }
            if !self
                .bodies
                .is_some_and(|bodies| bodies.share_waking(self.slots, &self.contacts, self.census))
            {
                break;
            }
        }
        core::mem::take(&mut self.census.some_have_woken)
    }

    fn renew_contacts(&mut self) {
        let renewal = Renewal {
            balls: Balls {
                slots: self.slots,
                profiles: self.profiles,
            },
            walls: &self.walls,
            census: self.census,
            reporter: &mut self.reporter,
            overflow: self.overflow,
        };
        renewal.run(&mut self.contacts);
    }

    /// Gives each ball its path: in flight if it is free, and by sub-steps if it is held.
    fn solve(&mut self, may_be_stale: bool) {
        let links = (self.links.as_deref_mut()).and_then(|links| {
            links
                .mark(self.slots, &self.contacts, self.walls.settings)
                .then_some(links)
        });
        if let Some(bodies) = self.bodies {
            bodies.mark(self.slots, &self.contacts);
        }
        let any_is_held = launch::run(
            Balls {
                slots: self.slots,
                profiles: self.profiles,
            },
            &self.walls,
        );
        if any_is_held || self.bodies.is_some_and(|bodies| bodies.any_is_awake()) {
            let reporter = &mut self.reporter;
            let mut take_turn = self.bodies.map(|bodies| {
                move |turn, balls: &mut Guests<'_, '_, '_>| bodies.take_turn(turn, balls, reporter)
            });
            let balls = Balls {
                slots: self.slots,
                profiles: self.profiles,
            };
            if self.walls.solids.is_some() {
                let force = balls.held_weight(self.walls.settings.gravity)
                    + self.bodies.map_or(0.0, Bodies::total_force);
                self.walls.traction.effort = force * self.walls.tempo.substep_dt;
            }
            constraint::solve(
                balls,
                &mut self.contacts,
                Others {
                    links,
                    bends: self.bends,
                    bodies: take_turn.as_mut().map(|take_turn| take_turn as _),
                },
                &self.walls,
                may_be_stale,
                self.indices,
                self.scratch,
            );
        }
    }

    fn sweep_impacts(&mut self, work_limit: Option<u32>) {
        let field = Field {
            balls: Balls {
                slots: self.slots,
                profiles: self.profiles,
            },
            contacts: self.contacts.reborrow(),
            links: self.links.as_deref_mut(),
            targets: self.bodies.map(|bodies| bodies as &dyn Targets),
            bends: self.bends,
            walls: &self.walls,
            census: self.census,
            reporter: &mut self.reporter,
            overflow: self.overflow,
            work_limit,
        };
        impact::sweep(field, self.indices, self.scratch);
    }

    /// Moves each ball to the end of its path, out of its overlaps, and inside the edges.
    fn settle(&mut self) {
        if finish::arrive(self.slots, self.walls.tempo.dt) {
            let support = Support {
                balls: Balls {
                    slots: self.slots,
                    profiles: self.profiles,
                },
                walls: &self.walls,
                reporter: &mut self.reporter,
            };
            let settle_body = self.bodies.map(|bodies| {
                |ball: &_, contact: &_, footing| bodies.settle_on(ball, contact, footing)
            });
            support.run(
                &mut self.contacts,
                self.links.as_deref_mut(),
                settle_body.as_ref().map(|settle_body| settle_body as _),
                self.indices,
                self.scratch,
            );
        }
        finish::confine(
            Balls {
                slots: self.slots,
                profiles: self.profiles,
            },
            &self.walls,
            &mut self.reporter,
        );
    }

    fn report_touches(&mut self) {
        let entries = bytemuck::cast_slice_mut(&mut self.scratch[..2 * self.slots.len()]);
        let mut neighbours =
            Neighbours::new(entries, self.indices, self.slots, self.walls.settings, true);
        let balls = Balls {
            slots: self.slots,
            profiles: self.profiles,
        };
        self.reporter
            .touches(&balls, &mut neighbours, &self.walls.tempo);
    }

    fn lull(&mut self, gravity: &GravityWatch) {
        if let Some(bodies) = self.bodies {
            bodies.lull(self.slots, &self.contacts, self.census, gravity);
        }
        let lull = Lull {
            balls: Balls {
                slots: self.slots,
                profiles: self.profiles,
            },
            walls: &self.walls,
            gravity,
            census: self.census,
        };
        lull.run(&mut self.contacts, self.links.as_deref());
    }
}
