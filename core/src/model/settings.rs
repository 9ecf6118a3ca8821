//! What holds for the whole world: its edges, gravity, drag and pace.

use super::{Axis, Edges};
use crate::math::Vec2;

/// Each default is zero or `None`, so that a `static` world takes no flash.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub size: Vec2,
    pub edges: Edges,
    pub gravity: Vec2,
    pub drag: f32,
    pub edge_restitution: Option<f32>,
    pub edge_friction: Option<f32>,
    pub is_sleepless: bool,
    pub step_rate: Option<f32>,
    pub hit_threshold: Option<f32>,
    pub work_limit: Option<u32>,
}

impl Settings {
    pub const DEFAULT: Self = Self {
        size: Vec2::ZERO,
        edges: Edges::Open,
        gravity: Vec2::ZERO,
        drag: 0.0,
        edge_restitution: None,
        edge_friction: None,
        is_sleepless: false,
        step_rate: None,
        hit_threshold: None,
        work_limit: None,
    };

    #[inline]
    pub fn step_rate(&self) -> f32 {
        self.step_rate.unwrap_or(60.0)
    }

    #[inline]
    pub fn hit_threshold(&self) -> f32 {
        self.hit_threshold.unwrap_or(10.0)
    }

    /// The shortest way between two points that are `offset` apart, across any edges that wrap.
    #[inline]
    pub fn short_way(&self, offset: Vec2) -> Vec2 {
        if self.edges.wraps_at_all() {
            offset + self.wrap_of(offset)
        } else {
            offset
        }
    }

    /// Where `point` lies as seen from `eye`: on whichever side of an edge that wraps is nearer.
    #[inline]
    pub fn seen_from(&self, eye: Vec2, point: Vec2) -> Vec2 {
        if self.edges.wraps_at_all() {
            point + self.wrap_of(point - eye)
        } else {
            point
        }
    }

    /// What to add to `offset` to go the short way round, on each axis that wraps.
    #[inline(never)]
    pub fn wrap_of(&self, offset: Vec2) -> Vec2 {
        let along = |axis: Axis, offset: f32, size: f32| {
            if offset.abs() > 0.5 * size && self.edges.wraps(axis) {
                -size * libm::roundf(offset / size)
            } else {
                0.0
            }
        };
        Vec2::new(
            along(Axis::X, offset.x, self.size.x),
            along(Axis::Y, offset.y, self.size.y),
        )
    }

    /// Each move by the world's size that may bring two things together, beginning with none.
    #[inline(never)]
    pub fn shifts(&self) -> heapless::Vec<Vec2, 9> {
        let count = |axis: Axis| if self.edges.wraps(axis) { 3 } else { 1 };
        let mut shifts = heapless::Vec::new();
        for &y in &[0.0, -self.size.y, self.size.y][..count(Axis::Y)] {
            for &x in &[0.0, -self.size.x, self.size.x][..count(Axis::X)] {
                let _ = shifts.push(Vec2::new(x, y));
            }
        }
        shifts
    }

    /// Whether a disc lies wholly inside the world's size.
    #[inline]
    pub fn holds(&self, centre: Vec2, radius: f32) -> bool {
        let middle = self.size * 0.5;
        let offset = centre - middle;
        offset.x.abs() + radius <= middle.x && offset.y.abs() + radius <= middle.y
    }
}
