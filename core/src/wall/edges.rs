//! The edges that a ball is near, and the first that it reaches.

use super::{Course, Near, Traveller, Wall};
use crate::geometry::closes;
use crate::math::{max, min};
use crate::model::{Settings, Side};
use crate::tuning::MARGIN;

#[inline]
pub(super) fn near(course: &Course, settings: &Settings, near: &mut Near) {
    let (start, end) = (course.centre_at(course.start), course.centre_at(1.0));
    for side in Side::ALL {
        let [gap, end_gap] =
            [start, end].map(|centre| side.distance(centre, settings.size) - course.radius);
        if min(gap, end_gap) <= MARGIN * course.radius && settings.edges.bounces(side) {
            near.push(Wall::edge(side, gap));
        }
    }
}

/// The earlier of `first` and the edges on a course.
#[inline]
pub(super) fn first(
    course: &Course,
    settings: &Settings,
    traveller: &dyn Traveller,
    mut first: Option<(f32, Wall)>,
) -> Option<(f32, Wall)> {
    let across = if course.path.x < 0.0 {
        Side::Left
    } else {
        Side::Right
    };
    let along = if course.path.y < 0.0 {
        Side::Top
    } else {
        Side::Bottom
    };
    for side in [across, along] {
        if side.distance(course.centre_at(1.0), settings.size) < course.radius
            && let Some(time) = arrival(course, side, settings, traveller)
            && first.is_none_or(|(first, _)| time < first)
        {
            first = Some((time, Wall::edge(side, 0.0)));
        }
    }
    first
}

#[inline(never)]
fn arrival(
    course: &Course,
    side: Side,
    settings: &Settings,
    traveller: &dyn Traveller,
) -> Option<f32> {
    let distance = side.distance(course.centre_at(course.start), settings.size);
    let give = traveller.give(&Wall::edge(side, 0.0), false)?;
    let reach = if settings.edges.bounces(side) {
        course.radius - give
    } else if settings.edges.wraps(side.axis()) && distance >= 0.0 {
        0.0
    } else {
        return None;
    };
    let (gap, closing) = (distance - reach, -side.inward(course.path));
    let arrives = closes(course.path, side.normal()) && gap < closing * (1.0 - course.start);
    arrives.then(|| min(course.start + max(gap, 0.0) / closing, 1.0))
}
