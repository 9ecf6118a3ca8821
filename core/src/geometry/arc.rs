//! A thin wall that is a circle, or a part of one.

use super::{
    Arrival, Convex, Hull, Manifold, Nearest, Pose, Tolerance, circle_entry, closes,
    direction_and_length,
};
use crate::math::{Vec2, max, sqrt};
use crate::tuning::SLOP;

#[derive(Clone, Copy)]
pub(crate) struct Arc {
    pub centre: Vec2,
    pub radius: f32,
    /// It runs clockwise from the first to the second. A whole circle has none.
    pub ends: Option<[Vec2; 2]>,
}

impl Arc {
    /// As it lies in the world, if its own frame has this pose.
    pub fn placed(self, pose: Pose) -> Self {
        Self {
            centre: pose.to_world(self.centre),
            ends: self.ends.map(|ends| ends.map(|end| pose.to_world(end))),
            ..self
        }
    }

    /// Whether some of it lies in this direction from its centre.
    pub fn spans(&self, direction: Vec2) -> bool {
        let Some([first, last]) = self.ends.map(|ends| ends.map(|end| end - self.centre)) else {
            return true;
        };
        let (is_after, is_before) = (first.cross(direction) >= 0.0, direction.cross(last) >= 0.0);
        if first.cross(last) > 0.0 {
            is_after && is_before
        } else {
            is_after || is_before
        }
    }

    /// Its outside counts as a corner, since it curves away as one does.
    #[inline(never)]
    pub fn nearest(&self, point: Vec2) -> Nearest {
        let (outward, distance) = direction_and_length(point - self.centre);
        match self.ends {
            Some(ends) if !self.spans(outward) => {
                let [first, last] = ends.map(|end| Convex(&[end]).nearest(point));
                if last.distance < first.distance {
                    last
                } else {
                    first
                }
            }
            _ => Nearest {
                normal: outward * 1f32.copysign(distance - self.radius),
                distance: (distance - self.radius).abs(),
                at_corner: distance >= self.radius,
            },
        }
    }

    /// The first time that a point, moving by `path`, is within `radius` and closing.
    #[inline(never)]
    pub fn sweep(&self, from: Vec2, path: Vec2, radius: f32) -> Option<Arrival> {
        let Nearest {
            normal,
            distance,
            at_corner,
        } = self.nearest(from);
        if distance <= radius && closes(path, normal) {
            return Some(Arrival {
                time: 0.0,
                normal,
                at_corner,
            });
        }
        let offset = from - self.centre;
        // What comes in along the tangent at an end must not slip between that and the face.
        let skin = SLOP * radius;
        let ahead = path * (skin / max(path.extent(), f32::MIN_POSITIVE));
        let on_face = |time: f32, is_outside: bool| {
            let outward = direction_and_length(offset + path * time).0;
            let is_spanned = self.spans(outward) || self.spans(offset + path * time + ahead);
            ((0.0..=1.0).contains(&time) && is_spanned).then_some(Arrival {
                time,
                normal: if is_outside { outward } else { -outward },
                at_corner: is_outside,
            })
        };
        let from_outside =
            circle_entry(offset, path, self.radius + radius).and_then(|time| on_face(time, true));
        let is_inside = !at_corner
            || (offset.length_squared() < self.radius * self.radius && self.spans(offset + ahead));
        // What overlaps the inside already meets it again when it is as deep as now.
        let room = self.radius
            - if !is_inside || distance > radius {
                radius
            } else {
                distance
            };
        let from_inside = (room > 0.0 && path != Vec2::ZERO)
            .then(|| circle_exit(offset, path, room, (!is_inside).then_some(skin)))
            .flatten()
            .and_then(|time| on_face(time, false));
        // That is met by the face, though it may graze the end first.
        let is_tangent = offset.cross(path).abs() > (room - skin) * path.length();
        let tip = if from_inside.is_some() && is_tangent {
            radius - skin
        } else {
            radius
        };
        let on_ends =
            (self.ends.iter().flatten()).map(|&end| Convex(&[end]).sweep(from, path, tip));
        [from_outside, from_inside]
            .into_iter()
            .chain(on_ends)
            .flatten()
            .reduce(|a, b| if b.time < a.time { b } else { a })
    }
}

