//! Boxes in their order along one axis, so that a body is tested only against those level with it.
//!
//! Bodies keep their order from one stride to the next but for a few, so it is cheap to keep up.

use crate::geometry::Bounds;
use crate::math::{Vec2, max};
use crate::model::Axis;

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(postcard::experimental::max_size::MaxSize))]
pub(crate) struct Ranked {
    pub bounds: Bounds,
    pub slot: u16,
    /// How far along the axis this box, or any before it, reaches.
    reach: f32,
}

impl Ranked {
    pub fn new(slot: usize, bounds: Bounds) -> Self {
        Self {
            bounds,
            slot: slot as u16,
            reach: f32::MAX,
        }
    }
}

#[inline(always)]
fn along(axis: Axis, point: Vec2) -> f32 {
    match axis {
        Axis::X => point.x,
        Axis::Y => point.y,
    }
}

/// The axis on which the boxes lie the farthest apart.
pub(crate) fn best_axis(boxes: &[Ranked]) -> Axis {
    let centres = || boxes.iter().map(|ranked| ranked.bounds.centre());
    let mean = centres().fold(Vec2::ZERO, |sum, centre| sum + centre) / boxes.len() as f32;
    let lead: f32 = centres()
        .map(|centre| (centre.x - mean.x).abs() - (centre.y - mean.y).abs())
        .sum();
    if lead < 0.0 { Axis::Y } else { Axis::X }
}

/// Puts the boxes in order again after they have changed.
#[inline(never)]
pub(crate) fn sort(boxes: &mut [Ranked], axis: Axis) {
    for index in 1..boxes.len() {
        let mut place = index;
        while place > 0
            && along(axis, boxes[place].bounds.low) < along(axis, boxes[place - 1].bounds.low)
        {
            boxes.swap(place, place - 1);
            place -= 1;
        }
    }
    let mut reach = f32::MIN;
    for ranked in boxes {
        reach = max(along(axis, ranked.bounds.high), reach);
        ranked.reach = reach;
    }
}

/// Calls `visit` with the slot of each box that overlaps `area`.
#[inline(never)]
pub(crate) fn search(boxes: &[Ranked], axis: Axis, area: &Bounds, visit: &mut dyn FnMut(usize)) {
    let (area, low, high) = (*area, along(axis, area.low), along(axis, area.high));
    let end = boxes.partition_point(|ranked| along(axis, ranked.bounds.low) <= high);
    for ranked in boxes[..end]
        .iter()
        .rev()
        .take_while(|ranked| ranked.reach >= low)
    {
        if ranked.bounds.overlaps(&area) {
            visit(ranked.slot.into());
        }
    }
}
