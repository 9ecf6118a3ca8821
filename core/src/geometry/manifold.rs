//! Where two convex shapes touch, or will: a normal, and up to two points.
//!
//! The normal is that of the face, or the way between two corners, along which they lie farthest
//! apart. Of those that all but part them, the one is taken that their motion leaves open, and
//! corners that only graze give no point. So nothing catches on the seam between two tiles.

use super::{Convex, Hull, direction_and_length};
use crate::math::{Vec2, max, min};

#[derive(Clone, Copy)]
pub(crate) struct Manifold {
    /// From the second shape to the first.
    pub normal: Vec2,
    /// Each is midway between the two surfaces. They are in order along the normal's perpendicular.
    pub points: [Vec2; 2],
    /// At each point. With none, the first is still a gap that the shapes have at least.
    pub gaps: [f32; 2],
    pub count: u8,
    /// With no point: whether the shapes may go on past that gap, and still not touch.
    pub is_passing: bool,
    /// Whether they land on the plane of a face, past its end. That is right at a seam, and not at a corner.
    pub is_past_the_end: bool,
    /// Of the two surfaces there: 0 at a sharp corner, [`FLAT`] on a face, and negative in a hollow.
    pub radii: [f32; 2],
}

/// The radius of a face.
const FLAT: f32 = 1e12;

/// What counts as touching, in pixels.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance {
    /// Shapes that are farther apart get no point.
    pub near: f32,
    /// Corners that overlap by less slide past each other.
    pub graze: f32,
}

/// A way to part two shapes.
#[derive(Clone, Copy)]
struct Axis {
    /// From the second to the first.
    normal: Vec2,
    gap: f32,
    /// The gap after the way that they are about to go.
    later_gap: f32,
    /// Which of the two has a face across it, and that face's start and run.
    face: Option<(usize, Vec2, Vec2)>,
    /// Whether their corners are further apart than that face says.
    is_past_the_end: bool,
}

impl Manifold {
    /// With no point until this gap is closed.
    pub fn apart(normal: Vec2, gap: f32) -> Self {
        Self {
            count: 0,
            ..Self::point(normal, Vec2::ZERO, gap, [0.0; 2])
        }
    }

    /// Of shapes that slide past or through each other, if they are near at all.
    pub fn passing(normal: Vec2, gap: f32, tolerance: Tolerance) -> Self {
        Self {
            is_passing: gap <= tolerance.near,
            ..Self::apart(normal, gap)
        }
    }

    pub fn point(normal: Vec2, point: Vec2, gap: f32, radii: [f32; 2]) -> Self {
        Self {
            normal,
            points: [point; 2],
            gaps: [gap; 2],
            count: 1,
            is_passing: false,
            is_past_the_end: false,
            radii,
        }
    }

    /// The least gap.
    pub fn gap(&self) -> f32 {
        min(self.gaps[0], self.gaps[1])
    }

    /// Whether the first touches the inside of a round wall.
    pub fn is_in_a_hollow(&self) -> bool {
        self.count > 0 && self.radii[1] < 0.0
    }

    /// Of a shape and all that lies below `level` along `normal`.
    #[inline(never)]
    pub fn on_plane(hull: Hull<'_>, normal: Vec2, level: f32, tolerance: Tolerance) -> Self {
        let gap = hull.lowest(normal) - hull.radius - level;
        if gap > tolerance.near {
            return Self::apart(normal, gap);
        }
        Self::on_face(
            hull.edge_facing(normal),
            hull.radius,
            normal,
            level,
            [f32::MIN, f32::MAX],
        )
    }

