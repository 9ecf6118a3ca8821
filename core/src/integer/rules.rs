//! A world's settings in the step's units. They are worked out when they are set, never in a step.

use super::fixed::{COARSE_BITS, FRICTION_BITS, IVec2, PIXEL, PIXEL_BITS, UNIT_BITS, from_float};
use crate::check::Quantity;
use crate::math::Vec2;
use crate::model::{Axis, Edges, Settings};
use crate::tuning::{BALANCE, PATIENCE};

/// In a stride.
pub const SUBSTEPS: i32 = 3;
/// A slower step is taken in two strides, so that no sub-step is over 4 px long on an axis.
const STRIDE_RATE: f32 = 60.0;
/// Two balls that are further apart than this on an axis do not meet in a sub-step.
const FURTHEST: i32 = 96 * PIXEL;

/// The restitution and the friction of a wall, where they override the ball's.
#[derive(Clone, Copy)]
pub struct Material {
    pub restitution: Option<u16>,
    pub friction: Option<u16>,
}

#[derive(Clone, Copy)]
pub struct Rules {
    /// What gravity adds to a velocity in a sub-step.
    pub gravity: IVec2,
    /// The direction against it, in 2⁻¹⁰.
    pub up: IVec2,
    /// What closes more slowly than this rests: half as much again as a stride's fall.
    pub resting_speed: i32,
    /// How far a ball that is in balance may move while the world waits to sleep.
    pub drift: i32,
    pub size: IVec2,
    /// The size on each axis that wraps, and 0 on another.
    pub period: IVec2,
    /// An offset within this on both axes is short, and is the short way round.
    near: i32,
    pub edges: Edges,
    pub edge_material: Material,
    /// On each axis.
    pub top_speed: i32,
    pub hit_threshold: i32,
    pub strides: u8,
    /// Strides for which every ball must be still before the world sleeps.
    pub patience: u8,
    pub may_sleep: bool,
}

/// Converts speeds, at some rate of steps.
#[derive(Clone, Copy)]
pub struct Tempo {
    strides: u8,
    /// Sub-steps a second.
    pub rate: f32,
}

impl Material {
    pub const NONE: Self = Self {
        restitution: None,
        friction: None,
    };

    pub fn new(restitution: Option<f32>, friction: Option<f32>) -> Self {
        Self {
            restitution: restitution.map(|value| from_float(value, UNIT_BITS) as u16),
            friction: friction.map(|value| from_float(value, FRICTION_BITS) as u16),
        }
    }
}

impl Tempo {
    pub fn new(step_rate: f32) -> Self {
        let strides = if step_rate < STRIDE_RATE { 2 } else { 1 };
        Self {
            strides,
            rate: step_rate * f32::from(strides * SUBSTEPS as u8),
        }
    }

    /// From px/s. One that is too great for the step's unit is held to the greatest that fits.
    pub fn speed(self, speed: f32) -> i32 {
        from_float(speed / self.rate, PIXEL_BITS)
    }

    pub fn velocity(self, velocity: Vec2) -> IVec2 {
        IVec2::new(self.speed(velocity.x), self.speed(velocity.y))
    }

    /// The px/s in a speed of 1.
    pub fn unit(self) -> f32 {
        self.rate * (1.0 / PIXEL as f32)
    }
}

impl Rules {
    /// Those of a world that has never had a ball.
    pub const UNSET: Self = Self {
        gravity: IVec2::ZERO,
        up: IVec2::ZERO,
        resting_speed: 0,
        drift: 0,
        size: IVec2::ZERO,
        period: IVec2::ZERO,
        near: 0,
        edges: Edges::Open,
        edge_material: Material::NONE,
        top_speed: 0,
        hit_threshold: 0,
        strides: 0,
        patience: 0,
        may_sleep: false,
    };

    pub fn new(settings: &Settings) -> Self {
        let tempo = Tempo::new(settings.step_rate());
        let size = IVec2::from_float(settings.size, PIXEL_BITS);
        let along = |axis, length: i32| length * i32::from(settings.edges.wraps(axis));
        let period = IVec2::new(along(Axis::X, size.x), along(Axis::Y, size.y));
        let periods = [period.x, period.y].into_iter().filter(|&each| each > 0);
        let mut rules = Self {
            size,
            period,
            near: periods.fold(FURTHEST, |near, period| near.min(period / 2)),
            edges: settings.edges,
            edge_material: Material::new(settings.edge_restitution, settings.edge_friction),
            top_speed: tempo.speed(*Quantity::Velocity.integer_range().end()),
            hit_threshold: tempo.speed(settings.hit_threshold()),
            strides: tempo.strides,
            patience: (PATIENCE * tempo.rate / SUBSTEPS as f32) as u8,
            may_sleep: !settings.is_sleepless,
            ..Self::UNSET
        };
        rules.set_gravity(settings.gravity, tempo);
        rules
    }

    pub fn set_gravity(&mut self, gravity: Vec2, tempo: Tempo) {
        const UNBALANCED: i32 = (1.0 / BALANCE) as i32;
        self.gravity = IVec2::from_float(gravity * (1.0 / (tempo.rate * tempo.rate)), PIXEL_BITS);
        let (down, strength) = self.gravity.exact_polar();
        let wait = SUBSTEPS * i32::from(self.patience);
        self.up = -down.round(UNIT_BITS - COARSE_BITS);
        self.resting_speed = strength * SUBSTEPS * 3 / 2;
        self.drift = strength * wait * wait / (2 * UNBALANCED);
    }

    /// From `b` to `a`, the short way round, unless they are too far apart to meet.
    #[inline(always)]
    pub fn offset(&self, a: IVec2, b: IVec2) -> Option<IVec2> {
        let offset = a - b;
        if is_within(offset, self.near) {
            return Some(offset);
        }
        let offset = self.short_way(offset);
        is_within(offset, FURTHEST).then_some(offset)
    }

    /// The shortest way between two points that are `offset` apart, across any edges that wrap.
    #[inline(always)]
    pub fn short_way(&self, offset: IVec2) -> IVec2 {
        IVec2::new(
            short_way(offset.x, self.period.x),
            short_way(offset.y, self.period.y),
        )
    }
}

#[inline(always)]
fn is_within(offset: IVec2, limit: i32) -> bool {
    (offset.x + limit) as u32 <= 2 * limit as u32 && (offset.y + limit) as u32 <= 2 * limit as u32
}

#[inline(always)]
fn short_way(offset: i32, period: i32) -> i32 {
    if period > 0 && offset.abs() > period / 2 {
        offset - period * offset.signum()
    } else {
        offset
    }
}
