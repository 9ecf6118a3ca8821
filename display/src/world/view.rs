//! A world as a camera sees it at one moment.

use carom::{AnyWorld, AsWorld, Axis, Vec2, WorldView, overlap::Rect};

use super::WorldStyle;
use crate::Camera;

/// How far a thing may be drawn past its true edge, in the panel's pixels: an outline or half a
/// rod's width, and the rounding.
const MARGIN: f32 = 2.0;

pub(super) struct View<'a, C: 'static, W = &'a WorldView> {
    pub world: W,
    pub camera: Camera,
    pub style: &'a WorldStyle<'a, C>,
}

/// For what both kinds of world have alike, so that its code is compiled once.
pub(super) type AnyView<'a, C> = View<'a, C, AnyWorld<'a>>;

impl<'a, C, W: AsWorld> View<'a, C, W> {
    pub fn new(world: W, camera: Camera, style: &'a WorldStyle<'a, C>) -> Self {
        Self {
            world,
            camera,
            style,
        }
    }

    /// Whether what is within `reach` of the box between two points of the panel may show.
    #[inline]
    pub fn shows(&self, a: Vec2, b: Vec2, reach: f32) -> bool {
        self.camera
            .panel()
            .is_none_or(|size| meets([a.x, b.x], reach, size.x) && meets([a.y, b.y], reach, size.y))
    }

    /// Whether what is between two points of the panel may show, or anything under it.
    pub fn shows_under(&self, a: Vec2, b: Vec2) -> bool {
        (self.camera.panel()).is_none_or(|size| meets([a.x, b.x], 0.0, size.x))
    }

    pub fn wraps(&self) -> bool {
        let edges = self.world.as_world().edges();
        edges.wraps(Axis::X) || edges.wraps(Axis::Y)
    }

    /// Calls `list` with each shift, in the world's pixels, that brings a part of `bounds` back in
    /// across an edge that wraps.
    pub fn for_each_wrap<E>(
        &self,
        bounds: Rect,
        list: &mut dyn FnMut(Vec2) -> Result<(), E>,
    ) -> Result<(), E> {
        let (size, edges) = (self.world.as_world().size(), self.world.as_world().edges());
        let shifts = |axis, min: f32, max: f32, length: f32| {
            let wraps = edges.wraps(axis);
            [
                Some(0.0),
                (wraps && min < 0.0).then_some(length),
                (wraps && max > length).then_some(-length),
            ]
        };
        let across = shifts(Axis::X, bounds.min.x, bounds.max.x, size.x);
        let down = shifts(Axis::Y, bounds.min.y, bounds.max.y, size.y);
        // The first is the thing itself.
        for number in 1..across.len() * down.len() {
            if let Some((x, y)) = across[number % 3].zip(down[number / 3]) {
                list(Vec2::new(x, y))?;
            }
        }
        Ok(())
    }
}

/// Which pictures of things are being listed.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    /// Each thing where it is.
    Originals,
    /// What lies across an edge that wraps, on the other side.
    Copies,
}

impl<C> View<'_, C> {
    /// Calls `list` with each shift at which this pass shows what lies in `bounds`.
    pub fn for_each_shift<E>(
        &self,
        pass: Pass,
        bounds: Rect,
        list: &mut dyn FnMut(Vec2) -> Result<(), E>,
    ) -> Result<(), E> {
        match pass {
            Pass::Originals => list(Vec2::ZERO),
            Pass::Copies => self.for_each_wrap(bounds, list),
        }
    }

    /// An offset, taken across an edge that wraps if that is shorter.
    pub fn short_way(&self, offset: Vec2) -> Vec2 {
        let (size, edges) = (self.world.size(), self.world.edges());
        let along = |axis, way: f32, length: f32| {
            if edges.wraps(axis) && way.abs() > 0.5 * length {
                way - length.copysign(way)
            } else {
                way
            }
        };
        Vec2::new(
            along(Axis::X, offset.x, size.x),
            along(Axis::Y, offset.y, size.y),
        )
    }
}

/// Whether what is within `reach` of the stretch between two places may lie on 0 to `length`.
#[inline]
fn meets([a, b]: [f32; 2], reach: f32, length: f32) -> bool {
    let (first, last) = (-reach - MARGIN, length + reach + MARGIN);
    (a >= first || b >= first) && (a <= last || b <= last)
}

/// The smallest rectangle that holds a rectangle and a point.
pub(super) fn hull(Rect { min, max }: Rect, point: Vec2) -> Rect {
    let least = |a: f32, b: f32| if b < a { b } else { a };
    let most = |a: f32, b: f32| if b > a { b } else { a };
    Rect {
        min: Vec2::new(least(min.x, point.x), least(min.y, point.y)),
        max: Vec2::new(most(max.x, point.x), most(max.y, point.y)),
    }
}
