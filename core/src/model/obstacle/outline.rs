//! Checks the points of a new obstacle, and puts them in the form that a world stores.

use core::f32::consts::TAU;

use heapless::Vec;

use super::{Obstacle, ObstacleState, POINTS_PER_UNIT, ShapeKind};
use crate::check::{Capacity, Error, Quantity};
use crate::geometry::Bounds;
use crate::math::{Vec2, min};

/// Points this close are one point, in pixels.
const SAME_POINT: f32 = 1e-3;
/// A corner may bend inward by this sine, which is rounding.
const STRAIGHT: f32 = 1e-4;
/// Angles this close are one angle, in radians.
const SAME_ANGLE: f32 = 1e-3;

/// An obstacle's points, as they were given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Given<'a> {
    Ends([Vec2; 2]),
    Rect {
        centre: Vec2,
        size: Vec2,
    },
    Arc {
        centre: Vec2,
        start: f32,
        sweep: f32,
    },
    Points(&'a [Vec2]),
}

impl Obstacle<'_> {
    /// Writes its points at the start of `room`, measured from its pivot, if they are sound and
    /// fit. Returns its state, and how many points it has.
    pub(crate) fn build(&self, room: &mut [Vec2]) -> Result<(ObstacleState, usize), Error> {
        let corners;
        let given = match &self.given {
            Given::Ends(ends) => ends.as_slice(),
            Given::Points(points) => points,
            &Given::Arc {
                centre,
                start,
                sweep,
            } => return self.build_arc(centre, start, sweep, room),
            Given::Rect { centre, size } => {
                let half = Quantity::Size.check_vector(*size)? * 0.5;
                let across = Vec2::new(half.x, -half.y);
                corners = [-half, across, half, -across].map(|corner| *centre + corner);
                &corners
            }
        };
        for &point in given {
            Quantity::Position.check_vector(point)?;
        }
        let position = self.position_of(given);
        let mut state = self.state.placed(position, self.state.angle)?;

        let points = local(given, position, state.shape);
        let count = points.clone().count();
        match state.shape {
            ShapeKind::Capsule if count == 1 => state.shape = ShapeKind::Circle,
            ShapeKind::ClosedChain if count == 2 => state.shape = ShapeKind::Chain,
            ShapeKind::Chain | ShapeKind::ClosedChain if count < 2 => {
                return Err(Error::TooFewPoints);
            }
            _ => {}
        }
        let polygon = (state.shape == ShapeKind::Polygon)
            .then(|| clockwise(points.clone()))
            .transpose()?;
        let room = room
            .get_mut(..count)
            .ok_or(Error::Full(Capacity::Obstacles))?;
        match polygon {
            Some(corners) => room.copy_from_slice(&corners),
            None => room
                .iter_mut()
                .zip(points)
                .for_each(|(stored, point)| *stored = point),
        }
        Ok((state, count))
    }

    /// How much of a world's capacity for obstacles it takes.
    pub(crate) fn units(&self) -> usize {
        match self.given {
            Given::Points(given) => {
                let points = local(given, self.position_of(given), self.state.shape);
                points.count().div_ceil(POINTS_PER_UNIT)
            }
            _ => 1,
        }
    }

    #[inline(always)]
    fn position_of(&self, given: &[Vec2]) -> Vec2 {
        (self.pivot).unwrap_or_else(|| Bounds::of(given.iter().copied()).centre())
    }

    fn build_arc(
        &self,
        centre: Vec2,
        start: f32,
        sweep: f32,
        room: &mut [Vec2],
    ) -> Result<(ObstacleState, usize), Error> {
        let position = self.pivot.unwrap_or(centre);
        let centre = Quantity::Position.check_vector(centre)? - position;
        let mut state = self.state.placed(position, self.state.angle)?;
        let first = Quantity::Angle.check(start)? + min(Quantity::Angle.check(sweep)?, 0.0);
        if sweep.abs() < SAME_ANGLE {
            return Err(Error::NoLength);
        }
        let heading = Vec2::from_angle(first, state.radius);
        let mut points = &[
            centre,
            centre + heading,
            centre + heading.rotate(sweep.abs()),
        ][..];
        if sweep.abs() > TAU - SAME_ANGLE {
            (state.shape, points) = (ShapeKind::HollowCircle, &points[..1]);
        }
        let room = room.get_mut(..points.len());
        room.ok_or(Error::Full(Capacity::Obstacles))?
            .copy_from_slice(points);
        Ok((state, points.len()))
    }
}

/// The distinct points of a shape, measured from `position`.
#[inline(always)]
fn local(given: &[Vec2], position: Vec2, shape: ShapeKind) -> impl Iterator<Item = Vec2> + Clone {
    let closed = matches!(shape, ShapeKind::ClosedChain | ShapeKind::Polygon);
    distinct(given.iter().map(move |&point| point - position), closed)
}

#[inline]
pub(super) fn are_apart(a: Vec2, b: Vec2) -> bool {
    (a - b).length_squared() > SAME_POINT * SAME_POINT
}

/// Without the points that repeat the one before or, at the end of a closed shape, the first.
fn distinct<I>(points: I, closed: bool) -> impl Iterator<Item = Vec2> + Clone
where
    I: DoubleEndedIterator<Item = Vec2> + ExactSizeIterator + Clone,
{
    let count = match points.clone().next() {
        Some(first) if closed => {
            1 + points
                .clone()
                .rposition(|point| are_apart(point, first))
                .unwrap_or(0)
        }
        _ => points.len(),
    };
    let mut last = None;
    points.take(count).filter(move |&point| {
        let is_new = last.is_none_or(|last| are_apart(point, last));
        if is_new {
            last = Some(point);
        }
        is_new
    })
}

/// The corners of a convex polygon, clockwise on screen.
fn clockwise(
    points: impl Iterator<Item = Vec2>,
) -> Result<Vec<Vec2, { Obstacle::MAX_CORNERS }>, Error> {
    let mut corners = Vec::new();
    for point in points {
        corners.push(point).map_err(|_| Error::TooManyCorners)?;
    }
    if corners.len() < 3 {
        return Err(Error::TooFewPoints);
    }
    // In a convex polygon, every corner is on the same side of every edge.
    let (mut right, mut left) = (false, false);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        for &corner in &corners {
            let (edge, toward) = (to - from, corner - from);
            let (side, rounding) = (
                edge.cross(toward),
                STRAIGHT * edge.length() * toward.length(),
            );
            right |= side > rounding;
            left |= side < -rounding;
        }
    }
    match (right, left) {
        (true, true) => return Err(Error::ConcavePolygon),
        (false, false) => return Err(Error::NoArea),
        (false, true) => corners.reverse(),
        (true, false) => {}
    }
    Ok(corners)
}
