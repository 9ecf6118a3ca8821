//! The demos of bodies. Nothing but [`BODY_DEMOS`] refers to their code, so a program that leaves
//! them out of its menu does not link them.

use crate::catalogue::{AnyDemo, Entry};
use crate::demo::Demo;
use crate::demos::hill_climb::HillClimb;
use crate::demos::merge::Merge;
use crate::demos::topple::Topple;

pub static BODY_DEMOS: &[Entry] = &[
    Entry {
        name: "topple",
        summary: "A sling, and towers of planks",
        start: |stage| Topple::start(stage).map(State::Topple).map(any),
    },
    Entry {
        name: "hill-climb",
        summary: "A sprung car, hills and plank bridges",
        start: |stage| HillClimb::start(stage).map(State::HillClimb).map(any),
    },
    Entry {
        name: "merge",
        summary: "Equal fruit join, in a round bowl",
        start: |stage| Merge::start(stage).map(State::Merge).map(any),
    },
];

/// Any one of them. It carries its own two casts: as arms of [`AnyDemo`]'s, they would link all three.
pub struct BodyDemo {
    state: State,
    as_dyn: fn(&State) -> &dyn Demo,
    as_dyn_mut: fn(&mut State) -> &mut dyn Demo,
}

enum State {
    Topple(Topple),
    HillClimb(HillClimb),
    Merge(Merge),
}

fn any(state: State) -> AnyDemo {
    AnyDemo::OfBodies(BodyDemo {
        state,
        as_dyn: |state| match state {
            State::Topple(demo) => demo,
            State::HillClimb(demo) => demo,
            State::Merge(demo) => demo,
        },
        as_dyn_mut: |state| match state {
            State::Topple(demo) => demo,
            State::HillClimb(demo) => demo,
            State::Merge(demo) => demo,
        },
    })
}

impl BodyDemo {
    pub fn as_dyn(&self) -> &dyn Demo {
        (self.as_dyn)(&self.state)
    }

    pub fn as_dyn_mut(&mut self) -> &mut dyn Demo {
        (self.as_dyn_mut)(&mut self.state)
    }
}