    /// Of two shapes, of which the first is about to go by `way`, as the second sees it.
    #[inline(never)]
    pub fn between(hulls: [Hull<'_>; 2], way: Vec2, tolerance: Tolerance) -> Self {
        // Most faces lie far behind the other shape, and matter only if the two are that deep in each other.
        let mut axis = best_axis(hulls, way, tolerance, tolerance.near);
        if axis.gap < -tolerance.near {
            axis = best_axis(hulls, way, tolerance, f32::INFINITY);
        }
        let Axis {
            normal,
            gap,
            later_gap,
            face,
            is_past_the_end,
        } = axis;

        if gap > tolerance.near {
            return Self::apart(normal, gap);
        }
        let Some((owner, start, run)) = face else {
            let corner = hulls[0]
                .edge_facing(normal)
                .into_iter()
                .reduce(|a, b| if b.dot(normal) < a.dot(normal) { b } else { a });
            let point = corner.unwrap_or_default() - normal * (hulls[0].radius + 0.5 * gap);
            // A sharp corner gives as much as a wheel may have sunk into the floor beside it.
            let is_sharp = hulls.iter().any(|hull| hull.radius == 0.0);
            return Self::point(
                normal,
                point,
                if is_sharp { gap + tolerance.graze } else { gap },
                hulls.map(|hull| hull.radius),
            );
        };
        let (outward, other) = (if owner == 0 { -normal } else { normal }, hulls[1 - owner]);
        let (edge, span) = (
            other.edge_facing(outward),
            [start, start + run].map(|end| outward.cross(end)),
        );
        let shared = min(
            outward.cross(edge[1]) - span[0],
            span[1] - outward.cross(edge[0]),
        );
        if hulls[0].radius + hulls[1].radius == 0.0 && shared < tolerance.graze {
            if later_gap > -tolerance.graze {
                return Self::passing(normal, gap, tolerance);
            } else if gap > -tolerance.graze {
                // Which face stops two corners is open until they meet: a floor may turn them first.
                return Self::apart(normal, gap + 1.5 * tolerance.graze);
            }
        }
        let level = start.dot(outward) + hulls[owner].radius;
        let mut manifold = Self::on_face(edge, other.radius, outward, level, span);
        manifold.is_past_the_end = is_past_the_end && later_gap < -tolerance.graze;
        if owner == 0 {
            manifold.normal = normal;
            manifold.points.reverse();
            manifold.gaps.reverse();
            manifold.radii.reverse();
        }
        manifold
    }

    /// Of as much of a rounded edge as lies over a face, which reaches across `span`.
    #[inline(never)]
    fn on_face(edge: [Vec2; 2], radius: f32, normal: Vec2, level: f32, span: [f32; 2]) -> Self {
        let [first, last] = edge.map(|end| normal.cross(end));
        let (from, to) = (max(first, span[0]), min(last, span[1]));
        let is_line = to - from > 1e-3;
        let ends = if is_line {
            [from, to]
                .map(|place| edge[0] + (edge[1] - edge[0]) * ((place - first) / (last - first)))
        } else if last - first > 1e-3 {
            [edge[usize::from(last <= span[0] + 1e-3)]; 2]
        } else {
            [edge[usize::from(edge[1].dot(normal) < edge[0].dot(normal))]; 2]
        };
        let gaps = ends.map(|end| end.dot(normal) - radius - level);
        Self {
            normal,
            points: [0, 1].map(|end| ends[end] - normal * (radius + 0.5 * gaps[end])),
            gaps,
            count: 1 + u8::from(is_line),
            is_passing: false,
            is_past_the_end: false,
            radii: [radius, FLAT],
        }
    }
}

/// It may leave out any along which the shapes overlap by over `depth`.
#[inline(never)]
fn best_axis(hulls: [Hull<'_>; 2], way: Vec2, tolerance: Tolerance, depth: f32) -> Axis {
    let radii = hulls[0].radius + hulls[1].radius;
    let axis = |normal: Vec2, gap: f32, face| Axis {
        normal,
        gap,
        later_gap: gap + way.dot(normal),
        face,
        is_past_the_end: false,
    };
    let mut widest = axis(Vec2::ZERO, f32::MIN, None);
    let mut most_open = widest;
    for owner in [1, 0] {
        let inside = hulls[1 - owner].middle();
        for (start, run) in Convex(hulls[owner].points).faces() {
            let behind = run.cross(inside - start);
            if behind > 0.0 && behind * behind > depth * depth * run.length_squared() {
                continue;
            }
            let outward = -direction_and_length(run).0.perpendicular();
            let gap = hulls[1 - owner].lowest(outward) - start.dot(outward) - radii;
            if gap <= widest.gap && gap <= -tolerance.graze {
                continue;
            }
            let face = axis(
                if owner == 0 { -outward } else { outward },
                gap,
                Some((owner, start, run)),
            );
            if gap > tolerance.near {
                return face;
            }
            // Of two faces that lie on each other, rounding must not choose.
            let lead = 0.01 * tolerance.graze;
            if gap > widest.gap + lead {
                widest = face;
            }
            if gap > -tolerance.graze && face.later_gap > most_open.later_gap + lead {
                most_open = face;
            }
        }
    }
    if radii > 0.0 {
        let normal = between_corners(hulls);
        let corners = axis(
            normal,
            hulls[0].lowest(normal) + hulls[1].lowest(-normal) - radii,
            None,
        );
        if corners.gap > widest.gap + 1e-4 {
            widest = corners;
            if corners.gap > tolerance.near || corners.later_gap > most_open.later_gap {
                return corners;
            }
            most_open.is_past_the_end = true;
        }
    }
    if most_open.face.is_some() {
        most_open
    } else {
        widest
    }
}

/// The unit vector from the second's corner to the first's, of the two that are nearest.
fn between_corners([first, second]: [Hull<'_>; 2]) -> Vec2 {
    let offsets = first
        .points
        .iter()
        .flat_map(|&a| second.points.iter().map(move |&b| a - b));
    let nearest = offsets.reduce(|a, b| {
        if b.length_squared() < a.length_squared() {
            b
        } else {
            a
        }
    });
    direction_and_length(nearest.unwrap_or_default()).0
}
