//! All that a step keeps of a world and that does not grow with its capacities.

use crate::broad::Summary;
use crate::contact::Usage;
use crate::island::{GravityWatch, SleepTimer};
use crate::math::Vec2;
use crate::model::{Backlog, Census, Settings};
use crate::report::Echoes;

/// A world's settings and counts. A new one is all zero bytes.
#[derive(Clone, Copy)]
pub struct State {
    pub(crate) settings: Settings,
    pub(crate) census: Census,
    pub(crate) summary: Summary,
    pub(crate) usage: Usage,
    pub(crate) backlog: Backlog,
    pub(crate) echoes: Echoes,
    pub(crate) gravity: GravityWatch,
    pub(crate) sleep_timer: SleepTimer,
    /// How many balls ask for events of touching.
    pub(crate) touch_tellers: u16,
    /// Whether a ball has been added, removed or replaced since the last step.
    pub(crate) balls_have_changed: bool,
    /// Whether a link has.
    pub(crate) links_have_changed: bool,
    /// Whether a force acts on any ball in the next step.
    pub(crate) has_forces: bool,
    pub(crate) overflow: u32,
}

impl State {
    pub(crate) const NEW: Self = Self {
        settings: Settings::DEFAULT,
        census: Census::EMPTY,
        summary: Summary::EMPTY,
        usage: Usage::EMPTY,
        backlog: Backlog::EMPTY,
        echoes: Echoes::NONE,
        gravity: GravityWatch::new(Vec2::ZERO),
        sleep_timer: SleepTimer::NEW,
        touch_tellers: 0,
        balls_have_changed: false,
        links_have_changed: false,
        has_forces: false,
        overflow: 0,
    };
}