/// When a point that starts at `offset` from a centre and moves by `path` leaves `radius` of it, as
/// a share of `path`. One that misses it by less than `skin` leaves where it is nearest. With none it
/// is inside, and does leave, whatever rounding says.
fn circle_exit(offset: Vec2, path: Vec2, radius: f32, skin: Option<f32>) -> Option<f32> {
    let (path_squared, miss) = (path.length_squared(), offset.cross(path));
    let discriminant = path_squared * radius * radius - miss * miss;
    let time = (sqrt(max(discriminant, 0.0)) - offset.dot(path)) / path_squared;
    match skin.map(|skin| radius + skin) {
        Some(reach) => (miss * miss < path_squared * reach * reach).then_some(time),
        None => Some(max(time, 0.0)),
    }
}

/// A shape meets an arc with each of its corners from inside, at either end, or from outside.
impl Arc {
    /// How many ways there are, for a shape with this many corners.
    pub fn ways_to_meet(corners: usize) -> usize {
        3 + corners
    }

    /// Whether the way between two points leads past its wall, or is nearer to doing so than `to`
    /// is to the circle.
    fn is_open_between(&self, from: Vec2, to: Vec2) -> bool {
        let Some(ends) = self.ends else {
            return false;
        };
        let depth = (to.distance(self.centre) - self.radius).abs();
        self.sweep(from, to - from, 0.0).is_none_or(|arrival| {
            let crossing = from + (to - from) * arrival.time;
            ends.iter().any(|end| end.distance(crossing) < depth)
        })
    }

    /// Where a shape touches it in one of those ways, if there is such a way.
    pub fn manifold(&self, hull: Hull<'_>, way: usize, tolerance: Tolerance) -> Option<Manifold> {
        let against = |points: &[Vec2], radius: f32| {
            Manifold::between([hull, Hull { points, radius }], Vec2::ZERO, tolerance)
        };
        if let Some(end) = way.checked_sub(1).filter(|&end| end < 2) {
            let tip = self.ends?[end];
            let manifold = against(&[tip], 0.0);
            // What lies toward the wall from its end meets the wall first.
            let onward = (tip - self.centre).perpendicular() * [1.0, -1.0][end];
            let is_hidden = manifold.normal.dot(onward) > SLOP * self.radius
                && manifold.gap() > -tolerance.near;
            return Some(if is_hidden {
                Manifold::passing(manifold.normal, manifold.gap(), tolerance)
            } else {
                manifold
            });
        }
        let rim =
            |corner: Vec2| corner + direction_and_length(corner - self.centre).0 * hull.radius;
        let height = |point: Vec2| point.distance(self.centre) - self.radius;
        let nearest = Convex(hull.points).nearest(self.centre);
        let innermost = self.centre - nearest.normal * max(nearest.distance - hull.radius, 0.0);
        let outermost = (hull.points.iter().map(|&corner| rim(corner)))
            .reduce(|a, b| if height(b) > height(a) { b } else { a })?;
        // It lies on the side from which it is the less deep in the circle.
        let is_outside = -height(innermost) < height(outermost);
        let (manifold, is_met, [from, to]) = match way.checked_sub(3) {
            None => {
                let manifold = against(&[self.centre], self.radius);
                (
                    manifold,
                    is_outside && self.spans(manifold.normal),
                    [outermost, innermost],
                )
            }
            Some(corner) => {
                let tip = rim(*hull.points.get(corner)?);
                let (outward, gap) = (direction_and_length(tip - self.centre).0, -height(tip));
                // What reaches in through an opening may be mostly outside.
                let is_inside = !is_outside
                    || (height(innermost) < -tolerance.near
                        && self.is_open_between(outermost, innermost));
                (
                    Manifold::point(
                        -outward,
                        tip + outward * (0.5 * gap),
                        gap,
                        [hull.radius, -self.radius],
                    ),
                    is_inside && self.spans(outward),
                    [innermost, tip],
                )
            }
        };
        // What is across the circle may have gone round the arc's end.
        let is_met =
            is_met && !(manifold.gap() < -tolerance.near && self.is_open_between(from, to));
        Some(if !is_met {
            Manifold::passing(
                manifold.normal,
                max(manifold.gap().abs(), tolerance.near),
                tolerance,
            )
        } else if manifold.gap() > tolerance.near {
            Manifold::apart(manifold.normal, manifold.gap())
        } else {
            manifold
        })
    }
}
