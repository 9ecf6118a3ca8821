//! The one shape that all but round walls are made of, and the two questions that are put to it.

use crate::math::{Vec2, clamp, max, sqrt};

/// A point, a segment, or a polygon that is clockwise on screen.
#[derive(Clone, Copy)]
pub(crate) struct Convex<'a>(pub &'a [Vec2]);

/// How a point stands to a shape.
#[derive(Clone, Copy)]
pub(crate) struct Nearest {
    /// The unit vector out of the shape, toward the point.
    pub normal: Vec2,
    /// Negative inside a polygon.
    pub distance: f32,
    /// Whether a corner is nearer than any face.
    pub at_corner: bool,
}

/// Where a moving point first comes within some distance of a shape.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    /// The share of the path that it has covered.
    pub time: f32,
    pub normal: Vec2,
    pub at_corner: bool,
}

/// A ray is this thick, in pixels, so that rounding never lets it through a corner.
pub(crate) const SKIN: f32 = 1e-4;

/// The way out for things that share a centre: up.
pub(crate) const ANY_DIRECTION: Vec2 = Vec2::new(0.0, -1.0);

/// The unit vector along `offset`, and its length.
#[inline]
pub(crate) fn direction_and_length(offset: Vec2) -> (Vec2, f32) {
    // Impacts all have one length, so its rounded inverse would always err the same way.
    let length = offset.length();
    (
        if length > 1e-9 {
            offset / length
        } else {
            ANY_DIRECTION
        },
        length,
    )
}

/// When a point that starts at `offset` from a centre and moves by `path` comes within `radius`
/// of it, as a share of `path`. It may be negative, or over 1.
#[inline]
pub(crate) fn circle_entry(offset: Vec2, path: Vec2, radius: f32) -> Option<f32> {
    // |offset + path·t| = radius. With the cross product, far starts lose no precision.
    let (path_squared, miss) = (path.length_squared(), offset.cross(path));
    let discriminant = path_squared * radius * radius - miss * miss;
    (discriminant > 0.0).then(|| -(offset.dot(path) + sqrt(discriminant)) / path_squared)
}

/// Whether `path` leads against `normal` by more than rounding could.
#[inline]
pub(crate) fn closes(path: Vec2, normal: Vec2) -> bool {
    path.dot(normal) < -1e-6 * (path.x.abs() + path.y.abs())
}

impl Convex<'_> {
    /// Each face's start and its run. A segment has one on each side, and a point none.
    pub fn faces(self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let corners = if self.0.len() > 1 { self.0 } else { &[] };
        let mut from = corners.last().copied().unwrap_or_default();
        corners.iter().map(move |&to| {
            let start = core::mem::replace(&mut from, to);
            (start, to - start)
        })
    }

    /// At most the square of its distance from `point`, and quicker to find.
    #[inline]
    pub fn clearance_squared(self, point: Vec2) -> f32 {
        match *self.0 {
            [corner] => (point - corner).length_squared(),
            [start, end] => {
                let (run, offset) = (end - start, point - start);
                let share = clamp(offset.dot(run) / run.length_squared(), 0.0, 1.0);
                (offset - run * share).length_squared()
            }
            _ => 0.0,
        }
    }

    pub fn nearest(self, point: Vec2) -> Nearest {
        // The face that the point is farthest in front of is the nearest, unless a corner is.
        let mut best = Nearest {
            normal: ANY_DIRECTION,
            distance: f32::MIN,
            at_corner: true,
        };
        for (start, run) in self.faces() {
            let (normal, offset) = (-direction_and_length(run).0.perpendicular(), point - start);
            let distance = offset.dot(normal);
            let beside = (0.0..=run.length_squared()).contains(&offset.dot(run));
            // Faces in one line are equally far, but for rounding: prefer the one alongside.
            let bonus = |at_corner: bool| if at_corner { 0.0 } else { 1e-3 };
            if distance + bonus(!beside) > best.distance + bonus(best.at_corner) {
                best = Nearest {
                    normal,
                    distance,
                    at_corner: !beside,
                };
            }
        }
        if self.0.len() > 2 && best.distance < 0.0 {
            return Nearest {
                at_corner: false,
                ..best
            };
        }
        if best.at_corner {
            let offsets = self.0.iter().map(|&corner| point - corner);
            let nearest = offsets.reduce(|a, b| {
                if b.length_squared() < a.length_squared() {
                    b
                } else {
                    a
                }
            });
            (best.normal, best.distance) = direction_and_length(nearest.unwrap_or_default());
        }
        best
    }

    /// The first time that a point, moving by `path`, is within `radius` and closing.
    pub fn sweep(self, from: Vec2, path: Vec2, radius: f32) -> Option<Arrival> {
        let Nearest {
            normal,
            distance,
            at_corner,
        } = self.nearest(from);
        // The shape lies wholly behind the plane through its nearest point.
        if !closes(path, normal) || distance + path.dot(normal) > radius {
            return None;
        }
        if distance <= radius {
            return Some(Arrival {
                time: 0.0,
                normal,
                at_corner,
            });
        }
        for (start, run) in self.faces() {
            let normal = -direction_and_length(run).0.perpendicular();
            let (gap, closing) = ((from - start).dot(normal) - radius, -path.dot(normal));
            if gap >= 0.0 && gap <= closing && closing > 0.0 {
                let time = gap / closing;
                let along = (from + path * time - start).dot(run);
                if (0.0..=run.length_squared()).contains(&along) {
                    return Some(Arrival {
                        time,
                        normal,
                        at_corner: false,
                    });
                }
            }
        }
        let entries = self.0.iter().filter_map(|&corner| {
            let offset = from - corner;
            let time = circle_entry(offset, path, radius)?;
            (time <= 1.0 && offset.dot(path) < 0.0).then_some((max(time, 0.0), offset))
        });
        let (time, offset) = entries.reduce(|a, b| if b.0 < a.0 { b } else { a })?;
        Some(Arrival {
            time,
            normal: direction_and_length(offset + path * time).0,
            at_corner: true,
        })
    }
}
